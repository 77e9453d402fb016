// Package array searches the arrays of meshes, faces and grids, which are most of a neighborhood's bytes.
//
// Nearly every array is sound. Where the processor has AVX2, a loop in assembly proves that, and the plain loop is left
// to say where the fault is. Numbers are little-endian, and bytes after the last whole one are ignored.
package array

import (
	"encoding/binary"
	"math"
)

// The sizes of what the arrays hold.
const (
	ShortSize  = 2
	FloatSize  = 4
	VectorSize = 3 * FloatSize

	triangleSize = 3 * ShortSize
	cornerSize   = 2 * ShortSize
)

// The loops in assembly take so many bytes at a step. The last step overlaps the one before, so an array must hold one.
const (
	step         = 32
	vectorStep   = 8 * VectorSize
	triangleStep = 6 * triangleSize
)

// Short returns the 16-bit number at index i.
func Short(shorts []byte, i int) int { return int(binary.LittleEndian.Uint16(shorts[i*ShortSize:])) }

// Float returns the float at index i.
func Float(floats []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(floats[i*FloatSize:]))
}

func whole(data []byte, size int) []byte { return data[:len(data)-len(data)%size] }

// FewAreFinite reports whether FirstNonFinite would find nothing. It is for a handful of floats, and costs no call.
func FewAreFinite(floats []byte) bool { return seekNonFinite(floats) < 0 }

// FirstNonFinite returns the index of the first float that is infinite or not a number, or -1.
func FirstNonFinite(floats []byte) int {
	if useAVX2 && len(floats) >= step && allFinite(whole(floats, FloatSize)) {
		return -1
	}
	return seekNonFinite(floats)
}

func seekNonFinite(floats []byte) int {
	const exponent = 0x7F800000 // all set in a float that is not finite
	for rest := floats; len(rest) >= FloatSize; rest = rest[FloatSize:] {
		if binary.LittleEndian.Uint32(rest)&exponent == exponent {
			return (len(floats) - len(rest)) / FloatSize
		}
	}
	return -1
}

// FirstLongVector returns the index of the first vector of three floats that is not within length, or -1.
func FirstLongVector(vectors []byte, length float32) int {
	limit := length * length
	if useAVX2 && len(vectors) >= vectorStep && allWithin(whole(vectors, VectorSize), limit) {
		return -1
	}
	for at := 0; at+VectorSize <= len(vectors); at += VectorSize {
		v := (*[VectorSize]byte)(vectors[at:])
		x, y, z := Float(v[:], 0), Float(v[:], 1), Float(v[:], 2)
		// The conversions forbid fused operations, which round otherwise.
		if within := float32(x*x)+float32(y*y)+float32(z*z) <= limit; !within {
			return at / VectorSize
		}
	}
	return -1
}

// Highest returns the highest of some 16-bit numbers, or 0.
func Highest(shorts []byte) (highest int) {
	if useAVX2 && len(shorts) >= step {
		return highestShort(whole(shorts, ShortSize))
	}
	for ; len(shorts) >= ShortSize; shorts = shorts[ShortSize:] {
		highest = max(highest, Short(shorts, 0))
	}
	return highest
}

// FirstAtLeast returns the index of the first 16-bit number that is not below limit, or -1.
func FirstAtLeast(shorts []byte, limit int) int {
	if Highest(shorts) < limit {
		return -1
	}
	for i := range len(shorts) / ShortSize {
		if Short(shorts, i) >= limit {
			return i
		}
	}
	return -1
}

// BonesNeeded returns 1 + the highest bone among rows of four, in which 255 stands for none.
func BonesNeeded(rows []byte) int {
	const rowSize = 4
	bones := whole(rows, rowSize)
	if useAVX2 && len(bones) >= step {
		return highestSuccessor(bones)
	}
	var needed uint8
	for _, bone := range bones {
		needed = max(needed, bone+1)
	}
	return int(needed)
}

// FirstPointTriangle returns the index of the first triangle whose corners are all one vertex, or -1.
func FirstPointTriangle(indices []byte) int {
	if useAVX2 && len(indices) >= triangleStep && !anyPointTriangle(whole(indices, triangleSize)) {
		return -1
	}
	for at := 0; at+triangleSize <= len(indices); at += triangleSize {
		t := (*[triangleSize]byte)(indices[at:])
		if binary.LittleEndian.Uint32(t[:]) == binary.LittleEndian.Uint32(t[ShortSize:]) {
			return at / triangleSize
		}
	}
	return -1
}

// A Pool follows how the lists of a face use its vectors. The game numbers those by first use.
type Pool struct {
	// Of the Size vectors, the lists have Used so many.
	Size, Used int
	// deep is 1 for each vector that does not end in 0. Any index fits in it, which spares checking them.
	deep [1 << 16]byte
}

// Reset starts on a face, which has fewer than 65,536 vectors.
func (p *Pool) Reset(vectors []byte) {
	p.Size, p.Used = len(vectors)/VectorSize, 0
	for i := range p.Size {
		var deep byte
		if Float(vectors, 3*i+2) != 0 {
			deep = 1
		}
		p.deep[i] = deep
	}
}

// Use goes through a list of corners, each of two indices. It stops at the first index that is outside the pool, skips
// an unused vector, or comes second and names one that does not end in 0. It returns where that is in the list, or -1.
func (p *Pool) Use(indices []byte) int {
	if useAVX2 && len(indices) >= step && len(indices)%cornerSize == 0 {
		if used, sound := useCorners(indices, p.Used, &p.deep); sound && used <= p.Size && used < math.MaxUint16 {
			p.Used = used
			return -1
		}
	}
	used := p.Used
	for i := range len(indices) / ShortSize {
		index := Short(indices, i)
		if index > used || index >= p.Size || byte(i)&p.deep[index] != 0 {
			p.Used = used
			return i
		}
		used = max(used, index+1)
	}
	p.Used = used
	return -1
}
