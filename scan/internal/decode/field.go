package decode

import (
	"strconv"
	"unsafe"
)

// A Node is one field of a record type's layout, whatever list element it occurs in. The nodes of a type
// form a tree that grows as records are read, so that recording a field never builds or looks up a path.
type Node struct {
	// The successor seen last time, and the group it was in.
	next, nextIn *Node

	Name string
	Kind *Kind
	// Index numbers the nodes of one tree from 0, for callers that keep something per node.
	Index int
	// Path is the name in statistics: skins[].kind.
	Path string

	parent   *Node
	children []*Node
	tree     *tree
}

type tree struct{ size int }

// NewLayout returns the root of an empty layout.
func NewLayout() *Node { return &Node{Kind: structKind, tree: &tree{size: 1}} }

// Parent returns the group that the layout has the node in. A recursive format also reads it in deeper ones.
func (n *Node) Parent() *Node { return n.parent }

func (n *Node) child(name string, kind *Kind) *Node {
	for i, child := range n.children {
		if child.Kind == kind && child.Name == name {
			n.children[i/2], n.children[i] = child, n.children[i/2] // the common ones are found soonest
			return child
		}
	}
	child := n.recurrence(name, kind)
	if child == nil {
		child = &Node{Name: name, Kind: kind, Path: string(appendStep([]byte(n.Path), name, kind, "")),
			Index: n.tree.size, parent: n, tree: n.tree}
		n.tree.size++
	}
	n.children = append(n.children, child)
	return child
}

// recurrence keeps the layout of a recursive format finite: from its third level on, a group counts as its second.
func (n *Node) recurrence(name string, kind *Kind) *Node {
	if kind != structKind && kind != listKind {
		return nil
	}
	var nearest *Node
	for ; n != nil; n = n.parent {
		if n.Kind == kind && n.Name == name {
			if nearest != nil {
				return nearest
			}
			nearest = n
		}
	}
	return nil
}

func appendStep(path []byte, name string, kind *Kind, index string) []byte {
	if len(path) > 0 && name != "" {
		path = append(path, '.')
	}
	path = append(path, name...)
	if kind.Class == Element || kind.Class == Array {
		path = append(append(append(path, '['), index...), ']')
	}
	return path
}

const noGroup = -1

// A Field is one value, or one group of fields, of the record being read.
type Field struct {
	Node         *Node
	Offset, Size int64
	Value        uint64
	// Parent is the index of the enclosing group's field, or -1.
	Parent int32
	// BigEndian is the byte order of an Array.
	BigEndian bool
}

// A Spot names a field that has been read, so that a finding can point to it later.
type Spot int32

// Last returns the field that was read last.
func (d *Cursor) Last() Spot { return Spot(len(d.fields) - 1) }

// Fields returns the fields read so far, each group before its contents.
func (d *Cursor) Fields() []Field { return d.fields }

// TextOf returns the bytes of a Text, Blob or Array field. They are nil for a long one that was passed over.
func (d *Cursor) TextOf(f *Field) []byte { return d.texts[f.Value] }

// PathOf returns a field's name within its record: skins[3].kind.
func (d *Cursor) PathOf(spot Spot) string { return PathIn(d.fields, spot) }

// PathIn is PathOf for a copy of a record's first fields.
func PathIn(fields []Field, spot Spot) string { return string(appendPath(nil, fields, int32(spot))) }

// ItemOf returns the innermost list element that holds a field, or "" if there is none.
func (d *Cursor) ItemOf(spot Spot) string {
	i := int32(spot)
	for i != noGroup && d.fields[i].Node.Kind != elementKind {
		i = d.fields[i].Parent
	}
	return d.PathOf(Spot(i))
}

func appendPath(path []byte, fields []Field, i int32) []byte {
	if i == noGroup {
		return path
	}
	f := &fields[i]
	index := ""
	if f.Node.Kind == elementKind {
		index = strconv.FormatUint(f.Value, 10)
	}
	return appendStep(appendPath(path, fields, f.Parent), f.Node.Name, f.Node.Kind, index)
}

// record adds a field at the current position and moves past it. It calls nothing in the usual case.
func (d *Cursor) record(name string, kind *Kind, size int64, value uint64) {
	node, n := d.previous.next, len(d.fields)
	if d.previous.nextIn != d.node || node.Kind != kind || !isSameString(node.Name, name) || n == cap(d.fields) || n == MaxFields {
		d.recordUnusual(name, kind, size, value)
		return
	}
	d.put(node, size, value)
}

// isSameString may miss that two strings are equal, but costs no call.
func isSameString(a, b string) bool {
	return len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

func (d *Cursor) recordUnusual(name string, kind *Kind, size int64, value uint64) {
	before := d.previous
	if before.nextIn != d.node || before.next.Kind != kind || before.next.Name != name {
		before.next, before.nextIn = d.node.child(name, kind), d.node
	}
	n := len(d.fields)
	if n == cap(d.fields) {
		d.fields = doubled(d.fields)
	}
	d.put(before.next, size, value)
	if n == MaxFields {
		d.Exceed("the record has more than %d fields", MaxFields)
	}
}

func (d *Cursor) put(node *Node, size int64, value uint64) {
	n := len(d.fields)
	d.fields = d.fields[:n+1]
	// Not as a literal, which is built on the stack and then copied by loads that must wait for those stores.
	f := &d.fields[n]
	f.Node, f.Offset, f.Size, f.Value, f.Parent, f.BigEndian = node, d.pos, size, value, d.group, d.big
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
