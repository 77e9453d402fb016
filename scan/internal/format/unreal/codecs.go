package unreal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"

	"corpusscan/scan/internal/codec/lzma"
	"corpusscan/scan/internal/codec/lzo"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/harm"
)

// A codec unpacks blocks.
type codec struct {
	name string
	// unpack fills out exactly. It is nil for a codec that is only recognised.
	unpack func(out, stored []byte) error
	// bestRatio is above the most bytes that one stored byte can give.
	bestRatio int64
}

var (
	zlibCodec  = &codec{"zlib", unpackZlib, 1100}
	lzoCodec   = &codec{"LZO", lzo.Decompress, 260}
	lzmaCodec  = &codec{"LZMA", unpackLZMA, 8000}
	lzxCodec   = &codec{name: "LZX"}
	oodleCodec = &codec{name: "Oodle"}
	// unknownCodec is that of a fully compressed package none of whose blocks unpacks.
	unknownCodec = &codec{name: "an unknown codec"}
)

func codecOf(flags uint32) *codec {
	const speedAndMemoryHints = 0x30
	switch flags &^ speedAndMemoryHints {
	case 0x1:
		return zlibCodec
	case 0x2:
		return lzoCodec
	case 0x4:
		return lzxCodec
	case 0x8:
		return lzmaCodec
	case 0x400:
		return oodleCodec
	}
	return &codec{name: "method " + decode.Hex(flags)}
}

// couldGive guards the allocation for a block's declared size.
func (c *codec) couldGive(b *block) bool { return b.unpacked.Size <= b.stored.Size*c.bestRatio }

func unpackZlib(out, stored []byte) error {
	r, err := zlib.NewReader(bytes.NewReader(stored))
	if err != nil {
		return err
	}
	return readExactly(out, r)
}

// unpackLZMA reads a block: the properties, the size of the dictionary, for which the output serves, and the stream.
func unpackLZMA(out, stored []byte) error {
	const headSize = 5
	if len(stored) < headSize {
		return io.ErrUnexpectedEOF
	}
	return lzma.Decompress(out, stored[0], stored[headSize:])
}

func readExactly(out []byte, r io.Reader) error {
	if n, err := io.ReadFull(r, out); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("it gives %d of the declared %d bytes", n, len(out))
	} else if err != nil {
		return err
	}
	switch _, err := io.ReadFull(r, make([]byte, 1)); {
	case err == nil:
		return fmt.Errorf("it gives more than the declared %d bytes", len(out))
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// guessCodec finds the codec of a fully compressed package, which does not record it. It looks past the first blocks,
// which may be the damaged ones. If the file is whole and none unpacks or shows a codec's header, the codec is unknown.
func guessCodec(file decode.Source, blocks []block, whole bool) *codec {
	const blocksTried = 16
	guess := unknownCodec
	if !whole {
		guess = lzoCodec
	}
	for try := range min(len(blocks), blocksTried) {
		b := &blocks[try*max(len(blocks), blocksTried)/blocksTried]
		stored, err := file.Read(b.stored.Offset, min(b.stored.Size, 2*largestBlockSize))
		if err != nil || len(stored) == 0 {
			continue
		}
		for _, c := range []*codec{lzoCodec, zlibCodec, lzmaCodec} {
			if c.couldGive(b) && c.unpack(make([]byte, b.unpacked.Size), stored) == nil {
				return c
			}
		}
		_, zeroed := harm.ZerosIn(file, b.stored)
		switch {
		case isLZX(stored):
			guess = lzxCodec
		case try == 0 && hasZlibHeader(stored):
			guess = zlibCodec
		case try == 0 && bytes.HasPrefix(stored, []byte(lzmaStart)):
			guess = lzmaCodec
		case zeroed && guess == unknownCodec: // no codec leaves a run of zeros
			guess = lzoCodec
		}
	}
	return guess
}

const lzmaStart = "\x5D\x00\x00"

func hasZlibHeader(stored []byte) bool {
	const deflate, checkModulus = 0x78, 31
	return len(stored) >= 2 && stored[0] == deflate && binary.BigEndian.Uint16(stored)%checkModulus == 0
}

// isLZX reports whether a block is a run of LZX frames. Each has its stored length in front, big-endian,
// after 0xFF and the unpacked length if that is not the usual one. Zeros may follow the last.
func isLZX(stored []byte) bool {
	const shortFrame, shortFramePrefix, lengthSize = 0xFF, 3, 2
	rest := stored
	for len(bytes.TrimLeft(rest, "\x00")) > 0 {
		if rest[0] == shortFrame {
			rest = rest[min(shortFramePrefix, len(rest)):]
		}
		if len(rest) < lengthSize {
			return false
		}
		size := lengthSize + int(binary.BigEndian.Uint16(rest))
		if size == lengthSize || size > len(rest) {
			return false
		}
		rest = rest[size:]
	}
	return len(rest) < len(stored)
}
