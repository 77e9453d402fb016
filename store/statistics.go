package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/dustin/go-humanize/english"

	"corpusscan/internal/wording"
	"corpusscan/rules"
	"corpusscan/scan"
	"corpusscan/store/internal/bulk"
)

// maxDistinct is the count above which field_stats gives no number of distinct values.
const maxDistinct = 64

// writeStatistics writes the totals of all files afresh.
func (u *update) writeStatistics(ctx context.Context) error {
	s, err := u.statistics()
	if err != nil {
		return err
	}
	db := u.db
	if err := db.exec(`DELETE FROM _variants; DELETE FROM _fields; DELETE FROM _field_stats; DELETE FROM _field_counts; DELETE FROM _tails;
		DELETE FROM _hypotheses; DELETE FROM _histograms; DELETE FROM _outliers; DELETE FROM _blocks; DELETE FROM _conditions;
		DELETE FROM _overfull_types`); err != nil {
		return err
	}
	for _, rows := range []*bulk.Rows{&s.variants, &s.fields, &s.stats, &s.counts, &s.tails, &s.hypotheses, &s.histograms, &s.outliers,
		&s.blocks, &s.conditions, &s.overfull} {
		if err := rows.Insert(db.conn); err != nil {
			return err
		}
	}
	if err := db.exec("DELETE FROM _kinds WHERE variant_id NOT IN (SELECT id FROM _variants)"); err != nil {
		return err
	}
	return u.writeSpecimens(ctx)
}

// statisticsRows is the totals as rows. It is made without the database, which is busy with the rules meanwhile.
type statisticsRows struct {
	variantIDs                map[variantName]int64
	lastVariantID, lastStatID int64

	variants, fields, stats, counts, tails, hypotheses, histograms, outliers, blocks, conditions, overfull bulk.Rows
}

// newStatisticsRows uses up the totals, so that the two together take little more memory than either.
func newStatisticsRows(all totals, variantIDs map[variantName]int64) *statisticsRows {
	s := &statisticsRows{
		variantIDs: variantIDs,
		variants:   bulk.Into("_variants (id, type, key, label, marks, ending, records, files, bytes, unexplained, example_id, folded_into)"),
		fields:     bulk.Into("_fields (type, position, field, kind, size)"),
		stats: bulk.Into(`_field_stats (id, variant_id, field, count, records, min, max, distinct_values, prefix, suffix, example_id,
			kind, block, holders, unseen)`),
		blocks:     bulk.Into("_blocks (variant_id, path, block, count, holders)"),
		conditions: bulk.Into("_conditions (type, field, kind, version, low, high, below, above)"),
		counts:     bulk.Into("_field_counts (stat_id, position, value, count, records, example_id)"),
		tails:      bulk.Into("_tails (variant_id, position, length, first_bytes, mixed, records, example_id)"),
		hypotheses: bulk.Into("_hypotheses (type, rank, members, summary, fits, tried, counter_example_id)"),
		histograms: bulk.Into("_histograms (variant_id, field, low, high, count, sum, smallest, largest, example_id)"),
		outliers:   bulk.Into("_outliers (record_id, type, field, offset, length, usual, usual_in, lists)"),
		overfull:   bulk.Into("_overfull_types (type)"),
	}
	for _, id := range variantIDs {
		s.lastVariantID = max(s.lastVariantID, id)
	}
	for i := range all.types {
		s.addType(&all.types[i])
		all.types[i] = scan.TypeSummary{}
	}
	for _, o := range all.outliers {
		s.outliers.Add(o.Record, o.Type, o.Field, o.Offset, o.Length, o.Usual, o.UsualIn, o.Lists)
	}
	return s
}

func (s *statisticsRows) addType(t *scan.TypeSummary) {
	kinds := kindsByField(t)
	for i, f := range t.Layout {
		s.fields.Add(t.Name, int64(i+1), f.Path, english.WordSeries(kinds[f.Path], "or"), orNull(f.Size))
	}
	for _, c := range t.Conditions {
		s.conditions.Add(t.Name, c.Path, c.Kind, c.Version, c.Low, c.High, c.Below, c.Above)
	}
	if t.LacksFields {
		s.overfull.Add(t.Name)
	}
	for i, h := range t.Hypotheses {
		s.hypotheses.Add(t.Name, int64(i+1), h.Members, h.Summary, h.Fits, h.Tried, orNull(h.CounterExample))
	}
	for i := range t.Folds {
		s.addFold(&t.Folds[i])
	}
	for i := range t.Variants {
		s.addVariant(&t.Variants[i])
	}
}

// kindsByField returns the kinds that the variants give each name. Most have one.
func kindsByField(t *scan.TypeSummary) map[string][]string {
	kinds := make(map[string][]string, len(t.Layout))
	for _, variants := range [][]scan.VariantSummary{t.Variants, t.Folds} {
		for i := range variants {
			for _, f := range variants[i].Fields {
				if at, found := slices.BinarySearch(kinds[f.Path], f.Kind); !found {
					kinds[f.Path] = slices.Insert(kinds[f.Path], at, f.Kind)
				}
			}
		}
	}
	return kinds
}

// idOf gives a new id to a variant that no record's row has named, such as a fold.
func (s *statisticsRows) idOf(v *scan.VariantSummary) int64 {
	name := variantName{v.Type, v.Key}
	if s.variantIDs[name] == 0 {
		s.lastVariantID++
		s.variantIDs[name] = s.lastVariantID
	}
	return s.variantIDs[name]
}

func (s *statisticsRows) addFold(fold *scan.VariantSummary) {
	const none int64 = 0 // its records are counted with their variants
	id := s.idOf(fold)
	s.variants.Add(id, fold.Type, fold.Key, fold.Key, "", fold.Ending, none, none, none, none, nil, nil)
	s.addFields(id, fold)
}

func (s *statisticsRows) addVariant(v *scan.VariantSummary) {
	id := s.idOf(v)
	s.variants.Add(id, v.Type, v.Key, v.Label(), v.Marks, v.Ending, v.Records, v.Files, v.Bytes, v.Unexplained,
		v.Example, orNull(s.variantIDs[variantName{v.Type, v.FoldedInto}]))
	s.addHistogram(id, "", v.Sizes)
	for i, g := range v.Tails {
		length := known(sql.Null[int64]{V: g.Length, Valid: !g.IsRest()})
		s.tails.Add(id, int64(i), length, wording.HexDigits(g.Beginning), g.Mixed, g.Records, g.Example.Record)
	}
	s.addFields(id, v)
}

func (s *statisticsRows) addFields(id int64, v *scan.VariantSummary) {
	for i := range v.Fields {
		s.addField(id, &v.Fields[i])
		s.addHistogram(id, v.Fields[i].Path, v.Fields[i].Lengths)
	}
	for _, b := range v.Blocks {
		s.blocks.Add(id, b.Path, b.Block, b.Count, b.Holders)
	}
}

func (s *statisticsRows) addHistogram(variant int64, field string, bins []scan.Bin) {
	for _, b := range bins {
		low, high := b.Bounds()
		s.histograms.Add(variant, field, low, high, b.Count, b.Sum, b.Smallest, b.Largest, b.Example.Record)
	}
}

func (s *statisticsRows) addField(variant int64, f *scan.FieldSummary) {
	s.lastStatID++
	rest := f.Count
	for i, v := range f.Values {
		s.counts.Add(s.lastStatID, int64(i), sqlValue(v.Value), v.Count, v.Records, v.Example)
		rest -= v.Count
	}
	if rest > 0 {
		s.counts.Add(s.lastStatID, int64(len(f.Values)), nil, rest, nil, nil)
	}
	var lowest, highest, distinct any
	if len(f.Values) > 0 {
		lowest, highest = sqlValue(f.Min), sqlValue(f.Max)
	}
	if rest == 0 && len(f.Values) <= maxDistinct {
		distinct = int64(len(f.Values))
	}
	s.stats.Add(s.lastStatID, variant, f.Path, f.Count, f.Records, lowest, highest, distinct, orNull(f.Prefix), orNull(f.Suffix), f.Example,
		f.Kind, f.Block, f.Holders, f.Unseen)
}

// noteOutliers makes a finding of each. Like those of rules, they are made afresh by every scan.
func (db *DB) noteOutliers() error {
	return db.exec(`
		INSERT INTO _findings (derived, rule, severity, file_id, record_id, path, address, field, pattern, offset, expected, actual, message)
		SELECT 1, ?, 'note', r.file_id, r.id, r.path, r.address, o.field, o.field, o.offset, o.usual, o.length,
		       printf('%s has %,d entries in its %s; %,d of %,d have %s', coalesce('"' || r.name || '"', 'a record'), o.length, o.field,
		              o.usual_in, o.lists, CASE o.usual WHEN 0 THEN 'none' ELSE printf('at most %,d', o.usual) END)
		FROM _outliers o CROSS JOIN records r ON r.id = o.record_id`, string(rules.Outlier))
}
