//go:build !cgo

package native

import "database/sql"

// WriteCache does nothing in this build.
func WriteCache(*sql.Conn) error { return nil }
