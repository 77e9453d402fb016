//go:build !purego

package lzma

const hasAssembly = true

// decodeFast goes on from byte n, which is not the first, for as long as d.hasRoom. If it stops at a match
// that reaches back too far, it returns that match's length too.
//
//go:noescape
func decodeFast(d *decoder, out []byte, n int) (next, length int)
