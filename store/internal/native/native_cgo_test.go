//go:build cgo

package native

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
)

func TestWrittenPagesReachTheFileAndCanBeRolledBack(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "a.db")
	pool, err := sql.Open("sqlite3", path)
	must(err)
	conn, err := pool.Conn(t.Context())
	must(err)
	t.Cleanup(func() { _, _ = conn.Close(), pool.Close() })
	_, err = conn.ExecContext(t.Context(), "CREATE TABLE t (v); BEGIN; INSERT INTO t VALUES (randomblob(100000))")
	must(err)
	must(WriteCache(conn))
	info, err := os.Stat(path)
	must(err)
	var rows int
	_, err = conn.ExecContext(t.Context(), "ROLLBACK")
	must(err)
	must(conn.QueryRowContext(t.Context(), "SELECT count(*) FROM t").Scan(&rows))
	if info.Size() < 100_000 || rows != 0 {
		t.Errorf("the file had %d bytes, and %d rows are left", info.Size(), rows)
	}
}
