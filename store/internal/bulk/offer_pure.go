//go:build !cgo

package bulk

import (
	"database/sql"
	"errors"
)

func (r *Rows) offer(*sql.Conn) error { return errors.ErrUnsupported }
