//go:build !purego

package array

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2

//go:noescape
func allFinite(floats []byte) bool

//go:noescape
func allWithin(vectors []byte, squaredLength float32) bool

//go:noescape
func highestShort(shorts []byte) int

// highestSuccessor adds 1 to each byte, so that 255 becomes 0, and returns the highest.
//
//go:noescape
func highestSuccessor(data []byte) int

//go:noescape
func anyPointTriangle(indices []byte) bool

// useCorners does not know the size of the pool, and counts no higher than 65,535.
//
//go:noescape
func useCorners(indices []byte, used int, deep *[1 << 16]byte) (nowUsed int, sound bool)
