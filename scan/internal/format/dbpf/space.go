package dbpf

import (
	"slices"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// A hole is free space that the game left when it rewrote the file in place.
type hole struct {
	decode.Range
	offsetAt decode.Spot
}

const holeRowSize = 8

func (a *archive) readHoles() {
	d := a.d
	if !a.oldIndex() || a.holeCount == 0 || a.broken {
		return
	}
	size := int64(a.holeCount) * holeRowSize
	if a.holeOffset < headerSize || !d.Source().Holds(a.holeOffset, size) {
		// Nothing is lost with the table, which only says what is free. But it is the last thing the game writes.
		d.Error(rules.Truncated, "the table of %d holes should lie at offsets %d to %d, but the file ends at %d",
			a.holeCount, a.holeOffset, a.holeOffset+size, d.Size()).At(a.holeCountAt).Want(a.holeOffset+size, d.Size())
		a.broken = true
		return
	}
	if size != a.holeSize {
		d.Warn(rules.SizeMismatch, "the header gives the hole table %d bytes, but its %d rows take %d", a.holeSize, a.holeCount, size).
			At(a.holeCountAt).Want(a.holeSize, size)
		a.broken = true
		return
	}
	d.At(a.holeOffset, func(d *decode.Cursor) {
		d.List("holes", a.holeCount, func(d *decode.Cursor) {
			var h hole
			h.Offset, h.offsetAt = int64(d.U32("offset")), d.Last()
			h.Size = int64(d.U32("size"))
			a.holes = append(a.holes, h)
			d.Claim(h.Offset, h.Size)
		})
	})
	d.Fact("holes", int64(a.holeCount))
}

// checkRanges finds entries that lie outside the file or on something else. An entry's index is its member's.
func (a *archive) checkRanges() {
	a.ranges = slices.Grow(a.ranges, len(a.entries)+len(a.holes)+2)
	ranges := a.ranges[:len(a.entries)]
	clear(ranges)
	var lost []int
	for i := range a.entries {
		e := &a.entries[i]
		switch {
		case e.codec == codecDeleted || e.Size == 0:
		case !a.d.Source().Holds(e.Offset, e.Size):
			e.lost, lost = true, append(lost, i)
		default:
			ranges[i] = e.Range
		}
	}
	a.reportLost(lost)
	for _, h := range a.holes {
		ranges = append(ranges, h.Range)
	}
	ranges = append(ranges, decode.Range{Size: headerSize})
	if !a.broken && a.entryCount > 0 {
		ranges = append(ranges, decode.Range{Offset: a.indexOffset, Size: a.indexSize})
	}
	blamed := map[int]bool{}
	for later, earlier := range decode.Overlaps(ranges) {
		// One range that is too long covers many: it is reported once.
		if !blamed[earlier] {
			blamed[earlier] = true
			a.reportOverlap(ranges, later, earlier)
		}
	}
}

func (a *archive) reportLost(lost []int) {
	// More than a few are one fault, and so are several of which one holds the file's end: the file has been cut.
	const few = 3
	d := a.d
	holdsEnd := slices.ContainsFunc(lost, func(i int) bool { return a.entries[i].Offset <= d.Size() })
	switch {
	case a.broken && (holdsEnd || len(lost) > few): // as has been said of the index or the table of holes
	case len(lost) > few || (len(lost) > 1 && holdsEnd):
		d.Error(rules.Truncated, "%d of the %d entries lie past the end of the file, at %d", len(lost), len(a.entries), d.Size()).
			At(a.entries[lost[0]].offsetAt)
	default:
		for _, i := range lost {
			e := &a.entries[i]
			d.Error(rules.OutOfRange, "the entry should lie at offsets %d to %d, but the package ends at %d", e.Offset, e.End(), d.Size()).
				At(e.offsetAt).Want(d.Size(), e.End()).On(i)
		}
	}
	a.broken = a.broken || len(lost) > 0
}

func (a *archive) reportOverlap(ranges []decode.Range, later, earlier int) {
	shared := decode.ByteCount(min(ranges[earlier].End(), ranges[later].End()) - ranges[later].Offset)
	at := ranges[later].Offset
	own, other := earlier, later
	if own >= len(a.entries) {
		own, other = later, earlier
	}
	switch {
	case own >= len(a.entries): // free space may be listed twice
	case other < len(a.entries) && ranges[own] == ranges[other]:
		// Some tools store equal payloads once.
		a.d.Note(rules.Overlap, "the entry shares all its bytes with %s", a.entries[other].Key).At(a.entries[own].offsetAt).On(own).With(other)
	case other < len(a.entries):
		a.d.Error(rules.Overlap, "the entry claims %s of %s, from offset %d", shared, a.entries[other].Key, at).
			At(a.entries[own].offsetAt).On(own).With(other)
	default:
		a.d.Error(rules.Overlap, "the entry claims %s of %s, from offset %d", shared, a.nameOfStructure(other), at).
			At(a.entries[own].offsetAt).On(own)
	}
}

func (a *archive) nameOfStructure(i int) string {
	i -= len(a.entries) + len(a.holes)
	switch {
	case i < 0:
		return "a hole"
	case i == 0:
		return "the header"
	}
	return "the index"
}

// noteSlack records the bytes that nothing points to. The game leaves such gaps and tails in healthy files.
func (a *archive) noteSlack() {
	d := a.d
	d.Leftover(rules.Note)
	if a.broken {
		d.Stop()
		return
	}
	const moreThanSlack = 256
	if a.entryCount == 0 && a.holeCount == 0 && d.Size() > headerSize+moreThanSlack {
		d.Error(rules.CountMismatch, "the header lists no entries, but %d bytes follow it: the file's index was never written",
			d.Size()-headerSize).At(a.entryCountAt)
		d.Stop()
		return
	}
	gaps := int64(0)
	for _, gap := range d.Unclaimed() {
		if gap.End() < d.Size() {
			gaps += gap.Size
		}
	}
	if gaps > 0 {
		d.Fact("gap_bytes", gaps)
	}
}
