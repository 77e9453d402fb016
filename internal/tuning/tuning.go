// Package tuning has what speeds a scan up but affects the whole process. That is for a program to choose, not for a library.
package tuning

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

var applied atomic.Bool

// Apply must come before any database is opened.
func Apply() {
	applied.Store(true)
	configureSQLite()
}

// CollectGarbage collects now, if Apply was called. It is for a time when most of the heap has just become garbage: that is quick,
// and what follows then needs no fresh memory.
func CollectGarbage() {
	if applied.Load() {
		runtime.GC()
	}
}

// ReleaseMemory hands unused memory back in the background, if Apply was called. It is for a time when a core is idle:
// the system would otherwise take it back at the exit, while the user waits.
func ReleaseMemory() {
	if applied.Load() {
		go debug.FreeOSMemory()
	}
}
