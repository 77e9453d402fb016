//go:build !cgo

package bulk

import _ "modernc.org/sqlite"

const driverName = "sqlite"
