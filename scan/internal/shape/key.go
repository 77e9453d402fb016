package shape

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"corpusscan/internal/wording"
	"corpusscan/scan/internal/decode"
)

// A key stands for a value in a tally, and sorts as the value does. Text and bytes sort by length, and are told
// apart by a hash in the low bits.
type key uint64

const (
	signBit  = 1 << 63
	hashBits = 32
)

func integerKey(class decode.Class, bits uint64) key {
	if class == decode.Signed {
		return key(bits ^ signBit)
	}
	return key(bits)
}

func floatKey(bits uint64) key {
	const infinity = 0x7FF << 52
	switch magnitude := bits &^ signBit; {
	case magnitude == 0: // both zeros
		return signBit
	case magnitude > infinity: // every NaN
		return math.MaxUint64
	}
	return key(bits ^ (uint64(int64(bits)>>63) | signBit))
}

func numberKey(class decode.Class, bits uint64) key {
	if class == decode.Float {
		return floatKey(bits)
	}
	return integerKey(class, bits)
}

// fillKeys gives keys those of the first numbers of an array. The commonest kinds have a loop of their own.
func fillKeys(keys []key, data []byte, element *decode.Kind, bigEndian bool) {
	switch {
	case element == decode.F32 && !bigEndian:
		for i := range keys {
			keys[i] = floatKey(math.Float64bits(float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))))
		}
	case element == decode.U32 && !bigEndian:
		for i := range keys {
			keys[i] = key(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case element == decode.U16 && !bigEndian:
		for i := range keys {
			keys[i] = key(binary.LittleEndian.Uint16(data[2*i:]))
		}
	case element == decode.S16 && !bigEndian:
		for i := range keys {
			keys[i] = integerKey(decode.Signed, uint64(int16(binary.LittleEndian.Uint16(data[2*i:]))))
		}
	case element == decode.U8:
		for i := range keys {
			keys[i] = key(data[i])
		}
	default:
		for i := range keys {
			keys[i] = numberKey(element.Class, element.Decode(data[i*int(element.Size):], bigEndian))
		}
	}
}

func lengthKey(length int64) key { return key(min(length, math.MaxUint32)) << hashBits }

func textKey(text []byte) key { return lengthKey(int64(len(text))) | key(uint32(xxh3.Hash(text))) }

func (k key) integer(class decode.Class) int64 { return int64(integerKey(class, uint64(k))) }

func (k key) length() int64 { return int64(k >> hashBits) }

func (k key) float() float64 {
	if k&signBit != 0 {
		return math.Float64frombits(uint64(k &^ signBit))
	}
	return math.Float64frombits(uint64(^k))
}

// Long text is kept as its two ends.
const (
	keptHead    = 80
	keptTail    = 20
	longestKept = keptHead + len(wording.Ellipsis) + keptTail
)
