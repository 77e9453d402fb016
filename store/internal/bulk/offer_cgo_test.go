//go:build cgo

package bulk

import "testing"

const driverName = "sqlite3"

// A new version of the driver could leave Insert correct, but slow.
func TestRowsAreOfferedOnlyWhileTheyAreInserted(t *testing.T) {
	conn, rows := newTable(t, 1, "")
	rows.Add("value")
	must(t, rows.offer(conn))
	var inserted, offered int
	must(t, conn.QueryRowContext(t.Context(), "SELECT (SELECT count(*) FROM t), (SELECT count(*) FROM _offered)").Scan(&inserted, &offered))
	if inserted != 1 || offered != 0 {
		t.Errorf("%d rows were inserted and %d are still offered", inserted, offered)
	}
}
