package lotstate

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/array"
	"corpusscan/scan/internal/format/sims2/resource"
)

// A section is one kind of scenery in an NHTR.
type section struct {
	name    string
	version uint8
	// fields follow what every item begins with. A road's list follows them, and then last.
	fields layout
	isRoad bool
	last   layout
}

var (
	sceneryPlace  = layout{f32("y"), f32("x"), f32("z"), f32("bounds").times(4)}
	roadFields    = layout{f32("corners").times(20), u32("piece"), u32("texture"), u8("unknown_0").times(2)}
	roadExtrasRow = layout{u8("unknown").times(24)}

	sections = []section{
		{name: "trees", version: 8, fields: layout{f32("rotation"), u32("guid")}},
		{name: "roads", version: 3, fields: roadFields, isRoad: true},
		{name: "bridges", version: 3, fields: roadFields, isRoad: true, last: layout{u8("unknown_1"), f32("unknown_2").times(10)}},
		{name: "decorations", version: 8, fields: layout{u32("guid"), f32("rotation")}},
	}
)

// An item of scenery begins with its place between two versions.
const placeVersion, placeSize = 2, 28

// neighborhoodVersions are those that the game's releases stamp on a neighborhood's records, whether or not their layout changed.
var neighborhoodVersions = resource.Versions{First: 0x6F, Last: 0xCE}

// scenery reads an NHTR.
func scenery(d *decode.Cursor, _ resource.Entry) {
	resource.DoubtUnless(d, neighborhoodVersions.Read(d), 0xCB)
	for i := range sections {
		d.Struct(sections[i].name, sections[i].read)
	}
}

func (s *section) read(d *decode.Cursor) {
	resource.Versions{First: uint32(s.version), Last: uint32(s.version)}.Check(d, "version of the "+s.name, uint32(d.U16("version")))
	extrasAt := 1 + placeSize + 1 + int(s.fields.size())
	size := extrasAt
	if s.isRoad {
		size += 4 + int(s.last.size())
	}
	usualSize := func(item []byte) int {
		if len(item) < size || item[0] != placeVersion || item[1+placeSize] != s.version || array.FirstNonFinite(item[1:1+placeSize]) >= 0 ||
			s.isRoad && le.Uint32(item[extrasAt:]) != 0 {
			return 0
		}
		return size
	}
	skim(d, "items", d.U32("count"), usualSize, s.readItem)
}

func (s *section) readItem(d *decode.Cursor) {
	expectByte(d, "place_version", placeVersion)
	finite := array.FirstNonFinite(d.Peek(placeSize)) < 0
	sceneryPlace.read(d)
	if !finite {
		d.Fail(rules.BadValue, "the position and bounds should be numbers, but one is not")
	}
	expectByte(d, "version", s.version)
	s.fields.read(d)
	if s.isRoad {
		count := d.U32("extra_count")
		if count > 0 {
			d.Doubt() // no real road had any
		}
		roadExtrasRow.list(d, "extras", count)
		s.last.read(d)
	}
}

func expectByte(d *decode.Cursor, name string, want uint8) {
	if got := d.U8(name); got != want {
		d.Fail(rules.BadValue, "%s should be %d but is %d", name, want, got).Want(int64(want), int64(got))
	}
}

// land reads an NHTG.
func land(d *decode.Cursor, _ resource.Entry) {
	d.Tag("type_id", typeNHTG)
	version(d, 4)
	want := sizes{int64(d.U32("width")) + 1, int64(d.U32("height")) + 1, 1}
	d.F32("sea_level")
	d.Name(d.Str32("terrain"))
	checkHeights(d, landGrid(d, "heights", decode.F32, want))
	landGrid(d, "unknown", decode.U8, want)
}

func landGrid(d *decode.Cursor, name string, kind *decode.Kind, want sizes) (cells table) {
	d.Struct(name, func(d *decode.Cursor) {
		d.Tag("type_id", type2ARY)
		resource.Versions{First: 1, Last: 1}.Check(d, "array version", d.U32("version"))
		expectText(d, "the class name", d.Str32("class"), "c2DArray")
		got := sizes{int64(d.U32("width")), int64(d.U32("height")), 1}
		if got != want {
			d.Fail(rules.SizeMismatch, "the grid should measure %v, but measures %v", want, got).WantText(want.String(), got.String())
		}
		cells = numbers(d, "cells", kind, got.cells())
	})
	return cells
}

var historyRow = layout{
	u16("lot"), u16("members"), u16("men"), u16("women"), u16("boys"), u16("girls"),
	u8("unknown_0").times(54), s32("money"), u16("friends"), u8("unknown_1").times(11),
}

// familyHistory reads a FAMH, whose instance is the family.
func familyHistory(d *decode.Cursor, _ resource.Entry) {
	d.Tag("type_id", typeFAMH)
	version(d, 0x4E, 0x54, 0x55)
	d.U32("unknown_0")
	d.U8("unknown_1")
	t := historyRow.list(d, "entries", d.U32("entry_count"))
	for i := range t.len() {
		members, sum := int64(t.u16(i, 1)), int64(t.u16(i, 2))+int64(t.u16(i, 3))+int64(t.u16(i, 4))+int64(t.u16(i, 5))
		if members != sum {
			warnAt(d, t.at(i), rules.CountMismatch, "entry %d counts %d members, but %d men, women, boys and girls", i, members, sum).
				Want(members, sum)
			return
		}
	}
}

// geneticsIndex reads a POPT.
func geneticsIndex(d *decode.Cursor, _ resource.Entry) {
	version(d, 1)
	d.Numbers("sdna_instances", decode.U32, int64(d.U32("count")))
}

// typeAttributes reads a TATT.
func typeAttributes(d *decode.Cursor, _ resource.Entry) {
	resource.DoubtUnless(d, head(d, typeTATT, 0x4E, 0x55), 0x55)
	d.U32("unknown")
	d.List("types", d.U32("type_count"), func(d *decode.Cursor) {
		d.U32("key")
		d.Numbers("values", decode.S16, int64(d.U32("value_count")))
	})
}

func simCounter(d *decode.Cursor, _ resource.Entry) {
	d.Tag("type_id", typeSimCounter)
	neighborhoodVersions.Read(d)
	d.U32("unknown")
	d.U16("counter")
}
