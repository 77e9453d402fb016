package stamp

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
)

// buildDigest tells builds apart by the program's bytes, as a version number does not change with every decoder.
var buildDigest = sync.OnceValue(func() string {
	digest, err := digestOfExecutable()
	if err != nil {
		return time.Now().String() // a build that cannot be identified reuses nothing
	}
	return digest
})

func digestOfExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return digestOfProgram(file)
}

// digestOfProgram reads only the head of a program if Go has put a hash of the whole there.
func digestOfProgram(program io.ReadSeeker) (string, error) {
	head := make([]byte, 32<<10)
	n, err := io.ReadFull(program, head)
	if err != nil && n == 0 {
		return "", err
	}
	hasher := xxh3.New()
	_, _ = hasher.Write(head[:n]) // it cannot fail
	if !hasBuildID(head[:n]) {
		if _, err := io.Copy(hasher, program); err != nil {
			return "", err
		}
	}
	size, err := program.Seek(0, io.SeekEnd)
	return strconv.FormatUint(hasher.Sum64(), 16) + " " + strconv.FormatInt(size, 10), err
}

// hasBuildID accepts only the four hashes that the go command writes: a packager may put any text in their place.
func hasBuildID(head []byte) bool {
	hashes := regexp.MustCompile(`^([\w-]{20}/){3}[\w-]{20}`)
	for _, label := range []string{"Go\x00\x00", `Go build ID: "`} { // in ELF, and in the other formats
		if _, id, found := bytes.Cut(head, []byte(label)); found && hashes.Match(id) {
			return true
		}
	}
	return false
}
