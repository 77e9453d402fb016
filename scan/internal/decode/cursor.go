// Package decode is the cursor that every format reads with.
//
// A decoder reads like the format's specification, one line per field and no error check between lines:
//
//	func skin(d *decode.Cursor) {
//		d.Str7("name")
//		d.List("overrides", d.U32("override_count"), override)
//	}
//
// The cursor records each field's name, range and value. The first read that fails raises one finding and
// turns the later reads of its frame into no-ops that return zero. Bytes that no field claimed are unexplained.
//
// Byte slices that the cursor returns are views of the record. They must not be changed, and they stay valid
// until the record and all its members have been decoded.
package decode

import (
	"context"
	"encoding/binary"

	"corpusscan/rules"
)

// Limits on one record.
const (
	MaxFields          = 4_000_000
	MaxDepth           = 256
	MaxFindingsPerRule = 100
	// MaxInMemory bounds a record, or one field of it, that has to be held in memory.
	MaxInMemory = 512 << 20
)

// KeptFields is the most fields whose memory is worth keeping for the next record.
const KeptFields = 1 << 18

// windowSize is how much of a record that is not in memory is read at once.
const windowSize = 64 << 10

// Env is what the scan tells a decoder about the record's surroundings.
type Env struct {
	Context context.Context
	// Path is the file's path, or the member's name in its archive, with forward slashes.
	Path   string
	Folder Folder
	// Key and TypeID are those that the record's container gave it. A file on disk has neither.
	Key, TypeID string
	// Index is what the container's Add returned for the record, so that one decoder can serve many members.
	Index int
	// Deep asks for the checks that cost more than they usually find.
	Deep bool
	// Detailed asks for what only `show` prints: listings and comments.
	Detailed bool
}

// A Cursor reads one record at a time. Reset prepares it for the next, reusing its memory.
type Cursor struct {
	Env Env

	source Source
	pos    int64
	end    int64 // of the current frame
	failed bool  // in the current frame
	big    bool

	window      []byte
	windowStart int64
	limit       int64 // reads up to here need no further check: inside both the window and a live frame
	// textsBeforeWindow is how many of texts were read from earlier windows.
	textsBeforeWindow int

	scope
	layout    *Layout
	returns   []detour
	fields    []Field
	texts     [][]byte
	spans     []Range // what was read before each seek
	spanStart int64

	verdict
	findings []Finding
	marks    markSet
	facts    []Fact
	members  []Member
	stream   Stream

	inner, spareInner *Cursor
	output            []byte
	comments          []comment

	// Scratch space.
	gaps      []Range
	order     []int32
	discarded Finding
	reused    any
}

// scope is where in the tree of fields the cursor stands.
type scope struct {
	group    int32 // index of the open group's field, or noGroup
	node     int32 // the index of that group's node
	previous int32 // that of the node recorded last, which predicts the next
	depth    int
}

// verdict is what the decoder has concluded so far. Try rolls it back by copying it.
type verdict struct {
	name      []byte
	version   string
	stoppedAt *Node
	failure   int // 1 + index of the finding that stopped the current frame, while a list may still claim it
	unknown   int // 1 + index of the unknown-version finding that later findings fold into
	misfit    string
	alarms    int // failures, warnings and errors so far, folded ones too
	ceiling   rules.Severity
	leftover  rules.Severity
	bodyLeft  bool
	exhausted bool // a limit was reached: no frame may go on

	isThumbnail bool
}

// Reset starts a record. Its fields are named in layout.
func (d *Cursor) Reset(source Source, layout *Layout, env Env) {
	clear(d.texts)
	clear(d.members)
	d.Env, d.source = env, source
	d.pos, d.end, d.failed, d.big = 0, source.size, false, false
	d.window, d.windowStart, d.textsBeforeWindow = source.data, 0, 0
	d.scope = scope{group: noGroup, node: rootNode, previous: rootNode}
	d.layout, d.returns = layout, d.returns[:0]
	d.verdict = verdict{ceiling: rules.Error, leftover: rules.Warning}
	d.fields, d.texts, d.spans, d.spanStart = d.fields[:0], d.texts[:0], d.spans[:0], 0
	d.findings, d.facts, d.members, d.stream = d.findings[:0], d.facts[:0], d.members[:0], nil
	d.output, d.comments = d.output[:0], d.comments[:0]
	if d.inner != nil {
		d.closeInner()
	}
	d.marks.truncate(0)
	d.updateLimit()
}

// Source returns the whole record.
func (d *Cursor) Source() Source { return d.source }

// Size returns the size of the whole record.
func (d *Cursor) Size() int64 { return d.source.size }

// Pos returns the offset of the next read from the start of the record.
func (d *Cursor) Pos() int64 { return d.pos }

// Left returns how many bytes remain in the current frame.
func (d *Cursor) Left() int64 { return d.end - d.pos }

// OK reports whether the current frame is still being read.
func (d *Cursor) OK() bool { return !d.failed }

// SetBigEndian chooses the byte order of later reads. A record starts little-endian.
func (d *Cursor) SetBigEndian(big bool) { d.big = big }

// BigEndian reports the current byte order.
func (d *Cursor) BigEndian() bool { return d.big }

// Order returns the current byte order, for bytes that a decoder picks apart itself.
func (d *Cursor) Order() binary.ByteOrder {
	if d.big {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// MoveTo continues reading at offset. Bytes that it jumps over stay unexplained.
func (d *Cursor) MoveTo(offset int64) {
	switch {
	case d.failed:
	case offset < 0 || offset > d.end:
		d.Fail(rules.OutOfRange, "offset %d lies outside the %d bytes of data", offset, d.end).Want(d.end, offset)
	default:
		d.jump(offset)
	}
}

// Peek returns the next n bytes without reading them: fewer at the end of the frame, none after a failure.
func (d *Cursor) Peek(n int64) []byte {
	n = min(n, d.Left())
	if d.failed || n <= 0 || (d.pos+n > d.limit && !d.load(n)) {
		return nil
	}
	return d.view(n)
}

// PeekU32 returns the next 32-bit number without reading it, and whether there is one.
func (d *Cursor) PeekU32() (uint32, bool) {
	b := d.Peek(4)
	if len(b) < 4 {
		return 0, false
	}
	return uint32(decodeUint(b, d.big)), true
}

// Need returns the next n bytes without reading them. If there are fewer, the named field fails as truncated
// and the result is nil. With PutNumber or PutText it makes a field of a format's own kind.
func (d *Cursor) Need(name string, kind *Kind, n int64) []byte {
	if !d.has(name, kind, n) {
		return nil
	}
	return d.view(n)
}

func (d *Cursor) view(n int64) []byte {
	start := d.pos - d.windowStart
	return d.window[start : start+n : start+n]
}

// inWindow reports whether the next n bytes can be viewed as they are.
func (d *Cursor) inWindow(n int64) bool { return n >= 0 && n <= d.limit-d.pos }

// has makes the next n bytes available to view, or fails the named field.
func (d *Cursor) has(name string, kind *Kind, n int64) bool {
	return d.inWindow(n) || d.fetch(name, kind, n)
}

// fetch is apart so that has is small enough to be inlined.
func (d *Cursor) fetch(name string, kind *Kind, n int64) bool {
	return d.fits(name, kind, n) && d.load(n)
}

// fits reports whether the frame has n more bytes, and fails the named field if not.
func (d *Cursor) fits(name string, kind *Kind, n int64) bool {
	switch {
	case d.failed:
		return false
	case n < 0:
		d.failAt(name, kind, rules.BadValue, "%s has the impossible length %d", name, n)
		return false
	case n > d.Left():
		d.failAt(name, kind, rules.Truncated, "the data ends inside %s: it needs %s and has %d",
			name, ByteCount(n), d.Left()).Want(n, d.Left())
		return false
	}
	return true
}

// load moves the window over the next n bytes. The old window is not reused, as fields still refer to it.
func (d *Cursor) load(n int64) bool {
	if n > MaxInMemory {
		d.Exceed("a field of %d bytes is over the limit of %d MiB", n, MaxInMemory>>20)
		return false
	}
	window := make([]byte, min(max(n, windowSize), d.source.size-d.pos))
	// What cannot be read beyond the n bytes is no failure yet.
	got, err := d.source.ReadAt(window, d.pos)
	if int64(got) < n {
		problem := AsProblem(err, rules.Unreadable, rules.Warning)
		d.Fail(problem.Rule, "%s", problem.Message).Offset(d.pos).Severity = problem.Severity
		d.failure = 0
		return false
	}
	d.leaveWindow()
	d.window, d.windowStart = window[:got], d.pos
	d.updateLimit()
	return true
}

// leaveWindow copies the texts that were read from the window if they are a small part of it, which they would keep alive.
func (d *Cursor) leaveWindow() {
	texts, size := d.texts[d.textsBeforeWindow:], 0
	d.textsBeforeWindow = len(d.texts)
	for _, text := range texts {
		size += len(text)
	}
	if size > len(d.window)/2 {
		return
	}
	copies := make([]byte, 0, size)
	for i, text := range texts {
		if text != nil {
			copies = append(copies, text...)
			texts[i] = copies[len(copies)-len(text) : len(copies) : len(copies)]
		}
	}
}

func (d *Cursor) jump(offset int64) {
	if offset == d.pos {
		return
	}
	d.Claim(d.spanStart, d.pos-d.spanStart)
	d.pos, d.spanStart = offset, offset
	d.updateLimit()
}

func (d *Cursor) updateLimit() {
	d.failed = d.failed || d.exhausted
	if d.failed || d.pos < d.windowStart {
		d.limit = -1
		return
	}
	d.limit = min(d.end, d.windowStart+int64(len(d.window)))
}
