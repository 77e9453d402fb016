package lotstate

import (
	"math/bits"
	"math/rand/v2"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// An idIndex finds a table's rows by the 32-bit id that they start with. It is a hash table, a few times as quick as a map.
type idIndex struct {
	rows table
	// slots holds 1 + a row, or 0. Their number is a power of two, and at least half are free.
	slots []int32
}

// scatter is random so that no file can be made whose ids all collide.
var scatter = rand.Uint64() | 1

// slot returns the one that holds an id, or else the one that would.
func (x *idIndex) slot(id uint32) *int32 {
	hash := uint64(id) * scatter
	hash = (hash ^ hash>>32) * scatter
	for i := int(hash >> 32); ; i++ {
		if slot := &x.slots[i&(len(x.slots)-1)]; *slot == 0 || x.rows.u32(int(*slot)-1, 0) == id {
			return slot
		}
	}
}

func (x *idIndex) row(id uint32) (row int, listed bool) {
	row = int(*x.slot(id)) - 1
	return row, row >= 0
}

func (x *idIndex) has(id uint32) bool { return *x.slot(id) != 0 }

// indexByID reports an id that is used twice.
func indexByID(d *decode.Cursor, what string, t table) idIndex {
	x := idIndex{rows: t, slots: make([]int32, 2<<bits.Len(uint(t.len())))}
	for i := range t.len() {
		slot := x.slot(t.u32(i, 0))
		if *slot != 0 {
			warnAt(d, t.at(i), rules.DuplicateKey, "%s %d is listed twice", what, t.u32(i, 0))
			break
		}
		*slot = int32(i) + 1
	}
	return x
}
