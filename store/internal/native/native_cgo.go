//go:build cgo

package native

/*
typedef struct sqlite3 sqlite3;
int sqlite3_db_cacheflush(sqlite3 *);
*/
import "C"

import (
	"database/sql"
	"reflect"
	"unsafe"

	"github.com/mattn/go-sqlite3"
)

// Handle returns the sqlite3* of a driver's connection, or nil if the driver no longer keeps it where it did.
// The only public way to it is sqlite3_auto_extension, which would reach every connection of a program that imports the store.
func Handle(driverConn any) unsafe.Pointer {
	conn, ok := driverConn.(*sqlite3.SQLiteConn)
	if !ok {
		return nil
	}
	handle := reflect.ValueOf(conn).Elem().FieldByName("db")
	if handle.Kind() != reflect.Pointer || handle.Type().Elem().Name() != reflect.TypeFor[*C.sqlite3]().Elem().Name() {
		return nil
	}
	return handle.UnsafePointer()
}

// WriteCache writes the changed pages to the file before their commit, as SQLite does by itself when its cache is full.
func WriteCache(conn *sql.Conn) error {
	return conn.Raw(func(driverConn any) error {
		handle := Handle(driverConn)
		if handle == nil {
			return nil
		}
		if status := C.sqlite3_db_cacheflush((*C.sqlite3)(handle)); status != 0 {
			return sqlite3.Error{Code: sqlite3.ErrNo(status) & sqlite3.ErrNo(sqlite3.ErrNoMask)}
		}
		return nil
	})
}
