// Package lzo unpacks an LZO1X stream whose size is known into one buffer.
//
// anchore/go-lzo, which the tests compare it with, copies byte by byte and takes twice as long.
package lzo

import (
	"errors"
	"fmt"
)

const (
	// Short copies take a whole block where there is room for it.
	block = 16
	// A repeat is followed by up to three literals. More than that are a run of their own.
	run = 4
	// A first byte above firstRun counts the literals that the stream begins with.
	firstRun = 17
	// farthestNear is where the distances of the far repeats start. A far repeat from just there is the end marker.
	farthestNear = 1 << 14
)

var (
	errCut     = errors.New("the stream ends before its end marker")
	errTooLong = errors.New("it gives more than the declared size")
)

// Decompress fills out exactly.
func Decompress(out, stream []byte) error {
	in, n, literals := 0, 0, 0
	if len(stream) > 0 && stream[0] > firstRun {
		in, literals = 1, int(stream[0])-firstRun
	}
	for {
		switch {
		case literals <= block && in+block <= len(stream) && n+block <= len(out):
			*(*[block]byte)(out[n:]) = [block]byte(stream[in:])
		case literals > len(stream)-in:
			return errCut
		case literals > len(out)-n:
			return errTooLong
		default:
			copy(out[n:], stream[in:in+literals])
		}
		in, n = in+literals, n+literals
		if in+3 > len(stream) { // the end marker is still to come
			return errCut
		}

		// What a code below 16 means depends on how many literals came before it.
		var length, distance int
		code, next := int(stream[in]), int(stream[in+1])
		switch {
		case code >= 64:
			in, length, distance, literals = in+2, code>>5+1, next<<3+code>>2&7+1, code&3
		case code >= 16:
			lengthBits, base := 31, 1
			if code < 32 {
				lengthBits, base = 7, farthestNear+code&8<<11
			}
			length, in = readLength(stream, in, lengthBits)
			if in+2 > len(stream) {
				return errCut
			}
			word := int(stream[in]) | int(stream[in+1])<<8
			in, length, distance, literals = in+2, length+2, base+word>>2, word&3
			if code < 32 && distance == farthestNear {
				return checkEnd(length, len(stream)-in, n, len(out))
			}
		case literals == 0:
			literals, in = readLength(stream, in, 15)
			literals += run - 1
			continue
		case literals < run:
			in, length, distance, literals = in+2, 2, next<<2+code>>2+1, code&3
		default:
			in, length, distance, literals = in+2, 3, next<<2+code>>2+2049, code&3
		}

		from, end := n-distance, n+length
		switch {
		case from < 0:
			return fmt.Errorf("at byte %d, it repeats from %d bytes back", n, distance)
		case length > len(out)-n:
			return errTooLong
		case distance >= min(length, block) && end+block <= len(out):
			for ; n < end; n, from = n+block, from+block {
				*(*[block]byte)(out[n:]) = [block]byte(out[from:])
			}
		default:
			// A repeat may be longer than its distance, and then doubles what it has to copy from.
			for n < end {
				n += copy(out[n:end], out[from:n])
			}
		}
		n = end
	}
}

// readLength reads the low bits of a code. If they are 0, the length goes on in the next bytes, where each zero adds 255.
func readLength(stream []byte, in, bits int) (length, next int) {
	const longest = 1 << 30 // which no block holds, and no int overflows with
	if length = int(stream[in]) & bits; length > 0 {
		return length, in + 1
	}
	for in++; in < len(stream); in++ {
		if stream[in] != 0 {
			return bits + length + int(stream[in]), in + 1
		}
		length = min(length+255, longest)
	}
	return bits + length, in
}

func checkEnd(markerLength, spare, got, want int) error {
	switch {
	case markerLength != 3:
		return fmt.Errorf("at byte %d, it has an end marker of the wrong length", got)
	case got < want:
		return fmt.Errorf("it gives %d of the declared %d bytes", got, want)
	case spare > 0:
		return errors.New("the stream goes on after its end marker")
	}
	return nil
}
