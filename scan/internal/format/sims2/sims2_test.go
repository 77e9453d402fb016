package sims2

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/fixture"
	"corpusscan/scan/internal/format/sims2/resource"
	_ "corpusscan/scan/internal/seeded"
)

type sample struct {
	name     string
	typeID   uint32
	instance uint32
	data     []byte
	// optionalEnd is the size of a last field that healthy records may lack.
	optionalEnd int
}

func samples() []sample {
	ada := fixture.Sim{Number: 7, Family: 2, GUID: 0xA0000107, Knows: []uint32{8, 9}}
	lot := fixture.Lot{Number: 7, Kind: fixture.CommunityLot, Name: "Old Mill"}
	slots := []fixture.Slot{{Owner: 7, Tokens: []fixture.Token{fixture.Memory(7, 0xA0000008, 8),
		{GUID: gravestoneGUID, Words: []uint16{3, 8, 0, 0, 2}}}}}
	colour := fixture.Property{Key: "colour", Text: "red"}
	easel := fixture.Thing{ID: 3, SaveType: 1, GUID: 0xEA5E1, Name: "Easel"}
	all := []sample{
		{name: "BCON", typeID: fixture.TypeBCON, data: fixture.BCON("Tuning", 1, 2)},
		{name: "STR", typeID: fixture.TypeSTR, data: fixture.STR("one", "two")},
		{name: "STR without languages", typeID: fixture.TypeSTR, data: fixture.New().Zeros(64).U16(0xFFFE, 1).Strz("one").Strz("").Data},
		{name: "translated STR", typeID: fixture.TypeSTR, instance: 0x8001, data: fixture.TranslatedSTR(
			fixture.Translation{Language: 1, Text: "one"}, fixture.Translation{Language: 3, Text: "un"}, fixture.Translation{Language: 1,
				Text: "two"})},
		{name: "CTSS", typeID: fixture.TypeCTSS, data: fixture.STR("Ada", "", "Quill")},
		{name: "OBJD", typeID: fixture.TypeOBJD, data: fixture.OBJD("Lamp", fixture.BuyableObject, 0x1234), optionalEnd: 8},
		{name: "OBJf", typeID: fixture.TypeOBJF, data: fixture.OBJF()},
		{name: "GLOB", typeID: fixture.TypeGLOB, data: fixture.GLOB("LampGlobals")},
		{name: "FWAV", typeID: fixture.TypeFWAV, data: fixture.FWAV("lamp_on")},
		{name: "TPRP", typeID: fixture.TypeTPRP, data: fixture.TPRP(0x4F)},
		{name: "old TPRP", typeID: fixture.TypeTPRP, data: fixture.TPRP(4), optionalEnd: 4},
		{name: "binary", typeID: fixture.TypeGZPS, data: fixture.BinaryProperties(colour)},
		{name: "XML", typeID: fixture.TypeSDNA, data: fixture.XMLProperties(colour, colour)},
		{name: "VERS", typeID: fixture.TypeVERS, data: fixture.BinaryProperties(fixture.Property{Key: "1", Text: "1.17.0.66"})},
		{name: "IDNO", typeID: fixture.TypeIDNO, data: fixture.IDNO("N001", 17, fixture.Suburb)},
		{name: "SREL", typeID: fixture.TypeSREL, instance: 0x00070007, data: fixture.SREL(50, 0, 20)},
		{name: "FAMI", typeID: fixture.TypeFAMI, data: fixture.FAMI(3, 10, 11)},
		{name: "FAMT", typeID: fixture.TypeFAMT, data: fixture.FAMT(fixture.Tie{Sim: 7, Kind: fixture.Spouse, Other: 8})},
		{name: "SWAF", typeID: fixture.TypeSWAF, data: fixture.SWAF(7, 9, 8, 9)},
		{name: "SCOR", typeID: fixture.TypeSCOR, data: fixture.SCOR()},
		{name: "LOTD", typeID: fixture.TypeLOTD, data: fixture.LOTD(lot)},
		{name: "INIT", typeID: fixture.TypeINIT, data: fixture.INIT(0xD8, easel, 1)},
		{name: "INIT of tiles", typeID: fixture.TypeINIT, data: fixture.INIT(0xD2, easel, 4)},
		{name: "packed tokens", typeID: fixture.TypePackedTokens, data: fixture.PackedTokens(0xCB, slots[0].Tokens...)},
	}
	add := func(name string, version int, typeID uint32, data []byte) {
		all = append(all, sample{name: fmt.Sprintf("%s %X", name, version), typeID: typeID, instance: 7, data: data})
	}
	for _, v := range []int{0x8002, 0x8003, 0x8005, 0x8007, 0x8009} {
		add("BHAV", v, fixture.TypeBHAV, fixture.BHAV(uint16(v), 1, 0))
	}
	for _, v := range []int{0x3F, 0x46, 0x4A, 0x4E, 0x55} {
		add("TTAB", v, fixture.TypeTTAB, fixture.TTAB(uint32(v)))
	}
	for _, v := range []int{0, 1, 0x53, 0x54} {
		add("TRCN", v, fixture.TypeTRCN, fixture.TRCN(uint32(v), "Price", strings.Repeat("long ", 30), "Size"))
	}
	for _, v := range []int{0x70, 0xBE, 0xC2, 0xCB, 0xCE} {
		add("NGBH", v, fixture.TypeNGBH, fixture.NGBH(uint32(v), []fixture.Slot{{Owner: 3}}, nil, slots))
	}
	for _, v := range [][2]int{{0x0A, 70}, {0x47, 78}} {
		add("SLOT", v[0], fixture.TypeSLOT, fixture.SLOT(uint32(v[0]), v[1]))
	}
	for _, v := range [][2]int{{0x20, 170}, {0x2C, 200}, {0x2E, 204}, {0x35, 230}, {0x36, 231}} {
		add("SDSC", v[0], fixture.TypeSDSC, fixture.SDSC(uint32(v[0]), v[1], ada))
	}
	for _, v := range [][2]int{{13, 6}, {14, 8}, {18, 11}} {
		add("LTXT", v[0], fixture.TypeLTXT, fixture.LTXT(uint16(v[0]), uint16(v[1]), lot))
	}
	return all
}

func sampleNamed(name string) sample {
	all := samples()
	return all[slices.IndexFunc(all, func(s sample) bool { return s.name == name })]
}

type reading struct {
	decode.Outcome
	cursor decode.Cursor
}

func readResource(r resource.Entry, data []byte) *reading { return readIn(decode.Env{}, r, data) }

func readIn(env decode.Env, r resource.Entry, data []byte) *reading {
	var got reading
	got.cursor.Reset(decode.InMemory(data), decode.NewLayout(), env)
	typeByID[r.Type].Read(&got.cursor, r)
	got.cursor.Finish(&got.Outcome)
	return &got
}

// read reads data in place of the sample's, as part of a neighborhood's main package.
func (s sample) read(data []byte) *reading {
	return readResource(resource.Entry{Type: s.typeID, Instance: s.instance, Package: &resource.Package{Main: true}}, data)
}

func (r *reading) findings() string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s at %s: %s", f.Severity, f.Rule, f.Field, f.Message))
	}
	return strings.Join(lines, "\n")
}

func (r *reading) facts() string {
	var facts []string
	for _, f := range r.Facts {
		if f.IsText {
			facts = append(facts, f.Name+"="+f.Text)
		} else {
			facts = append(facts, fmt.Sprintf("%s=%X", f.Name, f.Number))
		}
	}
	return strings.Join(facts, " ")
}

// properties returns the keys and values of an XML property set, in turn.
func (r *reading) properties() (texts []string) {
	for _, f := range r.cursor.Fields() {
		if name := r.cursor.NodeOf(&f).Name; name == "key" || name == "value" {
			texts = append(texts, string(r.cursor.TextOf(&f)))
		}
	}
	return texts
}

func TestHealthyRecordsAreReadToTheirEnd(t *testing.T) {
	for _, s := range samples() {
		if got := s.read(s.data); got.Unexplained != 0 || len(got.Findings) != 0 {
			t.Errorf("%s: %d bytes unexplained; %s", s.name, got.Unexplained, got.findings())
		}
	}
}

func TestEveryProperPrefixGivesOneFinding(t *testing.T) {
	for _, s := range samples() {
		for size := range len(s.data) {
			if got := s.read(s.data[:size]); len(got.Findings) != 1 && size != len(s.data)-s.optionalEnd {
				t.Errorf("%s cut to %d of %d bytes: %q", s.name, size, len(s.data), got.findings())
			}
		}
	}
}

func TestAWipedRecordIsDamageAndNoUnknownVersion(t *testing.T) {
	for name, size := range map[string]int{"SREL": 12, "SDSC 35": 600, "STR": 90} {
		got := sampleNamed(name).read(make([]byte, size))
		if text := got.findings(); len(got.Findings) != 1 || !strings.HasPrefix(text, "error bad-value") ||
			!strings.HasSuffix(text, "failed write") {
			t.Errorf("%s: got %q", name, text)
		}
	}
	if got := sampleNamed("SREL").read(fixture.New().U32(0, 1, 50).Data).findings(); !strings.HasPrefix(got, "warning unknown-version") {
		t.Errorf("a version 0 with values: got %q", got)
	}
}

func TestFacts(t *testing.T) {
	for name, want := range map[string]string{
		"CTSS":    "title=Ada surname=Quill",
		"STR":     "title=one",
		"OBJD":    "guid=1234 object_type=4 catalog_text=7D0",
		"VERS":    "game_version=1.17.0.66",
		"IDNO":    "id=11 kind=4",
		"SDSC 35": "guid=A0000107 family=2 relation=8 relation=9",
		"SREL":    "feelings_for_self=1",
		"FAMI":    "home_lot=3 member=A member=B",
		"FAMT":    `sim=7 tie={"sim":7,"kind":2,"other":8,"field":"sims[0].ties[0].other","offset":22}`,
		"SWAF":    "wanted_sim=7 wanted_sim=8 wanted_sim=9",
		"LTXT 12": "kind=1 width=1E height=14 title=Old Mill",
		"LOTD":    "title=Old Mill",
		"NGBH CB": `neighborhood=0 lot=3 sim=7 ` +
			`memory={"sim":7,"owner":7,"subject_guid":2684354568,"subject_sim":8,"field":"sims[0].tokens[0].words[]","offset":139} ` +
			`token_sim={"holder":"sim","number":7,"token":"gravestone","sim":8,"field":"sims[0].tokens[1].words[]","offset":183} ` +
			`token_lot={"holder":"sim","number":7,"token":"gravestone","lot":3,"neighborhood":2,"field":"sims[0].tokens[1].words[]","offset":183}`,
	} {
		if s := sampleNamed(name); s.read(s.data).facts() != want {
			t.Errorf("%s:\n got %s\nwant %s", name, s.read(s.data).facts(), want)
		}
	}
}

func TestLinksCostNoRowsOutsideTheMainPackage(t *testing.T) {
	for _, name := range []string{"STR", "FAMT", "SWAF", "NGBH CB", "VERS"} {
		s := sampleNamed(name)
		if facts := readResource(resource.Entry{Type: s.typeID, Package: &resource.Package{}}, s.data).facts(); facts != "" {
			t.Errorf("%s: %s", name, facts)
		}
	}
}

func TestNameComesFromTheFirstLanguageThatHasOne(t *testing.T) {
	const english, french, czech = 1, 3, 26
	var texts []fixture.Translation
	for i, text := range []string{"", "Zoé", "Žofie", "template", "", "", "", "Roux", "Malá"} {
		texts = append(texts, fixture.Translation{Language: []uint8{english, french, czech}[i%3], Text: text})
	}
	if got := sampleNamed("CTSS").read(fixture.TranslatedSTR(texts...)).facts(); got != "title=Zoé surname=Roux" {
		t.Error(got)
	}
}

func overwrite(offset int, with ...byte) func([]byte) []byte {
	return func(data []byte) []byte { return slices.Concat(data[:offset], with, data[offset+len(with):]) }
}

func extend(with string) func([]byte) []byte {
	return func(data []byte) []byte { return append(data, with...) }
}

func replace(old, with string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		sample string
		change func([]byte) []byte
		want   string
	}{
		{"BHAV 8007", overwrite(78, 2),
			"warning out-of-range at instructions[0].if_true: instruction 0 jumps to number 2, but the last is number 1"},
		{"BHAV 8007", overwrite(78, 0xFD), "warning out-of-range at instructions[0].if_true: instruction 0 jumps to number 253"},
		{"BHAV 8007", overwrite(78, 0xFF, 0xFF), "warning out-of-range at instructions[0].if_true: instruction 0 jumps to number 65535"},
		{"BHAV 8005", overwrite(100, 0xFC), "warning out-of-range at instructions[1].if_false: instruction 1 jumps to number 252"},
		{"BHAV 8009", overwrite(64, 0x0A),
			"warning unknown-version at version: version 0x800A is not known (known: 0x8000 to 0x8009); the nearest layout fits"},
		{"STR", overwrite(66, 3), "error count-mismatch at strings: strings: declared 3, found 2"},
		{"STR", overwrite(64, 0xF6), "warning unknown-version at format: string format 0xFFF6 is not known"},
		{"GLOB", extend("old text"), "note trailing-bytes"},
		{"BCON", extend("\xA3\xA3"), "note trailing-bytes"},
		{"BCON", extend("\x03\x00"), "warning trailing-bytes"},
		{"OBJD", func(b []byte) []byte { return b[:len(b)-1] },
			"warning size-mismatch at name_length: the closing name is declared as 4 bytes but has 3"},
		{"OBJD", func(b []byte) []byte { return b[:len(b)-2] }, "error truncated at name"},
		{"TRCN 0", overwrite(68, 2),
			"warning unknown-version at version: version 2 is not known (known: 0 to 1); the nearest layout does not fit"},
		{"TRCN 53", replace("\x96\x01long", "\x96long"), ""},
		{"TPRP", overwrite(64, 0), "error bad-value at tag: tag should be 0x54505250 but is 0x54505200"},
		{"SDSC 36", overwrite(4, 0x4A), "warning unknown-version at version: version 0x4A is not known"},
		{"SDSC 36", overwrite(474, 9), "warning bad-value at sim: the record is filed as sim 7 but calls itself sim 9"},
		{"binary", overwrite(10, 0),
			"error count-mismatch at properties: properties: declared 5, found 0; at offset 10, 0x0B8BEA00 is none of the five kinds"},
		{"XML", replace("</AnyString>", "</AnyUint32>"),
			`error bad-value at properties[0].value: the element "AnyString" is closed as "AnyUint32"`},
		{"XML", replace(" key=", " kex="), `error bad-value at properties[0].key: the element "AnyString" should have a key`},
		{"XML", replace("<cGZP", "<html"), "error bad-value at root"},
		{"XML", replace("  <Any", "??<Any"), "error bad-value at : an XML tag should follow"},
		{"SWAF", overwrite(18, 7), "error count-mismatch at lifetime_wants: lifetime_wants: declared 1, found 0; at offset 8, argument_kind " +
			"should be at most 6 but is 7"},
	} {
		s := sampleNamed(c.sample)
		got := s.read(c.change(s.data))
		if !strings.HasPrefix(got.findings(), c.want) || len(got.Findings) != min(len(c.want), 1) {
			t.Errorf("%s:\n got %s\nwant %s", c.sample, got.findings(), c.want)
		}
	}
}

func TestGUIDOfAnUnknownVersionCountsOnlyIfTheLayoutFits(t *testing.T) {
	for name, want := range map[string]bool{"SDSC 36": true, "SDSC 35": false} {
		s := sampleNamed(name)
		if facts := s.read(overwrite(4, 0x4A)(s.data)).facts(); strings.Contains(facts, "guid=") != want {
			t.Errorf("%s: %s", name, facts)
		}
	}
}

func TestXMLAsOtherToolsWriteIt(t *testing.T) {
	const text = "\uFEFF<?xml version='1.0' ?>\r\n<!-- by <me> -->\r\n<cGZPropertySetString>\r\n" +
		"\t<AnyString type='0x0b8bea18' key = 'a>b' >caf\xE9 & tea</AnyString >\r\n" +
		"\t<AnyString key=\"blank\" />\r\n</cGZPropertySetString>\r\n"
	got := sampleNamed("XML").read([]byte(text))
	if want := []string{"a>b", "caf\xE9 & tea", "blank"}; !slices.Equal(got.properties(), want) || len(got.Findings) > 0 ||
		got.Unexplained > 0 {
		t.Errorf("got %q; %s", got.properties(), got.findings())
	}
}

func TestXMLReaderUndoesTheStandardEncoder(t *testing.T) {
	type property struct {
		Key  string `xml:"key,attr"`
		Text string `xml:",chardata"`
	}
	type set struct {
		XMLName    xml.Name   `xml:"cGZPropertySetString"`
		Properties []property `xml:"AnyString"`
	}
	s := sampleNamed("XML")
	rapid.Check(t, func(t *rapid.T) {
		var want []string
		var written set
		for _, text := range rapid.SliceOf(rapid.StringMatching(`[a-zé<>&"'/=; \n]{0,12}`)).Draw(t, "texts") {
			written.Properties = append(written.Properties, property{text, text + "."})
			want = append(want, text, text+".")
		}
		data, err := xml.MarshalIndent(written, "", " ")
		if got := s.read(data); err != nil || !slices.Equal(got.properties(), want) || len(got.Findings) > 0 {
			t.Fatalf("%s gave %q, %v; %s", data, got.properties(), err, got.findings())
		}
	})
}

func FuzzResource(f *testing.F) {
	for _, s := range append(samples(), sample{typeID: fixture.TypeNREF, data: []byte("lamp")}) {
		f.Add(s.typeID, s.instance, s.data)
	}
	f.Fuzz(func(t *testing.T, typeID, instance uint32, data []byte) {
		if known := typeByID[typeID]; known == nil || known.Read == nil {
			return
		}
		got := sample{typeID: typeID, instance: instance}.read(data)
		if got.Ending == decode.Stopped && len(got.Findings) == 0 {
			t.Error("the decoder stopped without a finding")
		}
		// A scan skims some lists that `show` reads field by field.
		detailed := readIn(decode.Env{Detailed: true}, resource.Entry{Type: typeID, Instance: instance, Package: &resource.Package{Main: true}},
			data)
		if got.findings() != detailed.findings() || got.facts() != detailed.facts() || got.Unexplained != detailed.Unexplained {
			t.Errorf("scanned: %s; %s\nshown: %s; %s", got.findings(), got.facts(), detailed.findings(), detailed.facts())
		}
	})
}

func BenchmarkXMLProperties(b *testing.B) {
	data := fixture.XMLProperties(slices.Repeat([]fixture.Property{{Key: "268435459", Text: "6a175725-c3db-40f3-9391-9ca193f8562f"}}, 40)...)
	var d decode.Cursor
	layout := decode.NewLayout()
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		d.Reset(decode.InMemory(data), layout, decode.Env{})
		propertySet(&d, resource.Entry{})
	}
}
