//go:build cgo

package tuning

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

int sqlite3_config(int, ...);

static void configure(void) {
    enum { PAGECACHE = 7, MEMSTATUS = 9, LOOKASIDE = 13 };
    // Counting its memory takes a lock for each block.
    sqlite3_config(MEMSTATUS, 0);
    // With the usual 40 slots, compiling the longer rules falls back on malloc.
    sqlite3_config(LOOKASIDE, 1200, 400);
    // Each temporary table would begin with 20 pages, and most need one.
    sqlite3_config(PAGECACHE, NULL, 0, 0);
#ifdef __GLIBC__
    // The heap would grow by a system call for each page of the cache, and each large block would be fresh memory.
    mallopt(M_TOP_PAD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}
*/
import "C"

import _ "github.com/mattn/go-sqlite3" // has the code

func configureSQLite() { C.configure() }
