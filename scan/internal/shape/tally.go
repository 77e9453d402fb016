package shape

import (
	"slices"

	"corpusscan/internal/wording"
	"corpusscan/scan/internal/decode"
)

// MaxDistinct is how many values of a field are listed. One-byte fields, such as opcodes, list all of theirs.
const (
	MaxDistinct    = 64
	maxDistinctU8  = 256
	lowest, higher = 0, 1
)

// An Example is a record that shows something. Of two, the one with the lower Rank is kept.
type Example struct {
	// Rank orders records by size and then by a hash of their address, so the choice never depends on timing.
	Rank   uint64
	Record int64
}

// A tally counts one value of one field.
type tally struct {
	count, records int64
	example        Example
	lastRecord     int64
}

func (t *tally) add(count, records int64, example Example) {
	t.count, t.records = t.count+count, t.records+records
	if example.Rank < t.example.Rank {
		t.example = example
	}
}

// note counts the value so many times in the record that is being counted.
func (t *tally) note(times int64, record *Example) {
	t.count += times
	if t.lastRecord != record.Record {
		t.lastRecord = record.Record
		t.add(0, 1, *record)
	}
}

// A census counts the values of one field. Past its limit it is crowded, and keeps exact counts of the lowest
// and the highest value only. Unlike "the first 64 seen", that merges to the same result in any order.
type census struct {
	// recent is the tally of recentKey, or nil. Most values repeat the one before.
	recent    *tally
	recentKey key
	// A crowded census has so many keys between its extremes, from firstBetween on.
	firstBetween, between key

	// The first tally lies here, next to the counts, until there is a second.
	firstTally [1]tally
	firstKey   [1]key

	crowded, affixed bool
	limit            int32
	keys             []key
	tallies          []tally
	// places is a hash table of the place of each key but the first. It is in use from the second key on.
	places *[maxDistinctU8]uint8
	// texts has those of the first keys; the others have none. Its memory is reused.
	texts [][]byte
	// What all non-empty texts of a crowded field begin and end with.
	prefix, suffix []byte
}

const goldenRatio = 0x9E3779B97F4A7C15

func (c *census) reset() {
	c.recent, c.between, c.keys, c.tallies, c.crowded, c.affixed = nil, 0, c.keys[:0], c.tallies[:0], false, false
}

func (c *census) text(i int) []byte {
	if i < len(c.texts) {
		return c.texts[i]
	}
	return nil
}

// isBetweenExtremes reports whether a value changes nothing in a crowded census.
func (c *census) isBetweenExtremes(k key) bool { return k-c.firstBetween < c.between }

// lookUp returns the tally for a value, or nil if the value is not listed. A new tally has a count of 0.
func (c *census) lookUp(k key, text []byte) *tally {
	switch {
	case k == c.recentKey && c.recent != nil:
		return c.recent
	case len(text) == 0 && c.isBetweenExtremes(k):
		return nil
	}
	return c.find(k, text)
}

// find is lookUp without the shortcuts.
func (c *census) find(k key, text []byte) *tally {
	var t *tally
	switch {
	case c.crowded:
		t = c.findExtreme(k, text)
	case len(c.keys) == 0:
		t = c.list(k, text)
	case k == c.keys[0]:
		t = &c.tallies[0]
	default:
		t = c.findLater(k, text)
	}
	c.recent, c.recentKey = t, k
	return t
}

// findLater finds a key that is not the first.
func (c *census) findLater(k key, text []byte) *tally {
	n := len(c.keys)
	if n == 1 {
		c.clearPlaces()
	}
	// The values of an unsigned byte never collide.
	at := uint8(k) + uint8(uint64(k>>8)*goldenRatio>>56)
	for ; c.places[at] != 0; at++ {
		if place := c.places[at]; c.keys[place] == k {
			return &c.tallies[place]
		}
	}
	if n == int(c.limit) {
		c.crowd()
		return c.findExtreme(k, text)
	}
	c.places[at] = uint8(n)
	return c.list(k, text)
}

func (c *census) clearPlaces() {
	if c.places == nil {
		c.places = new([maxDistinctU8]uint8)
	} else {
		clear(c.places[:])
	}
}

// list adds a value that the census does not have.
func (c *census) list(k key, text []byte) *tally {
	n := len(c.keys)
	if n == cap(c.tallies) {
		c.grow()
	}
	c.keys, c.tallies = c.keys[:n+1], c.tallies[:n+1]
	return c.start(n, k, text)
}

func (c *census) grow() {
	n := len(c.keys)
	if n == 0 {
		c.keys, c.tallies = c.firstKey[:0], c.firstTally[:0]
		return
	}
	size := max(4, 2*n)
	c.keys, c.tallies = append(make([]key, 0, size), c.keys...), append(make([]tally, 0, size), c.tallies...)
}

func (c *census) findExtreme(k key, text []byte) *tally {
	c.noteAffixes(text)
	switch {
	case k == c.keys[lowest]:
		return &c.tallies[lowest]
	case k == c.keys[higher]:
		return &c.tallies[higher]
	case k < c.keys[lowest]:
		return c.startExtreme(lowest, k, text)
	case k > c.keys[higher]:
		return c.startExtreme(higher, k, text)
	}
	return nil
}

func (c *census) startExtreme(i int, k key, text []byte) *tally {
	t := c.start(i, k, text)
	c.measureBetween()
	return t
}

func (c *census) measureBetween() {
	c.firstBetween = c.keys[lowest] + 1
	c.between = c.keys[higher] - c.firstBetween
}

func (c *census) start(i int, k key, text []byte) *tally {
	t := &c.tallies[i]
	c.keys[i] = k
	t.count, t.records, t.lastRecord, t.example = 0, 0, 0, Example{Rank: ^uint64(0)}
	if len(text) > 0 || i < len(c.texts) {
		c.keepText(i, text)
	}
	return t
}

func (c *census) keepText(i int, text []byte) {
	for len(c.texts) <= i {
		c.texts = append(c.texts, nil)
	}
	c.texts[i] = wording.AppendEnds(c.texts[i][:0], text, keptHead, keptTail)
}

// crowd drops all but the extremes. The census has at least two values.
func (c *census) crowd() {
	for _, text := range c.texts[:min(len(c.texts), len(c.keys))] {
		c.noteAffixes(text)
	}
	c.swap(lowest, slices.Index(c.keys, slices.Min(c.keys)))
	c.swap(higher, slices.Index(c.keys, slices.Max(c.keys)))
	c.keys, c.tallies, c.crowded, c.recent = c.keys[:2], c.tallies[:2], true, nil
	c.measureBetween()
}

// swap takes the lower place first.
func (c *census) swap(i, j int) {
	c.keys[i], c.keys[j] = c.keys[j], c.keys[i]
	c.tallies[i], c.tallies[j] = c.tallies[j], c.tallies[i]
	if j < len(c.texts) {
		c.texts[i], c.texts[j] = c.texts[j], c.texts[i]
	} else if i < len(c.texts) {
		c.texts[i] = c.texts[i][:0]
	}
}

func (c *census) absorb(other *census) {
	for i, k := range other.keys {
		if t := c.lookUp(k, other.text(i)); t != nil {
			t.add(other.tallies[i].count, other.tallies[i].records, other.tallies[i].example)
		}
	}
	if other.crowded && !c.crowded {
		c.crowd()
	}
	if other.affixed {
		c.shareAffixes(other.prefix, other.suffix)
	}
}

func (c *census) noteAffixes(text []byte) {
	if len(text) > 0 && (!c.affixed || len(c.prefix)+len(c.suffix) > 0) {
		c.shareAffixes(text, text)
	}
}

func (c *census) shareAffixes(prefix, suffix []byte) {
	if !c.affixed {
		c.affixed = true
		c.prefix = append(c.prefix[:0], prefix[:min(len(prefix), keptTail)]...)
		c.suffix = append(c.suffix[:0], suffix[max(0, len(suffix)-keptTail):]...)
		return
	}
	c.prefix = sharedStart(c.prefix, prefix)
	n := 0
	for n < len(c.suffix) && n < len(suffix) && c.suffix[len(c.suffix)-1-n] == suffix[len(suffix)-1-n] {
		n++
	}
	c.suffix = c.suffix[len(c.suffix)-n:]
}

// sharedStart returns as much of a as b begins with too.
func sharedStart[T string | []byte](a, b T) T {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

func (p *packer) census(c *census, class decode.Class) {
	p.countAndFlag(len(c.keys), c.crowded)
	for i, k := range c.keys {
		t := &c.tallies[i]
		p.key(class, k, c.text(i))
		p.countAndFlag(int(t.records), t.count > t.records)
		if t.count > t.records {
			p.number(t.count)
		}
		p.example(t.example)
	}
	if !c.crowded {
		return
	}
	p.flag(c.affixed)
	if c.affixed {
		p.quote(c.prefix)
		p.quote(c.suffix)
	}
}

func (u *unpacker) census(into *census, class decode.Class) {
	values, crowded := u.countAndFlag()
	for range values {
		t := into.lookUp(u.key(class))
		records, repeats := u.numberAndFlag()
		count := records
		if repeats {
			count = u.number()
		}
		if example := u.example(); t != nil {
			t.add(count, records, example)
		}
	}
	if !crowded {
		return
	}
	if !into.crowded && len(into.keys) >= 2 {
		into.crowd()
	}
	if affixed := u.flag(); affixed {
		into.shareAffixes(u.quote(), u.quote())
	}
}
