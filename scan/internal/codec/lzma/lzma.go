// Package lzma unpacks an LZMA stream whose size is known into one buffer.
//
// The libraries are built to stream through a dictionary of their own, and take several times as long for such blocks.
package lzma

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

const (
	// The state says what the last few operations were. Below firstAfterMatch, the last was a literal.
	states          = 12
	firstAfterMatch = 7
	positionStates  = 16
	shortestMatch   = 2
	// Distances of the slots from firstLongSlot on have even bits in the middle and alignBits at the end.
	firstLongSlot = 14
	alignBits     = 4
	endMarker     = 0xFFFFFFFF
)

// The states that a match leads to. The last two are for one that follows another.
const afterMatch, afterRepeat, afterOneByte, twoMatches, otherTwo = 7, 8, 9, 10, 11

// The loop in assembly checks for room once for each operation, and copies whole blocks.
const (
	block     = 16
	inMargin  = 48          // the most bits of an operation, each of which takes a byte at most
	outMargin = 273 + block // from the longest match
)

var afterLiteral = [states]uint8{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}

// literalTrees are the plain tree of a byte, and those for an expected bit of 0 and of 1.
type literalTrees [0x300]probability

type lengthModel struct {
	isLonger, isLongest probability
	short, medium       [positionStates][8]probability
	long                [256]probability
}

// A model holds the probabilities, apart from those of literals.
type model struct {
	isMatch, isLongRepeat                [states][positionStates]probability
	isRepeat, isOlder, isThird, isFourth [states]probability
	slots                                [4][64]probability
	shortDistances                       [128 - firstLongSlot + 1]probability
	align                                [1 << alignBits]probability
	matchLengths, repeatLengths          lengthModel
}

type decoder struct {
	rangeDecoder
	model
	state uint8
	// recent holds the distances of the last matches, less one.
	recent   [4]uint32
	literals []literalTrees
	// contextBits of the previous byte and the literalMask of the position choose a literal's trees.
	contextBits               uint
	literalMask, positionMask int
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// useAssembly is a variable for the tests, which compare both ways.
var useAssembly = hasAssembly

var errTooLong = errors.New("it gives more than the declared size")

// Decompress fills out exactly. properties is the byte that gives lc, lp and pb, and the stream may have an end marker.
func Decompress(out []byte, properties byte, stream []byte) error {
	const startSize, highestProperties = 5, 9*5*5 - 1
	switch {
	case properties > highestProperties:
		return fmt.Errorf("the LZMA properties 0x%02X are not valid", properties)
	case len(stream) < startSize:
		return io.ErrUnexpectedEOF
	case stream[0] != 0:
		return errors.New("the LZMA stream does not begin with a zero")
	}
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.reset(properties)
	d.rangeDecoder = rangeDecoder{width: ^uint32(0), code: binary.BigEndian.Uint32(stream[1:]), in: stream, next: startSize}
	n, err := d.decode(out)
	overran := d.overran()
	d.in = nil
	switch {
	case overran:
		return fmt.Errorf("the stream ends after about %d of the declared %d bytes", n, len(out))
	case err == nil && n < len(out):
		return fmt.Errorf("it gives %d of the declared %d bytes", n, len(out))
	}
	return err
}

func (d *decoder) reset(properties byte) {
	contextBits, literalBits, positionBits := properties%9, properties/9%5, properties/45
	d.contextBits, d.literalMask, d.positionMask = uint(contextBits), 1<<literalBits-1, 1<<positionBits-1
	d.model, d.state, d.recent = untrained, 0, [4]uint32{}
	count := 1 << (contextBits + literalBits)
	d.literals = slices.Grow(d.literals[:0], count)[:count]
	for i := range d.literals {
		d.literals[i] = untrainedLiterals
	}
}

var untrained, untrainedLiterals = func() (m model, literals literalTrees) {
	even := func(lists ...[]probability) {
		for _, list := range lists {
			for i := range list {
				list[i] = evenOdds
			}
		}
	}
	even(literals[:], m.isRepeat[:], m.isOlder[:], m.isThird[:], m.isFourth[:], m.shortDistances[:], m.align[:], m.matchLengths.long[:])
	for state := range states {
		even(m.isMatch[state][:], m.isLongRepeat[state][:])
	}
	for i := range m.slots {
		even(m.slots[i][:])
	}
	for position := range positionStates {
		even(m.matchLengths.short[position][:], m.matchLengths.medium[position][:])
	}
	m.matchLengths.isLonger, m.matchLengths.isLongest = evenOdds, evenOdds
	m.repeatLengths = m.matchLengths
	return m, literals
}()

// decode returns how much it has written. A stream without an end marker leaves a code of 0.
func (d *decoder) decode(out []byte) (n int, err error) {
	for (n < len(out) || d.code != 0) && !d.overran() {
		var length int
		switch position := n & d.positionMask; {
		case useAssembly && n > 0 && d.hasRoom(out, n):
			if n, length = decodeFast(d, out, n); length == 0 {
				continue
			}
		case !d.isZero(&d.isMatch[d.state][position]):
			length, d.state = d.match(position)
		case n == len(out):
			return n, errTooLong
		default:
			out[n] = d.literal(out[:n])
			n, d.state = n+1, afterLiteral[d.state]
			continue
		}
		switch {
		case d.recent[0] == endMarker && d.code == 0:
			return n, nil
		case uint64(d.recent[0]) >= uint64(n):
			return n, fmt.Errorf("at byte %d, it repeats from %d bytes back", n, uint64(d.recent[0])+1)
		case length > len(out)-n:
			return n, errTooLong
		}
		// A match may be longer than its distance, and then doubles what it has to copy from.
		for from, end := n-int(d.recent[0])-1, n+length; n < end; {
			n += copy(out[n:end], out[from:n])
		}
	}
	return n, nil
}

func (d *decoder) hasRoom(out []byte, n int) bool {
	return n < len(out)-outMargin && d.next < len(d.in)-inMargin
}

func (d *decoder) literal(written []byte) byte {
	n, previous := len(written), 0
	if n > 0 {
		previous = int(written[n-1])
	}
	trees := &d.literals[(n&d.literalMask<<8|previous)>>(8-d.contextBits)]
	if d.state < firstAfterMatch {
		return byte(d.tree(trees[:0x100]))
	}
	return d.likeByte(trees, written[n-int(d.recent[0])-1])
}

// match decodes a length, and puts the distance first among the recent ones.
func (d *decoder) match(position int) (length int, next uint8) {
	state, recent := d.state, &d.recent
	then := func(afterLiteral, otherwise uint8) uint8 {
		if state < firstAfterMatch {
			return afterLiteral
		}
		return otherwise
	}
	switch {
	case d.isZero(&d.isRepeat[state]):
		length = d.length(&d.matchLengths, position)
		*recent = [4]uint32{d.distance(length), recent[0], recent[1], recent[2]}
		return length, then(afterMatch, twoMatches)
	case d.isZero(&d.isOlder[state]):
		if d.isZero(&d.isLongRepeat[state][position]) {
			return 1, then(afterOneByte, otherTwo)
		}
	case d.isZero(&d.isThird[state]):
		recent[0], recent[1] = recent[1], recent[0]
	case d.isZero(&d.isFourth[state]):
		recent[0], recent[1], recent[2] = recent[2], recent[0], recent[1]
	default:
		*recent = [4]uint32{recent[3], recent[0], recent[1], recent[2]}
	}
	return d.length(&d.repeatLengths, position), then(afterRepeat, otherTwo)
}

func (d *decoder) length(m *lengthModel, position int) int {
	switch {
	case d.isZero(&m.isLonger):
		return shortestMatch + int(d.tree(m.short[position][:]))
	case d.isZero(&m.isLongest):
		return shortestMatch + len(m.short[0]) + int(d.tree(m.medium[position][:]))
	}
	return shortestMatch + len(m.short[0]) + len(m.medium[0]) + int(d.tree(m.long[:]))
}

// distance decodes a slot, which gives the two highest bits and how many follow, and then those.
func (d *decoder) distance(length int) uint32 {
	slot := d.tree(d.slots[min(length-shortestMatch, len(d.slots)-1)][:])
	if slot < 4 {
		return slot
	}
	bits := slot/2 - 1
	high := (2 | slot&1) << bits
	if slot < firstLongSlot {
		return high + d.reverseTree(d.shortDistances[high-slot:], bits)
	}
	middle := d.evenBits(bits-alignBits) << alignBits
	return high + middle + d.reverseTree(d.align[:], alignBits)
}
