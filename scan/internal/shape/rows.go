package shape

import (
	"bytes"

	"corpusscan/scan/internal/decode"
)

// Most fields lie in lists whose elements all have the same few fields, like the rows of a table. Once one row has been counted,
// the others change nothing but counts and values, and those are much quicker to count a column at a time.

// mostFieldsAtOnce keeps the rows in the processor's cache from one column to the next.
const mostFieldsAtOnce = 600

// rowsLike returns how many rows like the one just counted follow it. They begin at the index start.
func (in *sheet) rowsLike(d *decode.Cursor, row, following []decode.Field, start int32) (rows int) {
	width := len(row)
	following = following[:min(len(following), mostFieldsAtOnce)]
	for len(following) >= width && isAlike(row, following[:width], start) {
		following, start, rows = following[width:], start+int32(width), rows+1
	}
	if rows == 0 || !in.isPlain(d, row, start-int32((rows+1)*width)) {
		return 0
	}
	return rows
}

func isAlike(row, next []decode.Field, start int32) bool {
	if next[0].NodeIndex() != row[0].NodeIndex() || next[0].Parent != row[0].Parent {
		return false
	}
	for i := 1; i < len(next); i++ {
		if next[i].NodeIndex() != row[i].NodeIndex() || next[i].Parent != start {
			return false
		}
	}
	return true
}

// isPlain reports whether the element at the index start holds nothing but values that are counted and govern nothing.
func (in *sheet) isPlain(d *decode.Cursor, row []decode.Field, start int32) bool {
	if in.slotOf(&row[0]) == nil {
		return false
	}
	for i := 1; i < len(row); i++ {
		f := &row[i]
		s := in.slotOf(f)
		if s == nil || s.isVersion || s.class == decode.Record || f.Parent != start || d.NodeOf(f).Parent() != d.NodeOf(&row[0]) {
			return false
		}
	}
	return true
}

// countRows counts all of the rows but the first one's element. The last begins at the index last.
func (in *sheet) countRows(fields []decode.Field, width, last int, r *Reading) {
	rows := int64(len(fields) / width)
	element := in.slotOf(&fields[0])
	element.count, element.lastHolder = element.count+rows-1, int32(last)
	element.spans.repeat(rows - 1)
	for i := 1; i < width; i++ {
		s := in.slotOf(&fields[i])
		if s.lastHolder != int32(last) { // a row may have a field twice
			s.holders, s.lastHolder = s.holders+rows, int32(last)
		}
		switch {
		case s.class.IsNumber() && !s.isArray:
			s.count += rows
			s.countNumbers(fields[i:], width, &r.Example)
		case s.class == decode.Text || s.class == decode.Blob:
			s.countTexts(fields[i:], width, r)
		default:
			for at := i; at < len(fields); at += width {
				s.addOther(&fields[at], 1, r)
			}
		}
	}
}

// countNumbers tallies every so many fields, and equal ones that follow each other at once.
func (s *slot) countNumbers(fields []decode.Field, step int, record *Example) {
	for i := 0; i < len(fields); i += step {
		value := fields[i].Value
		k := numberKey(s.class, value)
		if s.isBetweenExtremes(k) {
			continue
		}
		times := int64(1)
		for ; i+step < len(fields) && fields[i+step].Value == value; i += step {
			times++
		}
		s.tally(k, nil, times, record)
	}
}

// countTexts is countNumbers for texts and bytes.
func (s *slot) countTexts(fields []decode.Field, step int, r *Reading) {
	d := r.Cursor
	for i := 0; i < len(fields); i += step {
		f, times := &fields[i], int64(1)
		for ; i+step < len(fields) && fields[i+step].Size == f.Size; i += step {
			if f.Size > 0 && !bytes.Equal(d.TextOf(&fields[i+step]), d.TextOf(f)) {
				break
			}
			times++
		}
		s.addOther(f, times, r)
	}
}
