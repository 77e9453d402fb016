package decode

import (
	"bytes"
	"encoding/binary"

	"corpusscan/rules"
)

// Str7 reads text after a length in 7-bit groups, lowest first.
func (d *Cursor) Str7(name string) []byte {
	if d.pos < d.limit {
		if length := d.window[d.pos-d.windowStart]; length < 0x80 {
			return d.prefixed(name, Str7, 1, int64(length))
		}
	}
	const longestLength = 5
	head := d.Peek(longestLength)
	length, width := binary.Uvarint(head)
	switch {
	case width > 0:
		return d.prefixed(name, Str7, int64(width), int64(length))
	case len(head) == longestLength:
		d.failAt(name, Str7, rules.BadValue, "the length of %s does not end within %d bytes", name, longestLength)
	default:
		d.fits(name, Str7, int64(len(head))+1)
	}
	return nil
}

// Str8 reads text after a one-byte length.
func (d *Cursor) Str8(name string) []byte {
	if !d.has(name, Str8, 1) {
		return nil
	}
	return d.prefixed(name, Str8, 1, int64(d.view(1)[0]))
}

// Str32 reads text after a 32-bit length.
func (d *Cursor) Str32(name string) []byte {
	if !d.has(name, Str32, 4) {
		return nil
	}
	return d.prefixed(name, Str32, 4, int64(d.word()))
}

func (d *Cursor) prefixed(name string, kind *Kind, width, length int64) []byte {
	if !d.has(name, kind, width+length) {
		return nil
	}
	text := d.view(width + length)[width:]
	d.recordText(name, kind, width+length, text)
	return text
}

// Strz reads text through its NUL, which it does not return.
func (d *Cursor) Strz(name string) []byte {
	for reach := int64(256); d.OK(); reach *= 8 {
		ahead := d.Peek(reach)
		if length := bytes.IndexByte(ahead, 0); length >= 0 {
			d.recordText(name, Strz, int64(length)+1, ahead[:length])
			return ahead[:length]
		}
		if reach >= d.Left() && d.OK() {
			d.failAt(name, Strz, rules.Truncated, "the data ends inside %s: its closing NUL is missing", name)
		}
	}
	return nil
}

// Chars reads text that is padded with NULs to size bytes, and returns it up to the first of them.
func (d *Cursor) Chars(name string, size int64) []byte {
	if !d.has(name, Chars, size) {
		return nil
	}
	text := d.view(size)
	if length := bytes.IndexByte(text, 0); length >= 0 {
		text = text[:length]
	}
	d.recordText(name, Chars, size, text)
	return text
}

// Bytes reads size bytes that are not text.
func (d *Cursor) Bytes(name string, size int64) []byte {
	if !d.has(name, Raw, size) {
		return nil
	}
	data := d.view(size)
	d.recordText(name, Raw, size, data)
	return data
}

// Skip accounts for size bytes whose content does not matter, such as pixels, without fetching them.
func (d *Cursor) Skip(name string, size int64) { d.lazy(name, Raw, size) }

// lazy records a field, and fetches its bytes unless they are many and not in memory.
func (d *Cursor) lazy(name string, kind *Kind, size int64) []byte {
	if size <= windowSize && d.inWindow(size) {
		data := d.view(size)
		d.recordText(name, kind, size, data)
		return data
	}
	if !d.fits(name, kind, size) {
		return nil
	}
	var data []byte
	if _, inMemory := d.source.Bytes(); inMemory || size <= windowSize {
		data = d.Need(name, kind, size)
		if d.failed {
			return nil
		}
	}
	d.recordText(name, kind, size, data)
	return data
}
