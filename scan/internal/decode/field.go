package decode

import (
	"strconv"
	"unsafe"
)

const noGroup = -1

// A Field is one value, or one group of fields, of the record being read. It has no pointer, which the collector would have to follow.
type Field struct {
	Offset, Size int64
	Value        uint64
	// Parent is the index of the enclosing group's field, or -1.
	Parent int32
	// tag is twice the index of its node, plus 1 if it is big-endian.
	tag int32
}

// NodeIndex returns the Index of the field's node.
func (f *Field) NodeIndex() int { return int(f.tag >> 1) }

// BigEndian returns the byte order of an Array.
func (f *Field) BigEndian() bool { return f.tag&1 != 0 }

// A Spot names a field that has been read, so that a finding can point to it later.
type Spot int32

// Last returns the field that was read last.
func (d *Cursor) Last() Spot { return Spot(len(d.fields) - 1) }

// Fields returns the fields read so far, each group before its contents.
func (d *Cursor) Fields() []Field { return d.fields }

// Layout returns the layout that names the fields.
func (d *Cursor) Layout() *Layout { return d.layout }

// NodeOf returns a field's name and kind.
func (d *Cursor) NodeOf(f *Field) *Node { return d.layout.NodeOf(f) }

// KindOf returns a field's kind.
func (d *Cursor) KindOf(f *Field) *Kind { return d.layout.NodeOf(f).Kind }

// TextOf returns the bytes of a Text, Blob or Array field. They are nil for a long one that was passed over.
func (d *Cursor) TextOf(f *Field) []byte { return d.texts[f.Value] }

// PathOf returns a field's name within its record: skins[3].kind.
func (d *Cursor) PathOf(spot Spot) string { return d.layout.PathIn(d.fields, spot) }

// PathIn is PathOf for a copy of a record's first fields.
func (l *Layout) PathIn(fields []Field, spot Spot) string {
	return string(l.appendPath(nil, fields, int32(spot)))
}

// ItemOf returns the innermost list element that holds a field, or "" if there is none.
func (d *Cursor) ItemOf(spot Spot) string {
	i := int32(spot)
	for i != noGroup && d.KindOf(&d.fields[i]) != elementKind {
		i = d.fields[i].Parent
	}
	return d.PathOf(Spot(i))
}

func (l *Layout) appendPath(path []byte, fields []Field, i int32) []byte {
	if i == noGroup {
		return path
	}
	f, index := &fields[i], ""
	node := l.NodeOf(f)
	if node.Kind == elementKind {
		index = strconv.FormatUint(f.Value, 10)
	}
	return appendStep(l.appendPath(path, fields, f.Parent), node.Name, node.Kind, index)
}

// record adds a field at the current position and moves past it. It calls nothing in the usual case.
func (d *Cursor) record(name string, kind *Kind, size int64, value uint64) {
	next, n := &d.layout.successors[d.previous], len(d.fields)
	if next.group != d.node || next.kind != kind || !isSameString(next.name, name) || n == cap(d.fields) || n == MaxFields {
		d.recordUnusual(name, kind, size, value)
		return
	}
	d.put(next.node, size, value)
}

// isSameString may miss that two strings are equal, but costs no call.
func isSameString(a, b string) bool {
	return len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

func (d *Cursor) recordUnusual(name string, kind *Kind, size int64, value uint64) {
	node := d.layout.child(d.node, name, kind)
	d.layout.successors[d.previous] = successor{name: node.Name, kind: kind, node: int32(node.Index), group: d.node}
	n := len(d.fields)
	if n == cap(d.fields) {
		d.fields = doubled(d.fields)
	}
	d.put(int32(node.Index), size, value)
	if n == MaxFields {
		d.Exceed("the record has more than %d fields", MaxFields)
	}
}

func (d *Cursor) put(node int32, size int64, value uint64) {
	n := len(d.fields)
	d.fields = d.fields[:n+1]
	// Not as a literal, which is built on the stack and then copied by loads that must wait for those stores.
	f := &d.fields[n]
	tag := 2 * node
	if d.big {
		tag++
	}
	f.Offset, f.Size, f.Value, f.Parent, f.tag = d.pos, size, value, d.group, tag
	d.previous = node
	d.pos += size
}

func (d *Cursor) recordText(name string, kind *Kind, size int64, text []byte) {
	if len(d.texts) == cap(d.texts) {
		d.texts = doubled(d.texts)
	}
	d.texts = append(d.texts, text)
	d.record(name, kind, size, uint64(len(d.texts)-1))
}

// PutNumber records the next size bytes as a number that the decoder worked out itself. See Class for value.
func (d *Cursor) PutNumber(name string, kind *Kind, size int64, value uint64) {
	if d.inWindow(size) || d.fits(name, kind, size) {
		d.record(name, kind, size, value)
	}
}

// PutText records the next size bytes as text that the decoder worked out itself. The cursor keeps text.
func (d *Cursor) PutText(name string, kind *Kind, size int64, text []byte) {
	if d.inWindow(size) || d.fits(name, kind, size) {
		d.recordText(name, kind, size, text)
	}
}
