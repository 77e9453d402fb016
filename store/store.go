// Package store keeps the results of scans in SQLite. It alone writes rows, and reports read only from it.
package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// applicationID is "CScn". It marks a database as ours.
const applicationID = 0x4353636E

// A DB is one connection to a database. It is not safe for concurrent use.
type DB struct {
	path string
	pool *sql.DB
	conn *sql.Conn
	// temporary is the file that stands in for an outdated one.
	temporary string
	// readOnly says that Open made the handle, and reading that RequireFinished has begun a transaction.
	readOnly, reading bool
	// failed is the first error of an inserter. No other may write after it: SQLite may have rolled the
	// transaction back, and would commit later rows by themselves.
	failed error
	syncer syncer
	// ignoresNeeds lets a test see that they change no result.
	ignoresNeeds bool
}

// Open opens an existing database for reading. One that an earlier release wrote is left as it is.
func Open(ctx context.Context, path string) (*DB, error) {
	switch absent, err := checkHeader(path); {
	case err != nil:
		return nil, err
	case absent:
		return nil, fmt.Errorf("there is no database %s: run `corpusscan scan` first, or name one with --db", path)
	}
	// Not mode=ro, which could not roll back what a killed scan left half written.
	db, err := connect(ctx, path, "rw", "")
	if err != nil {
		return nil, err
	}
	outdated, err := db.isOutdated()
	if err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	if outdated {
		original := db
		defer func() { _ = original.Close() }() // nothing was written
		db, err = original.migratedCopy(ctx)
		if err != nil {
			return nil, original.explain(err)
		}
	}
	db.readOnly = true
	if err := db.exec("PRAGMA query_only = ON"); err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	return db, nil
}

// Create opens a database for Scan. It makes one if there is none, and migrates one that an earlier release wrote.
func Create(ctx context.Context, path string) (*DB, error) {
	if _, err := checkHeader(path); err != nil {
		return nil, err
	}
	db, err := connect(ctx, path, "rwc", "PRAGMA page_size = 16384; PRAGMA synchronous = NORMAL")
	if err != nil {
		return nil, err
	}
	outdated, err := db.isOutdated()
	if outdated {
		err = db.migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	return db, nil
}

// Close closes the database. What a scan has not committed is rolled back.
func (db *DB) Close() error {
	err := errors.Join(db.conn.Close(), db.pool.Close())
	db.syncer.close()
	if db.temporary != "" {
		_ = os.Remove(db.temporary) // on most systems it has gone already
	}
	return err
}

// Path returns the database's path as it was given.
func (db *DB) Path() string { return db.path }

// Files returns the files that a database at path may consist of.
func Files(path string) []string {
	return []string{path, path + "-journal", path + "-wal", path + "-shm"}
}

// checkHeader reads the header without SQLite, which may write to a database merely by opening it.
func checkHeader(path string) (absent bool, err error) {
	const magic, headerSize, versionAt, applicationAt = "SQLite format 3\x00", 100, 60, 68
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return true, nil
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, fmt.Errorf("%s is not a file, so it cannot be the database", path)
	case info.Size() == 0:
		return true, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	header, err := io.ReadAll(io.LimitReader(file, headerSize))
	isSQLite := strings.HasPrefix(string(header), magic)
	switch {
	case err != nil:
		return false, err
	case isSQLite && len(header) < headerSize:
		return false, damaged(path, errors.New("it ends within its header"))
	case !isSQLite || binary.BigEndian.Uint32(header[applicationAt:]) != applicationID:
		return false, fmt.Errorf("%s is not a corpusscan database, and was left as it is; name another file with --db", path)
	}
	if version := binary.BigEndian.Uint32(header[versionAt:]); version > schemaVersion {
		return false, fmt.Errorf("%s was written by a newer corpusscan (schema %d; this build knows %d), and was left as it is",
			path, version, schemaVersion)
	}
	if endsWithinPage(path, header) {
		return false, damaged(path, errors.New("it ends within a page"))
	}
	return false, nil
}

// endsWithinPage finds the cut that SQLite would fill with zeros and not report. A journal is there to mend it.
func endsWithinPage(path string, header []byte) bool {
	const pageSizeAt = 16
	if _, err := os.Stat(path + "-journal"); err == nil {
		return false
	}
	info, err := os.Stat(path)
	pageSize := int64(binary.BigEndian.Uint16(header[pageSizeAt:]))
	return err == nil && pageSize > 0 && info.Size()%pageSize != 0
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged or cut short (%w): delete it and scan again, or name another file with --db. "+
		"The scanned files are not affected", path, cause)
}

func connect(ctx context.Context, path, mode, settings string) (*DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// As a URI, since the drivers would cut a plain name at a question mark.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "mode=" + mode}
	db := &DB{path: path}
	db.pool, err = openPool(uri.String())
	if err != nil {
		return nil, err
	}
	db.conn, err = db.pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(db.explain(err), db.pool.Close())
	}
	if err := db.exec("PRAGMA busy_timeout = 3000; PRAGMA cache_size = -16384; " + settings); err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	return db, nil
}

// explain names the database in an error from SQLite.
func (db *DB) explain(err error) error {
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case isBusy(err):
		return fmt.Errorf("%s is in use by another scan or program: wait for it, or name another file with --db", db.path)
	case isCorrupt(err):
		return damaged(db.path, err)
	}
	return fmt.Errorf("%s: %w", db.path, err)
}
