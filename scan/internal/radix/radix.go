// Package radix sorts by whole numbers without comparing them, which for a package's thousands of entries is several times as quick.
package radix

import (
	"math/bits"
	"slices"
	"sync"
)

// few is the most that are quicker to sort by insertion.
const few = 32

// Indexes appends the numbers below count, for Sort to put in order.
func Indexes(order []int32, count int) []int32 {
	order = slices.Grow(order, count)
	for i := range int32(count) {
		order = append(order, i)
	}
	return order
}

type item struct {
	key   uint64
	index int32
}

var scratch = sync.Pool{New: func() any { return new([]item) }}

// Sort puts indexes in the order of their keys. Those with equal keys keep their order.
func Sort(order []int32, key func(index int32) uint64) {
	if len(order) <= few {
		insert(order, key)
		return
	}
	room := scratch.Get().(*[]item)
	defer scratch.Put(room)
	*room = slices.Grow((*room)[:0], 2*len(order))
	items, spare := (*room)[:len(order)], (*room)[len(order):2*len(order)]
	varying, previous, sorted := uint64(0), key(order[0]), true
	for i, index := range order {
		k := key(index)
		items[i] = item{k, index}
		varying, sorted, previous = varying|(k^previous), sorted && previous <= k, k
	}
	if sorted {
		return
	}
	for varying != 0 {
		shift := bits.TrailingZeros64(varying)
		distribute(spare, items, shift)
		items, spare, varying = spare, items, varying&^(0xFF<<shift)
	}
	for i := range items {
		order[i] = items[i].index
	}
}

// distribute copies items in the order of eight bits of their keys.
func distribute(to, from []item, shift int) {
	shift &= 63
	var next [256]int32
	for i := range from {
		next[byte(from[i].key>>shift)]++
	}
	var start int32
	for digit := range next {
		next[digit], start = start, start+next[digit]
	}
	for _, it := range from {
		place := &next[byte(it.key>>shift)]
		to[*place] = it
		*place++
	}
}

func insert(order []int32, key func(int32) uint64) {
	var keys [few]uint64
	for i, index := range order {
		k := key(index)
		for ; i > 0 && keys[i-1] > k; i-- {
			keys[i], order[i] = keys[i-1], order[i-1]
		}
		keys[i], order[i] = k, index
	}
}
