package dbpf

import (
	"sync"

	"corpusscan/scan/internal/decode"
)

// A room is the memory that one package after another is read in.
type room struct {
	entries []entry
	// byKey lists the entries in the order of their keys.
	byKey  []int32
	ranges []decode.Range

	// Decoders read other entries concurrently.
	mu       sync.Mutex
	unpacked []byte
}

// roomOf returns the cursor's room, emptied.
func roomOf(d *decode.Cursor) *room {
	r := decode.Reused[room](d)
	r.entries, r.byKey, r.ranges, r.unpacked = r.entries[:0], r.byKey[:0], r.ranges[:0], r.unpacked[:0]
	return r
}

// take returns size bytes to unpack an entry into. They last as long as the package is read.
func (r *room) take(size int64) []byte {
	const most = 2 << 20 // enough for the objects of a large lot
	r.mu.Lock()
	defer r.mu.Unlock()
	start := int64(len(r.unpacked))
	if size > most-start {
		return make([]byte, size)
	}
	if r.unpacked == nil {
		r.unpacked = make([]byte, 0, most)
	}
	r.unpacked = r.unpacked[:start+size]
	return r.unpacked[start : start+size : start+size]
}
