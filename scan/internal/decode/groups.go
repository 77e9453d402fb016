package decode

import (
	"fmt"
	"strconv"

	"corpusscan/rules"
)

// Struct reads the fields of body as members of name.
func (d *Cursor) Struct(name string, body func(*Cursor)) {
	if d.OpenStruct(name) {
		body(d)
		d.Close()
	}
}

// List reads count elements. If element k fails, that is one count-mismatch: "declared count, found k", with
// the cause in its message. Of nested lists the innermost is blamed. A negative count, converted, is merely too large.
func (d *Cursor) List(name string, count uint32, element func(*Cursor)) {
	if !d.OpenList(name) {
		return
	}
	for found := range count {
		start, findings := d.pos, len(d.findings)
		if d.OpenElement() {
			element(d)
			if d.OK() && d.pos == start && int64(count-found) > max(d.Left(), emptyElementAllowance) {
				d.Fail(rules.BadValue, "an element takes no bytes")
			}
			d.Close()
		}
		if d.failed {
			d.Miscounted(int64(count), int64(found), start, findings)
			break
		}
	}
	d.Close()
}

// emptyElementAllowance is how many elements of no bytes a list may have whatever remains of the record.
const emptyElementAllowance = 1024

// Loop reads elements until one returns false, fails, or takes no bytes. The last one is kept, as it holds the terminator.
func (d *Cursor) Loop(name string, element func(*Cursor) (more bool)) {
	if !d.OpenList(name) {
		return
	}
	for more := true; more && d.OpenElement(); {
		start := d.pos
		more = element(d) && d.pos != start
		d.Close()
	}
	d.Close()
}

// OpenStruct opens a struct. It, OpenList and OpenElement are for decoders whose control flow does not suit Struct, List and Loop.
// Each that returns true must be paired with Close; after a failure they return false.
func (d *Cursor) OpenStruct(name string) bool { return d.open(name, structKind, 0) }

// OpenList opens a list, which holds only elements.
func (d *Cursor) OpenList(name string) bool { return d.open(name, listKind, 0) }

// OpenElement opens the next element of the open list.
func (d *Cursor) OpenElement() bool {
	if d.failed {
		return false
	}
	list := &d.fields[d.group]
	list.Value++
	return d.open("", elementKind, list.Value-1)
}

// OpenElementAt opens an element of a list that was closed before, for lists whose elements have other fields
// between them. The result of Last straight after OpenList names the list. Pair it with Close.
func (d *Cursor) OpenElementAt(list Spot) bool {
	group, node := d.group, d.node
	d.group, d.node = int32(list), int32(d.fields[list].NodeIndex())
	if !d.OpenElement() {
		d.group, d.node = group, node
		return false
	}
	d.returns = append(d.returns, detour{element: d.group, group: group, node: node})
	return true
}

// A detour remembers where the cursor stood before OpenElementAt.
type detour struct {
	element, group, node int32
}

func (d *Cursor) open(name string, kind *Kind, value uint64) bool {
	if d.failed || (kind != listKind && !d.Deeper()) {
		return false
	}
	d.record(name, kind, 0, value)
	d.group, d.node = int32(len(d.fields)-1), d.previous
	return true
}

// Close ends the group opened last.
func (d *Cursor) Close() {
	closed := &d.fields[d.group]
	closed.Size = max(0, d.pos-closed.Offset)
	if d.KindOf(closed) != listKind {
		d.depth--
	}
	if n := len(d.returns) - 1; n >= 0 && d.returns[n].element == d.group {
		list := &d.fields[closed.Parent]
		list.Size = max(list.Size, d.pos-list.Offset)
		d.group, d.node, d.returns = d.returns[n].group, d.returns[n].node, d.returns[:n]
		return
	}
	d.group = closed.Parent
	if d.group == noGroup {
		d.node = rootNode
	} else {
		d.node = int32(d.fields[d.group].NodeIndex())
	}
}

// Deeper counts one level of recursion that opens no group. If it returns true, Shallower must follow.
func (d *Cursor) Deeper() bool {
	if d.depth == MaxDepth {
		d.Exceed("the record nests more than %d levels deep", MaxDepth)
		return false
	}
	d.depth++
	return true
}

// Shallower undoes Deeper.
func (d *Cursor) Shallower() { d.depth-- }

// FindingCount returns how many findings the record has so far.
func (d *Cursor) FindingCount() int { return len(d.findings) }

// Miscounted blames the frame's failure on the open list, as List does. The element that failed began at
// offset start, when FindingCount was findings: what it raised since describes bytes that were no element.
func (d *Cursor) Miscounted(declared, found, start int64, findings int) {
	list := &d.fields[d.group]
	list.Value = uint64(found)
	if d.failure <= findings {
		return
	}
	cause := d.findings[d.failure-1]
	d.failure = 0
	if d.unknown > findings {
		return
	}
	cause.Rule = rules.CountMismatch
	cause.Field, cause.Pattern, cause.Position = d.PathOf(Spot(d.group)), d.NodeOf(list).Path, start
	cause.Expected, cause.Actual = strconv.FormatInt(declared, 10), strconv.FormatInt(found, 10)
	cause.Message = fmt.Sprintf("%s: declared %d, found %d; at offset %d, %s", cause.Field, declared, found, start, cause.Message)
	d.findings = append(d.findings[:findings], cause)
}
