package scene

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"sync"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/array"
	"corpusscan/scan/internal/format/sims2/resource"
)

// A reader is a cursor that can skim. A skeleton has thousands of fields, and recording them costs far more than
// checking them. So in a scan the one layout runs over a long list without recording, and the list becomes one field.
// A record in which anything is amiss is read again in full, so findings never depend on skimming.
type reader struct {
	*decode.Cursor
	entry resource.Entry

	maySkim, skimming bool
	// While skimming, the reads take from ahead, of which they have used this much.
	ahead []byte
	used  int

	worst      flaw
	references References
	graph
	// Those of the mesh or the face being read.
	elements []element
	pool     *array.Pool
}

// decoder makes a resource's decoder of its layout.
func decoder(layout func(*reader)) resource.Decoder {
	return resource.Padded(func(d *decode.Cursor, entry resource.Entry) {
		read := func(maySkim bool) {
			r := readers.Get().(*reader)
			r.Cursor, r.entry, r.maySkim = d, entry, maySkim
			r.references.d, r.references.home = d, entry.Package
			layout(r)
			r.references.Record("")
			r.reportFlaw()
			r.recycle()
		}
		if d.Env.Detailed || !d.Fits(func(*decode.Cursor) { read(true) }) {
			read(false)
		}
	})
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// recycle keeps the memory of a reader's lists for another record.
func (r *reader) recycle() {
	*r = reader{references: References{packed: r.references.packed[:0]}, graph: graph{links: r.links[:0], blocks: r.blocks[:0]},
		elements: r.elements[:0], pool: r.pool}
	readers.Put(r)
}

// take skims size bytes. If there are fewer, it stops the reading and returns nil.
func (r *reader) take(size int64) []byte {
	if size > int64(len(r.ahead)-r.used) {
		r.Stop()
		return nil
	}
	start := r.used
	r.used += int(size)
	return r.ahead[start:r.used]
}

func (r *reader) U8(name string) uint8 {
	if !r.skimming {
		return r.Cursor.U8(name)
	}
	if at := r.used; at < len(r.ahead) {
		r.used++
		return r.ahead[at]
	}
	r.Stop()
	return 0
}

func (r *reader) U16(name string) uint16 {
	if !r.skimming {
		return r.Cursor.U16(name)
	}
	if b := r.take(2); len(b) == 2 {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

func (r *reader) U32(name string) uint32 {
	if !r.skimming {
		return r.Cursor.U32(name)
	}
	if b := r.ahead[r.used:]; len(b) >= 4 {
		r.used += 4
		return binary.LittleEndian.Uint32(b)
	}
	r.Stop()
	return 0
}

func (r *reader) S32(name string) int32 {
	if !r.skimming {
		return r.Cursor.S32(name)
	}
	return int32(r.U32(name))
}

func (r *reader) F32(name string) float32 {
	if !r.skimming {
		return r.Cursor.F32(name)
	}
	return math.Float32frombits(r.U32(name))
}

func (r *reader) Str7(name string) []byte {
	if !r.skimming {
		return r.Cursor.Str7(name)
	}
	if b := r.ahead[r.used:]; len(b) > 0 && b[0] < 0x80 && int(b[0]) < len(b) {
		r.used += 1 + int(b[0])
		return b[1 : 1+b[0]]
	}
	const longestLength = 5
	length, width := binary.Uvarint(r.ahead[r.used:])
	if width <= 0 || width > longestLength {
		r.Stop()
		return nil
	}
	r.used += width
	return r.take(int64(length))
}

func (r *reader) Str32(name string) []byte {
	if !r.skimming {
		return r.Cursor.Str32(name)
	}
	return r.take(int64(r.U32(name)))
}

func (r *reader) Strz(name string) []byte {
	if !r.skimming {
		return r.Cursor.Strz(name)
	}
	text, _, _ := bytes.Cut(r.ahead[r.used:], []byte{0})
	r.take(int64(len(text)) + 1)
	return text
}

func (r *reader) Bytes(name string, size int64) []byte {
	if !r.skimming {
		return r.Cursor.Bytes(name, size)
	}
	return r.take(size)
}

// Numbers differs from the cursor's in that it fetches a long array too.
func (r *reader) Numbers(name string, kind *decode.Kind, count int64) []byte {
	if r.skimming {
		return r.take(count * kind.Size)
	}
	data := r.Peek(count * kind.Size)
	r.Cursor.Numbers(name, kind, count)
	if !r.OK() {
		return nil
	}
	return data
}

// bulk reads an array whose elements are too many for a scan's statistics.
func (r *reader) bulk(name string, kind *decode.Kind, count int64) []byte {
	if r.maySkim {
		return r.Bytes(name, count*kind.Size)
	}
	return r.Numbers(name, kind, count)
}

// group reads the fields of body as members of name.
func (r *reader) group(name string, body func()) {
	if r.skimming {
		body()
	} else if r.OpenStruct(name) {
		body()
		r.Close()
	}
}

// list reads count elements, each of at least one byte.
func (r *reader) list(name string, count uint32, element func()) {
	if !r.skimming {
		r.List(name, count, func(*decode.Cursor) { element() })
		return
	}
	for i := uint32(0); i < count && r.OK(); i++ {
		element()
	}
}

// longList is a list that a scan skims if its elements are many.
func (r *reader) longList(name string, count uint32, element func()) {
	const fewest, most = 17, 1 << 16 // above most, the cursor's limit on fields must bound what the elements keep
	if !r.maySkim || r.skimming || count < fewest || count > most {
		r.list(name, count, element)
		return
	}
	r.skimming, r.ahead, r.used = true, r.Peek(r.Left()), 0
	r.list(name, count, element)
	r.skimming = false
	r.Skip("skimmed_"+name, int64(r.used))
}

// needCursor makes a record that is being skimmed be read again in full.
func (r *reader) needCursor() {
	if r.skimming {
		r.Stop()
	}
}

// reference reads the name of another resource.
func (r *reader) reference(name string, typeID uint32) []byte {
	r.needCursor()
	target := r.Str7(name)
	r.references.AddName(typeID, target)
	return target
}

// A place is a field, or one number of an array.
type place struct {
	field decode.Spot
	// size is that of the array's numbers, and 0 for a whole field.
	index, size int
}

func (r *reader) here() place { return place{field: r.Last()} }

func (p place) number(index, size int) place { return place{p.field, index, size} }

// A flaw is a wrong value that leaves the layout readable. One lost sector spoils many values and often the layout too,
// so a record reports only its first flaw of the highest severity, and only if it was read to its end.
type flaw struct {
	place
	severity         rules.Severity
	rule             rules.ID
	message          string
	expected, actual string
}

// damage notes a value that no healthy record has.
func (r *reader) damage(at place, rule rules.ID, format string, args ...any) *flaw {
	return r.flaw(rules.Error, at, rule, format, args...)
}

// oddity notes a value that the game may not mind, or that this tool does not know.
func (r *reader) oddity(at place, rule rules.ID, format string, args ...any) *flaw {
	return r.flaw(rules.Warning, at, rule, format, args...)
}

func (r *reader) flaw(severity rules.Severity, at place, rule rules.ID, format string, args ...any) *flaw {
	if r.worst.rule != "" && r.worst.severity >= severity {
		return &flaw{}
	}
	r.worst = flaw{place: at, severity: severity, rule: rule, message: fmt.Sprintf(format, args...)}
	return &r.worst
}

func (f *flaw) want(expected, actual int64) { f.wantText(fmt.Sprint(expected), fmt.Sprint(actual)) }

func (f *flaw) wantText(expected, actual string) { f.expected, f.actual = expected, actual }

// sound reports whether the record has been read so far without proof of damage.
func (r *reader) sound() bool { return r.OK() && r.worst.severity < rules.Error }

func (r *reader) reportFlaw() {
	f := &r.worst
	if f.rule == "" {
		return
	}
	found := r.Report(f.rule, f.severity, "%s", f.message).At(f.field).WantText(f.expected, f.actual)
	if f.size > 0 {
		found.Field = fmt.Sprintf("%s[%d]", strings.TrimSuffix(found.Field, "[]"), f.index)
		found.Position += int64(f.index * f.size)
	}
}

// unsupported ends the reading at something that this tool has no layout for.
func (r *reader) unsupported(format string, args ...any) {
	r.Warn(rules.Unsupported, format, args...)
	r.Stop()
}

// broken ends the reading at a value after which nothing can be trusted. Unlike Fail, it blames no list's count.
func (r *reader) broken(expected, actual, format string, args ...any) {
	r.Error(rules.BadValue, format, args...).WantText(expected, actual)
	r.Stop()
}
