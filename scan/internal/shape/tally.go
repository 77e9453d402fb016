package shape

import (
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
	key            key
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
	var records int64
	if t.lastRecord != record.Record {
		records = 1 // with no branch, which could not be foreseen
	}
	t.lastRecord = record.Record
	t.add(times, records, *record)
}

// A census counts the values of one field. Past its limit it is crowded, and keeps exact counts of the lowest
// and the highest value only. Unlike "the first 64 seen", that merges to the same result in any order.
type census struct {
	// A crowded census has so many keys between its extremes, from firstBetween on.
	firstBetween, between key

	places  *places
	tallies []tally
	crowded bool
	limit   int32
	// texts has those of the first tallies; the others have none.
	texts [][]byte
	// affixes is nil until a crowded field has a text that is not empty.
	affixes *affixes
	memory  *memory
}

// places is a hash table of the place of each tally. A 0 is free, except at the home of the first tally's key.
type places [maxDistinctU8]uint8

// onlyFirst serves every census that is crowded or has less than two values. It never changes.
var onlyFirst places

const goldenRatio = 0x9E3779B97F4A7C15

// home is where the search for a key begins. The values of an unsigned byte never collide.
func (k key) home() uint8 { return uint8(k) + uint8(uint64(k>>8)*goldenRatio>>56) }

func (c *census) text(i int) []byte {
	if i < len(c.texts) {
		return c.texts[i]
	}
	return nil
}

// isBetweenExtremes reports whether a value changes nothing in a crowded census.
func (c *census) isBetweenExtremes(k key) bool { return k-c.firstBetween < c.between }

// atHome returns a key's tally if it is found at the first try, as most are.
func (c *census) atHome(k key) *tally {
	if place := int(c.places[k.home()]); place < len(c.tallies) && c.tallies[place].key == k {
		return &c.tallies[place]
	}
	return nil
}

// lookUp returns the tally for a value, or nil if the value is not listed. A new tally has a count of 0.
func (c *census) lookUp(k key, text []byte) *tally {
	n := len(c.tallies)
	switch {
	case c.crowded:
		return c.findExtreme(k, text)
	case n == 0:
		return c.list(k, text)
	}
	at, taken := k.home(), c.tallies[0].key.home()
	for tries := 0; tries < n && (c.places[at] != 0 || at == taken); tries, at = tries+1, at+1 { // the table may be full
		if t := &c.tallies[c.places[at]]; t.key == k {
			return t
		}
	}
	switch n {
	case int(c.limit):
		c.crowd()
		return c.findExtreme(k, text)
	case 1:
		c.places = &c.memory.places.take(1)[0]
		*c.places = places{}
	}
	c.places[at] = uint8(n)
	return c.list(k, text)
}

// list adds a value that the census does not have.
func (c *census) list(k key, text []byte) *tally {
	n := len(c.tallies)
	if n == cap(c.tallies) {
		c.tallies = append(c.memory.tallies.take(max(1, 4*n))[:0], c.tallies...)
	}
	c.tallies = c.tallies[:n+1]
	return c.start(n, k, text)
}

func (c *census) findExtreme(k key, text []byte) *tally {
	c.noteAffixes(text)
	switch {
	case k == c.tallies[lowest].key:
		return &c.tallies[lowest]
	case k == c.tallies[higher].key:
		return &c.tallies[higher]
	case k < c.tallies[lowest].key:
		return c.startExtreme(lowest, k, text)
	case k > c.tallies[higher].key:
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
	c.firstBetween = c.tallies[lowest].key + 1
	c.between = c.tallies[higher].key - c.firstBetween
}

func (c *census) start(i int, k key, text []byte) *tally {
	t := &c.tallies[i]
	t.key, t.count, t.records, t.lastRecord, t.example = k, 0, 0, 0, Example{Rank: ^uint64(0)}
	if len(text) > 0 || i < len(c.texts) {
		c.keepText(i, text)
	}
	return t
}

func (c *census) keepText(i int, text []byte) {
	if i >= cap(c.texts) {
		c.texts = append(c.memory.texts.take(cap(c.tallies))[:0], c.texts...)
	}
	for len(c.texts) <= i {
		c.texts = append(c.texts, nil)
	}
	if size := min(len(text), longestKept); size > cap(c.texts[i]) {
		c.texts[i] = c.memory.letters.take(size)
	}
	c.texts[i] = wording.AppendEnds(c.texts[i][:0], text, keptHead, keptTail)
}

// crowd drops all but the extremes. The census has at least two values.
func (c *census) crowd() {
	for _, text := range c.texts {
		c.noteAffixes(text)
	}
	for i := range c.tallies {
		if c.tallies[i].key < c.tallies[lowest].key {
			c.swap(lowest, i)
		}
		if i > higher && c.tallies[i].key > c.tallies[higher].key {
			c.swap(higher, i)
		}
	}
	c.tallies, c.places, c.crowded = c.tallies[:2], &onlyFirst, true
	c.measureBetween()
}

// swap takes the lower place first.
func (c *census) swap(i, j int) {
	c.tallies[i], c.tallies[j] = c.tallies[j], c.tallies[i]
	if j < len(c.texts) {
		c.texts[i], c.texts[j] = c.texts[j], c.texts[i]
	} else if i < len(c.texts) {
		c.texts[i] = c.texts[i][:0]
	}
}

func (c *census) absorb(other *census) {
	for i, more := range other.tallies {
		if t := c.lookUp(more.key, other.text(i)); t != nil {
			t.add(more.count, more.records, more.example)
		}
	}
	if other.crowded && !c.crowded {
		c.crowd()
	}
	if other.affixes != nil {
		c.shareAffixes(other.affixes.prefix, other.affixes.suffix)
	}
}

func (p *packer) census(c *census, class decode.Class) {
	p.countAndFlag(len(c.tallies), c.crowded)
	for i := range c.tallies {
		t := &c.tallies[i]
		p.key(class, t.key, c.text(i))
		p.countAndFlag(int(t.records), t.count > t.records)
		if t.count > t.records {
			p.number(t.count)
		}
		p.example(t.example)
	}
	if !c.crowded {
		return
	}
	p.flag(c.affixes != nil)
	if c.affixes != nil {
		p.quote(c.affixes.prefix)
		p.quote(c.affixes.suffix)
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
	if !into.crowded && len(into.tallies) >= 2 {
		into.crowd()
	}
	if affixed := u.flag(); affixed {
		into.shareAffixes(u.quote(), u.quote())
	}
}
