package shape

import (
	"bytes"
	"math/bits"
	"slices"

	"corpusscan/scan/internal/decode"
)

// A slot holds the statistics of one field in one sheet.
type slot struct {
	// What was seen last. These spare work while a record is counted.
	lastRecord   int64
	lastVersions uint64
	lastHolder   int32
	// Copies of the field's, which lies elsewhere in memory.
	class                        decode.Class
	isVersion, isArray, isPadded bool
	field                        *field

	// holders counts the structs, elements or records that have it, however often.
	count, records, holders int64
	example                 Example
	census
	listLengths
	// unseen counts the values that were not looked at.
	unseen int64
	spans  spans
	// after is the field read just before this one first occurs in its example. It puts a layout in file order.
	after *field
}

func (m *memory) newSlot(f *field) *slot {
	s := &m.slots.take(1)[0]
	*s = slot{}
	s.field, s.class, s.isVersion, s.isArray, s.isPadded = f, f.class, f.isVersion, f.isArray, f.isPadded
	s.places, s.limit, s.memory = &onlyFirst, f.limit(), m
	if f.hasLengths {
		s.lengths = m.bins.take(2)[:0]
	}
	return s
}

// occursIn counts more records that have the field.
func (s *slot) occursIn(records int64, example Example, after *field) {
	if s.records == 0 || example.Rank < s.example.Rank {
		s.example, s.after = example, after
	}
	s.records += records
}

func (s *slot) absorb(other *slot) {
	s.spans.merge(other.spans, s.records == 0)
	s.lastVersions = unnoted
	s.occursIn(other.records, other.example, other.after)
	s.count, s.holders, s.unseen = s.count+other.count, s.holders+other.holders, s.unseen+other.unseen
	s.census.absorb(&other.census)
	s.merge(&other.listLengths)
}

// addNumber counts a value that has no text.
func (s *slot) addNumber(k key, times int64, record *Example) {
	s.count += times
	if !s.isBetweenExtremes(k) {
		s.tally(k, nil, times, record)
	}
}

func (s *slot) addText(text []byte, times int64, record *Example) {
	s.count += times
	// Hashing is the dear part, and the length alone may show that nothing would change.
	if length := int64(len(text)); s.crowded && length > s.tallies[lowest].key.length() && length < s.tallies[higher].key.length() {
		s.noteAffixes(text)
		return
	}
	s.tally(textKey(text), text, times, record)
}

func (s *slot) addBlob(data []byte, size, times int64, record *Example) {
	s.lengths.count(size, times, record)
	if size > longestBlob {
		s.addNumber(lengthKey(size), times, record)
	} else {
		s.addText(data, times, record)
	}
}

// tally counts a value so many times in one record.
func (s *slot) tally(k key, text []byte, times int64, record *Example) {
	t := s.atHome(k)
	if t == nil {
		t = s.lookUp(k, text)
		if t == nil {
			return
		}
	}
	t.note(times, record)
}

// longestCountedArray is the size in bytes above which an array's numbers are not looked at: it is pixels or a mesh.
const longestCountedArray = 64 << 10

func (s *slot) addArray(data []byte, f *decode.Field, element *decode.Kind, record *Example) {
	length := f.Size >> bits.TrailingZeros64(uint64(element.Size)) // a power of two
	s.lengths.count(length, 1, record)
	s.count += length
	switch {
	case f.Size > longestCountedArray || int64(len(data)) < f.Size:
		s.unseen += length
	case element.Size == 1 && length > maxDistinctU8:
		s.addBytes(data, element, record)
	default:
		s.addNumbers(data, element, f.BigEndian(), record)
	}
}

func (s *slot) addBytes(data []byte, element *decode.Kind, record *Example) {
	var counts [maxDistinctU8]int32
	for part := range slices.Chunk(data, numbersAtOnce) {
		if isOneRun(part, 1) {
			counts[part[0]] += int32(len(part))
			continue
		}
		for _, b := range part {
			counts[b]++
		}
	}
	for b, times := range counts {
		if times > 0 {
			s.tally(numberKey(element.Class, element.Decode([]byte{byte(b)}, false)), nil, int64(times), record)
		}
	}
}

const numbersAtOnce = 32

// isOneRun reports whether numbers of a size are all the same, as they are in most of a map or a grid.
func isOneRun(numbers []byte, size int) bool {
	return bytes.Equal(numbers[:len(numbers)-size], numbers[size:])
}

func (s *slot) addNumbers(data []byte, element *decode.Kind, bigEndian bool, record *Example) {
	var buffer [numbersAtOnce]key
	size := int(element.Size)
	for part := range slices.Chunk(data, numbersAtOnce*size) {
		if len(part) == numbersAtOnce*size && isOneRun(part, size) {
			s.tally(numberKey(element.Class, element.Decode(part, bigEndian)), nil, numbersAtOnce, record)
			continue
		}
		keys := buffer[:len(part)>>bits.TrailingZeros(uint(size))]
		fillKeys(keys, part, element, bigEndian)
		for i := 0; i < len(keys); i++ {
			k, first := keys[i], i
			if s.isBetweenExtremes(k) {
				continue
			}
			for i+1 < len(keys) && keys[i+1] == k {
				i++
			}
			s.tally(k, nil, int64(i+1-first), record)
		}
	}
}
