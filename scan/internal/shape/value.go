package shape

import (
	"math"
	"strconv"

	"corpusscan/internal/wording"
	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
)

type form uint8

const (
	integerForm form = iota
	floatForm
	textForm
)

// A Value is a field's value as the database holds it. Text is valid UTF-8, bytes are hex,
// an unsigned number above 2^63 is negative, and a float that is no number is the text NaN.
type Value struct {
	form    form
	Integer int64
	Float   float64
	Text    string
}

// IsText reports whether Text holds the value.
func (v Value) IsText() bool { return v.form == textForm }

// IsFloat reports whether Float holds the value. If neither does, Integer does.
func (v Value) IsFloat() bool { return v.form == floatForm }

func (v Value) String() string {
	switch v.form {
	case integerForm:
		return strconv.FormatInt(v.Integer, 10)
	case floatForm:
		return strconv.FormatFloat(v.Float, 'g', -1, 64)
	}
	return v.Text
}

// Integer returns n as a Value.
func Integer(n int64) Value { return Value{Integer: n} }

// Text returns text as a Value.
func Text(text string) Value { return Value{form: textForm, Text: address.ValidText(text)} }

// Number returns a number that the cursor read as a Value.
func Number(kind *decode.Kind, bits uint64) Value {
	if kind.Class != decode.Float {
		return Integer(int64(bits))
	}
	return float(math.Float64frombits(bits), kind.Size)
}

func float(f float64, size int64) Value {
	if math.IsNaN(f) {
		return Text("NaN")
	}
	if size == 4 {
		// 0.94 and not 0.9399999976158142, so that a query can compare with what people type.
		f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'g', -1, 32), 64)
	}
	return Value{form: floatForm, Float: f}
}

// longestBlob is the size above which bytes are told apart by their length alone.
const longestBlob = 64

// Of returns the value of a field that is no struct, element or array. A list's value is its length.
func Of(d *decode.Cursor, f *decode.Field) Value {
	switch d.KindOf(f).Class {
	case decode.Text:
		return Text(string(d.TextOf(f)))
	case decode.Blob:
		return blob(d.TextOf(f), f.Size)
	}
	return Number(d.KindOf(f), f.Value)
}

// Listed is Of as the statistics list it, which keep only the two ends of a long text.
func Listed(d *decode.Cursor, f *decode.Field) Value {
	if d.KindOf(f).Class == decode.Text {
		return Text(string(wording.AppendEnds(nil, d.TextOf(f), keptHead, keptTail)))
	}
	return Of(d, f)
}

func blob(data []byte, size int64) Value {
	if size > longestBlob {
		return Text(decode.ByteCount(size))
	}
	return Text(wording.HexDigits(data))
}
