package shape

import (
	"slices"

	"corpusscan/scan/internal/decode"
)

// A packed table begins with the list of its columns. Most files have the same list as an earlier one,
// so a Collector remembers the last that it wrote for a type, and a Merger those that it has read.

// A columnList is some fields, and how they are written.
type columnList struct {
	fields []*field
	packed []byte
}

// of returns the packed list of the fields.
func (l *columnList) of(fields []*field) []byte {
	if slices.Equal(fields, l.fields) {
		return l.packed
	}
	p := packer{out: l.packed[:0]}
	kinds, last := make([]valueKind, 0, 16), ""
	for _, f := range fields {
		shared := len(sharedStart(f.path, last))
		p.number(int64(shared))
		p.text(f.path[shared:])
		p.number(int64(len(f.path) - len(f.block)))
		kinds, last = p.kind(f.valueKind, kinds), f.path
	}
	l.fields, l.packed = append(l.fields[:0], fields...), p.out
	return l.packed
}

// kind writes a kind's place among the known ones, or else the place that it gets and then the kind.
func (p *packer) kind(k valueKind, known []valueKind) []valueKind {
	if place := slices.Index(known, k); place >= 0 {
		p.number(int64(place))
		return known
	}
	p.number(int64(len(known)))
	p.countAndFlag(int(k.class), k.isArray)
	p.number(k.size)
	p.text(k.kind)
	return append(known, k)
}

func (u *unpacker) kind(known []valueKind) (valueKind, []valueKind) {
	if place := uint64(u.number()); place < uint64(len(known)) {
		return known[place], known
	}
	class, isArray := u.numberAndFlag()
	k := valueKind{class: decode.Class(class), isArray: isArray, size: u.number(), kind: string(u.bytes())}
	return k, append(known, k)
}

// knownLists holds the fields of the packed lists that were read lately.
type knownLists struct {
	fields map[packedList][]*field
	bytes  int
}

type packedList struct {
	table  *table
	packed string
}

const mostKnownListBytes = 1 << 20

// fieldsOf returns the fields of a packed list, which are then in use. Those that are damaged are left out.
func (k *knownLists) fieldsOf(t *table, packed []byte) []*field {
	if fields, known := k.fields[packedList{t, string(packed)}]; known {
		return fields
	}
	if k.fields == nil || k.bytes > mostKnownListBytes {
		*k = knownLists{fields: map[packedList][]*field{}}
	}
	fields := t.useColumns(packed)
	k.fields[packedList{t, string(packed)}], k.bytes = fields, k.bytes+len(packed)
	return fields
}

func (t *table) useColumns(packed []byte) (fields []*field) {
	var kind valueKind
	kinds, path := make([]valueKind, 0, 16), make([]byte, 0, 128)
	for u := (unpacker{in: packed}); u.left() > 0; {
		shared := min(uint64(u.number()), uint64(len(path)))
		path = append(path[:shared], u.bytes()...)
		block := len(path) - int(min(uint64(u.number()), uint64(len(path))))
		kind, kinds = u.kind(kinds)
		if u.err != nil {
			break
		}
		f := t.fields[column{kind, string(path), string(path[:block])}] // which copies neither
		if f == nil {
			whole := string(path)
			f = t.field(column{kind, whole, whole[:block]})
		}
		t.use(f)
		fields = append(fields, f)
	}
	return fields
}
