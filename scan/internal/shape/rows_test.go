package shape

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"corpusscan/scan/internal/decode"
)

// ledger is a list whose rows mostly have the same fields. Its bytes may be anything.
func ledger(d *decode.Cursor) {
	d.U8("version")
	d.Loop("rows", func(d *decode.Cursor) bool {
		kind := d.U8("kind")
		d.Bytes("code", int64(kind%2))
		d.U8("amount")
		d.U8("amount")
		switch kind {
		case 2:
			d.Numbers("extra", decode.U8, 2)
		case 3:
			d.Struct("inner", func(d *decode.Cursor) { d.U8("depth") })
		}
		return d.Left() > 0
	})
}

func drawLedgers(t *rapid.T) [][]byte {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) []byte {
		record := []byte{rapid.ByteRange(1, 2).Draw(t, "version")}
		for range rapid.IntRange(1, 4).Draw(t, "runs") {
			kind := rapid.ByteRange(0, 3).Draw(t, "kind")
			size := []int{2, 3, 4, 4}[kind]
			rows := rapid.SliceOfN(rapid.SliceOfN(rapid.ByteRange(0, 1), size, size), 1, 5).Draw(t, "rows")
			for _, row := range slices.Repeat(rows, rapid.SampledFrom([]int{1, 1, 2, mostFieldsAtOnce / 12}).Draw(t, "times")) {
				record = append(append(record, kind), row...)
			}
		}
		return record
	}), 1, 4).Draw(t, "records")
}

func TestRowsAreCountedAsTheirFieldsWouldBe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		records := drawLedgers(t)
		want := map[string]int64{}
		for _, record := range records {
			var d decode.Cursor
			d.Reset(decode.InMemory(record), decode.NewLayout(), decode.Env{})
			ledger(&d)
			holders := map[string]bool{}
			for _, f := range d.Fields() {
				path := d.NodeOf(&f).Path
				if !holders[fmt.Sprint(path, f.Parent)] && d.KindOf(&f).Class != decode.Element {
					holders[fmt.Sprint(path, f.Parent)] = true
					want["holders of "+path]++
				}
				switch d.KindOf(&f).Class {
				case decode.Element:
					want[fmt.Sprint("rows under version ", record[0])]++
				case decode.Unsigned:
					want[fmt.Sprint(path, integerKey(decode.Unsigned, f.Value))]++
				case decode.Blob:
					want[fmt.Sprint(path, textKey(d.TextOf(&f)))]++
				}
			}
		}
		got := map[string]int64{}
		for _, s := range mergedWith(t, ledger, records, inOrder(records)).tables["toy"].sheets()[0].touched {
			if s.class == decode.Element {
				for _, c := range s.spans[0].counts {
					got[fmt.Sprint("rows under version ", c.value)] = c.count
				}
				continue
			}
			got["holders of "+s.field.path] = s.holders
			for _, one := range s.tallies {
				if !s.isArray && s.class != decode.Series {
					got[fmt.Sprint(s.field.path, one.key)] = one.count
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAFileLeavesNothingInTheMemoryOfTheNext(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		records := drawLedgers(t)
		oneEach := mergedWith(t, ledger, records, slices.Collect(slices.Chunk(inOrder(records), 1))...).Summaries()
		if together := mergedWith(t, ledger, records, inOrder(records)).Summaries(); !reflect.DeepEqual(oneEach, together) {
			t.Fatalf("a file each: %+v\ntogether: %+v", oneEach, together)
		}
	})
}
