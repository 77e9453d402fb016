package store

import (
	"context"
	"fmt"
	"os"
	"testing"

	"corpusscan/scan"
)

// madeUpBatch is one package's rows, in about the proportions of a played neighborhood.
func madeUpBatch(fileID int64, records int) *scan.Batch {
	name := fmt.Sprintf("Lots/N001_Lot%d.package", fileID)
	root := fileID << scan.RecordBits
	kind := scan.Kind{Variant: &scan.Variant{Type: "made.up", Key: "clean"}, TypeID: "FA1C39F7", Compression: "refpack", Status: scan.Complete}
	batch := &scan.Batch{Files: []scan.FileResult{{File: &scan.File{ID: fileID, Path: name, Address: name}, Format: "dbpf"}}}
	for i := range int64(records) {
		batch.Records = append(batch.Records, scan.Record{ID: root + 1 + i, Parent: root, Key: fmt.Sprintf("FA1C39F7-FFFFFFFF-%08X", i),
			Name: "Chair", Kind: kind, Offset: 96 + 300*i, Size: 700, StoredSize: 300, Hash: [16]byte{byte(i), byte(i >> 8)}, Hashed: true})
		if i%2 == 0 {
			batch.Facts = append(batch.Facts, scan.Fact{Record: root + 1 + i, Name: "queue"})
		}
	}
	return batch
}

func startWriter(t testing.TB, path string) *writer {
	db, err := Create(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	must(t, db.exec("BEGIN"))
	must(t, db.completeSchema(context.Background()))
	w, err := newWriter(t.Context(), db)
	must(t, err)
	return w
}

func TestWriterKeepsEveryRow(t *testing.T) {
	w := startWriter(t, newPath(t))
	for i, records := range []int{1, 100, bytesPerStatement / 20} {
		id := int64(i + 1)
		batch := madeUpBatch(id, records)
		must(t, w.write(batch))
		clear(batch.Records) // as its next use would
		must(t, w.flush())
		got := w.db.rows(t, fmt.Sprint("SELECT count(*), count(DISTINCT hash), max(offset) FROM records WHERE file_id = ", id))[0]
		if want := fmt.Sprint(records, records, 96+300*(records-1)); got != want {
			t.Errorf("rows, hashes and last offset are %s, want %s", got, want)
		}
	}
}

// BenchmarkWriter gives the time for a record and its share of facts, the commit included.
func BenchmarkWriter(b *testing.B) {
	const files, records = 50, 1000
	var batches []*scan.Batch
	for id := range int64(files) {
		batches = append(batches, madeUpBatch(id+1, records))
	}
	for b.Loop() {
		b.StopTimer()
		w := startWriter(b, newPath(b))
		b.StartTimer()
		for _, batch := range batches {
			must(b, w.write(batch))
		}
		must(b, w.flush())
		must(b, w.db.exec("COMMIT"))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*files*records), "ns/record")
}

func TestTheSchemaIsMadeWithoutSpillingAPage(t *testing.T) {
	path := newPath(t)
	db, err := Create(t.Context(), path)
	must(t, err)
	defer func() { _ = db.Close() }()
	must(t, db.exec("BEGIN"))
	must(t, db.spillingSoon(func() error { return db.completeSchema(t.Context()) }))
	file, err := os.Stat(path)
	must(t, err)
	if file.Size() > 0 {
		t.Errorf("%d bytes were written before the header: raise smallCacheKiB", file.Size())
	}
}
