package shape

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"corpusscan/scan/internal/decode"
	_ "corpusscan/scan/internal/seeded"
)

// toy is a record of a version, a name and a list of pairs. Version 2 has a flag before the list.
func toy(d *decode.Cursor) {
	version := d.U8("version")
	d.MarkNumber("version", int64(version))
	d.Str7("name")
	if version == 2 {
		d.U8("flag")
	}
	d.List("pairs", uint32(d.U8("count")), func(d *decode.Cursor) {
		d.U8("key")
		d.U8("value")
	})
}

func toyRecord(version byte, name string, pairs []byte, tail ...byte) []byte {
	record := append([]byte{version, byte(len(name))}, name...)
	if version == 2 {
		record = append(record, 1)
	}
	return slices.Concat(record, []byte{byte(len(pairs) / 2)}, pairs[:len(pairs)/2*2], tail)
}

func readToy(d *decode.Cursor, layout *decode.Layout, data []byte) *decode.Outcome {
	var outcome decode.Outcome
	d.Reset(decode.InMemory(data), layout, decode.Env{})
	toy(d)
	d.Finish(&outcome)
	return &outcome
}

var toyType = &decode.Type{Name: "toy"}

// merged counts toys by the given indexes, packing after each batch. A record's id is 1 + its index.
func merged(t interface{ Fatal(...any) }, records [][]byte, batches ...[]int) *Merger {
	return mergedWith(t, toy, records, batches...)
}

func mergedWith(t interface{ Fatal(...any) }, read func(*decode.Cursor), records [][]byte, batches ...[]int) *Merger {
	merger := &Merger{}
	for _, file := range packed(read, records, batches...) {
		if err := merger.Add(file, 0); err != nil {
			t.Fatal(err)
		}
	}
	return merger
}

func packed(read func(*decode.Cursor), records [][]byte, batches ...[]int) (files [][]byte) {
	var collector Collector
	var cursor decode.Cursor
	var outcome decode.Outcome
	layout := decode.NewLayout()
	for _, batch := range batches {
		for _, i := range batch {
			cursor.Reset(decode.InMemory(records[i]), layout, decode.Env{})
			read(&cursor)
			cursor.Finish(&outcome)
			variant := NewVariant("toy", outcome.Marks, EndingOf(&outcome))
			example := Example{Record: int64(i + 1), Rank: uint64(len(records[i]))<<32 | uint64(i)}
			collector.Add(&Reading{Example: example, Type: toyType, Variant: &variant, Cursor: &cursor, Outcome: &outcome})
		}
		files = append(files, collector.Pack(nil, 0))
	}
	return files
}

func inOrder(records [][]byte) (indexes []int) {
	for i := range records {
		indexes = append(indexes, i)
	}
	return indexes
}

func TestStatisticsDoNotDependOnOrderOrBatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.ByteRange(0, 2)
		records := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) []byte {
			return toyRecord(rapid.ByteRange(1, 2).Draw(t, "version"), rapid.StringMatching("x[a-z]{0,3}_y").Draw(t, "name"),
				make([]byte, rapid.SampledFrom([]int{0, 2, 2, 2, 4, 40, 400}).Draw(t, "pairs")),
				slices.Concat(rapid.SliceOfN(small, 0, 3).Draw(t, "tail"), make([]byte, rapid.IntRange(0, 50).Draw(t, "filler")))...)
		}), 100, 250).Draw(t, "records")
		shuffled := rapid.Permutation(inOrder(records)).Draw(t, "order")
		whole := merged(t, records, inOrder(records))
		pieces := merged(t, records, slices.Collect(slices.Chunk(shuffled, rapid.IntRange(1, 90).Draw(t, "batch")))...)
		if want, got := fmt.Sprint(whole.Summaries(), whole.Outliers()), fmt.Sprint(pieces.Summaries(), pieces.Outliers()); got != want {
			t.Fatalf("in pieces:\n%s\nwhole:\n%s", got, want)
		}
	})
}

func fieldOf(v VariantSummary, path string) FieldSummary {
	return v.Fields[slices.IndexFunc(v.Fields, func(f FieldSummary) bool { return f.Path == path })]
}

func TestAnOptionalFieldLandsInFileOrder(t *testing.T) {
	records := [][]byte{toyRecord(1, "a", []byte{1, 2}), toyRecord(2, "b", nil)}
	var paths []string
	for _, f := range merged(t, records, inOrder(records)).Summaries()[0].Layout {
		paths = append(paths, f.Path)
	}
	if want := []string{"version", "name", "flag", "count", "pairs", "pairs[].key", "pairs[].value"}; !slices.Equal(paths, want) {
		t.Errorf("got %v, want %v", paths, want)
	}
}

// layoutOf returns the order of the fields that read finds in records, each of which is a variant.
func layoutOf(t *testing.T, read func(*decode.Cursor), records ...string) string {
	t.Helper()
	var data [][]byte
	for _, record := range records {
		data = append(data, []byte(record))
	}
	merger := mergedWith(t, func(d *decode.Cursor) {
		record := string(d.Peek(d.Size()))
		read(d)
		d.Mark(record)
	}, data, inOrder(data))
	var paths []string
	for _, f := range merger.Summaries()[0].Layout {
		paths = append(paths, f.Path)
	}
	return strings.Join(paths, " ")
}

func TestAFieldThatOnlyALaterElementHasLandsInFileOrder(t *testing.T) {
	got := layoutOf(t, func(d *decode.Cursor) {
		d.List("items", 3, func(d *decode.Cursor) {
			kind := d.U8("kind")
			if kind == 'a' {
				d.U8("argument")
			}
			if d.U8("score"); kind == 'n' {
				d.U8("note")
			}
		})
		d.U8("end")
	}, "-1"+"n12"+"a12"+"e")
	if want := "items items[].kind items[].argument items[].score items[].note end"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryVariantHasASayInTheOrder(t *testing.T) {
	got := layoutOf(t, func(d *decode.Cursor) {
		version := d.U8("version")
		if version == '2' {
			d.U8("offset")
		}
		if version != '0' {
			d.U8("spare")
		} else {
			d.U8("offset")
		}
	}, "0o", "1s", "2os")
	if want := "version offset spare"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACrowdedFieldKeepsItsExtremesAndAffixes(t *testing.T) {
	var records [][]byte
	for i := range 100 {
		records = append(records, toyRecord(1, fmt.Sprintf("o-%d_anim", i*i), nil))
	}
	name := fieldOf(merged(t, records, inOrder(records)).Summaries()[0].Variants[0], "name")
	if !name.Crowded || name.Count != 100 || name.Min != Integer(8) || name.Max != Integer(11) || name.Prefix != "o-" ||
		name.Suffix != "_anim" {
		t.Errorf("got %+v", name)
	}
}

func TestTailsAreGroupedAndAddUp(t *testing.T) {
	records := [][]byte{toyRecord(1, "", nil, 7), toyRecord(1, "", nil, 7), toyRecord(1, "", nil, 8)}
	for i := range beginningsPerLength + 1 {
		records = append(records, toyRecord(1, "", nil, 5, byte(i)))
	}
	for length := 3; length <= 40; length++ {
		records = append(records, toyRecord(1, "", nil, bytes.Repeat([]byte{9}, length)...))
	}
	groups := merged(t, records, inOrder(records)).Summaries()[0].Variants[0].Tails
	var got []string
	for _, g := range slices.Concat(groups[:3], groups[len(groups)-1:]) {
		got = append(got, fmt.Sprintf("%d×%X rest:%t mixed:%t", g.Records, g.Beginning[:1], g.IsRest(), g.Mixed))
	}
	want := []string{"2×07 rest:false mixed:false", "1×08 rest:false mixed:false", "5×05 rest:false mixed:true", "8×09 rest:true mixed:false"}
	if !slices.Equal(got, want) || len(groups) != tailLengths+2 {
		t.Errorf("got %d groups with %q, want %q", len(groups), got, want)
	}
}

func withLengths(lengths ...int) (records [][]byte) {
	for _, n := range lengths {
		records = append(records, toyRecord(1, "", make([]byte, 2*n)))
	}
	return records
}

func TestAFarLongerListIsAnOutlier(t *testing.T) {
	records := withLengths(append(slices.Repeat([]int{0, 1, 2}, 20), 200)...)
	got := merged(t, records, inOrder(records)).Outliers()
	want := []Outlier{{Type: "toy", Field: "pairs", Record: 61, Offset: 3, Length: 200, Usual: 2, UsualIn: 60, Lists: 61, rank: 403<<32 | 60}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWhatIsNoOutlier(t *testing.T) {
	for name, lengths := range map[string][]int{
		"too few lists to tell":    {1, 1, 1, 200},
		"a second kind of record":  slices.Repeat([]int{1, 1, 1, 1, 200}, 20),
		"long, but not far longer": append(slices.Repeat([]int{20}, 60), 200),
		"longer, but still short":  append(make([]int, 60), 15),
	} {
		records := withLengths(lengths...)
		if got := merged(t, records, inOrder(records)).Outliers(); len(got) > 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestRareLongTailsAreSampledAmongManyShortOnes(t *testing.T) {
	var records [][]byte
	for i := range 500 {
		records = append(records, toyRecord(1, "", nil, 0, byte(i), byte(i>>8)))
	}
	for _, tail := range []string{"\x01\x04leaf..", "\x02\x04stem\x05bloom..", "\x03\x03bud\x04root\x05thorn.."} {
		records = append(records, toyRecord(1, "", nil, []byte(tail)...))
	}
	best := merged(t, records, inOrder(records)).Summaries()[0].Hypotheses[0]
	if best.Members != "u8 item_count; str7 items[item_count]; u16 number;" || best.Fits != samplesPerBin+3 || best.Fits != best.Tried {
		t.Errorf("got %+v", best)
	}
}

func studyOf(field, by string, records ...[]byte) Study {
	var cursor decode.Cursor
	pairing, layout := NewPairing(field, by), decode.NewLayout()
	for _, record := range records {
		readToy(&cursor, layout, record)
		pairing.Add(&cursor)
	}
	return pairing.Study()
}

func TestFieldsArePairedWithinOneElement(t *testing.T) {
	var records [][]byte
	for i := range 12 {
		records = append(records, toyRecord(1, fmt.Sprint("unique", i), []byte{1, 10, 2, 20, 3, 10}))
	}
	study := studyOf("pairs[].value", "", records...)
	if want := []ValueCount{{Integer(10), 24}, {Integer(20), 12}}; !slices.Equal(study.Values, want) || study.Records != 12 {
		t.Errorf("got %+v, want the values %v", study, want)
	}
	if d := study.Determinants; len(d) != 1 || d[0].Field != "pairs[].key" || d[0].Right != 36 || len(d[0].Cases) != 3 {
		t.Errorf("got %+v, want the key alone: the version is a constant", d)
	}
}

func TestNamesThatOccurOnceDetermineNothing(t *testing.T) {
	records := slices.Repeat([][]byte{toyRecord(1, "chair", []byte{0, 12})}, 40)
	for i := range 5 {
		records = append(records, toyRecord(1, fmt.Sprint("sim", i), []byte{0, byte(i)}))
	}
	if d := studyOf("pairs[].value", "", records...).Determinants; len(d) > 0 {
		t.Errorf("got %+v", d)
	}
}

func TestAnAbsentFieldIsACaseOfItsOwn(t *testing.T) {
	cases := studyOf("count", "flag", toyRecord(1, "", nil), toyRecord(1, "", nil), toyRecord(2, "", []byte{1, 1})).Determinants[0].Cases
	want := []Case{
		{ValueCount: ValueCount{Integer(1), 1}, Values: []ValueCount{{Integer(1), 1}}},
		{ValueCount: ValueCount{Count: 2}, Absent: true, Values: []ValueCount{{Integer(0), 2}}},
	}
	if !reflect.DeepEqual(cases, want) {
		t.Errorf("got %+v, want %+v", cases, want)
	}
}

// A decoder may work a number out, and give it a kind that is too small for it.
func TestAOneByteFieldMayHaveMoreValuesThanAByte(t *testing.T) {
	const values = maxDistinctU8 + 2
	m := mergedWith(t, func(d *decode.Cursor) {
		for i := range uint64(values) {
			d.PutNumber("code", decode.U8, 1, i)
		}
	}, [][]byte{make([]byte, values)}, []int{0})
	if f := fieldOf(m.Summaries()[0].Variants[0], "code"); !f.Crowded || f.Max != Integer(values-1) {
		t.Errorf("got %+v", f)
	}
}
