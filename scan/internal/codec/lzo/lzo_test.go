package lzo

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	library "github.com/anchore/go-lzo"
)

const endMarker = "\x11\x00\x00"

// appendCode writes a code whose low bits hold a length, or else the bytes after it do.
func appendCode(stream []byte, code, bits, length int) []byte {
	if length <= bits {
		return append(stream, byte(code|length))
	}
	zeros := (length - bits - 1) / 255
	return append(append(append(stream, byte(code)), make([]byte, zeros)...), byte(length-bits-255*zeros))
}

// madeUp returns a sound stream with every kind of code, which gives at least least bytes, and how many it gives.
func madeUp(seed uint64, least int) (stream []byte, size int) {
	random := rand.New(rand.NewPCG(seed, 0))
	upTo := func(most int) int { return random.IntN(min(most, 1<<random.IntN(16)) + 1) }
	literals := 1 + upTo(200)
	stream = []byte{byte(firstRun + literals)}
	for {
		for range literals {
			stream = append(stream, byte(random.Uint32()))
		}
		if size += literals; size >= least {
			return append(stream, endMarker...), size
		}
		before, length := literals, 3+upTo(600)
		literals = random.IntN(run)
		switch kind := random.IntN(4); {
		case kind == 0 && before == 0:
			literals, length = length+1, 0
			stream = appendCode(stream, 0, 15, literals-3)
		case kind == 0 && before < run:
			back := upTo(min(size, 1024) - 1)
			stream, length = append(stream, byte(back&3<<2|literals), byte(back>>2)), 2
		case kind == 0 && size > 3072:
			back := upTo(1023)
			stream, length = append(stream, byte(back&3<<2|literals), byte(back>>2)), 3
		case kind == 1:
			back := upTo(min(size, 2048) - 1)
			length = 3 + length%6
			stream = append(stream, byte((length-1)<<5|back&7<<2|literals), byte(back>>3))
		case kind == 2 && size > farthestNear+1:
			back := 1 + upTo(min(size-farthestNear, 1<<15-1)-1)
			stream = append(appendCode(stream, 16|back>>14<<3, 7, length-2), byte(back<<2|literals), byte(back>>6))
		default:
			back := upTo(min(size, farthestNear) - 1)
			stream = append(appendCode(stream, 32, 31, length-2), byte(back<<2|literals), byte(back>>6))
		}
		size += length
	}
}

func TestItUnpacksAsTheLibraryDoes(t *testing.T) {
	for seed := range uint64(100) {
		stream, size := madeUp(seed, int(seed*seed)*10)
		got, want := make([]byte, size), make([]byte, size)
		if n, err := library.Decompress(stream, want); n != size || err != nil {
			t.Fatalf("seed %d: the library gives %d of %d bytes, and %v", seed, n, size, err)
		}
		if err := Decompress(got, stream); err != nil || !bytes.Equal(got, want) {
			t.Errorf("seed %d: wrong bytes, or %v", seed, err)
		}
	}
}

func TestFaults(t *testing.T) {
	const size = 4
	for stream, want := range map[string]string{
		"":                              "ends before its end marker",
		"\x15abcd":                      "ends before its end marker",
		"\x00\x00\x00":                  "ends before its end marker",
		"\x12a\x20\x00\x00":             "ends before its end marker",
		"\x16abcde" + endMarker:         "more than the declared size",
		"\x12a\x60\x00" + endMarker:     "more than the declared size",
		"\x12a\x44\x00" + endMarker:     "at byte 1, it repeats from 2 bytes back",
		"\x14abc" + endMarker:           "gives 3 of the declared 4 bytes",
		"\x15abcd\x12\x00\x00":          "end marker of the wrong length",
		"\x15abcd" + endMarker + "\x00": "goes on after its end marker",
	} {
		if err := Decompress(make([]byte, size), []byte(stream)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", stream, err, want)
		}
	}
}

func FuzzAgreesWithTheLibrary(f *testing.F) {
	for seed := range uint64(20) {
		stream, size := madeUp(seed, int(seed*seed)*100)
		f.Add(uint16(size), stream)
		f.Add(uint16(size), stream[:len(stream)/2])
	}
	f.Fuzz(func(t *testing.T, size uint16, stream []byte) {
		got, want := make([]byte, size), make([]byte, size)
		n, wantErr := library.Decompress(stream, want)
		sound := wantErr == nil && n == len(want)
		if err := Decompress(got, stream); (err == nil) != sound || sound && !bytes.Equal(got, want) {
			t.Fatalf("got %v, and the library %d bytes and %v", err, n, wantErr)
		}
	})
}
