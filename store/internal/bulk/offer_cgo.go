//go:build cgo

package bulk

// #include "table.h"
import "C"

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"reflect"
	"runtime"
	"strconv"

	"github.com/mattn/go-sqlite3"
)

// offer inserts the rows from the table _offered. At any other time that is empty, so a user's SQL has no way to hand it bytes.
func (r *Rows) offer(conn *sql.Conn) error {
	return conn.Raw(func(driverConn any) error {
		conn, ok := driverConn.(*sqlite3.SQLiteConn)
		if !ok || r.columns > C.BULK_COLUMNS {
			return errors.ErrUnsupported
		}
		offer := offerOf(conn)
		if offer == nil {
			return errors.ErrUnsupported
		}
		var pinner runtime.Pinner
		pinner.Pin(&r.packed[0])
		defer pinner.Unpin()
		*offer = C.bulk_offer{packed: (*C.uchar)(&r.packed[0]), size: C.size_t(len(r.packed)), columns: C.int(r.columns)}
		defer func() { *offer = C.bulk_offer{} }()
		return exec(conn, r.insertOffered())
	})
}

// offerOf returns nil if the driver no longer keeps its handle where it did. It gives virtual tables only under a build tag, which
// `go install` would not set, and sqlite3_auto_extension would add ours to every connection of a program that imports the store.
func offerOf(conn *sqlite3.SQLiteConn) *C.bulk_offer {
	handle := reflect.ValueOf(conn).Elem().FieldByName("db")
	if handle.Kind() != reflect.Pointer || handle.Type().Elem().Name() != reflect.TypeFor[*C.sqlite3]().Elem().Name() {
		return nil
	}
	return C.bulk_offer_of((*C.sqlite3)(handle.UnsafePointer()))
}

func (r *Rows) insertOffered() string {
	statement := []byte(r.head + " SELECT c0")
	for column := 1; column < r.columns; column++ {
		statement = strconv.AppendInt(append(statement, ", c"...), int64(column), 10)
	}
	return string(statement) + " FROM _offered"
}

// exec runs a statement as a query, since the driver would compile it again for each Exec.
func exec(conn *sqlite3.SQLiteConn, statement string) error {
	rows, err := conn.QueryContext(context.Background(), statement, nil)
	if err != nil {
		return err
	}
	if err := rows.Next(nil); !errors.Is(err, io.EOF) {
		return errors.Join(err, rows.Close())
	}
	return rows.Close()
}
