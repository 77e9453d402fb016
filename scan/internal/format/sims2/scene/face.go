package scene

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/array"
	"corpusscan/scan/internal/format/sims2/resource"
)

// The tags of a face, whose bytes read backwards.
const (
	keysTag   = 0x6B657965 // eyek
	masterTag = 0x6D737472 // rtsm
	dataTag   = 0x64617461 // atad
)

// A faceReader reads an LXNR: a pool of vectors, and for each age, sex and level of detail a list of indices into it.
// Each corner of a triangle has two: its offset from the neutral face, and its (u, v, 0).
type faceReader struct{ *reader }

func (r *reader) face() {
	f := faceReader{reader: r}
	f.MarkNumber("version", int64(resource.Versions{First: 3, Last: 5}.Read(f.Cursor)))
	keys := f.U32("key_count")
	f.Numbers("keys", decode.U32, int64(keys))
	f.Tag("keys_tag", keysTag)
	count, countField := int(f.U16("vector_count")), f.here()
	f.fillPool(f.bulk("vectors", decode.F32, 3*int64(count)))
	f.Tag("master_tag", masterTag)
	f.list("faces", keys, f.corners)
	f.Tag("data_tag", dataTag)
	if f.pool.Used != count {
		f.damage(countField, rules.CountMismatch, "the faces should use all %d vectors, but use %d", count, f.pool.Used).
			want(int64(count), int64(f.pool.Used))
	}
}

func (f *faceReader) fillPool(vectors []byte) {
	f.checkFinite(vectors)
	if f.pool == nil {
		f.pool = new(array.Pool)
	}
	f.pool.Reset(vectors)
}

func (f *faceReader) corners() {
	const perTriangle = 6
	count := f.U16("index_count")
	if count%perTriangle != 0 {
		f.damage(f.here(), rules.BadValue, "the indices of a face should come in sixes, but there are %d", count)
	}
	indices := f.bulk("indices", decode.U16, int64(count))
	if !f.sound() {
		return
	}
	i := f.pool.Use(indices)
	if i < 0 {
		return
	}
	switch index, at := array.Short(indices, i), f.here().number(i, array.ShortSize); {
	case index >= f.pool.Size:
		f.outOfRange(at, "vector", int64(index), f.pool.Size)
	case index > f.pool.Used:
		f.damage(at, rules.BadValue, "vectors are numbered by first use, so this should be at most %d, but is %d", f.pool.Used, index).
			want(int64(f.pool.Used), int64(index))
	default:
		f.damage(at, rules.BadValue, "vector %d is used as a place in the texture, so it should end in 0, but does not", index)
	}
}
