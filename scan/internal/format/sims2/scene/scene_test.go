package scene

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/fixture"
	"corpusscan/scan/internal/format/sims2/resource"
)

const lamp = fixture.CustomPrefix + "Lamp"

var (
	shapeLink = fixture.Named(fixture.TypeSHPE, lamp+"_shpe", nil)
	meshLink  = fixture.Named(fixture.TypeGMDC, lamp+"_gmdc", nil)
	allLinks  = []fixture.Entry{shapeLink, fixture.Named(fixture.TypeLSPT, "bulb_lght", nil),
		fixture.Named(fixture.TypeCRES, "shrub_cres", nil)}
	manyBones = strings.Fields("a b c d e f g h i j k l m n o p q r")
)

// Those called long have lists that a scan skims.
var samples = map[string]fixture.Entry{
	"3IDR":      {Type: fixture.Type3IDR, Data: fixture.KeyList(shapeLink, fixture.Entry{})},
	"ANIM":      fixture.Named(fixture.TypeANIM, lamp, fixture.ANIM(lamp, "Root", "lid")),
	"long ANIM": fixture.Named(fixture.TypeANIM, lamp, fixture.ANIM(lamp, manyBones...)),
	"CRES":      fixture.Named(fixture.TypeCRES, lamp, fixture.CRES(lamp, 2, allLinks...)),
	"long CRES": fixture.Named(fixture.TypeCRES, lamp, fixture.CRES(lamp, 7, allLinks...)),
	"GMDC":      fixture.Named(fixture.TypeGMDC, lamp, fixture.GMDC(lamp, 12, 2)),
	"long GMDC": fixture.Named(fixture.TypeGMDC, lamp, fixture.GMDC(lamp, 20, 18)),
	"GMND":      fixture.Named(fixture.TypeGMND, lamp, fixture.GMND(lamp, meshLink)),
	"LAMB":      fixture.Named(fixture.TypeLAMB, lamp, fixture.Light(fixture.TypeLAMB, lamp)),
	"LDIR":      fixture.Named(fixture.TypeLDIR, lamp, fixture.Light(fixture.TypeLDIR, lamp)),
	"LIFO":      fixture.Named(fixture.TypeLIFO, lamp, fixture.LIFO(lamp, 8)),
	"LPNT":      fixture.Named(fixture.TypeLPNT, lamp, fixture.Light(fixture.TypeLPNT, lamp)),
	"LSPT":      fixture.Named(fixture.TypeLSPT, lamp, fixture.Light(fixture.TypeLSPT, lamp)),
	"LXNR":      {Type: fixture.TypeLXNR, Data: fixture.LXNR(3, 4)},
	"NMAP":      {Type: fixture.TypeNMAP, Data: fixture.NMAP("lamp_cres", "Sofa_cres")},
	"long NMAP": {Type: fixture.TypeNMAP, Data: fixture.NMAP(manyBones...)},
	"SHPE":      fixture.Named(fixture.TypeSHPE, lamp, fixture.SHPE(lamp, lamp+"_gmnd", "brass")),
	"TXMT":      fixture.Named(fixture.TypeTXMT, lamp, fixture.TXMT(lamp, "brass")),
	"TXTR":      fixture.Named(fixture.TypeTXTR, lamp, fixture.TXTR(lamp, "brass0_lifo")),
}

type reading struct {
	decode.Outcome
	cursor decode.Cursor
}

func entryOf(e fixture.Entry) resource.Entry {
	return resource.Entry{Type: e.Type, Group: e.Group, Instance: e.Instance, InstanceHigh: e.High, Package: &resource.Package{}}
}

func readIn(env decode.Env, e fixture.Entry) *reading {
	var got reading
	got.cursor.Reset(decode.InMemory(e.Data), decode.NewLayout(), env)
	Types[e.Type].Read(&got.cursor, entryOf(e))
	got.cursor.Finish(&got.Outcome)
	return &got
}

func show(e fixture.Entry) *reading { return readIn(decode.Env{Detailed: true}, e) }

// read reads as a scan does, and fails the test if `show` would conclude anything else.
func read(t *testing.T, e fixture.Entry) *reading {
	t.Helper()
	scanned, shown := readIn(decode.Env{}, e), show(e)
	if scanned.conclusions() != shown.conclusions() {
		t.Errorf("scanned: %s\n  shown: %s", scanned.conclusions(), shown.conclusions())
	}
	return scanned
}

func (r *reading) conclusions() string {
	return fmt.Sprintf("%s; %v; %q; %d unexplained", r.findings(), r.Facts, r.Marks, r.Unexplained)
}

func (r *reading) findings() string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s at %s: %s", f.Severity, f.Rule, f.Field, f.Message))
	}
	return strings.Join(lines, "\n")
}

func (r *reading) field(t *testing.T, path string) *decode.Field {
	t.Helper()
	for i := range r.cursor.Fields() {
		if r.cursor.PathOf(decode.Spot(i)) == path {
			return &r.cursor.Fields()[i]
		}
	}
	t.Fatalf("no field %s", path)
	return nil
}

func (r *reading) value(t *testing.T, path string) string {
	t.Helper()
	f := r.field(t, path)
	switch kind := r.cursor.KindOf(f); kind.Class {
	case decode.Text, decode.Blob:
		return string(r.cursor.TextOf(f))
	case decode.Array:
		var numbers []string
		for data := range slices.Chunk(r.cursor.TextOf(f), int(kind.Element.Size)) {
			numbers = append(numbers, spell(kind.Element, kind.Element.Decode(data, false)))
		}
		return strings.Join(numbers, " ")
	default:
		return spell(kind, f.Value)
	}
}

func spell(kind *decode.Kind, value uint64) string {
	if kind.Class == decode.Float {
		return fmt.Sprint(float32(math.Float64frombits(value)))
	}
	return fmt.Sprint(int64(value))
}

// with returns a sample in which one number has another value. The number is a field, or "array[] 3".
func with(t *testing.T, e fixture.Entry, number string, value uint32) fixture.Entry {
	t.Helper()
	var path string
	var index int64
	_, _ = fmt.Sscan(number, &path, &index) // only an array has an index
	shown := show(e)
	f := shown.field(t, path)
	size := f.Size
	if element := shown.cursor.KindOf(f).Element; element != nil {
		size = element.Size
	}
	e.Data = slices.Clone(e.Data)
	copy(e.Data[f.Offset+index*size:], binary.LittleEndian.AppendUint32(nil, value)[:min(size, 4)])
	return e
}

func replacing(e fixture.Entry, old, text string) fixture.Entry {
	e.Data = bytes.Replace(e.Data, []byte(old), []byte(text), 1)
	return e
}

func TestHealthyRecordsAreReadToTheirEnd(t *testing.T) {
	for name, e := range samples {
		got := read(t, e)
		if got.Unexplained != 0 || len(got.Findings) != 0 {
			t.Errorf("%s: %s", name, got.conclusions())
		}
		skimmed := slices.ContainsFunc(got.cursor.Fields(),
			func(f decode.Field) bool { return strings.HasPrefix(got.cursor.NodeOf(&f).Name, "skimmed_") })
		if skimmed != strings.HasPrefix(name, "long") {
			t.Errorf("%s: skimmed is %v", name, skimmed)
		}
	}
}

func TestEveryProperPrefixGivesOneFinding(t *testing.T) {
	for name, e := range samples {
		for whole, size := e.Data, 0; size < len(whole); size++ {
			e.Data = whole[:size]
			if got := readIn(decode.Env{}, e); len(got.Findings) != 1 {
				t.Errorf("%s cut to %d of %d bytes: %q", name, size, len(whole), got.findings())
			}
		}
	}
}

func TestValues(t *testing.T) {
	for name, values := range map[string]map[string]string{
		"3IDR": {"keys[0].group": "470089728", "keys[1].type": "0"},
		"ANIM": {"ticks": "100", "skeleton_name": "auskel", "data_name": "wave", "target_names[0].name": "object",
			"channel_names[1].name": "lid",
			"curves[5].encoding":    "2", "ik_chains[0].goal_count": "2", "events[0].tick": "40", "event_texts[0].text": "sound"},
		"CRES": {"resource_name": lamp, "children[1].index": "3", "later_blocks[0].cDataListExtension.values[0].integer": "-3",
			"later_blocks[0].cDataListExtension.values[2].vector[]": "1 2 3", "later_blocks[2].cShapeRefNode.morphs[0].name": "fat",
			"later_blocks[2].cShapeRefNode.render_groups[0].name": "Practical", "later_blocks[3].cLightRefNode.light.index": "1",
			"later_blocks[4].cResourceNode.placed_model.index": "2", "later_blocks[7].cTransformNode.bone_id": "1",
			"later_blocks[7].cTransformNode.position[]": "0 0.5 1", "later_blocks[8].cBoneDataExtension.rotation[]": "0 0 0 1"},
		"GMDC": {"elements[2].floats[]": "0 0 1 1", "vertex_sets[0].elements[]": "0 1 2 3", "groups[0].name": "shade",
			"groups[0].draw_order": "-1",
			"poses[]":              "0 0 0 1 0 0 0 0 0 0 1 0 0 1", "morphs[0].name": "fatbot", "bone_hulls[1].indices[]": "0 1 2 1 2 3"},
		"GMND": {"resource_name": lamp, "mesh.external": "1", "later_blocks[0].cDataListExtension.name": "tsDesignModeEnabled"},
		"LIFO": {"width": "8", "pixel_bytes": "32"},
		"LSPT": {"name": "bulb", "colour[]": "1 0.5 0"},
		"LXNR": {"keys[]": "0 1 2", "vector_count": "18", "faces[2].index_count": "24"},
		"NMAP": {"names[1].name": "Sofa_cres"},
		"SHPE": {"meshes[0].geometry_node": lamp + "_gmnd", "materials[0].mesh_group": "shade", "materials[0].material": "brass"},
		"TXMT": {"properties[1].value": "brass"},
		"TXTR": {"images[0].levels[3].level_name": "brass0_lifo"},
	} {
		shown := show(samples[name])
		for path, want := range values {
			if got := shown.value(t, path); got != want {
				t.Errorf("%s %s: got %q, want %q", name, path, got, want)
			}
		}
	}
}

func TestVariants(t *testing.T) {
	for name, want := range map[string]string{
		"ANIM": "version 6, IK chains, events", "long CRES": "version 7, skeleton, lights, viewers, places other models",
		"GMDC": "version 4, bones, morphs", "GMND": "version 12, recolourable", "LXNR": "version 5", "TXTR": "version 9, linked levels",
	} {
		if got := strings.ReplaceAll(string(read(t, samples[name]).Marks), "\x00", ", "); got != want+", " {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestFacts(t *testing.T) {
	// The smaller levels of a texture of 512 x 512 are as large as those of the sample.
	large := with(t, with(t, samples["TXTR"], "width", 512), "height", 512)
	large = replacing(with(t, with(t, large, "mip_count", 10), "images[0].level_count", 10), "\x01\x0bbrass0_lifo",
		strings.Repeat("\x01\x01x", 7))
	for _, c := range []struct {
		entry fixture.Entry
		fact  string
		want  int64
	}{
		{samples["GMDC"], "vertices", 12}, {samples["GMDC"], "triangles", 10}, {samples["long GMDC"], "triangles", 18},
		{with(t, samples["GMDC"], "groups[0].primitive", 1), "triangles", 0},
		{samples["TXTR"], "texture_bytes", 56}, {large, "texture_bytes", 174776},
	} {
		if got := read(t, c.entry); !slices.Contains(got.Facts, decode.Fact{Name: c.fact, Number: c.want}) || len(got.Findings) > 0 {
			t.Errorf("want %s = %d, got %s", c.fact, c.want, got.conclusions())
		}
	}
}

func wantFinding(t *testing.T, e fixture.Entry, want string) {
	t.Helper()
	if got := read(t, e); !strings.HasPrefix(got.findings(), want) || len(got.Findings) != min(len(want), 1) {
		t.Errorf("\n got %s\nwant %s", got.findings(), want)
	}
}

func TestWrongNumbers(t *testing.T) {
	const nan, infinity, two = 0x7FC00000, 0xFF800000, 0x40000000
	for _, c := range []struct {
		sample, number string
		value          uint32
		want           string
	}{
		{"GMDC", "version", 5, "warning unknown-version at version: version 5 is not known (known: 4); the nearest layout fits"},
		{"GMDC", "elements[0].count", 13,
			"error size-mismatch at elements[0].data_size: 13 rows of 12 bytes should take 156 bytes, but take 144"},
		{"GMDC", "elements[0].format", 3, "warning unsupported at elements[0].format"},
		{"GMDC", "elements[0].floats[] 17", nan,
			"error bad-value at elements[0].floats[17]: a finite number should be here, but it is NaN"},
		{"GMDC", "elements[1].floats[] 35", infinity, "error bad-value at elements[1].floats[35]"},
		{"GMDC", "elements[1].floats[] 4", two,
			"warning bad-value at elements[1].floats[3]: a normal should be no longer than 1, but normal 1"},
		{"GMDC", "elements[1].floats[] 4", 0, ""},
		{"GMDC", "elements[1].meaning", positionMeaning,
			"error bad-value at vertex_sets[0].elements[]: a vertex set should have one element of positions"},
		{"GMDC", "elements[2].alias_list", 3,
			"error count-mismatch at vertex_sets[0].elements[2]: element 2 should have a row for each of 12"},
		{"GMDC", "elements[3].bytes", 0xFF02FF00,
			"error out-of-range at groups[0].bone_count: the group's vertices are assigned to its bone 2"},
		{"GMDC", "vertex_sets[0].elements[] 3", 5,
			"error out-of-range at vertex_sets[0].elements[3]: element 5 is named, but the count is 5"},
		{"GMDC", "vertex_sets[0].elements[] 3", 4,
			"error bad-value at vertex_sets[0].elements[3]: a vertex set should use only elements with data"},
		{"GMDC", "vertex_sets[0].vertex_count", 11, "error count-mismatch at vertex_sets[0].uv_alias_count"},
		{"GMDC", "vertex_sets[0].active_elements", 9, ""},
		{"GMDC", "vertex_sets[0].uv_aliases[] 7", 2, "error out-of-range at vertex_sets[0].uv_aliases[7]: row 2"},
		{"GMDC", "groups[0].primitive", 3, "warning unsupported at groups[0].primitive"},
		{"GMDC", "groups[0].vertex_set", 1, "error out-of-range at groups[0].vertex_set"},
		{"GMDC", "groups[0].indices[] 29", 12, "error out-of-range at groups[0].indices[29]: vertex 12 is named, but the count is 12"},
		{"GMDC", "groups[0].indices[] 1", 0, ""},
		{"GMDC", "groups[0].bones[] 1", 2, "error out-of-range at groups[0].bones[1]: pose 2"},
		{"GMDC", "poses[] 13", nan, "error bad-value at poses[13]"},
		{"long GMDC", "bone_hulls[17].points[] 0", nan, "error bad-value at bone_hulls[17].points[0]"},
		{"long GMDC", "bone_hulls[9].indices[] 5", 4, "error out-of-range at bone_hulls[9].indices[5]: point 4"},

		{"LXNR", "version", 2, "warning unknown-version"},
		{"LXNR", "master_tag", 0, "error bad-value at master_tag"},
		{"LXNR", "data_tag", 0, "error bad-value at data_tag"},
		{"LXNR", "vectors[] 0", infinity, "error bad-value at vectors[0]"},
		{"LXNR", "faces[2].indices[] 9", 18, "error out-of-range at faces[2].indices[9]: vector 18"},
		{"LXNR", "faces[0].indices[] 2", 3,
			"error bad-value at faces[0].indices[2]: vectors are numbered by first use, so this should be at most 2"},
		{"LXNR", "faces[2].indices[] 13", 0, "error bad-value at faces[2].indices[13]: vector 0 is used as a place in the texture"},
		{"LXNR", "faces[1].indices[] 22", 0, "error count-mismatch at vector_count: the faces should use all 18 vectors, but use 17"},

		{"CRES", "class_id", 0, "error bad-value at class_id: block 0 is listed as of class 0xE519C933 but is of class 0x00000000"},
		{"CRES", "block_count", 0, "error bad-value at block_count"},
		{"CRES", "cCompositionTreeNode.version", 12, "warning unknown-version at cCompositionTreeNode.version"},
		{"CRES", "children[0].index", 10, "error out-of-range at children[0].index: block 10 is named, but the count is 10"},
		{"CRES", "children[0].index", 3,
			"warning bad-value at children[1].index: each block should be referred to once, by an earlier one"},
		{"CRES", "children[0].index", 0, "warning bad-value at children[0].index: each block should be referred to once"},
		{"CRES", "later_blocks[0].cDataListExtension.values[1].kind", 10,
			"error count-mismatch at later_blocks[0].cDataListExtension.values"},
		{"long CRES", "later_blocks[2].cShapeRefNode.shapes[0].index", 1,
			"error bad-value at later_blocks[2].cShapeRefNode.shapes[0].index"},
		{"long CRES", "later_blocks[3].cLightRefNode.light.index", 0, "error bad-value at later_blocks[3].cLightRefNode.light.index"},
		{"long CRES", "later_blocks[4].cResourceNode.placed_model.index", 0,
			"error bad-value at later_blocks[4].cResourceNode.placed_model"},
		{"long CRES", "later_blocks[5].version", 8, "warning unknown-version at later_blocks[5].version: cTransformNode version 8"},
		{"long CRES", "later_blocks[5].cTransformNode.position[] 2", nan, "error bad-value at later_blocks[5].cTransformNode.position[2]"},
		{"long CRES", "later_blocks[5].cTransformNode.rotation[] 3", two, ""},
		{"long CRES", "later_blocks[6].cBoneDataExtension.rotation[] 0", nan,
			"error bad-value at later_blocks[6].cBoneDataExtension.rotation[0]"},
		{"long CRES", "later_blocks[7].cTransformNode.bone_id", 0, "warning bad-value at later_blocks[7].cTransformNode.bone_id"},
		{"GMND", "links[0].type", fixture.TypeSHPE, "error bad-value at mesh.index: this should refer to a mesh (GMDC)"},
		{"GMND", "extensions[0].index", 0, ""},
		{"SHPE", "meshes[0].level", 15, ""},
		{"LSPT", "unknown_2[] 1", nan, "error bad-value at unknown_2[1]"},
		{"long NMAP", "names[17].instance", 7, `error bad-value at names[17].instance: the name "r" belongs to instance`},

		{"ANIM", "ticks", 99, "error out-of-range at channels[0].flags: a channel lasts until tick 100, but the animation ends at 99"},
		{"ANIM", "skeleton_name_length", 4,
			`error size-mismatch at skeleton_name_length: the text "auskel" is declared as 4 bytes but has 6`},
		{"ANIM", "target_filler", 0, "error bad-value at target_filler"},
		{"ANIM", "channels[0].unknown_0", 0x0BADF00D, ""},
		{"ANIM", "curves[0].encoding", 3, "warning unsupported at curves[0].encoding"},
		{"ANIM", "events[0].tick", 101, "error out-of-range at events[0].tick"},
		{"ANIM", "events[0].text_length", 6, "error size-mismatch at events[0].text_length"},
		{"long ANIM", "channels[17].bone_hash", 1, `error bad-value at channels[17].bone_hash: the hash of the bone "r"`},

		{"TXTR", "width", 32, "error size-mismatch at images[0].levels[1].pixel_bytes: a level of 8 x 2 should have 16 bytes, but has 8"},
		{"TXTR", "width", 9, ""},
		{"TXTR", "height", 1 << 31, "error bad-value at height"},
		{"TXTR", "pixel_format", 5, "error size-mismatch at images[0].levels[0].pixel_bytes: a level of 1 x 1 should have 16 bytes"},
		{"TXTR", "pixel_format", 7, "warning size-mismatch"},
		{"TXTR", "pixel_format", 10, "warning unsupported at pixel_format"},
		{"TXTR", "mip_count", 5, "error bad-value at mip_count: a texture of 8 x 8 should have 1 to 4 levels, but has 5"},
		{"TXTR", "mip_count", 3, "error count-mismatch at images[0].level_count"},
		{"TXTR", "images[0].levels[3].storage", 2, "error count-mismatch at images[0].levels: images[0].levels: declared 4, found 3"},
		{"LIFO", "width", 64, ""},
	} {
		t.Run(c.sample+" "+c.number, func(t *testing.T) { wantFinding(t, with(t, samples[c.sample], c.number, c.value), c.want) })
	}
}

func TestOtherFaults(t *testing.T) {
	const tagClass = 0x9A809646
	mesh, model := samples["GMDC"], samples["CRES"]
	wantFinding(t, with(t, with(t, mesh, "groups[0].indices[] 3", 2), "groups[0].indices[] 5", 2),
		"warning bad-value at groups[0].indices[3]: triangle 1 should have three corners, but all are vertex 2")
	wantFinding(t, replacing(model, "cBoundedNode", "cBoundedNose"),
		"error bad-value at later_blocks[1].cViewerRefNode.cBoundedNode.class")
	wantFinding(t, replacing(model, "cLightRefNode", "cNightRefNode"), "error bad-value at later_blocks[3].class")
	wantFinding(t, with(t, with(t, model, "later_blocks[6].class_id", tagClass), "block_types[] 7", tagClass),
		"warning unsupported at later_blocks[6].class_id: block 7 is a")
	wantFinding(t, replacing(with(t, model, "child_count", 5), "\x01\x00\x02\x00\x00\x00", ""),
		"warning bad-value at block_types[2]: block 2 should be part of the model")
	wantFinding(t, replacing(model, "\x01\x01\x02\x00\x00\x00", "\x00"),
		"warning bad-value at links[2].type: link 2 should be part of the model")

	hull := show(mesh).field(t, "bone_hulls[1]")
	fewerHulls, oddHull := with(t, mesh, "bone_hull_count", 1), mesh
	fewerHulls.Data = fewerHulls.Data[:hull.Offset]
	wantFinding(t, fewerHulls, "error count-mismatch at bone_hull_count: each of the 2 poses should have a hull, but there are 1")
	oddHull.Data = with(t, mesh, "bone_hulls[1].index_count", 5).Data[:len(mesh.Data)-2]
	wantFinding(t, oddHull, "error bad-value at bone_hulls[1].indices[]: the indices of triangles should come in threes")

	misfiled, wiped := samples["TXMT"], samples["TXMT"]
	misfiled.Type, wiped.Data = fixture.TypeTXTR, make([]byte, 100)
	wantFinding(t, misfiled, "warning bad-value at class_id: the first block should be of the entry's type")
	wantFinding(t, wiped, "error bad-value at block_count")

	nested := replacing(samples["GMND"], "\x07\x05shade\x00\x00\x00\x00", strings.Repeat("\x07\x00\x01\x00\x00\x00", 500))
	wantFinding(t, nested, "warning limit-exceeded")
}

func TestAFindingInAnArrayGivesTheOffsetOfItsNumber(t *testing.T) {
	want := show(samples["GMDC"]).field(t, "groups[0].indices[]").Offset + 2*7
	got := read(t, with(t, samples["GMDC"], "groups[0].indices[] 7", 99))
	if len(got.Findings) != 1 || got.Findings[0].Position != want || got.Findings[0].Pattern != "groups[].indices[]" {
		t.Errorf("want offset %d, got %+v", want, got.Findings)
	}
}

func TestNamesAgainstKeys(t *testing.T) {
	// The key was worked out with another program.
	const name, instance, high = "##0x1C050000!Lamp_TXMT", 0xFF418E4B, 0x23FB7D49
	e := fixture.Entry{Type: fixture.TypeTXMT, Instance: instance, High: high, Data: fixture.TXMT(name, "brass")}
	wantFinding(t, e, "")
	wantFinding(t, replacing(e, "0x1C05", "0x7F00"), "")
	wantFinding(t, replacing(e, "Lamp_", "L\xE4mp_"), "")
	wantFinding(t, replacing(e, "Lamp_", "Lump_"),
		`warning sims2.wrong-key at resource_name: the name "##0x1C050000!Lump_TXMT" belongs under instance`)
	e.High = 0
	wantFinding(t, e, "")
	e.High = high + 1
	wantFinding(t, e, "warning sims2.wrong-key")
}

func TestTooManyReferencesGiveOneFinding(t *testing.T) {
	keys := make([]fixture.Entry, mostReferences+2)
	for i := range keys {
		keys[i] = fixture.Entry{Type: TypeMaterial, Instance: uint32(i)}
	}
	wantFinding(t, fixture.Entry{Type: typeKeyList, Data: fixture.KeyList(keys[:mostReferences]...)}, "")
	wantFinding(t, fixture.Entry{Type: typeKeyList, Data: fixture.KeyList(keys...)}, "warning limit-exceeded")
}

func fuzz(f *testing.F, types ...uint32) {
	for _, e := range samples {
		if i := slices.Index(types, e.Type); i >= 0 {
			f.Add(uint8(i), e.Data)
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		got := read(t, fixture.Named(types[int(choice)%len(types)], lamp, data))
		if got.Ending == decode.Stopped && len(got.Findings) == 0 {
			t.Error("the decoder stopped without a finding")
		}
		for _, fact := range got.Facts {
			if strings.HasPrefix(fact.Text, "{") && !json.Valid([]byte(fact.Text)) {
				t.Errorf("SQL could not read the fact %s = %q", fact.Name, fact.Text)
			}
		}
	})
}

func FuzzAnimation(f *testing.F) { fuzz(f, typeAnimation) }
func FuzzFace(f *testing.F)      { fuzz(f, typeFace) }
func FuzzKeys(f *testing.F)      { fuzz(f, typeKeyList, typeNameMap) }
func FuzzLight(f *testing.F) {
	fuzz(f, typeAmbientLight, typeDirectionalLight, typePointLight, typeSpotLight)
}
func FuzzMesh(f *testing.F)    { fuzz(f, typeMesh) }
func FuzzModel(f *testing.F)   { fuzz(f, TypeModel) }
func FuzzShape(f *testing.F)   { fuzz(f, typeShape, typeGeometryNode) }
func FuzzTexture(f *testing.F) { fuzz(f, TypeMaterial, typeTexture, typeLevel) }

func benchmark(b *testing.B, e fixture.Entry) {
	var d decode.Cursor
	layout, entry := decode.NewLayout(), entryOf(e)
	b.SetBytes(int64(len(e.Data)))
	b.ReportAllocs()
	for b.Loop() {
		d.Reset(decode.InMemory(e.Data), layout, decode.Env{})
		Types[e.Type].Read(&d, entry)
	}
	if d.FindingCount() > 0 {
		b.Error("the record is not healthy")
	}
}

// The sizes are those of a sim's records.
func BenchmarkMesh(b *testing.B) {
	benchmark(b, fixture.Named(typeMesh, lamp, fixture.GMDC(lamp, 2500, 65)))
}
func BenchmarkFace(b *testing.B) {
	benchmark(b, fixture.Entry{Type: typeFace, Data: fixture.LXNR(24, 600)})
}
func BenchmarkModel(b *testing.B) {
	benchmark(b, fixture.Named(TypeModel, lamp, fixture.CRES(lamp, 65, shapeLink)))
}
