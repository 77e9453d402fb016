package shape

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"corpusscan/scan/internal/decode"
)

// wide reads a version, which it marks, a width and a first name, and then that many fields with names of their own.
func wide(d *decode.Cursor) {
	d.MarkNumber("version", int64(d.U16("version")))
	width, first := int(d.U16("width")), int(d.U16("first"))
	for i := 0; i < width && d.OK(); i += 50 {
		d.Struct("s"+strconv.Itoa(first+i), func(d *decode.Cursor) {
			for _, name := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVW"[:min(width-i, 49)] {
				d.U8(string(name))
			}
			if width-i >= 50 {
				d.Str8("text")
			}
		})
	}
}

func wideRecord(random *rand.Rand, version, width, first int) []byte {
	record, _ := binary.Append(nil, binary.LittleEndian, []uint16{uint16(version), uint16(width), uint16(first)})
	for i := range width {
		if i%50 == 49 {
			record = append(record, 3, 'a')
			record = append(record, 'a'+byte(random.IntN(26)))
		}
		record = append(record, 'a'+byte(random.IntN(26)))
	}
	return record
}

// sameInAnyOrder returns the summary of records, which must not depend on how they are dealt to files.
func sameInAnyOrder(t *testing.T, random *rand.Rand, records [][]byte) TypeSummary {
	t.Helper()
	whole := mergedWith(t, wide, records, inOrder(records)).Summaries()
	for _, batch := range []int{3, len(records) / 2} {
		pieces := mergedWith(t, wide, records, slices.Collect(slices.Chunk(random.Perm(len(records)), batch))...)
		if !reflect.DeepEqual(pieces.Summaries(), whole) {
			t.Fatalf("in files of %d records, the statistics differ", batch)
		}
	}
	return whole[0]
}

func TestVariantsAreFoldedAndSumsStayTrue(t *testing.T) {
	for name, c := range map[string]struct{ versions, widest int }{"many narrow": {900, 3}, "few wide": {60, 900}} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			var records [][]byte
			want := map[string]int64{}
			for range 400 {
				record := wideRecord(random, random.IntN(c.versions), random.IntN(c.widest+1), 0)
				if random.IntN(8) == 0 {
					record = record[:6+random.IntN(len(record)-5)]
				}
				records = append(records, record)
				var d decode.Cursor
				d.Reset(decode.InMemory(record), decode.NewLayout(), decode.Env{})
				wide(&d)
				for _, f := range d.Fields() {
					if !d.KindOf(&f).Class.IsGroup() {
						want[d.NodeOf(&f).Path]++
					}
				}
			}
			summary := sameInAnyOrder(t, random, records)
			got, folded, apart, fields := map[string]int64{}, map[string]int64{}, 0, 0
			for _, v := range summary.Variants {
				if folded[v.FoldedInto] += v.Records; v.FoldedInto == "" {
					apart, fields = apart+1, fields+len(v.Fields)
				}
			}
			for _, v := range slices.Concat(summary.Variants, summary.Folds) {
				for _, f := range v.Fields {
					got[f.Path] += f.Count
				}
			}
			if !reflect.DeepEqual(got, want) || apart > mostApart || fields > MostFields || apart < 10 || len(summary.Folds) != 2 {
				t.Errorf("%d variants with %d fields are apart, there are %d folds, and the sums are right: %t",
					apart, fields, len(summary.Folds), reflect.DeepEqual(got, want))
			}
			for _, fold := range summary.Folds {
				if version := fieldOf(fold, "version"); fold.Records != folded[fold.Key] || version.Records != fold.Records {
					t.Errorf("%s has %d records and %d versions, want %d", fold.Key, fold.Records, version.Records, folded[fold.Key])
				}
			}
		})
	}
}

func TestTheLongestOfTooManyNamesAreLeftOut(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var records [][]byte
	for i := range 12 {
		records = append(records, wideRecord(random, i%3, 2500, 22_000-2000*i))
	}
	summary := sameInAnyOrder(t, random, records)
	if !summary.LacksFields || len(summary.Layout)+len(summary.Folds[0].Blocks) != MostFields || fieldOf(summary.Folds[0], "s2000.b").
		Count != 2 {
		t.Errorf("the layout has %d fields, and says that it lacks some: %t", len(summary.Layout), summary.LacksFields)
	}
}

func TestArraysAreCountedAsTheirNumbersWouldBe(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, kind := range []*decode.Kind{decode.U8, decode.S8, decode.U16, decode.S16, decode.U32, decode.S32, decode.F32, decode.U64} {
		for _, bytes := range [][]byte{{0, 0xFF}, {0, 0, 0, 1, 0x7F, 0x80, 0xC3, 0xFF}} {
			records := [][]byte{make([]byte, 24), make([]byte, 2400), make([]byte, 800)}
			for _, record := range records {
				for i := range record {
					record[i] = bytes[random.IntN(len(bytes))]
				}
			}
			countedBy := func(read func(*decode.Cursor)) []ValueSummary {
				return mergedWith(t, read, records, inOrder(records)).Summaries()[0].Variants[0].Fields[0].Values
			}
			together := countedBy(func(d *decode.Cursor) { d.Numbers("n", kind, d.Left()/kind.Size) })
			singly := countedBy(func(d *decode.Cursor) {
				for d.Left() > 0 {
					d.Number("n", kind)
				}
			})
			if !slices.Equal(together, singly) || len(singly) < 2 {
				t.Errorf("%s: got %v, want %v", kind.Name, together, singly)
			}
		}
	}
}

func TestTheExtremesOfUnsignedNumbers(t *testing.T) {
	records := [][]byte{binary.LittleEndian.AppendUint64(nil, math.MaxUint64), binary.LittleEndian.AppendUint64(nil, 5)}
	mask := mergedWith(t, func(d *decode.Cursor) { d.U64("mask") }, records, inOrder(records)).Summaries()[0].Variants[0].Fields[0]
	if mask.Min != Integer(5) || mask.Max != Integer(-1) {
		t.Errorf("got %v to %v", mask.Min, mask.Max)
	}
}

func TestABlockThatARecursionReturnsToIsOneHolder(t *testing.T) {
	var node func(d *decode.Cursor)
	node = func(d *decode.Cursor) {
		if d.U8("tag") == '(' {
			d.Struct("node", node)
			d.U8("tag")
		}
	}
	records := [][]byte{[]byte("((((x))))")}
	v := mergedWith(t, node, records, inOrder(records)).Summaries()[0].Variants[0]
	want := []BlockSummary{{Path: "node", Count: 1, Holders: 1}, {Path: "node.node", Block: "node", Count: 3, Holders: 1}}
	if tag := fieldOf(v, "node.node.tag"); tag.Count != 5 || tag.Holders != 3 || !slices.Equal(v.Blocks, want) {
		t.Errorf("got %+v in %+v", tag, v.Blocks)
	}
}

func BenchmarkCollector(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	record := make([]byte, 40_000)
	for i := range record {
		record[i] = byte(random.IntN(40))
	}
	for name, read := range map[string]func(*decode.Cursor){
		"array": func(d *decode.Cursor) { d.Numbers("values", decode.F32, 10_000) },
		"list": func(d *decode.Cursor) {
			d.List("items", 4000, func(d *decode.Cursor) {
				d.U8("kind")
				d.U8("flags")
				d.U32("id")
				d.F32("weight")
			})
		},
	} {
		b.Run(name, func(b *testing.B) {
			var collector Collector
			r := Reading{Type: toyType, Variant: &Variant{Key: Clean, Ending: Clean}, Cursor: &decode.Cursor{}, Outcome: &decode.Outcome{}}
			r.Cursor.Reset(decode.InMemory(record), decode.NewLayout(), decode.Env{})
			read(r.Cursor)
			b.SetBytes(int64(len(record)))
			for b.Loop() {
				r.Record++
				collector.Add(&r)
			}
		})
	}
}
