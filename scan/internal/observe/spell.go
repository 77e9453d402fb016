package observe

import (
	"strconv"
	"strings"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
)

// TextOf returns what Spell needs of a field besides the field itself: the bytes of a text or an array.
func TextOf(d *decode.Cursor, f *decode.Field) []byte {
	if class := d.KindOf(f).Class; class == decode.Text || class == decode.Array {
		return d.TextOf(f)
	}
	return nil
}

// Spell writes a field's value for people to read.
func Spell(f *decode.Field, kind *decode.Kind, text []byte) string {
	switch kind.Class {
	case decode.Text:
		return strconv.Quote(string(text))
	case decode.Blob, decode.Record, decode.Element:
		return decode.ByteCount(f.Size)
	case decode.Array:
		return spellArray(text, f, kind.Element)
	case decode.Unsigned:
		// Large numbers are mostly ids, tags and flags.
		if f.Value > 0xFFFF {
			return "0x" + strings.ToUpper(strconv.FormatUint(f.Value, 16)) + " (" + strconv.FormatUint(f.Value, 10) + ")"
		}
	}
	return shape.Number(kind, f.Value).String()
}

func spellArray(data []byte, f *decode.Field, element *decode.Kind) string {
	const shown = 16
	count := f.Size / element.Size
	var values []string
	for ; int64(len(data)) >= element.Size && len(values) < shown; data = data[element.Size:] {
		values = append(values, shape.Number(element, element.Decode(data, f.BigEndian())).String())
	}
	if int64(len(values)) < count {
		values = append(values, "… ("+strconv.FormatInt(count, 10)+" in all)")
	}
	return "[" + strings.Join(values, " ") + "]"
}
