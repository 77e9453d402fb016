package array

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"corpusscan/scan/internal/fixture"
)

// bothWays fails unless a search gives want with the loops in assembly, where there are any, and without.
func bothWays[T comparable](t *testing.T, what string, want T, search func() T) {
	t.Helper()
	defer func(was bool) { useAVX2 = was }(useAVX2)
	for _, useAVX2 = range []bool{useAVX2, false} {
		if got := search(); got != want {
			t.Fatalf("%s, with AVX2 %t: got %v, want %v", what, useAVX2, got, want)
		}
	}
}

// everyPlace yields each length of a few steps with each index in it, and with -1.
func everyPlace(yield func(count, at int) bool) {
	for count := range 70 {
		for at := -1; at < count; at++ {
			if !yield(count, at) {
				return
			}
		}
	}
}

// spoilt returns count copies of sound, with odd at one index. More of odd lie just outside it.
func spoilt(count, at int, sound, odd []byte) []byte {
	data := slices.Concat(odd, bytes.Repeat(sound, count), odd)
	copy(data[(at+1)*len(odd):], odd)
	return data[len(odd) : len(data)-len(odd)]
}

func floats(values ...float32) []byte { return fixture.New().F32(values...).Data }
func shorts(values ...uint16) []byte  { return fixture.New().U16(values...).Data }

func TestOneOddValueIsFoundAtEveryPlace(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	for count, at := range everyPlace {
		for _, odd := range []float32{nan, infinity, -infinity} {
			bothWays(t, "floats", at, func() int { return FirstNonFinite(spoilt(count, at, floats(-math.MaxFloat32), floats(odd))) })
		}
		for _, odd := range [][]byte{floats(0.6, 0.6, -0.6), floats(0, nan, 0), floats(0, 0, 1.01)} {
			bothWays(t, "vectors", at, func() int { return FirstLongVector(spoilt(count, at, floats(0, 0, 0), odd), 1) })
		}
		for _, limit := range []uint16{1, 0x100, 0x8000, 0xFFFF} {
			bothWays(t, "shorts", at, func() int { return FirstAtLeast(spoilt(count, at, shorts(limit-1), shorts(limit)), int(limit)) })
		}
		bothWays(t, "triangles", at, func() int { return FirstPointTriangle(spoilt(count, at, shorts(1, 2, 1), shorts(1, 1, 1))) })
		for _, odd := range []string{"\xC7\xFF\x00\xFF", "\x00\xC7\xFF\xFF", "\xFF\xFF\xC7\x01", "\xFF\x01\xFF\xC7"} {
			rows := spoilt(count, at, []byte("\xFF\xFF\xFF\xFF"), []byte(odd))
			bothWays(t, "bones", min(at+1, 1)*200, func() int { return BonesNeeded(rows) })
		}
	}
}

func TestNothingOutsideAnArrayIsRead(t *testing.T) {
	for size := range 3 * vectorStep {
		for zeros := range fixture.Fenced(make([]byte, size)) {
			bothWays(t, "zeros", [4]int{-1, -1, 0, -1}, func() [4]int {
				return [4]int{FirstNonFinite(zeros), FirstLongVector(zeros, 1), Highest(zeros), use(zeros, 1, 1)[0]}
			})
			bothWays(t, "bones", min(size/4, 1), func() int { return BonesNeeded(zeros) })
			bothWays(t, "triangles", min(size/triangleSize, 1)-1, func() int { return FirstPointTriangle(zeros) })
		}
	}
}

// corners returns a sound list for a pool whose vector 1 alone does not end in 0, and how many vectors it uses before each index.
func corners(random *rand.Rand, count int) (indices []uint16, used []int) {
	used = []int{2}
	for i := range count {
		index := used[i]
		if random.IntN(3) > 0 {
			index = random.IntN(used[i])
		}
		if index == 1 && i%2 == 1 {
			index = 0
		}
		indices, used = append(indices, uint16(index)), append(used, max(used[i], index+1))
	}
	return indices, used
}

func use(indices []byte, size, used int) [2]int {
	vectors := make([]byte, max(size, 2)*VectorSize)
	copy(vectors, floats(1, 1, 0, 0, 0, 1))
	var p Pool
	p.Reset(vectors[:size*VectorSize])
	p.Used = used
	return [2]int{p.Use(indices), p.Used}
}

func TestAWrongCornerIsFoundAtEveryPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count, at := range everyPlace {
		indices, used := corners(random, count)
		check := func(what string, size, wrongAt, wantUsed int) {
			bothWays(t, what, [2]int{wrongAt, wantUsed}, func() [2]int { return use(shorts(indices...), size, 2) })
		}
		if at < 0 {
			check("sound", used[count], -1, used[count])
			continue
		}
		if used[at+1] > used[at] {
			check("outside", used[at], at, used[at])
		}
		indices[at] = uint16(used[at] + 1)
		check("skipping", 100, at, used[at])
		if at%2 == 1 {
			indices[at] = 1
			check("deep", 100, at, used[at])
		}
	}
}

func TestTheHighestIndexIsOutsideEveryPool(t *testing.T) {
	const size = math.MaxUint16
	bothWays(t, "corners", [2]int{15, size}, func() [2]int { return use(spoilt(16, 15, shorts(0), shorts(size)), size, size) })
}

// FuzzAssembly holds the loops in assembly to the plain ones. It calls them directly too, as a needless alarm would only cost time.
func FuzzAssembly(f *testing.F) {
	if !useAVX2 {
		f.Skip("no assembly is in use")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for count := range 20 {
		indices, _ := corners(random, 6*count)
		f.Add(shorts(indices...), uint8(2))
		var normals []byte
		for range count {
			x, y := math.Sincos(random.Float64() * 6)
			normal := []float32{float32(x), float32(y), 0}
			random.Shuffle(3, func(i, j int) { normal[i], normal[j] = normal[j], normal[i] })
			normals, _ = binary.Append(normals, binary.LittleEndian, normal)
		}
		f.Add(normals, uint8(101))
	}
	f.Fuzz(func(t *testing.T, data []byte, n uint8) {
		const poolSize = 300
		length := float32(n) / 100
		useAVX2 = false
		finite, within, noPoint := FirstNonFinite(data) < 0, FirstLongVector(data, length) < 0, FirstPointTriangle(data) < 0
		highest, bones, stop := Highest(data), BonesNeeded(data), use(data, poolSize, int(n))
		useAVX2 = true
		if Highest(data) != highest || BonesNeeded(data) != bones || use(data, poolSize, int(n)) != stop {
			t.Fatal("the numbers differ")
		}
		if len(data) < vectorStep {
			return
		}
		if allFinite(whole(data, FloatSize)) != finite || allWithin(whole(data, VectorSize), length*length) != within ||
			anyPointTriangle(whole(data, triangleSize)) == noPoint {
			t.Fatal("the verdicts differ")
		}
		if used, sound := useCorners(whole(data, cornerSize), int(n), new([1 << 16]byte)); stop[0] < 0 && (!sound || used > stop[1]) {
			t.Fatal("sound corners are refused")
		}
	})
}
