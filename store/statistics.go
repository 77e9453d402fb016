package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/dustin/go-humanize/english"

	"corpusscan/internal/wording"
	"corpusscan/rules"
	"corpusscan/scan"
)

// maxDistinct is the count above which field_stats gives no number of distinct values.
const maxDistinct = 64

// writeStatistics writes the totals of all files afresh.
func (u *update) writeStatistics(ctx context.Context, all totals) error {
	if all.err != nil {
		return all.err
	}
	db := u.db
	if err := db.exec(`DELETE FROM _fields; DELETE FROM _field_stats; DELETE FROM _field_counts; DELETE FROM _tails;
		DELETE FROM _hypotheses; DELETE FROM _histograms; DELETE FROM _outliers; DELETE FROM _blocks; DELETE FROM _conditions;
		DELETE FROM _overfull_types; UPDATE _variants SET records = 0, folded_into = NULL`); err != nil {
		return err
	}
	w := newStatisticsWriter(db, u.writer.variantIDs)
	for _, t := range all.types {
		if err := w.writeType(&t); err != nil {
			return err
		}
	}
	for _, o := range all.outliers {
		w.outliers.add(o.Record, o.Type, o.Field, o.Offset, o.Length, o.Usual, o.UsualIn, o.Lists)
	}
	if err := flushAll(w.fields, w.stats, w.counts, w.tails, w.hypotheses, w.histograms, w.outliers, w.blocks, w.conditions); err != nil {
		return err
	}
	if err := db.exec(`DELETE FROM _variants WHERE records = 0 AND id NOT IN (SELECT folded_into FROM _variants WHERE folded_into IS NOT NULL);
		DELETE FROM _kinds WHERE variant_id NOT IN (SELECT id FROM _variants)`); err != nil {
		return err
	}
	return u.writeSpecimens(ctx)
}

type statisticsWriter struct {
	db         *DB
	variantIDs map[variantName]int64
	lastID     int64

	fields, stats, counts, tails, hypotheses, histograms, outliers, blocks, conditions *inserter
}

func newStatisticsWriter(db *DB, variantIDs map[variantName]int64) *statisticsWriter {
	return &statisticsWriter{
		db: db, variantIDs: variantIDs,
		fields: db.inserter("_fields (type, position, field, kind, size)"),
		stats: db.inserter(`_field_stats (id, variant_id, field, count, records, min, max, distinct_values, prefix, suffix, example_id,
			kind, block, holders, unseen)`),
		blocks:     db.inserter("_blocks (variant_id, path, block, count, holders)"),
		conditions: db.inserter("_conditions (type, field, kind, version, low, high, below, above)"),
		counts:     db.inserter("_field_counts (stat_id, position, value, count, records, example_id)"),
		tails:      db.inserter("_tails (variant_id, position, length, first_bytes, mixed, records, example_id)"),
		hypotheses: db.inserter("_hypotheses (type, rank, members, summary, fits, tried, counter_example_id)"),
		histograms: db.inserter("_histograms (variant_id, field, low, high, count, sum, smallest, largest, example_id)"),
		outliers:   db.inserter("_outliers (record_id, type, field, offset, length, usual, usual_in, lists)"),
	}
}

func (w *statisticsWriter) writeType(t *scan.TypeSummary) error {
	kinds := kindsByField(t)
	for i, f := range t.Layout {
		w.fields.add(t.Name, int64(i+1), f.Path, english.WordSeries(kinds[f.Path], "or"), orNull(f.Size))
	}
	for _, c := range t.Conditions {
		w.conditions.add(t.Name, c.Path, c.Kind, c.Version, c.Low, c.High, c.Below, c.Above)
	}
	if t.LacksFields {
		if err := w.db.exec("INSERT INTO _overfull_types VALUES (?)", t.Name); err != nil {
			return err
		}
	}
	for i := range t.Folds {
		if err := w.writeFold(&t.Folds[i]); err != nil {
			return err
		}
	}
	for i, h := range t.Hypotheses {
		w.hypotheses.add(t.Name, int64(i+1), h.Members, h.Summary, h.Fits, h.Tried, orNull(h.CounterExample))
	}
	for i := 0; i < len(t.Variants) && w.db.failed == nil; i++ {
		if err := w.writeVariant(&t.Variants[i]); err != nil {
			return err
		}
	}
	return w.db.failed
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

func (w *statisticsWriter) writeFold(fold *scan.VariantSummary) error {
	var id int64
	if err := w.db.get(`INSERT INTO _variants (type, key, label, ending) VALUES (?1, ?2, ?2, ?3)
		ON CONFLICT DO UPDATE SET records = 0 RETURNING id`, fold.Type, fold.Key, fold.Ending).Scan(&id); err != nil {
		return err
	}
	w.variantIDs[variantName{fold.Type, fold.Key}] = id
	w.writeFields(id, fold)
	return nil
}

func (w *statisticsWriter) writeVariant(v *scan.VariantSummary) error {
	id := w.variantIDs[variantName{v.Type, v.Key}]
	if err := w.db.exec(`UPDATE _variants SET label = ?, marks = ?, ending = ?, records = ?, files = ?, bytes = ?, unexplained = ?,
		example_id = ?, folded_into = ? WHERE id = ?`, v.Label(), v.Marks, v.Ending, v.Records, v.Files, v.Bytes, v.Unexplained,
		v.Example, orNull(w.variantIDs[variantName{v.Type, v.FoldedInto}]), id); err != nil {
		return err
	}
	w.writeHistogram(id, "", v.Sizes)
	for i, g := range v.Tails {
		length := known(sql.Null[int64]{V: g.Length, Valid: !g.IsRest()})
		w.tails.add(id, int64(i), length, wording.HexDigits(g.Beginning), g.Mixed, g.Records, g.Example.Record)
	}
	w.writeFields(id, v)
	return nil
}

func (w *statisticsWriter) writeFields(id int64, v *scan.VariantSummary) {
	for i := range v.Fields {
		w.writeField(id, &v.Fields[i])
		w.writeHistogram(id, v.Fields[i].Path, v.Fields[i].Lengths)
	}
	for _, b := range v.Blocks {
		w.blocks.add(id, b.Path, b.Block, b.Count, b.Holders)
	}
}

func (w *statisticsWriter) writeHistogram(variant int64, field string, bins []scan.Bin) {
	for _, b := range bins {
		low, high := b.Bounds()
		w.histograms.add(variant, field, low, high, b.Count, b.Sum, b.Smallest, b.Largest, b.Example.Record)
	}
}

func (w *statisticsWriter) writeField(variant int64, f *scan.FieldSummary) {
	w.lastID++
	rest := f.Count
	for i, v := range f.Values {
		w.counts.add(w.lastID, int64(i), sqlValue(v.Value), v.Count, v.Records, v.Example)
		rest -= v.Count
	}
	if rest > 0 {
		w.counts.add(w.lastID, int64(len(f.Values)), nil, rest, nil, nil)
	}
	var lowest, highest, distinct any
	if len(f.Values) > 0 {
		lowest, highest = sqlValue(f.Min), sqlValue(f.Max)
	}
	if rest == 0 && len(f.Values) <= maxDistinct {
		distinct = int64(len(f.Values))
	}
	w.stats.add(w.lastID, variant, f.Path, f.Count, f.Records, lowest, highest, distinct, orNull(f.Prefix), orNull(f.Suffix), f.Example,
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
