package search

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"corpusscan/scan/internal/decode"
)

// A fieldMap says which field of a record holds an offset. It is made at the first question, since most records have no match.
type fieldMap struct {
	cursor *decode.Cursor
	// values holds the fields that are no groups, by offset, and reach the furthest end of those up to each.
	values []decode.Spot
	reach  []int64
	made   bool
}

func (m *fieldMap) make() {
	fields := m.cursor.Fields()
	for i := range fields {
		if fields[i].Size > 0 && !m.cursor.KindOf(&fields[i]).Class.IsGroup() {
			m.values = append(m.values, decode.Spot(i))
		}
	}
	slices.SortStableFunc(m.values, func(a, b decode.Spot) int { return cmp.Compare(fields[a].Offset, fields[b].Offset) })
	furthest := int64(0)
	for _, spot := range m.values {
		furthest = max(furthest, fields[spot].Offset+fields[spot].Size)
		m.reach = append(m.reach, furthest)
	}
	m.made = true
}

// at returns the first field that holds an offset, or nil.
func (m *fieldMap) at(offset int64) (*decode.Field, decode.Spot) {
	if !m.made {
		m.make()
	}
	i := sort.Search(len(m.reach), func(i int) bool { return m.reach[i] > offset })
	if i == len(m.values) || m.cursor.Fields()[m.values[i]].Offset > offset {
		return nil, 0
	}
	return &m.cursor.Fields()[m.values[i]], m.values[i]
}

// pathAt names the field that holds an offset, down to the element of an array. It is empty if there is none.
func (m *fieldMap) pathAt(offset int64) string {
	f, spot := m.at(offset)
	if f == nil {
		return ""
	}
	path := m.cursor.PathOf(spot)
	if kind := m.cursor.KindOf(f); kind.Class == decode.Array {
		path = strings.TrimSuffix(path, "]") + strconv.FormatInt((offset-f.Offset)/kind.Element.Size, 10) + "]"
	}
	return path
}

func (m *fieldMap) isBigEndian(offset int64) bool {
	if f, _ := m.at(offset); f != nil {
		return f.BigEndian()
	}
	return m.cursor.BigEndian()
}

// textRange is where the text around a match may lie: in its field if that is text, without the length before it.
func (m *fieldMap) textRange(found match) decode.Range {
	f, _ := m.at(found.offset)
	if f == nil || m.cursor.KindOf(f).Class != decode.Text || found.end() > f.Offset+f.Size {
		return decode.Range{Size: m.cursor.Size()}
	}
	start := f.Offset
	if kind := m.cursor.KindOf(f); kind == decode.Str7 || kind == decode.Str8 || kind == decode.Str32 {
		start = min(found.offset, start+f.Size-int64(len(m.cursor.TextOf(f))))
	}
	return decode.Range{Offset: start, Size: f.Offset + f.Size - start}
}

// ownBytes returns the parts of a record that are not a member's: those are searched with the member, once they are unpacked.
// isComplete is false if some members lie among them all the same, as their container does not say where.
func ownBytes(d *decode.Cursor) (own []decode.Range, isComplete bool) {
	isComplete = d.Stream() == nil
	var taken []decode.Range
	for i := range d.Members() {
		switch m := &d.Members()[i]; {
		case m.Absent:
		case m.From != nil || m.Open != nil && m.Offset == 0:
			isComplete = false
		case m.Offset >= 0 && m.StoredSize > 0:
			taken = append(taken, decode.Range{Offset: m.Offset, Size: min(m.StoredSize, d.Size()-m.Offset)})
		}
	}
	slices.SortFunc(taken, func(a, b decode.Range) int { return cmp.Compare(a.Offset, b.Offset) })
	start := int64(0)
	for _, r := range append(taken, decode.Range{Offset: d.Size()}) {
		if end := min(r.Offset, d.Size()); end > start {
			own = append(own, decode.Range{Offset: start, Size: end - start})
		}
		start = max(start, r.End())
	}
	return own, isComplete
}

func inAny(ranges []decode.Range, offset int64) bool {
	i := sort.Search(len(ranges), func(i int) bool { return ranges[i].End() > offset })
	return i < len(ranges) && ranges[i].Offset <= offset
}
