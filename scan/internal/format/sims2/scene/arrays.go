package scene

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/array"
)

// floats reads a few floats, which must be finite.
func (r *reader) floats(name string, count int64) {
	if size := int(count) * array.FloatSize; r.skimming && size <= len(r.ahead)-r.used && array.FewAreFinite(r.ahead[r.used:][:size]) {
		r.used += size
		return
	}
	r.checkFinite(r.Numbers(name, decode.F32, count))
}

// checkFinite checks the array read last.
func (r *reader) checkFinite(floats []byte) {
	if i := array.FirstNonFinite(floats); i >= 0 {
		r.damage(r.here().number(i, array.FloatSize), rules.BadValue, "a finite number should be here, but it is %v", array.Float(floats, i))
	}
}

// An indexList is an array of 16-bit numbers that has been read.
type indexList struct {
	place
	data []byte
}

func (l indexList) count() int { return len(l.data) / array.ShortSize }

// checkBelow checks that each index names one of count things.
func (r *reader) checkBelow(l indexList, count int, thing string) {
	if i := array.FirstAtLeast(l.data, count); i >= 0 {
		r.outOfRange(l.number(i, array.ShortSize), thing, int64(array.Short(l.data, i)), count)
	}
}

func (r *reader) outOfRange(at place, thing string, index int64, count int) {
	r.damage(at, rules.OutOfRange, "%s %d is named, but the count is %d", thing, index, count).want(int64(count), index)
}
