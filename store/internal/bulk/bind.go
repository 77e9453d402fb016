package bulk

import (
	"context"
	"database/sql"
	"encoding/binary"
	"math"
	"strings"
)

// valuesPerStatement is small because the driver in pure Go looks for each parameter among all the arguments.
const valuesPerStatement = 128

// bind inserts the rows as parameters, which works with any driver.
func (r *Rows) bind(conn *sql.Conn) error {
	packed := r.packed
	var values []any
	var statement *sql.Stmt
	for len(packed) > 0 {
		prepared := len(values)
		values, packed = r.unpackRows(values[:0], packed)
		if len(values) != prepared { // the first time, and the last
			row := "(?" + strings.Repeat(",?", r.columns-1) + ")"
			next, err := conn.PrepareContext(context.Background(), r.head+" VALUES "+row+strings.Repeat(","+row, len(values)/r.columns-1))
			if err != nil {
				return err
			}
			defer next.Close()
			statement = next
		}
		if _, err := statement.Exec(values...); err != nil {
			return err
		}
	}
	return nil
}

// unpackRows appends the values for one statement, and returns the rest.
func (r *Rows) unpackRows(values []any, packed []byte) ([]any, []byte) {
	for len(packed) > 0 && len(values) < valuesPerStatement {
		for range r.columns {
			value, size := unpack(packed)
			values, packed = append(values, value), packed[size:]
		}
	}
	return values, packed
}

func unpack(packed []byte) (value any, size uint64) {
	const head = 1 + 8
	if packed[0] == null {
		return nil, 1
	}
	switch number := binary.NativeEndian.Uint64(packed[1:]); packed[0] {
	case integer:
		return int64(number), head
	case float:
		return math.Float64frombits(number), head
	case text:
		return string(packed[head : head+number]), head + number
	default:
		return packed[head : head+number], head + number
	}
}
