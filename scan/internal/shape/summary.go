package shape

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/infer/leftover"
)

// A TypeSummary is everything known about the records of one type.
type TypeSummary struct {
	Name string
	// Layout lists the fields of all variants, in file order.
	Layout   []LayoutField
	Variants []VariantSummary
	// Folds holds the fields of the variants that there was no room for, added up by their ending.
	Folds []VariantSummary
	// LacksFields says that the type has more than MostFields, and those with the longest paths were not counted.
	LacksFields bool
	// Conditions are the fields that depend on a version.
	Conditions []Condition
	// Hypotheses explain the extra bytes of its records, best first.
	Hypotheses []leftover.Hypothesis
}

// A LayoutField is one row of a type's layout. Size is 0 if it varies.
type LayoutField struct {
	Path, Kind string
	Size       int64
	isArray    bool
}

// A VariantSummary is the statistics of one variant.
type VariantSummary struct {
	Variant
	Records, Files int64
	Example        int64
	// FoldedInto is the Key of the fold that counts its fields. It is empty if Fields and Blocks do.
	FoldedInto string
	Fields     []FieldSummary
	Blocks     []BlockSummary
	// Bytes is the size of all its records, and Unexplained how much of that no field accounts for.
	Bytes, Unexplained int64
	Sizes              []Bin
	Tails              []TailGroup
}

// A FieldSummary is the statistics of one field in one variant.
type FieldSummary struct {
	// Path has the Kind appended if the variant uses it for another kind too. Block is the path of what holds it.
	Path, Kind, Block string
	// Count is how often it occurs, Records in how many records, and Holders in how many of its blocks.
	Count, Records, Holders int64
	// Unseen is how many of Count lie in arrays that were too large to look at.
	Unseen int64
	// Min and Max are lengths for text and bytes. They mean nothing if Values is empty.
	Min, Max Value
	// Values is in order. If Crowded, it holds only the lowest and the highest.
	Values  []ValueSummary
	Crowded bool
	// Prefix and Suffix are common to the non-empty texts of a crowded field.
	Prefix, Suffix string
	Example        int64
	// Lengths is for lists, arrays, bytes and chars.
	Lengths []Bin
}

// A BlockSummary counts a struct, or the elements of a list, in one variant. Its fields are as in a FieldSummary.
type BlockSummary struct {
	Path, Block    string
	Count, Holders int64
}

// A ValueSummary counts one value of a field.
type ValueSummary struct {
	Value          Value
	Count, Records int64
	Example        int64
}

// Summaries returns the merged statistics, sorted by type and key.
func (m *Merger) Summaries() []TypeSummary {
	var summaries []TypeSummary
	for _, name := range slices.Sorted(maps.Keys(m.tables)) {
		summaries = append(summaries, m.tables[name].summary(m.budgetOf(m.tables[name])))
	}
	return summaries
}

// settle applies the limit on fields exactly. While files are added, a table may hold twice as many.
func (t *table) settle() {
	if len(t.inUse) > MostFields {
		t.dropLastFields()
	}
	if t.lastField != nil {
		t.foldFrom(&Variant{})
	}
}

func foldKey(ending string) string { return "folded: " + foldOf(ending) }

func (t *table) summary(budget int64) TypeSummary {
	t.settle()
	summary := TypeSummary{Name: t.name, LacksFields: t.lastField != nil}
	var fields []*namedSlot
	folds := map[string]*VariantSummary{}
	for _, g := range slices.SortedFunc(slices.Values(t.active), compareKeys) {
		v := g.summary()
		if g.sheet != nil {
			fields = append(fields, v.describe(g.sheet)...)
		} else {
			v.FoldedInto = foldKey(g.Ending)
			if folds[v.FoldedInto] == nil {
				folds[v.FoldedInto] = &VariantSummary{Variant: Variant{Type: t.name, Key: v.FoldedInto, Ending: foldOf(g.Ending)}}
			}
			folds[v.FoldedInto].Records += v.Records
		}
		summary.Variants = append(summary.Variants, v)
	}
	for _, key := range slices.Sorted(maps.Keys(folds)) {
		fold := folds[key]
		fields = append(fields, fold.describe(t.fold(fold.Ending))...)
		summary.Folds = append(summary.Folds, *fold)
	}
	summary.Layout = layout(fields)
	if !summary.LacksFields {
		summary.Conditions = conditions(t.readToTheEnd())
	}
	summary.Hypotheses = hypotheses(t.samples, &summary, budget)
	return summary
}

// readToTheEnd adds up the records that did not stop.
func (t *table) readToTheEnd() *sheet {
	sum := &sheet{}
	for _, g := range t.apart {
		if !g.hasStopped() {
			t.absorb(sum, g.sheet)
		}
	}
	for ending, fold := range t.folds {
		if !strings.HasPrefix(ending, StoppedAt) {
			t.absorb(sum, fold)
		}
	}
	return sum
}

func (g *group) summary() VariantSummary {
	return VariantSummary{Variant: g.Variant, Records: g.records, Files: g.files, Example: g.example.Record,
		Bytes: g.bytes, Unexplained: g.unexplained, Sizes: g.sizes.sorted(), Tails: g.tails.groups()}
}

// describe fills in the fields and blocks, and returns the former for the layout.
func (v *VariantSummary) describe(in *sheet) []*namedSlot {
	fields := namedSlots(in)
	for _, f := range fields {
		v.Fields = append(v.Fields, f.summary())
	}
	for _, s := range slices.SortedFunc(slices.Values(in.touched), func(a, b *slot) int {
		return compareColumns(a.field.column, b.field.column)
	}) {
		if s.field.isBlock() {
			v.Blocks = append(v.Blocks, BlockSummary{Path: s.field.path, Block: s.field.block, Count: s.count, Holders: s.holders})
		}
	}
	return fields
}

func (f *namedSlot) summary() FieldSummary {
	class := f.field.class
	s := FieldSummary{Path: f.name, Kind: f.field.kind, Block: f.field.block, Count: f.count, Records: f.records, Holders: f.holders,
		Unseen: f.unseen, Crowded: f.crowded, Example: f.example.Record, Lengths: f.lengths.sorted()}
	if class == decode.Text && f.affixes != nil {
		// What they share may end inside a character.
		s.Prefix = strings.TrimRight(Text(string(f.affixes.prefix)).Text, "\uFFFD")
		s.Suffix = strings.TrimLeft(Text(string(f.affixes.suffix)).Text, "\uFFFD")
	}
	places := f.inOrder()
	s.Values = slices.Grow(s.Values, len(places))
	for _, i := range places {
		t := &f.tallies[i]
		s.Values = append(s.Values, ValueSummary{Value: f.value(i), Count: t.count, Records: t.records, Example: t.example.Record})
	}
	switch last := len(places) - 1; {
	case last < 0:
	case class == decode.Text || class == decode.Blob:
		s.Min, s.Max = Integer(f.tallies[places[0]].key.length()), Integer(f.tallies[places[last]].key.length())
	default:
		s.Min, s.Max = s.Values[0].Value, s.Values[last].Value
	}
	return s
}

// inOrder returns the places of the values, from the lowest up.
func (c *census) inOrder() []int {
	places := make([]int, len(c.tallies))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Compare(c.tallies[a].key, c.tallies[b].key) })
	return places
}

func (s *slot) value(i int) Value {
	switch k := s.tallies[i].key; s.field.class {
	case decode.Float:
		return float(k.float(), s.field.size)
	case decode.Text:
		return Text(string(s.text(i)))
	case decode.Blob:
		return blob(s.text(i), k.length())
	default:
		return Integer(k.integer(s.field.class))
	}
}
