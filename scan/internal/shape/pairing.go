package shape

import (
	"github.com/zeebo/xxh3"

	"corpusscan/scan/internal/decode"
)

// A field with more values than these is as good as unique, and is no longer counted.
const (
	mostValues = 1 << 16
	mostPairs  = 1 << 12
)

// A Pairing counts the values of one field against those of the fields around it: in its own list element,
// in the elements that hold that one, and outside all lists.
type Pairing struct {
	// by, if it has a path, is the only other field that is looked at.
	field, by indexedPath
	byName    string

	count, records int64
	emptyArrays    int64
	isList         bool
	values         map[Value]int64 // nil once there are too many
	others         map[string]*pairs
	scopes         map[int32][]int32
	// content is a hash of the record being added, and all tells whether there has been more than one.
	content uint64
	all     sighting
}

// pairs counts one other field. Its counts are nil once there are too many.
type pairs struct {
	counts map[pair]sighting
	isList bool
	// last is the occurrence that it was last paired with. In a recursive format the nearest of a name counts.
	last int64
}

type pair struct{ other, value Value }

// A sighting counts something, and knows whether it was seen in records that differ.
type sighting struct {
	count     int64
	content   uint64
	inSeveral bool
}

func (s sighting) againIn(content uint64) sighting {
	return sighting{count: s.count + 1, content: content, inSeveral: s.inSeveral || s.count > 0 && content != s.content}
}

// NewPairing returns an empty Pairing. The paths may have list indexes, and by may be empty.
func NewPairing(field, by string) *Pairing {
	return &Pairing{field: parseIndexed(field), by: parseIndexed(by), byName: by,
		values: map[Value]int64{}, others: map[string]*pairs{}, scopes: map[int32][]int32{}}
}

// Add counts the record that d has read.
func (p *Pairing) Add(d *decode.Cursor) {
	fields, before := d.Fields(), p.count
	p.content = uint64(p.records)
	if data, inMemory := d.Source().Bytes(); inMemory {
		p.content = xxh3.Hash(data)
	}
	clear(p.scopes)
	for i := range fields {
		if p.wants(d, i) {
			scope := p.by.scopeOf(d, &fields[i])
			p.scopes[scope] = append(p.scopes[scope], int32(i))
		}
	}
	for i := range fields {
		if f := &fields[i]; p.field.names(d, i) {
			p.isList = p.isList || d.KindOf(f).Class == decode.Series
			if d.KindOf(f).Class == decode.Array && f.Size == 0 {
				p.emptyArrays++
			}
			p.field.values(d, f, func(value Value) { p.addValue(d, f, value) })
		}
	}
	if p.count > before {
		p.records, p.all = p.records+1, p.all.againIn(p.content)
	}
}

// wants reports whether a field is one to pair with.
func (p *Pairing) wants(d *decode.Cursor, i int) bool {
	node := d.NodeOf(&d.Fields()[i])
	if p.byName != "" {
		return p.by.names(d, i) && (node.Kind.Class != decode.Array || p.by.item >= 0)
	}
	if class := node.Kind.Class; class == decode.Record || class == decode.Element || class == decode.Array || node.Path == p.field.path {
		return false
	}
	other := p.others[node.Path]
	return other == nil || other.counts != nil
}

// elementOf returns the innermost list element at or above a group, or -1.
func elementOf(d *decode.Cursor, group int32) int32 {
	fields := d.Fields()
	for group >= 0 && d.KindOf(&fields[group]).Class != decode.Element {
		group = fields[group].Parent
	}
	return group
}

func (p *Pairing) addValue(d *decode.Cursor, f *decode.Field, value Value) {
	p.count++
	if p.values == nil {
		return
	}
	p.values[value]++
	if len(p.values) > mostValues {
		p.values = nil
	}
	fields := d.Fields()
	for element := elementOf(d, f.Parent); ; element = elementOf(d, fields[element].Parent) {
		for _, i := range p.scopes[element] {
			p.addPair(d, &fields[i], value)
		}
		if element < 0 {
			return
		}
	}
}

func (p *Pairing) addPair(d *decode.Cursor, f *decode.Field, value Value) {
	other := p.others[d.NodeOf(f).Path]
	if other == nil {
		other = &pairs{counts: map[pair]sighting{}, isList: d.KindOf(f).Class == decode.Series}
		p.others[d.NodeOf(f).Path] = other
	}
	if other.counts == nil || other.last == p.count {
		return
	}
	other.last = p.count
	limit := mostPairs
	if p.byName != "" {
		limit = mostValues
	}
	p.by.values(d, f, func(otherValue Value) {
		both := pair{otherValue, value}
		other.counts[both] = other.counts[both].againIn(p.content)
	})
	if len(other.counts) > limit {
		other.counts = nil
	}
}
