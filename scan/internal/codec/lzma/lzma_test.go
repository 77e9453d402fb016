package lzma

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	library "github.com/ulikunitz/xz/lzma"

	"corpusscan/scan/internal/fixture"
)

// sample has runs, near and far repeats, and noise.
func sample(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, 0, size)
	for len(data) < size {
		switch random.IntN(4) {
		case 0:
			data = binary.LittleEndian.AppendUint64(data, random.Uint64())
		case 1:
			data = append(data, bytes.Repeat([]byte{byte(random.IntN(3))}, random.IntN(40))...)
		case 2:
			data = fmt.Appendf(data, "row %04d of %d;", random.IntN(200), size)
		default:
			from := random.IntN(len(data) + 1)
			data = append(data, data[from:min(len(data), from+random.IntN(300))]...)
		}
	}
	return data[:size]
}

func pack(t testing.TB, data []byte, properties library.Properties, endMarker bool) (byte, []byte) {
	t.Helper()
	var file bytes.Buffer
	w, err := library.WriterConfig{Properties: &properties, DictCap: 1 << 20, Size: int64(len(data)), EOSMarker: endMarker}.NewWriter(&file)
	if err == nil {
		_, err = w.Write(data)
	}
	if err != nil || w.Close() != nil {
		t.Fatal("the library did not pack the sample: ", err)
	}
	return file.Bytes()[0], file.Bytes()[library.HeaderLen:]
}

var usual = library.Properties{LC: 3, PB: 2}

func TestItUnpacksWhatTheLibraryPacks(t *testing.T) {
	for _, properties := range []library.Properties{usual, {}, {LC: 8, PB: 4}, {LP: 4}, {LC: 2, LP: 2, PB: 1}} {
		for _, size := range []int{1, 2, 300, 200_000} {
			for _, endMarker := range []bool{false, true} {
				data, out := sample(size), make([]byte, size)
				code, stream := pack(t, data, properties, endMarker)
				if err := Decompress(out, code, stream); err != nil || !bytes.Equal(out, data) {
					t.Errorf("%v, %d bytes, end marker %t: wrong bytes, or %v", properties, size, endMarker, err)
				}
			}
		}
	}
}

func TestACutStreamOrAWrongSizeFails(t *testing.T) {
	const size = 2000
	for _, endMarker := range []bool{false, true} {
		code, stream := pack(t, sample(size), usual, endMarker)
		for cut := range stream {
			if Decompress(make([]byte, size), code, stream[:cut]) == nil {
				t.Errorf("%d of %d bytes pass for the stream", cut, len(stream))
			}
		}
		for _, declared := range []int{0, size - 1, size + 1000} {
			if Decompress(make([]byte, declared), code, stream) == nil {
				t.Errorf("%d passes for the size", declared)
			}
		}
	}
}

func FuzzAgreesWithTheLibrary(f *testing.F) {
	for _, endMarker := range []bool{false, true} {
		code, stream := pack(f, sample(500), usual, endMarker)
		f.Add(uint16(500), code, stream)
	}
	f.Fuzz(func(t *testing.T, size uint16, code byte, stream []byte) {
		got := make([]byte, size)
		if Decompress(got, code, stream) != nil || size == 0 {
			return
		}
		header := binary.LittleEndian.AppendUint64([]byte{code, 0, 0, 1, 0}, uint64(size))
		r, err := library.NewReader(bytes.NewReader(slices.Concat(header, stream)))
		if err != nil {
			t.Fatal(err)
		}
		if want, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("the library gives other bytes, or %v", err)
		}
	})
}

// FuzzAssembly holds the loop in assembly to the one in Go, in what they write and in what they find wrong.
func FuzzAssembly(f *testing.F) {
	const size = 30_000
	random := rand.New(rand.NewPCG(3, 4))
	for _, properties := range []library.Properties{usual, {}, {LC: 8, PB: 4}, {LC: 2, LP: 2, PB: 1}} {
		code, stream := pack(f, sample(size), properties, true)
		for _, declared := range []uint16{size / 2, size, 2 * size} {
			f.Add(declared, code, slices.Concat(stream, make([]byte, 2*inMargin)))
		}
		f.Add(uint16(size), code, stream[:len(stream)/2])
		for range 20 {
			spoilt := slices.Clone(stream)
			spoilt[random.IntN(len(spoilt))]++
			f.Add(uint16(size), code, spoilt)
		}
	}
	f.Fuzz(func(t *testing.T, size uint16, code byte, stream []byte) {
		want := make([]byte, size)
		useAssembly = false
		wantErr := Decompress(want, code, stream)
		useAssembly = hasAssembly
		for stream := range fixture.Fenced(stream) {
			for got := range fixture.Fenced(make([]byte, size)) {
				if err := Decompress(got, code, stream); fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !bytes.Equal(got, want) {
					t.Fatalf("the loops differ: %v and %v", err, wantErr)
				}
			}
		}
	})
}

func BenchmarkDecompress(b *testing.B) {
	out := make([]byte, 128<<10)
	code, stream := pack(b, sample(len(out)), usual, false)
	b.SetBytes(int64(len(out)))
	for b.Loop() {
		if err := Decompress(out, code, stream); err != nil {
			b.Fatal(err)
		}
	}
}
