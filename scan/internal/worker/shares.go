package worker

import (
	"slices"
	"sync"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/radix"
)

// A share is a run of members that one worker reads. A container is cut into shares by these sizes,
// whatever the number of workers, so that the results do not depend on it.
const (
	shareBytes   = 16 << 20
	shareMembers = 4096
)

// A share's allowance is its part of the container's: half of that goes by cost, and half evenly, as a small
// member may describe large ones. What it leaves goes back.
type share struct {
	from, to        int
	cost, allowance int64
}

func cut(members []decode.Member) (shares []share, total int64) {
	var s share
	for i := range members {
		s.cost += cost(&members[i])
		s.to = i + 1
		if s.cost >= shareBytes || s.to-s.from == shareMembers || s.to == len(members) {
			shares, total = append(shares, s), total+s.cost
			s = share{from: s.to}
		}
	}
	return shares, total
}

func (w *worker) readShares(c *container) {
	shares, total := cut(c.members)
	if len(shares) == 1 {
		w.readShare(c, &shares[0], c.allowance)
		return
	}
	available := float64(*c.allowance)
	var helpers sync.WaitGroup
	for i := range shares {
		s := &shares[i]
		s.allowance = int64(available / 2 * (float64(s.cost)/float64(total) + 1/float64(len(shares))))
		*c.allowance -= s.allowance
		if i == len(shares)-1 || !w.offer(c, s, &helpers) {
			w.readShare(c, s, &s.allowance)
		}
	}
	w.budget.whileWaiting(w.held, helpers.Wait)
	for _, s := range shares {
		*c.allowance += s.allowance
	}
}

// offer hands a share to a worker that has nothing to do, if there is one.
func (w *worker) offer(c *container, s *share, helpers *sync.WaitGroup) bool {
	helpers.Add(1)
	select {
	case w.shares <- func(helper *worker) {
		defer helpers.Done()
		helper.readShare(c, s, &s.allowance)
		if c.held > 0 {
			helper.forget()
		}
		helper.observer.Pause(c.Job)
		helper.observer.Idle()
	}:
		return true
	default:
		helpers.Done()
		return false
	}
}

func (w *worker) readShare(c *container, s *share, allowance *int64) {
	for _, place := range readingOrder(c, c.members[s.from:s.to]) {
		if w.ctx.Err() != nil {
			return
		}
		i := s.from + int(place)
		_ = w.readMember(c, &c.members[i], c.firstMember+int64(i), c.keys[i], allowance) // it has become a finding
	}
}

// readingOrder puts members of one type together, which keeps its decoder and statistics in the processor's cache.
// Members that have to be fetched keep the container's order.
func readingOrder(c *container, members []decode.Member) []int32 {
	order := radix.Indexes(nil, len(members))
	if !c.inMemory() {
		return order
	}
	for i := range members {
		if members[i].From != nil || members[i].Open != nil {
			return order
		}
	}
	var types []*decode.Type
	radix.Sort(order, func(i int32) uint64 {
		place := slices.Index(types, members[i].Type)
		if place < 0 {
			place, types = len(types), append(types, members[i].Type)
		}
		return uint64(place)
	})
	return order
}
