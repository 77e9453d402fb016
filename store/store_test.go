package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"corpusscan/rules"
	"corpusscan/scan"
)

func TestOthersFilesAreRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		make    func(t *testing.T, path string)
		refusal string
	}{
		"text": {func(t *testing.T, path string) { must(t, os.WriteFile(path, []byte("hello"), 0o644)) }, "not a corpusscan database"},
		"another program's": {func(t *testing.T, path string) {
			execute(t, path, "PRAGMA journal_mode = WAL; CREATE TABLE files (name); INSERT INTO files VALUES ('theirs')")
		}, "not a corpusscan database"},
		"a newer release's": {func(t *testing.T, path string) {
			must(t, os.Rename(scanned(t, demo), path))
			execute(t, path, fmt.Sprint("PRAGMA user_version = ", schemaVersion+1))
		}, "written by a newer corpusscan"},
	} {
		t.Run(name, func(t *testing.T) {
			path := newPath(t)
			c.make(t, path)
			before, err := os.ReadFile(path)
			must(t, err)

			wantError(t, scanInto(t.Context(), path, jobFor(t, demo, scan.Options{})), c.refusal)
			_, err = Open(t.Context(), path)
			wantError(t, err, c.refusal)

			after, err := os.ReadFile(path)
			must(t, err)
			if beside, _ := filepath.Glob(path + "?*"); !bytes.Equal(before, after) || len(beside) > 0 {
				t.Errorf("the file was changed, or has %q beside it", beside)
			}
		})
	}
}

func TestOpenMakesNoDatabase(t *testing.T) {
	path := newPath(t)
	_, err := Open(t.Context(), path)
	wantError(t, err, "there is no database")
	if _, err := os.Stat(path); err == nil {
		t.Error("it was made")
	}
	_, err = Open(t.Context(), filepath.Dir(path))
	wantError(t, err, "is not a file")
}

func TestDatabaseHasTheNameThatWasGiven(t *testing.T) {
	dir := t.TempDir()
	const name = "50% of Zoë's #1 & more.db"
	must(t, scanInto(t.Context(), filepath.Join(dir, name), jobFor(t, demo, scan.Options{})))
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != name {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestScanOfOtherPathsReplacesAndSaysSo(t *testing.T) {
	path := scanned(t, demo)
	var replaced []string
	job := jobFor(t, "../testdata/unreal", scan.Options{})
	job.Planned = func(plan Plan) { replaced = plan.Replaces }
	must(t, scanInto(t.Context(), path, job))
	if len(replaced) != 1 || filepath.Base(replaced[0]) != "demo" {
		t.Errorf("it replaces %q", replaced)
	}
	wantSameContents(t, contents(t, path), contents(t, scanned(t, "../testdata/unreal")))
}

func TestQueryOnlyReads(t *testing.T) {
	path := scanned(t, demo)
	writable, err := Create(t.Context(), path)
	must(t, err)
	defer func() { must(t, writable.Close()) }()
	for query, refusal := range map[string]string{
		"DELETE FROM _files":                         "only a SELECT",
		"/* SELECT */ PRAGMA query_only = OFF":       "only a SELECT",
		"SELECT 1; DELETE FROM _files":               "more than one statement",
		"WITH x AS (SELECT 1) DELETE FROM _findings": "readonly",
		"-- caf\xE9\nSELECT 'caf\xE9'":               "line 2 is not UTF-8",
		"SELECT 1\x00 WHERE 0":                       "line 1 holds a zero byte",
		" -- nothing\n;":                             "no statement",
	} {
		for _, db := range []*DB{opened(t, path), writable} {
			wantError(t, db.Query(t.Context(), query, func([]string) error { return nil }, func([]Cell) error { return nil }), refusal)
		}
	}
	must(t, writable.Scan(t.Context(), jobFor(t, demo, scan.Options{})))
	wantRows(t, path, "\uFEFFselect count(*), ';' from files; -- all still there", "9 ;")
	wantRows(t, path, "SELECT\u00A0unicode('\u00A0')", "160")
}

func TestAHandleCanScanAgainAfterReading(t *testing.T) {
	db, err := Create(t.Context(), newPath(t))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	for range 2 {
		must(t, db.Scan(t.Context(), jobFor(t, demo, scan.Options{})))
		must(t, db.RequireFinished())
		must(t, db.RequireFinished())
	}
	if got := db.rows(t, "SELECT count(finished_at) FROM scans"); got[0] != "2" {
		t.Errorf("%s scans finished, want 2", got[0])
	}
}

func TestAJobNeedsOnlyACorpus(t *testing.T) {
	path := newPath(t)
	wantError(t, scanInto(t.Context(), path, Job{}), "no Corpus")
	must(t, scanInto(t.Context(), path, Job{Corpus: jobFor(t, demo, scan.Options{}).Corpus}))
	wantRows(t, path, "SELECT count(*) FROM files WHERE format = 'dbpf'", "9")
}

func TestOldSQLiteCanParseTheSchema(t *testing.T) {
	for _, path := range []string{scanned(t, "../testdata"), release1Database(t)} {
		wantRows(t, path, "SELECT name FROM sqlite_schema WHERE sql LIKE '%->%'")
	}
}

func TestQueriesHaveSQLitesMathFunctions(t *testing.T) {
	wantRows(t, scanned(t, demo), `SELECT sqrt(16), sqrt('4'), pow(2, 10), log(100), log(2, 8), ln(1), mod(7, 4), round(degrees(pi())),
		typeof(floor(3)), ceil(2.5), trunc(-2.5), sqrt(-1), ln(0), sqrt(NULL), sqrt('four'), pow(NULL, 0)`,
		"4 2 1024 2 3 0 3 180 integer 3 -2 <nil> <nil> <nil> <nil> <nil>")
}

func TestUsersValuesComeAsStoredWhateverTheirColumnsType(t *testing.T) {
	path := scanned(t, demo)
	execute(t, path, `CREATE TABLE notes (seen DATE, at TIMESTAMP, done BOOLEAN);
		INSERT INTO notes VALUES ('2005-03-01', 1e9, 0), ('spring 2005', 7, 5)`)
	wantRows(t, path, "SELECT *, seen FROM notes ORDER BY at -- a comment", "spring 2005 7 5 spring 2005",
		"2005-03-01 1000000000 0 2005-03-01")
	job := jobFor(t, demo, scan.Options{})
	job.Rules = []rules.Query{{Rule: "mine", SQL: "SELECT NULL AS record_id, seen AS message FROM notes"}}
	must(t, scanInto(t.Context(), path, job))
	wantRows(t, path, "SELECT message FROM findings WHERE rule = 'mine' ORDER BY 1", "2005-03-01", "spring 2005")
}

func TestACutDatabaseGetsAdvice(t *testing.T) {
	path := scanned(t, demo)
	info, err := os.Stat(path)
	must(t, err)
	var page int64
	must(t, opened(t, path).get("PRAGMA page_size").Scan(&page))
	for _, size := range []int64{info.Size() - 1, info.Size() - page, page, 50} {
		must(t, os.Truncate(path, size))
		wantError(t, scanInto(t.Context(), path, jobFor(t, demo, scan.Options{})), "delete it and scan again")
		_, err = Open(t.Context(), path)
		wantError(t, err, "delete it and scan again")
	}
}

func TestFindingsFilter(t *testing.T) {
	db := opened(t, scanned(t, demo))
	for filter, want := range map[Filter][]rules.ID{
		{Least: rules.Error}:                             nil,
		{Rule: "SIMS2.*"}:                                {"sims2.missing-sim", "sims2.missing-sim"},
		{Path: "n001_lot2.package"}:                      {rules.BadValue, rules.CountMismatch},
		{Path: `N001\Lots\`, Least: rules.Warning}:       {rules.BadValue, rules.CountMismatch, rules.UnknownVersion},
		{Type: "fa1c39f7", Rule: "unknown-version"}:      {rules.UnknownVersion},
		{Type: "sims2.ngbh", Rule: "unknown-version"}:    nil,
		{Path: "N001_Lot[2].package", Least: rules.Note}: nil,
	} {
		var got []rules.ID
		must(t, db.Findings(t.Context(), filter, func(f *Finding) error { got = append(got, f.Rule); return nil }))
		if !slices.Equal(got, want) {
			t.Errorf("%+v chooses %q, want %q", filter, got, want)
		}
	}
}

// Once it has opened its temporary database, SQLite refuses some settings within a transaction.
func TestAFirstScanMayFollowAQuery(t *testing.T) {
	db, err := Create(t.Context(), newPath(t))
	must(t, err)
	defer func() { _ = db.Close() }()
	db.rows(t, "SELECT * FROM temp.sqlite_schema")
	must(t, db.Scan(t.Context(), jobFor(t, demo, scan.Options{})))
}
