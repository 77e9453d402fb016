package refpack

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"corpusscan/scan/internal/fixture"
	_ "corpusscan/scan/internal/seeded"
)

func unpack(stream []byte) ([]byte, error) {
	size, err := Size(stream, int64(len(stream)))
	if err != nil {
		return nil, err
	}
	out := make([]byte, size)
	return out, Decompress(out, stream)
}

// compressible returns literals and repeats of every length and distance.
func compressible(seed uint64, size int) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	var data []byte
	for len(data) < size {
		for range random.IntN(1 << random.IntN(8)) {
			data = append(data, byte(random.Uint32()))
		}
		if len(data) > 0 {
			distance := 1 + random.IntN(min(len(data), 1<<random.IntN(18)))
			for range random.IntN(1 << random.IntN(11)) {
				data = append(data, data[len(data)-distance])
			}
		}
	}
	return data[:size]
}

// spoilt changes one byte of a stream, after its signature.
func spoilt(stream []byte, seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 1))
	stream[2+random.IntN(len(stream)-2)] ^= byte(1 + random.IntN(255))
	return stream
}

func TestStreamsWrittenByHand(t *testing.T) {
	for name, c := range map[string]struct{ stream, want string }{
		"empty":                  {"\x10\xFB\x00\x00\x00\xFC", ""},
		"literals in the stop":   {"\x10\xFB\x00\x00\x02\xFEab", "ab"},
		"repeat of itself":       {"\x10\xFB\x00\x00\x09\x12\x01ab\xFC", "ababababa"},
		"three-byte command":     {"\x10\xFB\x00\x00\x06\x81\x40\x00z\xFC", "zzzzzz"},
		"four-byte command":      {"\x10\xFB\x00\x00\x07\xC1\x00\x00\x01z\xFC", "zzzzzzz"},
		"wide and packed sizes":  {"\x91\xFB\x00\x00\x00\x0C\x00\x00\x00\x01\xFDq", "q"},
		"no stop after literals": {"\x10\xFB\x00\x00\x04\xE0abcd", "abcd"},
	} {
		if got, err := unpack([]byte(c.stream)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	for stream, want := range map[string]string{
		"\x10\xFA\x00\x00\x00":             "signature",
		"\x10\xFB\x00":                     "inside its header",
		"\x10\xFB\xFF\xFF\xFF\xFC":         "cannot give",
		"\x10\xFB\x00\x00\x04\xE0ab":       "ends inside the command at byte 5",
		"\x10\xFB\x00\x00\x04\x01\x05a":    "repeats from 6 bytes back, but only 1 are written",
		"\x10\xFB\x00\x00\x01\xFEab":       "more than the declared 1",
		"\x10\xFB\x00\x00\x05\xE0abcd\xFC": "gives 4 bytes, but declares 5",
	} {
		if _, err := unpack([]byte(stream)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", stream, err, want)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := compressible(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 150_000).Draw(t, "size"))
		if got, err := unpack(fixture.RefPack(data)); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("%d bytes came back as %d, %v", len(data), len(got), err)
		}
	})
}

// FuzzDecompress holds the fast loops, in assembly and in Go, to what the careful one alone gives.
func FuzzDecompress(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(fixture.RefPack(compressible(seed, 100*int(seed))))
		f.Add(fixture.RefPack(compressible(seed, 1000*int(seed)))) // of several chunks
		f.Add(spoilt(fixture.RefPack(compressible(seed, 3000)), seed))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		size, err := Size(stream, int64(len(stream)))
		if err != nil {
			return
		}
		_, start, _ := parseHeader(stream)
		want := make([]byte, size)
		wantErr := decodeRest(want, stream, start, 0)
		for _, fast := range []func(out, stream []byte, in, written int) (int, int){decodeFast, decodePortably} {
			for stream := range fixture.Fenced(stream) {
				for got := range fixture.Fenced(make([]byte, size)) {
					in, written := fast(got, stream, start, 0)
					err := decodeRest(got, stream, in, written)
					if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !bytes.Equal(got, want) {
						t.Fatalf("the loops differ: %v and %v", err, wantErr)
					}
				}
			}
		}
	})
}

func BenchmarkDecompress(b *testing.B) {
	out := compressible(1, 1<<20)
	stream := fixture.RefPack(out)
	b.SetBytes(int64(len(out)))
	for b.Loop() {
		if err := Decompress(out, stream); err != nil {
			b.Fatal(err)
		}
	}
}
