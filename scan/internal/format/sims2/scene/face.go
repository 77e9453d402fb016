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

// face reads an LXNR: a pool of vectors, and for each age, sex and level of detail a list of indices into it.
// Each corner of a triangle has two: its offset from the neutral face, and its (u, v, 0).
func (r *reader) face() {
	r.MarkNumber("version", int64(resource.Versions{First: 3, Last: 5}.Read(r.Cursor)))
	keys := r.U32("key_count")
	r.Numbers("keys", decode.U32, int64(keys))
	r.Tag("keys_tag", keysTag)
	count, countField := int(r.U16("vector_count")), r.here()
	r.fillPool(r.bulk("vectors", decode.F32, 3*int64(count)))
	r.Tag("master_tag", masterTag)
	r.list("faces", keys, r.corners)
	r.Tag("data_tag", dataTag)
	if r.pool.Used != count {
		r.damage(countField, rules.CountMismatch, "the faces should use all %d vectors, but use %d", count, r.pool.Used).
			want(int64(count), int64(r.pool.Used))
	}
}

func (r *reader) fillPool(vectors []byte) {
	r.checkFinite(vectors)
	if r.pool == nil {
		r.pool = new(array.Pool)
	}
	r.pool.Reset(vectors)
}

func (r *reader) corners() {
	const perTriangle = 6
	count := r.U16("index_count")
	if count%perTriangle != 0 {
		r.damage(r.here(), rules.BadValue, "the indices of a face should come in sixes, but there are %d", count)
	}
	indices := r.bulk("indices", decode.U16, int64(count))
	if !r.sound() {
		return
	}
	i := r.pool.Use(indices)
	if i < 0 {
		return
	}
	switch index, at := array.Short(indices, i), r.here().number(i, array.ShortSize); {
	case index >= r.pool.Size:
		r.outOfRange(at, "vector", int64(index), r.pool.Size)
	case index > r.pool.Used:
		r.damage(at, rules.BadValue, "vectors are numbered by first use, so this should be at most %d, but is %d", r.pool.Used, index).
			want(int64(r.pool.Used), int64(index))
	default:
		r.damage(at, rules.BadValue, "vector %d is used as a place in the texture, so it should end in 0, but does not", index)
	}
}
