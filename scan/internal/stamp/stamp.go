// Package stamp tells whether a file has to be read again.
//
// A stamp holds all that a file's results depend on. Its first line is the settings and the file's place, size and time.
// Each further line is a sibling that was looked for, quoted, and what was found.
package stamp

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"corpusscan/scan/internal/walk"
)

// A Stamper makes and checks the stamps of one set of options.
type Stamper struct {
	finder *walk.Finder
	// settings stands for everything but the files that a result depends on.
	settings func() string
}

// New returns a Stamper. Options spells out the options that results depend on.
func New(options string, finder *walk.Finder) *Stamper {
	digest := func() string { return strconv.FormatUint(xxh3.HashString(buildDigest()+" "+options), 36) }
	return &Stamper{finder: finder, settings: sync.OnceValue(digest)}
}

// Stamp returns the stamp of a file that has been read, given the siblings that were looked for.
func (s *Stamper) Stamp(file *walk.File, siblings map[string]*walk.File) string {
	lines := []string{s.firstLine(file)}
	for _, relative := range slices.Sorted(maps.Keys(siblings)) {
		lines = append(lines, strconv.Quote(relative)+"\t"+state(siblings[relative]))
	}
	return strings.Join(lines, "\n")
}

// Unchanged reports whether reading the file again would give the results that came with stamp.
func (s *Stamper) Unchanged(file *walk.File, stamp string) bool {
	first, siblings, _ := strings.Cut(stamp, "\n")
	if file.Problem != nil || first != s.firstLine(file) {
		return false
	}
	for line := range strings.Lines(siblings) {
		quoted, found, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		relative, err := strconv.Unquote(quoted)
		if err != nil || state(s.finder.Sibling(file, relative)) != found {
			return false
		}
	}
	return true
}

// firstLine has the place because two builds of a game often agree in names and sizes, and packers give all files one time.
func (s *Stamper) firstLine(file *walk.File) string {
	return fmt.Sprintf("%s %x %s", s.settings(), xxh3.HashString(file.Location), state(file))
}

func state(file *walk.File) string {
	switch {
	case file == nil:
		return "absent"
	case file.InCloud != "": // a download changes neither size nor time
		return "in the cloud"
	}
	return fmt.Sprintf("%d %d", file.Size, file.Modified.UnixNano())
}
