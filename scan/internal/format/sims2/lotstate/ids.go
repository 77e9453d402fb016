package lotstate

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// An idIndex finds a table's rows by their ids. The game counts those up, so most are small enough for a list.
type idIndex struct {
	// Both hold 1 + the row.
	small []int32
	large map[uint32]int32
}

func (x *idIndex) row(id uint32) (row int, listed bool) {
	if int64(id) < int64(len(x.small)) {
		return int(x.small[id]) - 1, x.small[id] > 0
	}
	return int(x.large[id]) - 1, x.large[id] > 0
}

func (x *idIndex) has(id uint32) bool {
	_, listed := x.row(id)
	return listed
}

// indexByID indexes the rows by the 32-bit id that they start with, and reports an id that is used twice.
func indexByID(d *decode.Cursor, what string, t table) idIndex {
	const idsPerRow = 16 // a longer list would cost more than a map
	rows, highest := t.len(), uint32(0)
	for i := range rows {
		highest = max(highest, t.u32(i, 0))
	}
	x := idIndex{small: make([]int32, min(int64(highest)+1, idsPerRow*int64(rows)))}
	if int64(highest) >= int64(len(x.small)) {
		x.large = map[uint32]int32{}
	}
	for i := range rows {
		switch id := t.u32(i, 0); {
		case x.has(id):
			warnAt(d, t.at(i), rules.DuplicateKey, "%s %d is listed twice", what, id)
			return x
		case int64(id) < int64(len(x.small)):
			x.small[id] = int32(i) + 1
		default:
			x.large[id] = int32(i) + 1
		}
	}
	return x
}
