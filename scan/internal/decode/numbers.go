package decode

import (
	"encoding/binary"
	"math"
	"math/bits"

	"corpusscan/rules"
)

// U8 reads an unsigned byte.
func (d *Cursor) U8(name string) uint8 {
	if !d.has(name, U8, 1) {
		return 0
	}
	value := d.window[d.pos-d.windowStart]
	d.record(name, U8, 1, uint64(value))
	return value
}

// U16 reads an unsigned 16-bit number.
func (d *Cursor) U16(name string) uint16 {
	if !d.has(name, U16, 2) {
		return 0
	}
	value := d.short()
	d.record(name, U16, 2, uint64(value))
	return value
}

// U32 reads an unsigned 32-bit number.
func (d *Cursor) U32(name string) uint32 {
	if !d.has(name, U32, 4) {
		return 0
	}
	value := d.word()
	d.record(name, U32, 4, uint64(value))
	return value
}

// S32 reads a signed 32-bit number.
func (d *Cursor) S32(name string) int32 {
	if !d.has(name, S32, 4) {
		return 0
	}
	value := int32(d.word())
	d.record(name, S32, 4, uint64(value))
	return value
}

// F32 reads a 32-bit float.
func (d *Cursor) F32(name string) float32 {
	if !d.has(name, F32, 4) {
		return 0
	}
	value := math.Float32frombits(d.word())
	d.record(name, F32, 4, math.Float64bits(float64(value)))
	return value
}

// U64 reads an unsigned 64-bit number.
func (d *Cursor) U64(name string) uint64 { return d.Number(name, U64) }

// S16 reads a signed 16-bit number.
func (d *Cursor) S16(name string) int16 {
	if !d.has(name, S16, 2) {
		return 0
	}
	value := int16(d.short())
	d.record(name, S16, 2, uint64(value))
	return value
}

// Number reads a number of any kind with a size, and returns it in the form that Class describes.
func (d *Cursor) Number(name string, kind *Kind) uint64 {
	if !d.has(name, kind, kind.Size) {
		return 0
	}
	var value uint64
	switch {
	case kind.Size == 4 && kind.Class == Unsigned:
		value = uint64(d.word())
	case kind.Size == 4 && kind.Class == Signed:
		value = uint64(int32(d.word()))
	default:
		value = kind.Decode(d.view(kind.Size), d.big)
	}
	d.record(name, kind, kind.Size, value)
	return value
}

// Tag reads a 32-bit constant. Another value is a bad-value error that ends the frame.
func (d *Cursor) Tag(name string, want uint32) {
	if got := d.U32(name); got != want && d.OK() {
		d.Fail(rules.BadValue, "%s should be %s but is %s", name, Hex(want), Hex(got)).WantText(Hex(want), Hex(got))
	}
}

// Numbers reads count numbers of one of the shared kinds as a single field, and returns their bytes.
// Like Skip, it does not fetch a long array that is not in memory, and then returns nil.
func (d *Cursor) Numbers(name string, kind *Kind, count int64) []byte {
	found := d.Left() >> bits.TrailingZeros64(uint64(kind.Size)) // the shared sizes are powers of two
	if count > found && !d.failed {
		d.failAt(name, kind.array, rules.CountMismatch, "%s: declared %d, found %d: the data ends", name, count, found).Want(count, found)
		d.failure = 0
	}
	return d.lazy(name, kind.array, count*kind.Size)
}

func (d *Cursor) short() uint16 {
	value := binary.LittleEndian.Uint16(d.window[d.pos-d.windowStart:])
	if d.big {
		return bits.ReverseBytes16(value)
	}
	return value
}

func (d *Cursor) word() uint32 {
	value := binary.LittleEndian.Uint32(d.window[d.pos-d.windowStart:])
	if d.big {
		return bits.ReverseBytes32(value)
	}
	return value
}

// Decode returns the number at the start of b, in the form that Class describes.
func (k *Kind) Decode(b []byte, bigEndian bool) uint64 {
	raw := decodeUint(b[:k.Size], bigEndian)
	switch {
	case k.Class == Signed:
		spare := 64 - 8*k.Size
		return uint64(int64(raw<<spare) >> spare)
	case k.Class == Float && k.Size == 4:
		return math.Float64bits(float64(math.Float32frombits(uint32(raw))))
	case k.Class == Float && k.Size == 2:
		return math.Float64bits(halfFloat(uint16(raw)))
	}
	return raw
}

func decodeUint(b []byte, bigEndian bool) uint64 {
	var value uint64
	switch len(b) {
	case 4:
		value = uint64(binary.BigEndian.Uint32(b))
	case 8:
		value = binary.BigEndian.Uint64(b)
	default:
		for _, c := range b {
			value = value<<8 | uint64(c)
		}
	}
	if bigEndian {
		return value
	}
	return bits.ReverseBytes64(value) >> (64 - 8*len(b))
}

func halfFloat(raw uint16) float64 {
	sign := 1 - 2*float64(raw>>15)
	exponent, fraction := int(raw>>10&0x1F), float64(raw&0x3FF)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 0x1F:
		return sign * math.Ldexp(fraction+0x400, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
