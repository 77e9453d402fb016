package bulk

import (
	"database/sql"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTable makes the table t in a new database, and returns no rows yet for it.
func newTable(t *testing.T, columns int, constraint string) (*sql.Conn, Rows) {
	pool, err := sql.Open(driverName, ":memory:")
	must(t, err)
	conn, err := pool.Conn(t.Context())
	must(t, err)
	t.Cleanup(func() { _, _ = conn.Close(), pool.Close() })
	names := make([]string, columns)
	for i := range names {
		names[i] = fmt.Sprint("v", i)
	}
	_, err = conn.ExecContext(t.Context(), "CREATE TABLE t ("+strings.Join(names, ", ")+constraint+")")
	must(t, err)
	return conn, Into("t (" + strings.Join(names, ", ") + ")")
}

// stored returns the values of t, row after row.
func stored(t *testing.T, conn *sql.Conn, columns int) []any {
	rows, err := conn.QueryContext(t.Context(), "SELECT * FROM t ORDER BY rowid")
	must(t, err)
	defer rows.Close()
	var values []any
	for rows.Next() {
		row, targets := make([]any, columns), make([]any, columns)
		for i := range row {
			targets[i] = &row[i]
		}
		must(t, rows.Scan(targets...))
		for _, value := range row {
			if bytes, isBlob := value.([]byte); isBlob {
				value = append([]byte{}, bytes...) // one driver gives nil for an empty one
			}
			values = append(values, value)
		}
	}
	must(t, rows.Err())
	return values
}

// valuesFrom makes a value of each byte and some after it. It also returns what SQLite should make of them.
func valuesFrom(data []byte) (given, want []any) {
	for len(data) > 0 {
		choice, length := data[0]%8, min(int(data[0]/8), len(data)-1)
		bytes := data[1 : 1+length]
		data = data[1+length:]
		var padded [8]byte
		copy(padded[:], bytes)
		number := binary.LittleEndian.Uint64(padded[:])
		in := []any{nil, int64(number), -int64(number), math.Float64frombits(number), string(bytes), bytes, []byte(nil), number%2 == 1}
		out := []any{nil, in[1], in[2], in[3], in[4], in[5], nil, int64(number % 2)}
		if math.IsNaN(math.Float64frombits(number)) {
			out[3] = nil
		}
		given, want = append(given, in[choice]), append(want, out[choice])
	}
	return given, want
}

func FuzzRowsComeBackAsTheyWereAdded(f *testing.F) {
	var everyKind []byte
	for first := range byte(80) {
		everyKind = append(append(everyKind, first), "\xff\x00é\x7f\x01\xf8\xff\xfez"[:first/8]...)
	}
	for _, columns := range []uint8{0, 2, 19, 20} {
		f.Add(slices.Repeat(everyKind, 4), columns)
	}
	f.Fuzz(func(t *testing.T, data []byte, width uint8) {
		columns := 1 + int(width%24)
		given, want := valuesFrom(data)
		whole := len(given) - len(given)%columns
		for name, insert := range map[string]func(*Rows, *sql.Conn) error{"Insert": (*Rows).Insert, "bind": (*Rows).bind} {
			conn, rows := newTable(t, columns, "")
			for row := range slices.Chunk(given[:whole], columns) {
				rows.Add(row...)
			}
			must(t, insert(&rows, conn))
			if got := stored(t, conn, columns); !slices.EqualFunc(got, want[:whole], reflect.DeepEqual) {
				t.Errorf("%s stored\n%#v, want\n%#v", name, got, want[:whole])
			}
		}
	})
}

func TestRowsAreForgottenAfterAFailure(t *testing.T) {
	conn, rows := newTable(t, 1, " NOT NULL")
	rows.Add(nil)
	if err := rows.Insert(conn); err == nil || !strings.Contains(err.Error(), "NOT NULL") {
		t.Errorf("inserting NULL gives %v", err)
	}
	rows.Add("next")
	must(t, rows.Insert(conn))
	if got := stored(t, conn, 1); !slices.Equal(got, []any{"next"}) {
		t.Errorf("the table has %v", got)
	}
}

func TestAddingAllocatesNothing(t *testing.T) {
	rows := Into("t (a, b, c)")
	rows.packed = make([]byte, 0, 1<<16)
	number, name, hash := int64(1<<40), strings.Repeat("a", 9), make([]byte, 16)
	if allocations := testing.AllocsPerRun(100, func() { rows.Add(number, name, hash) }); allocations > 0 {
		t.Errorf("a row takes %v allocations", allocations)
	}
}
