//go:build cgo

package bulk

// #include "table.h"
import "C"

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"runtime"
	"strconv"

	"corpusscan/store/internal/native"
)

// offer inserts the rows from the table _offered. At any other time that is empty, so a user's SQL has no way to hand it bytes.
func (r *Rows) offer(conn *sql.Conn) error {
	return conn.Raw(func(driverConn any) error {
		handle := native.Handle(driverConn)
		if handle == nil || r.columns > C.BULK_COLUMNS {
			return errors.ErrUnsupported
		}
		offer := C.bulk_offer_of((*C.sqlite3)(handle))
		if offer == nil {
			return errors.ErrUnsupported
		}
		var pinner runtime.Pinner
		pinner.Pin(&r.packed[0])
		defer pinner.Unpin()
		*offer = C.bulk_offer{packed: (*C.uchar)(&r.packed[0]), size: C.size_t(len(r.packed)), columns: C.int(r.columns)}
		defer func() { *offer = C.bulk_offer{} }()
		return exec(driverConn.(driver.QueryerContext), r.insertOffered())
	})
}

func (r *Rows) insertOffered() string {
	statement := []byte(r.head + " SELECT c0")
	for column := 1; column < r.columns; column++ {
		statement = strconv.AppendInt(append(statement, ", c"...), int64(column), 10)
	}
	return string(statement) + " FROM _offered"
}

// exec runs a statement as a query, since the driver would compile it again for each Exec.
func exec(conn driver.QueryerContext, statement string) error {
	rows, err := conn.QueryContext(context.Background(), statement, nil)
	if err != nil {
		return err
	}
	if err := rows.Next(nil); !errors.Is(err, io.EOF) {
		return errors.Join(err, rows.Close())
	}
	return rows.Close()
}
