// Package refpack decompresses RefPack, the LZ77 codec of EA's packages, also called QFS.
package refpack

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	signature = 0xFB
	// Bits of the flag byte.
	alwaysSet     = 0x10
	wideSizes     = 0x80
	restricted    = 0x40 // does not change the decoding
	hasPackedSize = 0x01

	// maxRatio is what the longest command gives: 1,028 bytes from 4.
	maxRatio = 257
)

// HeaderSize is the most bytes that a header takes.
const HeaderSize = 10

// HasSignature reports whether data begins like a stream.
func HasSignature(data []byte) bool {
	return len(data) >= 2 && data[0]&^(wideSizes|restricted|hasPackedSize) == alwaysSet && data[1] == signature
}

// Size returns the size that a stream of storedSize bytes declares in its header, if that is possible.
func Size(header []byte, storedSize int64) (int64, error) {
	size, _, err := parseHeader(header)
	if err == nil && !CanGive(storedSize, size) {
		return 0, fmt.Errorf("the RefPack stream declares %d bytes, which %d stored bytes cannot give", size, storedSize)
	}
	return size, err
}

// CanGive reports whether any stream of storedSize bytes unpacks to size.
func CanGive(storedSize, size int64) bool { return size <= maxRatio*storedSize }

func parseHeader(data []byte) (size int64, length int, err error) {
	if !HasSignature(data) {
		return 0, 0, errors.New("the RefPack signature 10 FB is missing")
	}
	width := 3
	if data[0]&wideSizes != 0 {
		width = 4
	}
	length = 2 + width
	if data[0]&hasPackedSize != 0 {
		length += width
	}
	if len(data) < length {
		return 0, 0, errors.New("the RefPack stream ends inside its header")
	}
	for _, b := range data[length-width : length] {
		size = size<<8 | int64(b)
	}
	return size, length, nil
}

// Decompress fills out, whose length must be what the stream gives.
func Decompress(out, stream []byte) error {
	_, in, err := parseHeader(stream)
	if err != nil {
		return err
	}
	in, written := decodeFast(out, stream, in, 0)
	return decodeRest(out, stream, in, written)
}

// repeat copies forwards: a repeat may be longer than its distance, and then reads what it has just written.
func repeat(out []byte, to, length, distance int) {
	from, end := to-distance, to+length
	for to < end {
		to += copy(out[to:end], out[from:to])
	}
}

// decodeRest checks every step, and says what is wrong.
func decodeRest(out, stream []byte, in, written int) error {
	for in < len(stream) {
		cmd := parseCommand(firstWord(stream[in:]))
		to := written + cmd.literals
		switch {
		case in+cmd.width+cmd.literals > len(stream):
			return fmt.Errorf("the RefPack stream ends inside the command at byte %d", in)
		case to+cmd.length > len(out):
			return fmt.Errorf("the RefPack stream gives more than the declared %d bytes", len(out))
		case cmd.distance > to:
			return fmt.Errorf("the RefPack command at byte %d repeats from %d bytes back, but only %d are written", in, cmd.distance, to)
		}
		copy(out[written:to], stream[in+cmd.width:])
		repeat(out, to, cmd.length, cmd.distance)
		written = to + cmd.length
		if isStop(stream[in]) {
			break
		}
		in += cmd.width + cmd.literals
	}
	// Some writers leave out the stop command when no literals remain, and the games read that.
	if written != len(out) {
		return fmt.Errorf("the RefPack stream gives %d bytes, but declares %d", written, len(out))
	}
	return nil
}

// A command copies literals from the stream, then repeats length bytes from distance back.
// Four fields are the most that the compiler keeps in registers.
type command struct{ width, literals, length, distance int }

// isStop reports whether a command that begins with this byte is the stream's last.
func isStop(first byte) bool { return first >= 0xFC }

// firstWord returns the first four bytes as a little-endian word, with zeros for any that are missing.
func firstWord(data []byte) (word uint32) {
	if len(data) >= 4 {
		return binary.LittleEndian.Uint32(data)
	}
	for i, b := range data {
		word |= uint32(b) << (8 * i)
	}
	return word
}

func parseCommand(word uint32) command {
	a, b, c, d := int(word&0xFF), int(word>>8&0xFF), int(word>>16&0xFF), int(word>>24)
	switch {
	case a < 0x80:
		return command{width: 2, literals: a & 3, length: a>>2&7 + 3, distance: a&0x60<<3 + b + 1}
	case a < 0xC0:
		return command{width: 3, literals: b >> 6, length: a&0x3F + 4, distance: b&0x3F<<8 + c + 1}
	case a < 0xE0:
		return command{width: 4, literals: a & 3, length: a&0x0C<<6 + d + 5, distance: a&0x10<<12 + b<<8 + c + 1}
	case a < 0xFC:
		return command{width: 1, literals: (a&0x1F + 1) * 4}
	}
	return command{width: 1, literals: a & 3}
}
