package shape

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"corpusscan/internal/bins"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/infer/leftover"
)

// The bounds of the sample that hypotheses are tried on.
const (
	longestSample = 128<<10 - 1
	samplesPerBin = 32
	// Of tails from longTail on, fewer are kept.
	longTail      = 8 << 10
	longPerBin    = 8
	earlierCounts = 32
)

// A sample is one distinct tail, with the number of records that have it.
type sample struct {
	// packed holds the tail and the earlier fields that could count its elements. Only the chosen few are ever unpacked.
	packed  []byte
	hash    uint64
	records int64
	example Example
}

// samples holds, for each bin of lengths, the tails with the lowest hashes. So a few long tails are not lost among
// thousands of short ones, the choice is the same in any order, and a chosen tail's count of records is exact.
type samples map[int][]sample

// add keeps no reference to the sample's bytes.
func (s *samples) add(bin int, more sample) {
	if *s == nil {
		*s = samples{}
	}
	kept, most := (*s)[bin], samplesPerBin
	if bin >= bins.Index(longTail) {
		most = longPerBin
	}
	switch i, found := slices.BinarySearchFunc(kept, more.hash, func(s sample, hash uint64) int { return cmp.Compare(s.hash, hash) }); {
	case found:
		kept[i].records += more.records
		if more.example.Rank < kept[i].example.Rank {
			kept[i].example = more.example
		}
	case i < most:
		more.packed = bytes.Clone(more.packed)
		(*s)[bin] = slices.Insert(kept[:min(len(kept), most-1)], i, more)
	}
}

// sampleOf packs a tail into buffer. Of the record's fields it keeps the last whole numbers that are in no list and are
// small enough to count bytes of the tail.
func sampleOf(buffer, tail []byte, d *decode.Cursor, record Example) sample {
	fields := d.Fields()
	p := packer{out: buffer[:0]}
	p.bytes(tail)
	p.flag(len(fields) > 0 && fields[len(fields)-1].BigEndian())
	for i, kept := len(fields)-1, 0; i >= 0 && kept < earlierCounts; i-- {
		f := &fields[i]
		if d.KindOf(f).Class <= decode.Signed && f.Size > 0 && f.Value <= uint64(len(tail)) && elementOf(d, f.Parent) < 0 {
			p.text(d.NodeOf(f).Path)
			p.number(int64(f.Value))
			kept++
		}
	}
	return sample{packed: p.out, hash: xxh3.Hash(p.out), records: 1, example: record}
}

// unpacked returns the samples, smallest record first.
func (s samples) unpacked() []leftover.Tail {
	var all []sample
	for _, kept := range s {
		all = append(all, kept...)
	}
	slices.SortFunc(all, func(a, b sample) int { return cmp.Compare(a.example.Rank, b.example.Rank) })
	tails := make([]leftover.Tail, len(all))
	for i, one := range all {
		u := unpacker{in: one.packed}
		tails[i] = leftover.Tail{Bytes: u.bytes(), BigEndian: u.number() != 0, Earlier: map[string]int{}, Records: one.records,
			Example: one.example.Record}
		for u.left() > 0 {
			path := string(u.bytes())
			tails[i].Earlier[path] = int(u.number())
		}
	}
	return tails
}

func (p *packer) samples(s samples) {
	p.number(int64(len(s)))
	for bin, kept := range s {
		p.number(int64(bin))
		p.number(int64(len(kept)))
		for _, one := range kept {
			p.quote(one.packed)
			p.number(one.records)
			p.example(one.example)
		}
	}
}

func (u *unpacker) samples(into *samples) {
	for range u.count() {
		bin := int(u.number())
		for range u.count() {
			packed := u.quote()
			into.add(bin, sample{packed: packed, hash: xxh3.Hash(packed), records: u.number(), example: u.example()})
		}
	}
}
