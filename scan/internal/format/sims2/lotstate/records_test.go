package lotstate

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/fixture"
	"corpusscan/scan/internal/format/sims2/resource"
)

// samples returns healthy records by name, with at least one of each type.
func samples() map[string]fixture.Entry {
	things, of := fixture.Furnished(fixture.Lot{}, 0xD8).Things, fixture.Private
	blank, brick := fixture.Pattern{Name: "blank", Number: 1}, fixture.Pattern{Name: "brick", Number: 2, Uses: 6}
	all := map[string]fixture.Entry{
		"groups":       of(fixture.TypeOBJM, 2, fixture.GroupList(things...)),
		"MOBJT":        of(fixture.TypeMOBJT, 0, fixture.MOBJT(things...)),
		"counter":      of(fixture.TypeInventoryCounter, 0, fixture.New().U32(4, 9).Data),
		"floors":       of(fixture.Type3ARY, 0, fixture.Grid(make([]byte, 8*6), 3, 2, 1)),
		"heights":      of(fixture.Type3ARY, 1, fixture.Grid(fixture.New().F32(0, 0.5).Data, 1, 1, 2)),
		"tile objects": of(fixture.Type3ARY, 0xC, fixture.Grid(fixture.New().U32(0, 2, 7, 8, 0).Data, 3, 1, 1)),
		"water":        of(fixture.Type2ARY, 0x3B76, fixture.Grid(make([]byte, 4*4), 2, 2)),
		"paint":        of(fixture.Type2ARY, 0x5CBD, fixture.Grid(make([]byte, 25), 5, 5)),
		"paints":       of(fixture.Type2ARY, 0x5CEE, fixture.Grid([]byte{2, 0, 1, 0}, 2, 1)),
		"TMAP":         of(fixture.TypeTMAP, 0, fixture.TMAP(30, 20, "gravel", "sand")),
		"WGRA":         of(fixture.TypeWGRA, 0x18, fixture.WGRA(31, 21, 2)),
		"WLL":          of(fixture.TypeWLL, 4, fixture.WLL(5, 1, 2)),
		"SMAP":         of(fixture.TypeSMAP, 0xD, fixture.SMAP(blank, brick)),
		"FPL":          of(fixture.TypeFPL, 0, fixture.Points(fixture.TypeFPL, 3, 4)),
		"VERT":         of(fixture.TypeVERT, 0, fixture.Points(fixture.TypeVERT, 3, 4)),
		"POOL":         of(fixture.TypePOOL, 0, fixture.POOL(3, 4)),
		"TSSG":         of(fixture.TypeTSSG, 0, fixture.TSSG(0xFF000001, 7)),
		"HOUS":         of(fixture.TypeHOUS, 0, fixture.HOUS()),
		"imposter":     of(fixture.TypeImposter, 0, fixture.Imposter()),
		"routing":      of(fixture.TypeRouting, 6, fixture.Routing()),
		"gtab":         of(fixture.TypeGUIDTable, 0, fixture.GUIDTable()),
		"id map":       of(fixture.TypeIDMap, 0, fixture.IDMap()),
		"empty list":   of(fixture.TypeEmptyList, 0, fixture.EmptyList()),
		"NHTG":         of(fixture.TypeNHTG, 0, fixture.NHTG(2, 320)),
		"FAMH":         of(fixture.TypeFAMH, 1, fixture.FAMH(3)),
		"POPT":         of(fixture.TypePOPT, 0, fixture.POPT(4, 5)),
		"TATT":         of(fixture.TypeTATT, 0, fixture.TATT()),
		"comments":     of(fixture.TypeTREE, 0x1000, fixture.TREE(0x45, 5, 0, 0)),
		"LUA":          of(fixture.TypeLUA, 1, fixture.LUA("greet", 2)),
		"LUA2":         of(fixture.TypeLUA+1, 1, fixture.LUA("greet", 1)),
		"PTBP":         of(fixture.TypePTBP, 0, []byte("PackageToolkit")),
		"expi":         of(0x45585069, 0, []byte("sig")),
	}
	add := func(name string, build func(uint32) fixture.Entry, versions ...uint32) {
		for _, v := range versions {
			all[fmt.Sprintf("%s %X", name, v)] = build(v)
		}
	}
	lots := []uint32{0xAD, 0xB1, 0xBE, 0xC2, 0xD2, 0xD8}
	add("XOBJ", things[0].State, append(lots, 0x93, 0x94, 0x99)...)
	add("XMTO", things[3].State, lots...)
	add("PERS", things[5].State, 0xD8)
	add("OBJM", func(v uint32) fixture.Entry { return of(fixture.TypeOBJM, 1, fixture.ObjectList(v, things...)) }, lots...)
	add("SIMI", func(v uint32) fixture.Entry { return of(fixture.TypeSIMI, 1, fixture.SIMI(v, 20_000)) }, append(lots, 0xAB)...)
	add("WRLD", func(v uint32) fixture.Entry { return of(fixture.TypeWRLD, 0, fixture.WRLD(v, 30, 20, 2)) }, 3, 7)
	add("STXR", func(v uint32) fixture.Entry { return of(fixture.TypeSTXR, v, fixture.STXR(v)) }, 0, 3)
	add("ROOF", func(v uint32) fixture.Entry { return of(fixture.TypeROOF, 0, fixture.ROOF(v, 3, 4)) }, 1, 2, 3)
	add("HCAM", func(v uint32) fixture.Entry { return of(fixture.TypeHCAM, 0, fixture.HCAM(uint8(v))) }, 1, 4)
	add("toolbar", func(v uint32) fixture.Entry { return of(fixture.TypeToolbar, 0, fixture.Toolbar(v)) }, 2, 3)
	add("weather", func(v uint32) fixture.Entry { return of(fixture.TypeWeather, 0, fixture.Weather(v)) }, 1, 2, 3)
	add("NHTR", func(v uint32) fixture.Entry { return of(fixture.TypeNHTR, 0, fixture.NHTR(v, 55)) }, 0xC2, 0xCB)
	add("sim counter", func(v uint32) fixture.Entry { return of(fixture.TypeSimCounter, 0, fixture.SimCounter(v, 300)) }, 0xC2, 0xCB)
	add("TREE", func(v uint32) fixture.Entry { return of(fixture.TypeTREE, 0x1000, fixture.TREE(0, v, 1, -1)) }, 4, 5)
	return all
}

type reading struct {
	decode.Outcome
	cursor decode.Cursor
}

// read reads data in place of an entry's, with no package around it.
func read(e fixture.Entry, data []byte, detailed bool) *reading {
	var got reading
	got.cursor.Reset(decode.InMemory(data), decode.NewLayout(), decode.Env{Detailed: detailed})
	Types[e.Type].Read(&got.cursor, resource.Entry{Type: e.Type, Group: e.Group, Instance: e.Instance, Package: &resource.Package{}})
	got.cursor.Finish(&got.Outcome)
	return &got
}

func (r *reading) findings() string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s: %s", f.Severity, f.Rule, f.Message))
	}
	return strings.Join(lines, "\n")
}

// values returns each number and text as "path=value".
func (r *reading) values() (values []string) {
	for i, f := range r.cursor.Fields() {
		value := fmt.Sprint(int64(f.Value))
		switch r.cursor.KindOf(&f) {
		case decode.F32, decode.F64:
			value = fmt.Sprint(math.Float64frombits(f.Value))
		case decode.Str7, decode.Str32, decode.Chars:
			value = string(r.cursor.TextOf(&f))
		}
		values = append(values, r.cursor.PathOf(decode.Spot(i))+"="+value)
	}
	return values
}

func TestHealthyRecordsAreReadToTheirEnd(t *testing.T) {
	sampled := map[uint32]bool{}
	for name, e := range samples() {
		sampled[e.Type] = true
		for _, detailed := range []bool{false, true} {
			if got := read(e, e.Data, detailed); got.Unexplained != 0 || len(got.Findings) != 0 {
				t.Errorf("%s: %d bytes unexplained; %s", name, got.Unexplained, got.findings())
			}
		}
	}
	for id, known := range Types {
		if !sampled[id] {
			t.Errorf("%s has no sample", known.Name)
		}
	}
}

func TestEveryProperPrefixGivesOneFinding(t *testing.T) {
	for name, e := range samples() {
		for size := range len(e.Data) {
			got := read(e, e.Data[:size], false)
			// With no lot to give the version, a sim that lacks its last fields can be a whole one of an older layout.
			olderSim := e.Type == fixture.TypePERS && len(got.Findings) == 0 && got.Version != "216"
			if len(got.Findings) != 1 && !olderSim {
				t.Errorf("%s cut to %d of %d bytes: %q", name, size, len(e.Data), got.findings())
			}
		}
	}
}

func TestValues(t *testing.T) {
	all := samples()
	for name, want := range map[string]string{
		"OBJM D8": "lot_version=216 objects[6].id=8 objects[6].save_type=2 schedule[6].flags=0 messages[0].message_id=24589",
		"groups":  "groups[0].id=40 groups[0].object_count=1",
		"MOBJT":   "types[0].name=stove types[2].flags=1 types[5].object_type=2 types[5].save_type=6 types[6].guid=0",
		"XOBJ D8": "x=12.5 y=7.5 level=1 elevation=0.25 group=40 " +
			"materials[0].name=paint_blue frames[0].script=4097 effects[0].name=steam",
		"XOBJ 93":        "token.guid=201326593 frames[0].save_type=1 slot_count=2",
		"XMTO B1":        "dx=1 dy=0 lead_tile=3 overrides[0].third=oak",
		"PERS D8":        "first_action.name=Cook motive_changes[0].change=-0.5 related_count=1",
		"counter":        "highest_item=9",
		"WRLD 7":         "last_x=29 last_y=19 highest_level=1",
		"floors":         "width=3 height=2 levels=1",
		"paint":          "class=c2DArray width=5",
		"TMAP":           "base_texture=lawn paints[1].texture=sand",
		"WGRA":           "next_edge_id=3 vertices[2].x=2 edges[1].from_vertex=2 edges[1].to_vertex=3 edges[1].second_room=1",
		"WLL":            "walls[1].edge=2 walls[1].first_pattern=5 walls[1].second_pattern=65535",
		"SMAP":           "patterns[1].name=brick patterns[1].pattern=2 patterns[1].use_count=6",
		"STXR 0":         "patterns[0].name=c0ffee patterns[0].substitute=blank",
		"STXR 3":         "guids[0].guid=1041614",
		"FPL":            "posts[0].x=3 posts[0].y=4 posts[0].fence_guid=9",
		"VERT":           "points[0].y=4 points[0].object_id=9",
		"ROOF 2":         "roofs[0].to_x=3 roofs[0].to_y=4 roofs[0].kind=2 roofs[0].slope=0",
		"POOL":           "pools[0].x=3 pools[0].width=4 pools[0].height=3",
		"SIMI AB":        "ticks=900 funds=20000 expense_reports[5].kind=2",
		"SIMI D8":        "ticks=900 funds=20000",
		"HCAM 1":         "views[0].used=0 views[1].used=1",
		"HCAM 4":         "views[1].zoom=3 views[1].distance=25 views[1].pitch=0.75",
		"TSSG":           "name_hashes[1].instance=7",
		"HOUS":           "version=85",
		"imposter":       "version=1",
		"toolbar 2":      "paused=1 level_shown=2 wall_mode=3",
		"weather 3":      "name=Millbrook season=2 temperature=-5 pond_frozen=1",
		"routing":        "paused=0 has_route=0",
		"gtab":           "pairs[0].second=11",
		"id map":         "table_1[0].first=10 table_7_count=0",
		"sim counter C2": "counter=300",
		"NHTR CB":        "trees.items[0].x=55 trees.items[0].guid=2030 bridges.items[0].piece=76 decorations.items[0].rotation=180",
		"NHTG":           "sea_level=312.5 terrain=Temperate heights.width=3",
		"FAMH":           "entries[0].lot=4 entries[0].girls=1 entries[0].money=1500 entries[0].friends=6",
		"POPT":           "count=2",
		"TATT":           "types[0].key=49374 types[0].value_count=2",
		"TREE 5":         "boxes[0].width=120 boxes[0].first_link=1 boxes[1].first_link=-1 boxes[1].comment=idle",
		"comments":       "boxes[1].comment=idle",
		"LUA":            "name=greet main.constants[1].number=2.5 main.functions[0].constants[2].text=hello main.locals[0].name=self",
		"PTBP":           "text=PackageToolkit",
	} {
		got := read(all[name], all[name].Data, true).values()
		for value := range strings.FieldsSeq(want) {
			if !slices.Contains(got, value) {
				t.Errorf("%s lacks %s: %q", name, value, got)
			}
		}
	}
}

// set overwrites 32 bits. A negative offset counts from the end.
func set(offset int, value uint32) func([]byte) []byte {
	return func(data []byte) []byte {
		return (&fixture.Builder{Data: slices.Clone(data)}).SetU32((offset+len(data))%len(data), value).Data
	}
}

func replace(old, with string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
}

func instead(data []byte) func([]byte) []byte { return func([]byte) []byte { return data } }

func TestFaultsInsideARecord(t *testing.T) {
	const versionAt, firstObject, secondType, firstVertex, lastEdge = 68, 80, 114, 119, -20
	nan, all := float32(math.NaN()), samples()
	for _, c := range []struct {
		sample string
		change func([]byte) []byte
		want   string
	}{
		{"OBJM D8", set(firstObject+8, 1), "warning duplicate-key: object 1 is listed twice"},
		{"OBJM D8", set(firstObject, 99), "warning out-of-range: an object's id should be 1 to 8, but is 99"},
		{"OBJM D8", set(firstObject, 7), "warning bad-value: exactly the listed objects should have flags, but those of object 1 are 1"},
		{"OBJM AD", set(-13, 6), "warning count-mismatch: the list has 7 objects, but its second count is 6"},
		{"OBJM D8", set(firstObject-4, 1<<31), "error count-mismatch: objects: declared 2147483648"},
		{"OBJM C2", set(firstObject-4, 1<<31), "warning count-mismatch: objects: declared 2147483648"},
		{"OBJM D8", set(versionAt, 0xE0),
			"warning unknown-version: version 0xE0 is not known (known: 0x93 to 0xD8); the nearest layout fits"},
		{"MOBJT", set(secondType+4, 0x0C000001), `warning duplicate-key: the GUID 0x0C000001 of "pan" is listed twice`},
		{"MOBJT", replace("\x02\x00\x04\x00\x03pan", "\x01\x00\x04\x00\x03pan"),
			"warning bad-value: the save types should be 1 to 6, once each"},
		{"XOBJ D8", instead(fixture.Thing{ID: 2}.State(0xD8).Data),
			"warning bad-value: the record is filed as object 1 but calls itself object 2"},
		{"WRLD 7", instead(fixture.WRLD(7, 0, 20, 2)), "warning bad-value: a lot cannot measure 0 by 20 on 2 levels"},
		{"WRLD 7", replace("cWorldDB", "cWorldDC"), `error bad-value: the class name should be "cWorldDB"`},
		{"WRLD 7", set(versionAt, 8), "warning unknown-version: version 8 is not known"},
		{"floors", instead(fixture.Grid(nil, 1<<31, 1<<31, 1<<31)), "error count-mismatch: cells: declared"},
		{"heights", set(-4, math.Float32bits(nan)), "warning bad-value: height 1 should be a number, but is NaN"},
		{"tile objects", set(-4, 1<<31), "error count-mismatch: cells: declared 3, found 2"},
		{"WGRA", set(firstVertex+16, 1), "warning duplicate-key: vertex 1 is listed twice"},
		{"WGRA", set(firstVertex, 4), "warning out-of-range: vertex 4 should be below the next id to be given out, 4"},
		{"WGRA", set(lastEdge, 1), "warning duplicate-key: edge 1 is listed twice"},
		{"WGRA", set(lastEdge, 3), "warning out-of-range: edge 3 should be below"},
		{"WGRA", set(lastEdge+4, 0), "warning out-of-range: wall 2 ends at vertex 0, which the graph does not have"},
		{"WGRA", set(lastEdge+8, 9), "warning out-of-range: the wall at 1, 1 borders room 9"},
		{"WGRA", set(lastEdge+4, 1), "warning bad-value: a wall should span one tile on one level, but runs from 0, 1 on level 0 to 2, 1"},
		{"WGRA", set(firstVertex+12, 1), "warning bad-value: a wall should span one tile on one level, but runs from 0, 1 on level 1"},
		{"WLL", instead(fixture.WLL(1, 4, 4)), "warning duplicate-key: wall 4 is listed twice"},
		{"SMAP", replace("brick", "blank"), `warning duplicate-key: pattern 2, "blank", repeats`},
		{"SMAP", replace("brick\x02", "brick\x01"), `warning duplicate-key: pattern 1, "brick", repeats`},
		{"SIMI D8", set(versionAt, 0xD5), ""},
		{"SIMI D2", set(versionAt, 0xD5), ""},
		{"SIMI D8", set(-44, 3), "error count-mismatch: expense_reports: declared 6, found 5"},
		{"HCAM 1", instead(fixture.HCAM(2)), "warning unknown-version: camera kind 2 is not known"},
		{"TSSG", instead(fixture.TSSG(1, 2, 3, 4, 5, 6, 7, 8)), "warning bad-value: name hashes should start with FF"},
		{"routing", set(versionAt, 9), "note unsupported"},
		{"empty list", set(-4, 1), "note unsupported"},
		{"NHTR CB", instead(fixture.NHTR(0xCB, nan)), "error count-mismatch: trees.items: declared 1, found 0"},
		{"NHTR C2", instead(fixture.NHTR(0xC2, nan)), "warning count-mismatch: trees.items: declared 1, found 0"},
		{"NHTG", instead(fixture.NHTG(2, nan)), "warning bad-value: height 0 should be a number"},
		{"NHTG", set(8, 3), "error size-mismatch: the grid should measure 4 by 3, but measures 3 by 3"},
		{"FAMH", instead(fixture.FAMH(4)), "warning count-mismatch: entry 0 counts 4 members, but 3 men, women, boys and girls"},
		{"TREE 5", instead(fixture.TREE(0, 5, 2, -1)), "warning out-of-range: a box links to box 2, but there are 2"},
		{"TREE 5", set(64, 0x46), "warning unknown-version: form 0x46 is not known"},
		{"LUA", replace("Lua\x50", "Lua\x51"), "note unsupported"},
		{"LUA", replace("hello\x00", "hello!"), "error count-mismatch: main.constants: declared 3, found 2"},
		{"LUA", instead(fixture.LUA("deep", 300)), "warning limit-exceeded: the record nests more than 256 levels deep"},
		{"PTBP", instead([]byte("Another tool")), "note unsupported"},
	} {
		e := all[c.sample]
		for _, detailed := range []bool{false, true} {
			got := read(e, c.change(e.Data), detailed)
			if !strings.HasPrefix(got.findings(), c.want) || len(got.Findings) != min(len(c.want), 1) {
				t.Errorf("%s:\n got %s\nwant %s", c.sample, got.findings(), c.want)
			}
		}
	}
}

func TestUnknownInstancesAreNoDamage(t *testing.T) {
	for _, c := range []struct {
		entry      fixture.Entry
		want, mark string
	}{
		{fixture.Private(fixture.Type3ARY, 0x77, fixture.Grid(make([]byte, 18), 3, 2, 1)), "", "unknown instance with cells of 3"},
		{fixture.Private(fixture.Type2ARY, 0x77, fixture.Grid(make([]byte, 19), 3, 2)), "note unsupported", "unsupported"},
		{fixture.Private(fixture.TypeOBJM, 3, []byte("new")), "note unsupported", "unsupported"},
		{fixture.Private(fixture.TypeSTXR, 4, fixture.STXR(4)), "note unsupported", "unsupported"},
	} {
		got := read(c.entry, c.entry.Data, false)
		if !strings.HasPrefix(got.findings(), c.want) || len(got.Findings) != min(len(c.want), 1) || string(got.Marks) != c.mark+"\x00" {
			t.Errorf("%s: marks %q; %s", c.entry.Key(), got.Marks, got.findings())
		}
	}
}

func FuzzRecord(f *testing.F) {
	for _, e := range samples() {
		f.Add(e.Type, e.Instance, e.Data)
	}
	f.Fuzz(func(t *testing.T, typeID, instance uint32, data []byte) {
		if Types[typeID] == nil {
			return
		}
		e := fixture.Private(typeID, instance, data)
		scanned, shown := read(e, data, false), read(e, data, true)
		if scanned.Ending == decode.Stopped && len(scanned.Findings) == 0 {
			t.Error("the decoder stopped without a finding")
		}
		// A scan skims some lists that `show` reads field by field.
		if scanned.findings() != shown.findings() || scanned.Unexplained != shown.Unexplained {
			t.Errorf("scanned: %s\nshown: %s", scanned.findings(), shown.findings())
		}
	})
}

func BenchmarkRecords(b *testing.B) {
	for name, e := range map[string]fixture.Entry{
		"state": samples()["XOBJ D8"],
		"walls": fixture.Private(fixture.TypeWGRA, 0x18, fixture.WGRA(61, 61, 1000)),
		"land":  fixture.Private(fixture.TypeNHTG, 0, fixture.NHTG(128, 320)),
	} {
		b.Run(name, func(b *testing.B) {
			var d decode.Cursor
			layout := decode.NewLayout()
			b.SetBytes(int64(len(e.Data)))
			b.ReportAllocs()
			for b.Loop() {
				d.Reset(decode.InMemory(e.Data), layout, decode.Env{})
				Types[e.Type].Read(&d, resource.Entry{Type: e.Type, Instance: e.Instance})
			}
		})
	}
}
