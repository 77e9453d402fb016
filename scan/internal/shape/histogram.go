package shape

import (
	"cmp"
	"slices"

	"corpusscan/internal/bins"
)

// A Bin counts the sizes or lengths in one range.
type Bin struct {
	Count, Sum        int64
	Smallest, Largest int64
	// Example has the largest.
	Example Example
}

// Bounds returns the lowest and the highest value that the bin could hold.
func (b Bin) Bounds() (low, high int64) { return bins.Bounds(b.Smallest) }

// A histogram holds the bins that are not empty, in no order.
type histogram []Bin

func (h *histogram) count(n, times int64, record *Example) {
	b := h.binOf(n)
	b.Count, b.Sum = b.Count+times, b.Sum+n*times
	b.widen(n, n, record)
}

func (h *histogram) add(more Bin) {
	b := h.binOf(more.Smallest)
	b.Count, b.Sum = b.Count+more.Count, b.Sum+more.Sum
	b.widen(more.Smallest, more.Largest, &more.Example)
}

// binOf returns the bin that holds n, which may be new.
func (h *histogram) binOf(n int64) *Bin {
	for i := range *h {
		if b := &(*h)[i]; b.Smallest == n {
			return b
		}
	}
	low, high := bins.Bounds(n)
	for i := range *h {
		if b := &(*h)[i]; b.Smallest >= low && b.Smallest <= high {
			return b
		}
	}
	*h = append(*h, Bin{Smallest: n, Largest: -1})
	return &(*h)[len(*h)-1]
}

func (b *Bin) widen(smallest, largest int64, example *Example) {
	b.Smallest = min(b.Smallest, smallest)
	if largest > b.Largest || largest == b.Largest && example.Rank < b.Example.Rank {
		b.Largest, b.Example = largest, *example
	}
}

func (h histogram) sorted() []Bin {
	return slices.SortedFunc(slices.Values(h), func(a, b Bin) int { return cmp.Compare(a.Smallest, b.Smallest) })
}

func (p *packer) histogram(h histogram) {
	p.number(int64(len(h)))
	for _, b := range h {
		p.number(b.Count)
		p.number(b.Sum)
		p.number(b.Smallest)
		p.number(b.Largest - b.Smallest)
		p.example(b.Example)
	}
}

func (u *unpacker) histogram(into *histogram) {
	for range u.count() {
		count, sum, smallest := u.number(), u.number(), u.number()
		into.add(Bin{Count: count, Sum: sum, Smallest: smallest, Largest: smallest + u.number(), Example: u.example()})
	}
}
