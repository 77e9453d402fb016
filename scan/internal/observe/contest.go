package observe

import (
	"math"
	"sync"
	"sync/atomic"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/worker"
)

// A Contest tells the workers of a scan how good the best example of each variant is, so that none copies or spells out
// one that another has beaten. The zero value is ready to use.
type Contest struct {
	mu    sync.Mutex
	ranks map[variantName]*atomic.Uint64
}

type variantName struct {
	of   *decode.Type
	name string
}

// An entrant is one worker's best example of a variant.
type entrant struct {
	BestExample
	// leading is the lowest rank that any worker has met.
	leading *atomic.Uint64
}

func (c *Contest) enter(of *decode.Type, name string) *entrant {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ranks == nil {
		c.ranks = map[variantName]*atomic.Uint64{}
	}
	leading := c.ranks[variantName{of, name}]
	if leading == nil {
		leading = new(atomic.Uint64)
		leading.Store(math.MaxUint64)
		c.ranks[variantName{of, name}] = leading
	}
	return &entrant{leading: leading}
}

func (e *entrant) consider(r *worker.Reading) {
	rank := r.Example().Rank
	for leading := e.leading.Load(); rank <= leading; leading = e.leading.Load() {
		if e.leading.CompareAndSwap(leading, rank) {
			e.Consider(r)
			return
		}
	}
}

func (e *entrant) leads() bool { return e.example.Record != 0 && e.example.Rank == e.leading.Load() }
