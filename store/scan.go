package store

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"corpusscan/internal/tuning"
	"corpusscan/rules"
	"corpusscan/scan"
)

//go:embed indexes.sql
var indexes string

// A Job is a scan to be made and stored.
type Job struct {
	Corpus *scan.Corpus
	// Scanner may be nil, for a plain scan.
	Scanner *scan.Scanner
	// Full reads every file, whether or not it has changed.
	Full        bool
	ToolVersion string
	// Templates is kept as it is, for ScanInfo.
	Templates string
	// Rules are run after the built-in ones.
	Rules []rules.Query
	// Baseline, if set, gives each finding a state.
	Baseline *rules.Baseline
	// Planned, if set, is told what will be done before any file is read.
	Planned func(Plan)
}

// A Plan is what a scan is about to do.
type Plan struct {
	// Bytes is the size of the files that have to be read.
	Bytes int64
	// Replaces holds the paths of the previous scan, if they were others.
	Replaces []string
}

// commitInterval bounds the work that a kill can lose. Files that were committed are not read again. Tests shorten it.
var commitInterval = 5 * time.Second

// An update is a scan while it is being stored.
type update struct {
	Job
	db        *DB
	id        int64
	writer    *writer
	committed time.Time
	// statistics waits for what startStatistics began.
	statistics func() (*statisticsRows, error)
	workload
}

// Scan brings the database up to date with a corpus. If it fails or is interrupted, the scan stays marked
// as unfinished and the next one completes it.
func (db *DB) Scan(ctx context.Context, job Job) error {
	if job.Corpus == nil {
		return errors.New("the job has no Corpus to scan: scan.Walk makes one")
	}
	if job.Scanner == nil {
		job.Scanner = scan.New(scan.Options{})
	}
	u := &update{Job: job, db: db}
	err := u.run(ctx)
	if err != nil {
		_ = db.exec("ROLLBACK") // SQLite may have done so already
	}
	return db.explain(cmp.Or(err, db.unlock()))
}

// unlock lets others in again. SQLite gives the lock up at the next read.
func (db *DB) unlock() error {
	return db.exec("PRAGMA locking_mode = NORMAL; SELECT 1 FROM sqlite_schema LIMIT 1")
}

func (u *update) run(ctx context.Context) error {
	previous, err := u.lock()
	if err != nil {
		return err
	}
	if err := u.plan(ctx, previous); err != nil {
		return err
	}
	if err := u.read(ctx, previous); err != nil {
		return err
	}
	if err := u.db.startSync(); err != nil {
		return err
	}
	if err := u.db.mapping(func() error { return u.derive(ctx) }); err != nil {
		return err
	}
	if err := u.db.applyBaseline(ctx, u.Baseline); err != nil {
		return err
	}
	if err := u.db.assignFindings(ctx); err != nil {
		return err
	}
	tuning.ReleaseMemory() // while the commit waits for the disk
	// In the normal mode a commit removes the journal. Keeping it would take one more wait for the disk.
	return u.db.exec("UPDATE _scans SET finished_at = ?, files_read = ? WHERE id = ?; PRAGMA locking_mode = NORMAL; COMMIT",
		now(), u.writer.filesRead, u.id)
}

// read stores the rows of the files that have to be read.
func (u *update) read(ctx context.Context, previous ScanInfo) error {
	if previous.id == 0 {
		return u.db.spillingSoon(func() error { return u.readAndIndex(ctx, previous) })
	}
	return u.readAndIndex(ctx, previous)
}

// readAndIndex also starts adding up the statistics, which leaves the other cores something to do while SQLite works.
func (u *update) readAndIndex(ctx context.Context, previous ScanInfo) error {
	if err := u.runWorkers(ctx, previous); err != nil || u.settled {
		return err
	}
	if err := u.addReused(ctx); err != nil {
		return err
	}
	u.startStatistics()
	return u.db.exec(indexes)
}

func (u *update) runWorkers(ctx context.Context, previous ScanInfo) error {
	// The workers start while the first commit waits for the disk.
	begun := sync.OnceValue(func() error { return u.begin(ctx, previous) })
	go func() { _ = begun() }()
	err := u.Scanner.Run(ctx, u.toRead, func(batch *scan.Batch) error {
		if err := begun(); err != nil {
			return err
		}
		return u.consume(batch)
	})
	switch beginErr := begun(); {
	case beginErr != nil:
		return beginErr
	case errors.Is(err, context.Canceled):
		return errors.Join(err, u.keepWholeFiles())
	case err != nil:
		return err
	}
	return u.writer.flush()
}

// timeLayout sorts as text, and SQLite's date functions read it.
const timeLayout = "2006-01-02T15:04:05.000Z"

func timeText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(timeLayout)
}

func now() string { return timeText(time.Now()) }

// appliedRules lists the built-in rules and the job's own, one per line.
func (u *update) appliedRules() string {
	var ids []string
	for _, rule := range rules.All() {
		ids = append(ids, string(rule.ID))
	}
	for _, query := range u.Rules {
		ids = append(ids, string(query.Rule))
	}
	slices.Sort(ids)
	return strings.Join(slices.Compact(ids), "\n")
}

// lock keeps others out, and returns the scan that the database holds, if any.
func (u *update) lock() (previous ScanInfo, err error) {
	db := u.db
	if err := db.stopReading(); err != nil {
		return previous, err
	}
	// The lock lasts until the scan ends. A reader that got in between would make SQLite wait at every page that it writes.
	if err := db.beginSmall("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE"); err != nil {
		return previous, err
	}
	if version, err := db.version(); err != nil || version == 0 {
		return previous, err
	}
	return db.latest()
}

// begin commits the scan as unfinished, and makes room for its rows.
func (u *update) begin(ctx context.Context, previous ScanInfo) (err error) {
	db := u.db
	if err := db.completeSchema(ctx); err != nil {
		return err
	}
	added := db.get(`INSERT INTO _scans (started_at, base, tool_version, files_reused, paths, templates, rules)
		VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		now(), u.Corpus.Base, u.ToolVersion, len(u.reused), strings.Join(u.Corpus.Paths, "\n"), u.Templates, u.appliedRules())
	if err := added.Scan(&u.id); err != nil {
		return err
	}
	u.writer, err = newWriter(ctx, db)
	if err != nil {
		return err
	}
	if err := db.exec("COMMIT"); err != nil {
		return err
	}
	u.committed = time.Now()
	if previous.id == 0 { // no table is large yet
		return db.beginSmall("BEGIN IMMEDIATE")
	}
	if err := db.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	return u.forgetStale(previous)
}

func (u *update) consume(batch *scan.Batch) error {
	if err := u.writer.write(batch); err != nil {
		return err
	}
	if time.Since(u.committed) < commitInterval {
		return nil
	}
	return u.commit()
}

// commit ends the transaction and begins the next.
func (u *update) commit() error {
	if err := u.writer.flush(); err != nil {
		return err
	}
	if err := u.db.exec("UPDATE _scans SET files_read = ? WHERE id = ?; COMMIT; BEGIN IMMEDIATE", u.writer.filesRead, u.id); err != nil {
		return err
	}
	u.committed = time.Now()
	return nil
}

// keepWholeFiles commits the files that an interrupted scan had finished.
func (u *update) keepWholeFiles() error {
	if err := u.writer.flush(); err != nil {
		return err
	}
	if err := u.db.forgetOrphans(); err != nil {
		return err
	}
	return u.commit()
}
