//go:build cgo

package tuning

import (
	"database/sql"
	"path/filepath"
	"testing"
)

// SQLite accepts settings under which a statement fails once its journal has outgrown the memory for it.
func TestAStatementMayChangeManyPages(t *testing.T) {
	Apply()
	db, err := sql.Open("sqlite3", filepath.Join(t.TempDir(), "a.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	if _, err := db.Exec(`PRAGMA synchronous = OFF; BEGIN; CREATE TABLE t (v NOT NULL);
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 8000) INSERT INTO t SELECT zeroblob(1000) FROM n;
		UPDATE t SET v = randomblob(1000); COMMIT`); err != nil {
		t.Error(err)
	}
}
