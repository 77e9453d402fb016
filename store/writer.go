package store

import (
	"context"
	"database/sql"
	"path"

	"corpusscan/scan"
)

// A writer turns batches into rows. There is one per scan.
type writer struct {
	db *DB

	records, facts, values, findings, statistics, unknowns, files *inserter

	variantIDs map[variantName]int64
	kindIDs    map[kindName]int64
	// recent answers without hashing any text. A worker's variants keep their address.
	recent map[*scan.Variant]*recentKinds

	adder     adder
	specimens map[int64]scan.Specimen
	filesRead int
}

type variantName struct{ typeName, key string }

type kindName struct {
	variant                      int64
	typeID, version, compression string
	status                       scan.Status
}

// recentKinds holds the latest few kinds of one variant, which mostly differ in compression alone.
type recentKinds [4]knownKind

type knownKind struct {
	scan.Kind
	id int64
}

func newWriter(ctx context.Context, db *DB) (*writer, error) {
	w := &writer{
		db:      db,
		records: db.inserter("_records (id, parent_id, within, key, name, kind, offset, size, stored_size, unexplained, hash)"),
		facts:   db.inserter("_facts (record_id, position, name, value)"),
		values:  db.inserter("_values (record_id, position, field, item, offset, value)"),
		findings: db.inserter(`_findings (derived, rule, severity, file_id, record_id, path, address, related_address, field, pattern,
			offset, in_container, expected, actual, message, excerpt, excerpt_offset, region_offset, region_size)`),
		statistics: db.inserter("_file_statistics (file_id, packed)"),
		unknowns:   db.inserter("_unknowns (record_id, kind, size, digest, first_bytes)"),
		files:      db.inserter("_files (id, path, address, size, format, stamp, modified, folder)"),
		variantIDs: map[variantName]int64{}, kindIDs: map[kindName]int64{}, recent: map[*scan.Variant]*recentKinds{},
		specimens: map[int64]scan.Specimen{},
	}
	if err := db.each(ctx, func(rows *sql.Rows) error {
		var id int64
		var name variantName
		err := rows.Scan(&id, &name.typeName, &name.key)
		w.variantIDs[name] = id
		return err
	}, "SELECT id, type, key FROM _variants"); err != nil {
		return nil, err
	}
	return w, db.each(ctx, func(rows *sql.Rows) error {
		var id int64
		var name kindName
		err := rows.Scan(&id, &name.variant, &name.typeID, &name.version, &name.compression, &name.status)
		w.kindIDs[name] = id
		return err
	}, "SELECT id, variant_id, coalesce(type_id, ''), coalesce(version, ''), coalesce(compression, ''), status FROM _kinds")
}

func (w *writer) write(batch *scan.Batch) error {
	w.writeRecords(batch.Records)
	for i := range batch.Facts {
		f := &batch.Facts[i]
		w.facts.add(f.Record, int64(f.Position), f.Name, sqlValue(f.Value))
	}
	for _, v := range batch.Captured {
		w.values.add(v.Record, int64(v.Position), v.Field, orNull(v.Item), v.Offset, sqlValue(v.Value))
	}
	for i := range batch.Findings {
		w.writeFinding(&batch.Findings[i])
	}
	for _, t := range batch.Thumbnails {
		w.insert("INSERT INTO _thumbnails VALUES (?, ?, ?)", t.Record, t.MediaType, t.Picture) // at once, which spares a copy
	}
	for i := range batch.Unknowns {
		w.writeUnknown(&batch.Unknowns[i])
	}
	for _, s := range batch.Specimens {
		w.specimens[s.Record] = s
	}
	for _, f := range batch.Files {
		if err := w.writeFile(f); err != nil {
			return err
		}
	}
	return w.db.failed
}

func (w *writer) writeRecords(records []scan.Record) {
	var kind scan.Kind
	var kindID int64
	for i := range records {
		r := &records[i]
		if r.Kind != kind {
			kind, kindID = r.Kind, w.kindID(r.Kind)
		}
		var hash []byte
		if r.Hashed {
			hash = r.Hash[:]
		}
		w.records.add(r.ID, orNull(r.Parent), orNull(r.Within), orNull(r.Key), orNull(r.Name), kindID,
			r.Offset, r.Size, r.StoredSize, r.Unexplained, hash)
	}
}

func (w *writer) writeFinding(f *scan.Finding) {
	var offset any
	if f.Offset >= 0 {
		offset = f.Offset
	}
	w.findings.add(false, string(f.Rule), f.Severity.String(), f.File.ID, orNull(f.Record), f.File.Path, f.Address, orNull(f.Related),
		orNull(f.Field), orNull(f.Pattern), offset, f.InContainer, numberOrText(f.Expected), numberOrText(f.Actual), f.Message,
		f.Excerpt, f.ExcerptOffset, f.Region.Offset, f.Region.Size)
}

func (w *writer) writeFile(f scan.FileResult) error {
	w.filesRead++
	folder, _ := path.Split(f.File.Address)
	w.files.add(f.File.ID, f.File.Path, f.File.Address, f.File.Size, orNull(f.Format), f.Stamp, orNull(timeText(f.File.Modified())), folder)
	if len(f.Statistics) == 0 {
		return nil
	}
	w.statistics.add(f.File.ID, f.Statistics)
	return w.adder.add(f.File.ID, f.Statistics)
}

func (w *writer) flush() error {
	return flushAll(w.records, w.facts, w.values, w.findings, w.statistics, w.unknowns, w.files)
}

func (w *writer) kindID(kind scan.Kind) int64 {
	recent := w.recent[kind.Variant]
	if recent == nil {
		recent = &recentKinds{}
		w.recent[kind.Variant] = recent
	}
	for i := range recent {
		if recent[i].Kind == kind {
			return recent[i].id
		}
	}
	copy(recent[1:], recent[:])
	recent[0] = knownKind{kind, w.storedKindID(kind)}
	return recent[0].id
}

func (w *writer) storedKindID(kind scan.Kind) int64 {
	variant := variantName{kind.Variant.Type, kind.Variant.Key}
	if w.variantIDs[variant] == 0 {
		w.variantIDs[variant] = w.insert("INSERT INTO _variants (type, key) VALUES (?, ?)", variant.typeName, variant.key)
	}
	name := kindName{w.variantIDs[variant], kind.TypeID, kind.Version, kind.Compression, kind.Status}
	id := w.kindIDs[name]
	if id == 0 {
		id = w.insert("INSERT INTO _kinds (type, variant_id, type_id, version, compression, status) VALUES (?, ?, ?, ?, ?, ?)",
			variant.typeName, name.variant, orNull(name.typeID), orNull(name.version), orNull(name.compression), string(name.status))
		w.kindIDs[name] = id
	}
	return id
}

// insert writes one row at once and returns its id. An error is kept as an inserter's is.
func (w *writer) insert(statement string, args ...any) (id int64) {
	if w.db.failed != nil {
		return 0
	}
	result, err := w.db.conn.ExecContext(context.Background(), statement, args...)
	if err == nil {
		id, err = result.LastInsertId()
	}
	w.db.failed = err
	return id
}
