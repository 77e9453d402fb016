// Package bulk inserts rows into SQLite many at a time.
//
// Rows are packed into one buffer, without an allocation for any value. The C build of SQLite reads them from there as a table,
// which spares it the binding of each. The build in pure Go unpacks them again.
package bulk

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
)

// A packed value is one of these bytes, then a number in 8 bytes, or a length in 8 bytes and that many more. table.c has the same.
const (
	null = iota
	integer
	float
	text
	blob
)

// usualRow is a size that few rows exceed.
const usualRow = 1 << 10

// Rows holds rows on their way into one table.
type Rows struct {
	head    string
	columns int
	packed  []byte
}

// Into returns no rows yet for "table (column, ...)".
func Into(target string) Rows {
	// OR FAIL spares SQLite a journal for each statement. After an error, the caller must roll its transaction back.
	return Rows{head: "INSERT OR FAIL INTO " + target, columns: strings.Count(target, ",") + 1}
}

// Size returns the bytes that the rows take.
func (r *Rows) Size() int { return len(r.packed) }

// Add copies a row. It has a value for each column: nil, a bool, int64, float64, string or []byte. Anything else is a bug, and panics.
func (r *Rows) Add(values ...any) {
	if len(values) != r.columns {
		panic("a row has the wrong number of values: " + r.head)
	}
	packed := r.packed
	if cap(packed)-len(packed) < usualRow {
		packed = slices.Grow(packed, len(packed)+usualRow) // append grows a large slice in small steps, and copies it each time
	}
	// No value may escape from here, or the caller would allocate each.
	for _, value := range values {
		switch value := value.(type) {
		case nil:
			packed = append(packed, null)
		case int64:
			packed = appendNumber(packed, integer, uint64(value))
		case string:
			packed = append(appendNumber(packed, text, uint64(len(value))), value...)
		case []byte:
			if value == nil {
				packed = append(packed, null)
			} else {
				packed = append(appendNumber(packed, blob, uint64(len(value))), value...)
			}
		case float64:
			packed = appendNumber(packed, float, math.Float64bits(value))
		case bool:
			var number uint64
			if value {
				number = 1
			}
			packed = appendNumber(packed, integer, number)
		default:
			panic("a value has a type that SQLite lacks: " + r.head)
		}
	}
	r.packed = packed
}

// Insert writes the rows and forgets them, even if it fails.
func (r *Rows) Insert(conn *sql.Conn) error {
	if len(r.packed) == 0 {
		return nil
	}
	err := r.offer(conn)
	if errors.Is(err, errors.ErrUnsupported) {
		err = r.bind(conn)
	}
	r.packed = r.packed[:0]
	return err
}

func appendNumber(packed []byte, kind byte, number uint64) []byte {
	return binary.NativeEndian.AppendUint64(append(packed, kind), number)
}
