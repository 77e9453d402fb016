package lotstate

import (
	"encoding/binary"
	"math"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/array"
	"corpusscan/scan/internal/format/sims2/resource"
)

var le = binary.LittleEndian

// version reads a record's version. The layouts between those seen in real files, in rising order, are known from descriptions.
func version(d *decode.Cursor, seen ...uint32) uint32 { return adopt(d, d.U32("version"), seen...) }

// adopt is version for the number read last.
func adopt(d *decode.Cursor, version uint32, seen ...uint32) uint32 {
	resource.Versions{First: seen[0], Last: seen[len(seen)-1]}.Adopt(d, version)
	resource.DoubtUnless(d, version, seen...)
	return version
}

// head reads what most of a lot's records begin with, and returns the version.
func head(d *decode.Cursor, typeID uint32, seen ...uint32) uint32 {
	resource.FileName(d)
	d.Tag("type_id", typeID)
	return version(d, seen...)
}

// classHead is head and the name of the game's class.
func classHead(d *decode.Cursor, typeID uint32, class string, seen ...uint32) uint32 {
	version := head(d, typeID, seen...)
	expectText(d, "the class name", d.Str7("class"), class)
	return version
}

func expectText(d *decode.Cursor, what string, got []byte, want string) {
	if string(got) != want {
		d.Fail(rules.BadValue, "%s should be %q, but is %.40q", what, want, got)
	}
}

// unsupported leaves the rest of a record that is of a kind without a known layout.
func unsupported(d *decode.Cursor, format string, args ...any) {
	d.Note(rules.Unsupported, format, args...)
	d.Mark("unsupported")
	d.LeaveBody()
}

// A textReader reads a string. An object in an inventory has other strings than one on a lot.
type textReader func(d *decode.Cursor, name string) []byte

// sound reports whether nothing has been found in the record. Once something has, further checks would only repeat it.
func sound(d *decode.Cursor) bool { return d.OK() && d.FindingCount() == 0 }

// warnAt reports a value, unless the record has a finding already. It names the outermost field that holds the offset,
// which is the same whether or not a list was skimmed. Offset 0 stands for the whole record.
func warnAt(d *decode.Cursor, offset int64, rule rules.ID, format string, args ...any) *decode.Finding {
	if !sound(d) {
		return &decode.Finding{}
	}
	d.LeaveBody() // bytes left over would be the same fault again, as after a count that is too low
	finding := d.Warn(rule, format, args...).Offset(offset)
	if offset == 0 {
		return finding
	}
	for i, f := range d.Fields() {
		if f.Parent < 0 && f.Offset <= offset && offset < f.Offset+f.Size {
			finding.At(decode.Spot(i)).Position = offset
			break
		}
	}
	return finding
}

// A table is the bytes of rows of one size, and where they lie in the record.
type table struct {
	data    []byte
	offset  int64
	rowSize int
}

func (t table) len() int { return len(t.data) / max(t.rowSize, 1) }

// at returns the offset of a row in the record.
func (t table) at(row int) int64 { return t.offset + int64(row*t.rowSize) }

// u32 returns a row's nth 32-bit number, and the others likewise count in their own size.
func (t table) u32(row, n int) uint32  { return le.Uint32(t.data[row*t.rowSize+4*n:]) }
func (t table) f32(row, n int) float32 { return math.Float32frombits(t.u32(row, n)) }
func (t table) u16(row, n int) uint16  { return le.Uint16(t.data[row*t.rowSize+2*n:]) }

// numbers reads an array as one field.
func numbers(d *decode.Cursor, name string, kind *decode.Kind, count int64) table {
	t := table{offset: d.Pos(), rowSize: int(kind.Size)}
	if count <= d.Left()/kind.Size {
		t.data = d.Peek(count * kind.Size)
	}
	d.Numbers(name, kind, count)
	return t
}

// A column is one field of a row: a number, or an array if count is above 0.
type column struct {
	name  string
	kind  *decode.Kind
	count int64
}

func u8(name string) column  { return column{name: name, kind: decode.U8} }
func u16(name string) column { return column{name: name, kind: decode.U16} }
func s16(name string) column { return column{name: name, kind: decode.S16} }
func u32(name string) column { return column{name: name, kind: decode.U32} }
func s32(name string) column { return column{name: name, kind: decode.S32} }
func f32(name string) column { return column{name: name, kind: decode.F32} }

func (c column) times(count int64) column { return column{c.name, c.kind, count} }

// A layout is the fields of a row of fixed size.
type layout []column

func (l layout) size() (size int64) {
	for _, c := range l {
		size += c.kind.Size * max(c.count, 1)
	}
	return size
}

func (l layout) read(d *decode.Cursor) {
	for _, c := range l {
		if c.count > 0 {
			d.Numbers(c.name, c.kind, c.count)
		} else {
			d.Number(c.name, c.kind)
		}
	}
}

// list reads count rows field by field.
func (l layout) list(d *decode.Cursor, name string, count uint32) table {
	t := l.peek(d, name, count)
	d.List(name, count, l.read)
	return t
}

// bulk is list for rows that come in thousands: a scan records them as one field.
func (l layout) bulk(d *decode.Cursor, name string, count uint32) table {
	if d.Env.Detailed {
		return l.list(d, name, count)
	}
	t := l.peek(d, name, count)
	d.Skip(name, int64(len(t.data)))
	return t
}

func (l layout) peek(d *decode.Cursor, name string, count uint32) table {
	size := l.size()
	if found := d.Left() / size; int64(count) > found {
		d.Fail(rules.CountMismatch, "%s: declared %d, found %d: the data ends", name, count, found).Want(int64(count), found)
	}
	return table{data: d.Peek(int64(count) * size), offset: d.Pos(), rowSize: int(size)}
}

// skim reads a list of items that vary in size, and returns its bytes. A scan records it as one field if measure, which
// gives the size of the item at the start of its argument or else 0, takes every item. Otherwise item says what is wrong.
func skim(d *decode.Cursor, name string, count uint32, measure func([]byte) int, item func(*decode.Cursor)) table {
	start, data := d.Pos(), d.Peek(d.Left())
	size, whole := 0, !d.Env.Detailed
	for i := uint32(0); whole && i < count; i++ {
		next := measure(data[size:])
		size += next
		whole = next > 0 && size <= len(data)
	}
	if whole {
		d.Skip(name, int64(size))
	} else {
		d.List(name, count, item)
	}
	return table{data: data[:d.Pos()-start], offset: start, rowSize: 1}
}

// checkHeights reports a height that is no number.
func checkHeights(d *decode.Cursor, heights table) {
	if i := array.FirstNonFinite(heights.data); i >= 0 {
		warnAt(d, heights.at(i), rules.BadValue, "height %d should be a number, but is %v", i, heights.f32(i, 0))
	}
}
