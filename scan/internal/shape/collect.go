// Package shape describes what the records of a type look like together: their variants and field statistics.
//
// A Collector counts the records of one file and packs the counts into a few bytes. A Merger adds up any number
// of those, in any order, to the same result. That is what lets a rescan read only the files that changed.
package shape

import (
	"slices"

	"corpusscan/scan/internal/decode"
)

// A Collector counts records for one worker. It keeps its memory from file to file. The zero value is ready to use.
type Collector struct {
	types  map[*decode.Type]*collected
	active []*collected
	memory *memory
	// inForce holds the versions of each open block that has set one, the innermost last.
	inForce          []versionsInForce
	packer           packer
	squeezed, sample []byte
}

// collected is a type's table, with the field of each node of its layout.
type collected struct {
	*table
	kind    *decode.Type
	byNode  []*field
	last    *group
	columns columnList
}

func (t *collected) groupOf(v *Variant) *group {
	if t.last == nil || t.last.Key != v.Key {
		t.last = t.groups[v.Key]
	}
	if t.last == nil {
		t.last = t.addGroup(*v)
	}
	return t.last
}

// A Reading is a record that has just been read. The records of one Type must share one layout.
type Reading struct {
	Example
	Type    *decode.Type
	Variant *Variant
	Cursor  *decode.Cursor
	Outcome *decode.Outcome
	// A container's tables are as long as it is large, so none of them is an outlier.
	IsContainer bool
}

// Add counts a record.
func (c *Collector) Add(r *Reading) {
	t := c.tableOf(r.Type)
	g := t.groupOf(r.Variant)
	t.count(g, 1, r.Example, r.Variant.Marks)
	c.measure(t.table, g, r)
	c.countFields(t, t.sheetOf(g), r)
	t.keepWithinBounds(g)
}

func (c *Collector) tableOf(kind *decode.Type) *collected {
	t := c.types[kind]
	if t == nil {
		if c.types == nil {
			c.types, c.memory = map[*decode.Type]*collected{}, lendingMemory()
		}
		t = &collected{table: newTable(kind.Name, c.memory), kind: kind}
		c.types[kind] = t
	}
	if len(t.active) == 0 {
		c.active = append(c.active, t)
	}
	return t
}

// noHolder is below every value of decode.Field.Parent.
const noHolder = -2

// countFields is the hottest loop of a scan, so it deals with the usual cases itself.
func (c *Collector) countFields(t *collected, in *sheet, r *Reading) {
	record, d, fields := &r.Example, r.Cursor, r.Cursor.Fields()
	c.inForce = append(c.inForce[:0], versionsInForce{block: noHolder})
	versions := &c.inForce[0]
	previous := noField
	for i := 0; i < len(fields); i++ {
		f := &fields[i]
		for f.Parent < versions.block {
			c.inForce = c.inForce[:len(c.inForce)-1]
			versions = &c.inForce[len(c.inForce)-1]
		}
		s := in.slotOf(f)
		if s == nil {
			s = t.addSlot(in, d.NodeOf(f))
			if s == nil {
				previous = noField
				continue
			}
		}
		switch {
		case s.records == 0:
			s.spans, s.lastVersions = c.memory.firstSpans(versions, s.field.isBlock()), versions.hash
		case s.lastVersions != versions.hash:
			s.spans.note(versions, s.field.isBlock())
			s.lastVersions = versions.hash
		case s.class == decode.Record || s.class == decode.Element:
			s.spans.repeat(1)
		}
		if s.lastRecord != record.Record {
			if s.records == 0 || record.Rank < s.example.Rank {
				s.example, s.after = *record, t.fieldAt(d, previous)
			}
			s.records, s.lastRecord, s.lastHolder = s.records+1, record.Record, noHolder
		}
		if s.class == decode.Element {
			s.count++
			previous = f.Parent // its list, and not the end of the element before
			before := int(s.lastHolder)
			s.lastHolder = int32(i)
			if before < 0 {
				continue
			}
			if rows := in.rowsLike(d, fields[before:i], fields[i:], int32(i)); rows > 0 {
				width := i - before
				in.countRows(fields[i:i+rows*width], width, i+(rows-1)*width, r)
				i += rows*width - 1
				if width > 1 {
					previous = int32(i)
				}
			}
			continue
		}
		if f.Parent > s.lastHolder && s.class < decode.Record {
			s.holders, s.lastHolder = s.holders+1, f.Parent
		} else if f.Parent != s.lastHolder {
			s.countHolder(d, i)
		}
		switch {
		case s.class <= decode.Signed && !s.isArray:
			s.count++
			k := integerKey(s.class, f.Value)
			if t := s.atHome(k); t != nil {
				t.note(1, record)
			} else if !s.isBetweenExtremes(k) {
				s.tally(k, nil, 1, record)
			}
			if s.isVersion {
				versions = c.putInForce(version{s.field, int64(f.Value)}, governedBlock(d, f))
			}
		case s.class == decode.Record:
			s.count++
			continue
		default:
			s.addOther(f, 1, r)
		}
		previous = int32(i)
	}
}

const noField int32 = -1

func (t *collected) fieldAt(d *decode.Cursor, i int32) *field {
	if i == noField {
		return nil
	}
	return t.fieldOf(d.NodeOf(&d.Fields()[i]))
}

func (t *collected) fieldOf(node *decode.Node) *field {
	if node.Index < len(t.byNode) && t.byNode[node.Index] != nil {
		return t.byNode[node.Index]
	}
	return t.addNode(node)
}

func (t *collected) addNode(node *decode.Node) *field {
	if missing := node.Index + 1 - len(t.byNode); missing > 0 {
		t.byNode = append(t.byNode, make([]*field, missing)...)
	}
	t.byNode[node.Index] = t.field(describe(node))
	return t.byNode[node.Index]
}

// addSlot returns the slot for a node that the sheet has not met in this file, or nil if its field is not counted.
func (t *collected) addSlot(in *sheet, node *decode.Node) *slot {
	f := t.fieldOf(node)
	if !t.use(f) {
		return nil
	}
	s := t.slot(in, f)
	if node.Index < mostShortcuts {
		if missing := node.Index + 1 - len(in.byNode); missing > 0 {
			in.byNode = append(in.byNode, make([]*slot, missing)...)
		}
		in.byNode[node.Index] = s
	}
	return s
}

// mostShortcuts bounds sheet.byNode.
const mostShortcuts = MostFields / 2

func (s *sheet) slotOf(f *decode.Field) *slot {
	if node := uint(f.NodeIndex()); node < uint(len(s.byNode)) {
		return s.byNode[node]
	}
	return nil
}

// putInForce returns the versions that govern from here to the end of a block.
func (c *Collector) putInForce(v version, block int32) *versionsInForce {
	versions := &c.inForce[len(c.inForce)-1]
	if block > versions.block {
		c.inForce = append(c.inForce, *versions)
		versions = &c.inForce[len(c.inForce)-1]
		versions.block = block
	}
	versions.put(v)
	return versions
}

// countHolder counts the block that holds fields[i], unless it has been counted. Only a recursive format returns to a block
// from another of its kind, or has a list that the layout shows a level higher.
func (s *slot) countHolder(d *decode.Cursor, i int) {
	fields := d.Fields()
	f := &fields[i]
	if f.Parent >= 0 && d.NodeOf(&fields[f.Parent]) != d.NodeOf(f).Parent() {
		return
	}
	isReturn := f.Parent < s.lastHolder
	s.lastHolder = f.Parent
	if isReturn {
		for _, earlier := range slices.Backward(fields[f.Parent+1 : i]) {
			if earlier.Parent == f.Parent && earlier.NodeIndex() == f.NodeIndex() {
				return
			}
		}
	}
	s.holders++
}

// addOther counts the value of a field that is no whole number and no block.
func (s *slot) addOther(f *decode.Field, times int64, r *Reading) {
	d, record := r.Cursor, &r.Example
	if s.isArray {
		s.addArray(d.TextOf(f), f, d.KindOf(f).Element, record)
		return
	}
	switch s.class {
	case decode.Float:
		s.addNumber(floatKey(f.Value), 1, record)
	case decode.Text:
		s.addText(d.TextOf(f), times, record)
		if s.isPadded {
			s.lengths.count(f.Size, times, record)
		}
	case decode.Blob:
		s.addBlob(d.TextOf(f), f.Size, times, record)
	case decode.Series:
		s.addNumber(integerKey(decode.Series, f.Value), 1, record)
		s.lengths.count(int64(f.Value), 1, record)
		if f.Value >= shortestOutlier && !r.IsContainer {
			s.longest.add(longList{length: int64(f.Value), offset: f.Offset, record: *record})
		}
	}
}

// keptRoom bounds what a worker keeps of a type from one file to the next.
const keptRoom = 4 * MostFields

// forget empties the tables, and lets go of those that have grown large.
func (c *Collector) forget() {
	for _, t := range c.active {
		if t.firstFolded != nil || t.room > keptRoom || len(t.groups) > mostApart {
			delete(c.types, t.kind)
			continue
		}
		for _, g := range t.active {
			clear(g.sheet.byIndex)
			clear(g.sheet.touched)
			clear(g.sheet.byNode)
			g.records, g.weight, g.sheet.touched = 0, 0, g.sheet.touched[:0]
			g.reset()
		}
		for _, f := range t.inUse {
			f.ordinal = 0
		}
		t.active, t.apart, t.inUse, t.weight, t.samples = t.active[:0], t.apart[:0], t.inUse[:0], 0, nil
	}
	c.memory.rewind()
	clear(c.active)
	c.active = c.active[:0]
}
