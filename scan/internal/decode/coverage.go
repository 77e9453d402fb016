package decode

import (
	"iter"

	"corpusscan/scan/internal/radix"
)

// A Range is a run of bytes.
type Range struct{ Offset, Size int64 }

// End returns the offset just past the range.
func (r Range) End() int64 { return r.Offset + r.Size }

// Claim accounts for bytes that are no field of this record, such as a member's data or a hole.
func (d *Cursor) Claim(offset, size int64) {
	if offset < 0 || offset >= d.Size() || size <= 0 {
		return
	}
	size = min(size, d.Size()-offset)
	d.spans = append(d.spans, Range{offset, size})
}

// Unclaimed returns, in order, the ranges that nothing has accounted for so far. The next call overwrites them.
func (d *Cursor) Unclaimed() []Range {
	if len(d.spans) == 0 && d.spanStart == 0 && d.pos == d.Size() {
		return d.gaps[:0]
	}
	d.spans = append(d.spans, Range{d.spanStart, d.pos - d.spanStart}) // for now: that span is still growing
	spans := d.spans
	d.spans, d.order = spans[:len(spans)-1], byOffset(d.order, spans)
	d.gaps = d.gaps[:0]
	covered := int64(0)
	for _, i := range d.order {
		span := spans[i]
		if span.Offset > covered {
			d.gaps = append(d.gaps, Range{covered, span.Offset - covered})
		}
		covered = max(covered, span.End())
	}
	if covered < d.Size() {
		d.gaps = append(d.gaps, Range{covered, d.Size() - covered})
	}
	return d.gaps
}

// Overlaps yields the index of each range that starts inside another, and the index of that other one.
// Empty ranges overlap nothing.
func Overlaps(ranges []Range) iter.Seq2[int, int] {
	return func(yield func(later, earlier int) bool) {
		furthest := -1
		for _, index := range byOffset(make([]int32, 0, len(ranges)), ranges) {
			i := int(index)
			if furthest >= 0 && ranges[i].Offset < ranges[furthest].End() && !yield(i, furthest) {
				return
			}
			if furthest < 0 || ranges[i].End() > ranges[furthest].End() {
				furthest = i
			}
		}
	}
}

// byOffset returns the indexes of the ranges that are not empty, in the order of their starts. It reuses the memory of order.
func byOffset(order []int32, ranges []Range) []int32 {
	order = order[:0]
	for i, r := range ranges {
		if r.Size > 0 {
			order = append(order, int32(i))
		}
	}
	const sign = 1 << 63
	radix.Sort(order, func(i int32) uint64 { return uint64(ranges[i].Offset) ^ sign })
	return order
}
