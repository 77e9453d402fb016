package decode

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"corpusscan/rules"
	"corpusscan/scan/internal/fixture"
	_ "corpusscan/scan/internal/seeded"
)

func readFrom(source Source, decoder func(*Cursor)) (*Cursor, *Outcome) {
	var d Cursor
	var o Outcome
	d.Reset(source, NewLayout(), Env{})
	decoder(&d)
	d.Finish(&o)
	return &d, &o
}

func read(data []byte, decoder func(*Cursor)) (*Cursor, *Outcome) {
	return readFrom(InMemory(data), decoder)
}

func findingLines(o *Outcome) []string {
	var lines []string
	for _, f := range o.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s@%d: %s", f.Severity, f.Rule, f.Field, f.Position, f.Message))
	}
	return lines
}

func wantFindings(t *testing.T, o *Outcome, want ...string) {
	t.Helper()
	if got := findingLines(o); !slices.Equal(got, want) {
		t.Errorf("findings:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func leaves(d *Cursor) []string {
	var names []string
	for i, f := range d.Fields() {
		if !d.KindOf(&f).Class.IsGroup() {
			names = append(names, fmt.Sprintf("%s@%d+%d", d.PathOf(Spot(i)), f.Offset, f.Size))
		}
	}
	return names
}

func pair(d *Cursor) {
	d.Str7("name")
	d.U16("value")
}

func pairs(d *Cursor) { d.List("pairs", d.U32("count"), pair) }

func TestNumbersInBothByteOrders(t *testing.T) {
	for _, big := range []bool{false, true} {
		b := (&fixture.Builder{BigEndian: big}).U8(200).U16(0xFFFE, 0xFFFE, 0xC100).U32(0xDEADBEEF).S32(-7).F32(1.5).U64(1 << 40)
		_, o := read(b.Data, func(d *Cursor) {
			d.SetBigEndian(big)
			got := fmt.Sprint(d.U8("a"), d.U16("b"), d.S16("c"), math.Float64frombits(d.Number("d", F16)), d.U32("e"), d.S32("f"), d.F32("g"),
				d.U64("h"))
			if want := "200 65534 -2 -2.5 3735928559 -7 1.5 1099511627776"; got != want {
				t.Errorf("big-endian %v: got %s, want %s", big, got, want)
			}
		})
		wantFindings(t, o)
	}
}

func TestStrings(t *testing.T) {
	long := strings.Repeat("x", 3000)
	_, o := read(fixture.New().Str7(long).Str32("two").Strz(long).U8(1, 'a').Chars("pad", 8).Data, func(d *Cursor) {
		got := [][]byte{d.Str7("a"), d.Str32("b"), d.Strz("c"), d.Str8("d"), d.Chars("e", 8)}
		if want := long + " two " + long + " a pad"; string(bytes.Join(got, []byte(" "))) != want {
			t.Errorf("got %.20q", got)
		}
	})
	wantFindings(t, o)
}

func TestFieldsAreNamedByTheirPlace(t *testing.T) {
	d, o := read(fixture.New().U32(2).Str7("a").U16(1).Str7("bc").U16(2).Data, pairs)
	want := []string{"count@0+4", "pairs[0].name@4+2", "pairs[0].value@6+2", "pairs[1].name@8+3", "pairs[1].value@11+2"}
	if got := leaves(d); !slices.Equal(got, want) || o.Ending != Clean {
		t.Errorf("got %v, ending %d", got, o.Ending)
	}
	if last := d.Fields()[d.Last()]; d.NodeOf(&last).Path != "pairs[].value" || d.ItemOf(d.Last()) != "pairs[1]" {
		t.Errorf("path %s, item %s", d.NodeOf(&last).Path, d.ItemOf(d.Last()))
	}
}

func TestTheFirstFailureIsTheOnlyFinding(t *testing.T) {
	d, o := read([]byte{1, 2, 3}, func(d *Cursor) {
		d.U8("a")
		d.U32("b")
		if d.U8("c") != 9 {
			d.Error(rules.BadValue, "c is wrong")
		}
		d.Mark("reached")
	})
	wantFindings(t, o, "error truncated b@1: the data ends inside b: it needs 4 bytes and has 2")
	if o.StoppedAt != "b" || o.Unexplained != 2 || len(o.Marks) > 0 || len(d.Fields()) != 1 {
		t.Errorf("got %+v", o)
	}
}

func TestAListThatFailsIsOneCountMismatch(t *testing.T) {
	_, o := read(fixture.New().U32(math.MaxUint32).Str7("a").U16(1).Str7("b").U16(2).U8(9).Data, pairs)
	wantFindings(t, o, "error count-mismatch pairs@12: pairs: declared 4294967295, found 2; at offset 12, the data ends inside name: it "+
		"needs 10 bytes and has 1")
	if o.StoppedAt != "pairs[].name" {
		t.Errorf("stopped at %q", o.StoppedAt)
	}
}

func TestTheInnermostListIsBlamed(t *testing.T) {
	_, o := read(fixture.New().U32(5).Data, func(d *Cursor) { d.List("outer", 2, pairs) })
	if len(o.Findings) != 1 || o.Findings[0].Field != "outer[0].pairs" || o.Findings[0].Expected != "5" || o.Findings[0].Actual != "0" {
		t.Errorf("got %v", findingLines(o))
	}
}

func TestElementsOfNoBytesCannotSpin(t *testing.T) {
	_, o := read([]byte{0}, func(d *Cursor) { d.List("nothings", math.MaxUint32, func(*Cursor) {}) })
	if len(o.Findings) != 1 || o.Findings[0].Rule != rules.CountMismatch {
		t.Errorf("got %v", findingLines(o))
	}
	rounds := 0
	read([]byte{0}, func(d *Cursor) { d.Loop("nothings", func(*Cursor) bool { rounds++; return true }) })
	if rounds != 1 {
		t.Errorf("a loop without progress ran %d times", rounds)
	}
}

func TestAFrameKeepsItsFailureInside(t *testing.T) {
	d, o := read([]byte{1, 2, 3}, func(d *Cursor) {
		if d.Frame(2, func(d *Cursor) { d.U32("inside") }) {
			t.Error("the frame should have failed")
		}
		d.U8("after")
	})
	if !slices.Equal(leaves(d), []string{"after@2+1"}) || !slices.Equal(o.Gaps, []Range{{0, 2}}) || len(o.Findings) != 1 {
		t.Errorf("fields %v, gaps %v, findings %v", leaves(d), o.Gaps, findingLines(o))
	}
}

func TestCoverageIsAUnion(t *testing.T) {
	_, o := read(make([]byte, 20), func(d *Cursor) {
		d.U32("head")
		d.At(10, func(d *Cursor) { d.U32("far") })
		d.At(12, func(d *Cursor) { d.U32("again") })
		d.U16("next")
	})
	if !slices.Equal(o.Gaps, []Range{{6, 4}, {16, 4}}) || o.Unexplained != 8 {
		t.Errorf("gaps %v", o.Gaps)
	}
	wantFindings(t, o, "warning trailing-bytes @16: 4 bytes follow the end of the structure at offset 16")
}

func TestTryLeavesNoTrace(t *testing.T) {
	wide := func(d *Cursor) {
		d.Mark("wide")
		d.Fact("wide", 1)
		d.Note(rules.BadValue, "odd")
		d.At(1, func(d *Cursor) { d.U8("peeked") })
		d.U8("first")
		d.U32("rest")
	}
	narrow := func(d *Cursor) { d.Mark("narrow"); d.U16("all") }
	d, o := read([]byte{1, 2}, func(d *Cursor) {
		if chosen, fitted := d.Try(wide, narrow); chosen != 1 || !fitted {
			t.Errorf("chose %d, %v", chosen, fitted)
		}
	})
	wantFindings(t, o)
	if !slices.Equal(leaves(d), []string{"all@0+2"}) || string(o.Marks) != "narrow\x00" || len(o.Facts) > 0 || o.Ending != Clean {
		t.Errorf("fields %v, outcome %+v", leaves(d), o)
	}

	_, o = read([]byte{1, 2}, func(d *Cursor) {
		if chosen, fitted := d.Try(wide, func(d *Cursor) { d.U64("huge") }); chosen != 0 || fitted {
			t.Errorf("chose %d, %v; want the one that got furthest", chosen, fitted)
		}
	})
	if o.StoppedAt != "rest" {
		t.Errorf("stopped at %q", o.StoppedAt)
	}
}

func TestFailuresFoldIntoAnUnknownVersion(t *testing.T) {
	decoder := func(d *Cursor) {
		d.U8("version")
		d.UnknownVersion("version", "9", "1")
		pairs(d)
	}
	const start = "warning unknown-version version@0: version 9 is not known (known: 1); the nearest layout "
	_, o := read([]byte{9, 0, 0, 0, 0}, decoder)
	wantFindings(t, o, start+"fits")
	_, o = read([]byte{9, 1, 0, 0, 0, 0}, decoder)
	wantFindings(t, o, start+"does not fit: at offset 6, the data ends inside value: it needs 2 bytes and has 0")
	_, o = read([]byte{9, 0, 0, 0, 0, 7}, decoder)
	wantFindings(t, o, start+"does not fit: at offset 5, 1 byte follows the end of the structure at offset 5")
}

func TestLimits(t *testing.T) {
	var nest func(*Cursor)
	nest = func(d *Cursor) { d.Struct("inner", nest) }
	d, o := read(nil, nest)
	if len(o.Findings) != 1 || o.Findings[0].Rule != rules.LimitExceeded || len(d.Fields()) != MaxDepth || o.StoppedAt != "inner.inner" {
		t.Errorf("depth: %d fields, stopped at %q", len(d.Fields()), o.StoppedAt)
	}

	d, o = read(make([]byte, MaxFields+10), func(d *Cursor) {
		for d.OK() {
			d.Frame(1, func(d *Cursor) { d.U8("byte") })
		}
	})
	if len(o.Findings) != 1 || o.Findings[0].Rule != rules.LimitExceeded || len(d.Fields()) != MaxFields+1 {
		t.Errorf("fields: %d, findings %v", len(d.Fields()), findingLines(o))
	}

	_, o = read(nil, func(d *Cursor) {
		for range MaxFindingsPerRule + 7 {
			d.Warn(rules.BadValue, "bad")
		}
	})
	if last := o.Findings[len(o.Findings)-1]; len(o.Findings) != MaxFindingsPerRule || last.Message != "bad (and 7 more of this rule)" {
		t.Errorf("findings: %d, the last %q", len(o.Findings), last.Message)
	}

	_, o = readFrom(OnDemand(bytes.NewReader(nil), 2*MaxInMemory), func(d *Cursor) { d.Bytes("all", MaxInMemory+1) })
	if len(o.Findings) != 1 || o.Findings[0].Rule != rules.LimitExceeded {
		t.Errorf("memory: %v", findingLines(o))
	}
}

func TestReadingOnDemandEqualsReadingFromMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.IntRange(0, windowSize+9), 0, 6).Draw(t, "lengths")
		b := fixture.New().Count(len(lengths))
		for _, n := range lengths {
			b.Str7(strings.Repeat("n", n)).U16(uint16(n))
		}
		data := b.Data[:rapid.IntRange(0, b.Len()).Draw(t, "cut")]
		decoder := func(d *Cursor) {
			pairs(d)
			d.At(0, func(d *Cursor) { d.U32("again") })
		}
		whole, wholeOutcome := read(data, decoder)
		lazy, lazyOutcome := readFrom(OnDemand(bytes.NewReader(data), int64(len(data))), decoder)
		if !slices.Equal(leaves(whole), leaves(lazy)) || !slices.Equal(findingLines(wholeOutcome), findingLines(lazyOutcome)) {
			t.Fatalf("in memory %v %v; on demand %v %v", leaves(whole), findingLines(wholeOutcome), leaves(lazy), findingLines(lazyOutcome))
		}
		if cut := len(data) < b.Len(); cut != (len(wholeOutcome.Findings) == 1) {
			t.Fatalf("cut %v, findings %v", cut, findingLines(wholeOutcome))
		}
	})
}

func manyPairs() (data []byte, fields int) {
	const count = 500
	b := fixture.New().U32(count)
	for i := range count {
		b.Str7("some name").U16(uint16(i))
	}
	return b.Data, 1 + 2*count
}

func TestReadingAllocatesNothing(t *testing.T) {
	data, _ := manyPairs()
	var d Cursor
	var o Outcome
	layout := NewLayout()
	if allocations := testing.AllocsPerRun(10, func() {
		d.Reset(InMemory(data), layout, Env{})
		d.MarkNumber("version", 1700)
		pairs(&d)
		d.Finish(&o)
	}); allocations > 0 {
		t.Errorf("%v allocations a record", allocations)
	}
}

func BenchmarkCursor(b *testing.B) {
	data, fields := manyPairs()
	var d Cursor
	var o Outcome
	layout := NewLayout()
	b.ReportAllocs()
	for b.Loop() {
		d.Reset(InMemory(data), layout, Env{})
		pairs(&d)
		d.Finish(&o)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*fields), "ns/field")
}
