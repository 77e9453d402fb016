//go:build !purego

package refpack

import "golang.org/x/sys/cpu"

func decodeFast(out, stream []byte, in, written int) (int, int) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 { // whatever has these has MOVBE
		return decodePortably(out, stream, in, written)
	}
	return decodeAVX2(out, stream, in, written)
}

// decodeAVX2 does the job of decodePortably in assembly, with the tables below.
//
// Where a command starts depends on the one before, and that chain sets the pace. So the stream is taken in chunks, and for every
// byte of a chunk the size and the literals of a command that started there are worked out first, a vector at a time.
//
//go:noescape
func decodeAVX2(out, stream []byte, in, written int) (nextIn, nextWritten int)

const (
	vector = 32
	chunk  = 1024
	// A repeat of up to a word and a block takes no loop.
	shortRepeat = 8 + block
)

// widths has the width of a command for each value of its first four bits.
var widths = func() (all [block]byte) {
	for top := range all {
		all[top] = byte(parseCommand(uint32(top) << 4).width)
	}
	return all
}()

// A formTable says how to take apart the commands that begin with each byte. The kinds of command follow each other at random, so
// a table is much quicker than a branch. Each value is its base, plus bits of the command's four bytes as a big-endian word.
type formTable struct {
	length, lengthMask [256]uint32
	// distanceBits is as BEXTR takes it: the lowest bit in one byte, and how many in the next.
	distance, distanceBits [256]uint32
}

var forms = func() (all formTable) {
	for first := range 256 {
		c := parseCommand(uint32(first))
		all.length[first], all.distance[first] = uint32(c.length), uint32(c.distance)
		switch c.width {
		case 2:
			all.distanceBits[first] = 16 | 8<<8
		case 3:
			all.distanceBits[first] = 8 | 14<<8
		case 4:
			all.distanceBits[first], all.lengthMask[first] = 8|16<<8, 0xFF
		}
	}
	return all
}()

// A tiling repeats the first few bytes of a block all over a vector. The vector can then be stored again every step bytes.
type tiling struct {
	shuffle [vector]byte
	step    uint64
}

// tilings has one for each distance that is shorter than a block.
var tilings = func() (all [block]tiling) {
	for distance := 1; distance < block; distance++ {
		for i := range vector {
			all[distance].shuffle[i] = byte(i % distance)
		}
		all[distance].step = uint64(vector - vector%distance)
	}
	return all
}()
