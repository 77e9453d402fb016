package store

import (
	"cmp"
	"fmt"
	"os"
	"sync"

	"corpusscan/store/internal/native"
)

// A commit waits until the disk has all its pages. These let the disk start sooner, while the cores still have work.

// smallCacheKiB must hold the schema, so that the header is the first thing written and a kill leaves a file that is known as ours.
const smallCacheKiB = 2048

// spillingSoon runs write with a cache so small that pages reach the file soon after they are full. It is for a new database only:
// to write over an old page, SQLite would first wait for the journal.
func (db *DB) spillingSoon(write func() error) error {
	resize := func(size int) error { return db.exec(fmt.Sprint("PRAGMA cache_size = ", size)) }
	var usual int
	if err := db.get("PRAGMA cache_size").Scan(&usual); err != nil {
		return err
	}
	if err := resize(-smallCacheKiB); err != nil {
		return err
	}
	return cmp.Or(write(), resize(usual))
}

// beginSmall begins a transaction that keeps the journal of each statement in memory. In a file, those are more writes than the
// database's own, but they grow with the tables that are changed. SQLite looks at the setting as the transaction begins. It refuses
// to change it within one once its temporary database is open, which the first change closes.
func (db *DB) beginSmall(begin string) error {
	return cmp.Or(db.exec("PRAGMA temp_store = MEMORY; "+begin), db.exec("PRAGMA temp_store = DEFAULT"))
}

// mapping runs read with the beginning of the file mapped into memory, which spares SQLite a copy of each page that it reads.
func (db *DB) mapping(read func() error) error {
	const size = 32 << 20 // mapped pages count as the process's memory
	if err := db.exec(fmt.Sprint("PRAGMA mmap_size = ", size)); err != nil {
		return err
	}
	return cmp.Or(read(), db.exec("PRAGMA mmap_size = 0"))
}

// writeAhead has the disk write all that has changed so far.
func (db *DB) writeAhead() error {
	if err := native.WriteCache(db.conn); err != nil {
		return err
	}
	return db.startSync()
}

// startSync has the disk write the pages that have reached the file, unless the connection does not wait for the disk at all.
func (db *DB) startSync() error {
	var waits bool
	err := db.get("SELECT synchronous > 0 FROM pragma_synchronous").Scan(&waits)
	if waits {
		db.syncer.start(db.path)
	}
	return err
}

// A syncer has the disk write a file in the background.
type syncer struct {
	file    *os.File
	running sync.WaitGroup
}

// start ignores errors, as the commit syncs the file again and reports them.
func (s *syncer) start(path string) {
	if s.file == nil {
		s.file, _ = os.OpenFile(path, os.O_WRONLY, 0)
	}
	s.running.Go(func() { _ = s.file.Sync() })
}

// close must come after SQLite has closed the file: on Unix, closing any handle gives up the process's locks on it.
func (s *syncer) close() {
	s.running.Wait()
	_ = s.file.Close() // nothing was written through it
}
