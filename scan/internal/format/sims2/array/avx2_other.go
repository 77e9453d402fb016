//go:build !amd64 || purego

package array

var useAVX2 = false

const noAVX2 = "this build has no AVX2"

func allFinite([]byte) bool                              { panic(noAVX2) }
func allWithin([]byte, float32) bool                     { panic(noAVX2) }
func highestShort([]byte) int                            { panic(noAVX2) }
func highestSuccessor([]byte) int                        { panic(noAVX2) }
func anyPointTriangle([]byte) bool                       { panic(noAVX2) }
func useCorners([]byte, int, *[1 << 16]byte) (int, bool) { panic(noAVX2) }
