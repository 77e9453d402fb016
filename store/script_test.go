package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"corpusscan/scan"
)

func TestNeedsChangeNoResult(t *testing.T) {
	unknown := t.TempDir()
	must(t, os.WriteFile(filepath.Join(unknown, "notes.txt"), []byte("no game"), 0o600))
	folders, err := filepath.Glob(demo + "/*/*s")
	must(t, err)
	others, err := filepath.Glob("../testdata/*")
	must(t, err)
	for _, folder := range append(slices.Concat(folders, others), filepath.Join(demo, lot1), unknown) {
		path := newPath(t)
		db, err := Create(t.Context(), path)
		must(t, err)
		db.ignoresNeeds = true
		must(t, db.Scan(t.Context(), jobFor(t, folder, scan.Options{})))
		must(t, db.Close())
		wantSameContents(t, contents(t, scanned(t, folder)), contents(t, path))
	}
}

func TestAnUnmetNeedLeavesOnlyWhatCreates(t *testing.T) {
	path := newPath(t)
	db, err := Create(t.Context(), path)
	must(t, err)
	defer func() { _ = db.Close() }()
	must(t, db.runScript(`CREATE TABLE a (v);
INSERT INTO a VALUES (1);
-- needs: a WHERE v = 2
INSERT INTO a -- no end;
VALUES (3); -- an end
-- A comment.
CREATE TABLE b (
    v -- no end;
);
INSERT INTO b VALUES (4);
-- needs: a
INSERT INTO b VALUES (5);`))
	if got := db.rows(t, "SELECT (SELECT group_concat(v) FROM a), (SELECT group_concat(v) FROM b)"); got[0] != "1 5" {
		t.Errorf("the tables have %q", got)
	}
}
