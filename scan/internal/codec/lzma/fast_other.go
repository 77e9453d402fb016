//go:build !amd64 || purego

package lzma

const hasAssembly = false

func decodeFast(*decoder, []byte, int) (next, length int) { panic("this build has no assembly") }
