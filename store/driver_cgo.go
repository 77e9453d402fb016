//go:build cgo

package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/mattn/go-sqlite3"
)

// A connector opens the database at a URI.
type connector string

func (uri connector) Driver() driver.Driver {
	return &sqlite3.SQLiteDriver{ConnectHook: addMathFunctions}
}

func (uri connector) Connect(context.Context) (driver.Conn, error) {
	// A connection is used by one goroutine at a time, so SQLite need not lock it for every call.
	// The cache spares a statement in a loop from being compiled each time round.
	return uri.Driver().Open(string(uri) + "&_mutex=no&_stmt_cache_size=16")
}

func openPool(uri string) (*sql.DB, error) { return sql.OpenDB(connector(uri)), nil }

func isCorrupt(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && (failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB)
}

func isBusy(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && failure.Code == sqlite3.ErrBusy
}
