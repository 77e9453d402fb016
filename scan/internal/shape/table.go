package shape

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The bounds of one type's field statistics. docs/statistics.md repeats these figures.
//
// What is folded depends on names and on how many fields a variant has, never on how common it is: that only grows as records
// are added, so whatever one file or one worker has to fold would be folded in the whole scan too. The result is the same in any order.
const (
	// MostFields bounds the fields of all variants that are counted apart, and the different fields of the type.
	MostFields = 10_000
	// mostApart bounds the number of those variants.
	mostApart = 250
)

// A table is the statistics of one type: of one file in a Collector, and of all files in a Merger.
type table struct {
	name    string
	samples samples
	memory  *memory

	groups map[string]*group
	// active holds the groups that have records, and apart those of them that have their own sheet.
	active, apart []*group
	weight        int
	// firstFolded, and every variant that sorts after it, is counted in the fold of its ending.
	firstFolded *Variant
	folds       map[string]*sheet

	fields map[column]*field
	inUse  []*field
	// lastField is set once there are too many fields. Those that sort after it are not counted.
	lastField   *column
	lastIndex   int
	freeIndexes []int
	// room is how many slots the sheets have ever made room for.
	room int
}

// A group is the counts of one variant.
type group struct {
	Variant
	extent
	records, files, lastFile int64
	example                  Example
	// sheet is nil once the variant is folded.
	sheet  *sheet
	weight int
}

// A sheet holds the field statistics of one variant, or of several that were folded.
type sheet struct {
	byIndex []*slot
	// byNode is a Collector's shortcut to the touched slots, by the index of a layout's node.
	byNode  []*slot
	touched []*slot
}

func newTable(name string, memory *memory) *table {
	return &table{name: name, memory: memory,
		groups: map[string]*group{}, folds: map[string]*sheet{}, fields: map[column]*field{}}
}

// foldOf names the fold that takes a variant with an ending.
func foldOf(ending string) string {
	if strings.HasPrefix(ending, StoppedAt) {
		return StoppedAt + "various fields"
	}
	return ending
}

// compareVariants puts first those that tell most: they were read to the end, and have few marks.
func compareVariants(a, b *Variant) int {
	return cmp.Or(compareFlags(a.hasStopped(), b.hasStopped()), cmp.Compare(len(a.Key), len(b.Key)), cmp.Compare(a.Key, b.Key))
}

// count adds records to a group, of which example has marks in the given order.
func (t *table) count(g *group, records int64, example Example, marks string) {
	if g.records == 0 {
		t.activate(g)
	}
	if g.records == 0 || example.Rank < g.example.Rank {
		g.example, g.Marks = example, marks
	}
	g.records += records
}

func (t *table) addGroup(v Variant) *group {
	g := &group{Variant: v, lastFile: -1}
	t.groups[v.Key] = g
	return g
}

func (t *table) activate(g *group) {
	t.active = append(t.active, g)
	if t.firstFolded != nil && compareVariants(&g.Variant, t.firstFolded) >= 0 {
		g.sheet = nil
		return
	}
	t.apart = append(t.apart, g)
	if g.sheet == nil {
		g.sheet = &sheet{}
	}
}

// sheetOf returns where a group's fields are counted.
func (t *table) sheetOf(g *group) *sheet {
	if g.sheet != nil {
		return g.sheet
	}
	return t.fold(foldOf(g.Ending))
}

func (t *table) fold(ending string) *sheet {
	if t.folds[ending] == nil {
		t.folds[ending] = &sheet{}
	}
	return t.folds[ending]
}

// keepWithinBounds follows each addition to a group.
func (t *table) keepWithinBounds(grown *group) {
	if grown.sheet != nil {
		weight := max(len(grown.sheet.touched), MostFields/mostApart)
		t.weight, grown.weight = t.weight+weight-grown.weight, weight
	}
	for t.weight > MostFields {
		t.foldFrom(&slices.MaxFunc(t.apart, func(a, b *group) int { return compareVariants(&a.Variant, &b.Variant) }).Variant)
	}
	if t.lastField != nil {
		t.foldFrom(&Variant{}) // a variant that has lost fields would weigh less than it did
	}
}

// foldFrom folds a variant and all that sort after it.
func (t *table) foldFrom(first *Variant) {
	if t.firstFolded != nil && compareVariants(first, t.firstFolded) >= 0 {
		return
	}
	t.firstFolded = first
	t.apart = slices.DeleteFunc(t.apart, func(g *group) bool {
		if compareVariants(&g.Variant, first) < 0 {
			return false
		}
		t.absorb(t.fold(foldOf(g.Ending)), g.sheet)
		t.weight, g.weight, g.sheet = t.weight-g.weight, 0, nil
		return true
	})
}

func (t *table) absorb(into, from *sheet) {
	for _, s := range from.touched {
		t.slot(into, s.field).absorb(s)
	}
}

// slot returns a field's slot in a sheet, for the caller to add to. The field is in use.
func (t *table) slot(in *sheet, f *field) *slot {
	if missing := f.index + 1 - len(in.byIndex); missing > 0 {
		in.byIndex = append(in.byIndex, make([]*slot, missing)...)
		t.room += missing
	}
	s := in.byIndex[f.index]
	if s == nil {
		s = t.memory.newSlot(f)
		in.byIndex[f.index], in.touched = s, append(in.touched, s)
	}
	return s
}

// find returns nil if the sheet has nothing of the field.
func (s *sheet) find(f *field) *slot {
	if f == nil || f.index >= len(s.byIndex) {
		return nil
	}
	return s.byIndex[f.index]
}

func (t *table) field(c column) *field {
	if f := t.fields[c]; f != nil {
		return f
	}
	if t.isPastLimit(&c) {
		return &field{column: c}
	}
	f := newField(c)
	if last := len(t.freeIndexes) - 1; last >= 0 {
		f.index, t.freeIndexes = t.freeIndexes[last], t.freeIndexes[:last]
	} else {
		t.lastIndex++
		f.index = t.lastIndex
	}
	t.fields[c] = f
	return f
}

func (t *table) isPastLimit(c *column) bool {
	return t.lastField != nil && compareColumns(*c, *t.lastField) > 0
}

// use notes that a field occurs, and reports whether it is counted.
func (t *table) use(f *field) bool {
	if f.ordinal == 0 && f.index != 0 && !t.isPastLimit(&f.column) {
		t.inUse = append(t.inUse, f)
		f.ordinal = len(t.inUse)
		if f.ordinal > 2*MostFields {
			t.dropLastFields()
		}
	}
	return f.ordinal != 0
}

// dropLastFields leaves MostFields of those in use.
func (t *table) dropLastFields() {
	slices.SortFunc(t.inUse, func(a, b *field) int { return compareColumns(a.column, b.column) })
	kept, dropped := t.inUse[:MostFields], t.inUse[MostFields:]
	t.lastField = &kept[MostFields-1].column
	for _, s := range t.sheets() {
		s.touched = slices.DeleteFunc(s.touched, func(one *slot) bool { return t.isPastLimit(&one.field.column) })
		clear(s.byNode)
		for _, f := range dropped {
			if f.index < len(s.byIndex) {
				s.byIndex[f.index] = nil
			}
		}
	}
	for _, f := range dropped {
		delete(t.fields, f.column)
		t.freeIndexes = append(t.freeIndexes, f.index)
		f.index, f.ordinal = 0, 0
	}
	for i, f := range kept {
		f.ordinal = i + 1
	}
	t.inUse = kept
}

// sheets returns those of the variants that are apart, and then the folds, in a fixed order.
func (t *table) sheets() (all []*sheet) {
	for _, g := range slices.SortedFunc(slices.Values(t.apart), compareKeys) {
		all = append(all, g.sheet)
	}
	for _, ending := range slices.Sorted(maps.Keys(t.folds)) {
		all = append(all, t.folds[ending])
	}
	return all
}

func compareKeys(a, b *group) int { return cmp.Compare(a.Key, b.Key) }
