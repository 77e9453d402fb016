package shape

// A memory is where the slots of some tables come from. Those of a Collector last for one file, so it lends the same memory again
// and again, in the order in which it is used: that spares the garbage collector, and suits the processor's cache.
// The zero value lends nothing, and only allocates.
type memory struct {
	slots   arena[slot]
	tallies arena[tally]
	places  arena[places]
	texts   arena[[]byte]
	letters arena[byte]
	spans   arena[span]
	bins    arena[Bin]
}

// lendingMemory returns one that keeps up to about 5 MiB.
func lendingMemory() *memory {
	m := &memory{}
	m.slots.chunkSize, m.tallies.chunkSize, m.places.chunkSize, m.texts.chunkSize = 128, 1024, 64, 512
	m.letters.chunkSize, m.spans.chunkSize, m.bins.chunkSize = 16<<10, 256, 256
	return m
}

// rewind takes back all that was lent.
func (m *memory) rewind() {
	m.slots.rewind()
	m.tallies.rewind()
	m.places.rewind()
	m.texts.rewind()
	m.letters.rewind()
	m.spans.rewind()
	m.bins.rewind()
}

// mostChunks bounds an arena, which cannot take back the slots of a variant that is folded.
const mostChunks = 32

// An arena lends pieces of its chunks.
type arena[T slot | tally | places | []byte | byte | span | Bin] struct {
	current   []T
	used      int
	chunks    [][]T
	next      int
	chunkSize int
}

// take returns n elements, which may hold what they held before.
func (a *arena[T]) take(n int) []T {
	if n > len(a.current)-a.used {
		return a.takeFromNext(n)
	}
	a.used += n
	return a.current[a.used-n : a.used : a.used]
}

func (a *arena[T]) takeFromNext(n int) []T {
	if n > a.chunkSize || a.next == mostChunks {
		return make([]T, n)
	}
	if a.next == len(a.chunks) {
		a.chunks = append(a.chunks, make([]T, a.chunkSize))
	}
	a.current, a.used, a.next = a.chunks[a.next], n, a.next+1
	return a.current[:n:n]
}

func (a *arena[T]) rewind() { a.current, a.used, a.next = nil, 0, 0 }
