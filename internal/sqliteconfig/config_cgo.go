//go:build cgo

package sqliteconfig

/*
int sqlite3_config(int, ...);

static void configure(int slots) {
    enum { MEMSTATUS = 9, LOOKASIDE = 13, SLOT_SIZE = 1200 };
    sqlite3_config(MEMSTATUS, 0);
    sqlite3_config(LOOKASIDE, SLOT_SIZE, slots);
}
*/
import "C"

import _ "github.com/mattn/go-sqlite3" // has the code

// Apply has no effect once a database has been opened.
func Apply() {
	// With the usual 40, compiling the longer rules falls back on malloc.
	const lookasideSlots = 400
	C.configure(lookasideSlots)
}
