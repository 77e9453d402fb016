package typepage

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"corpusscan/internal/lazy"
	"corpusscan/report/internal/document"
	"corpusscan/store"
)

// unknownName matches at the start of a word, since a chunk is no unknown.
var unknownName = lazy.Regexp(`((?i:unknown|(\b|_)(unk|reserved|unused|dummy))|Unk|Reserved|Unused|Dummy)[^.]*$`)

func isUnknownNumber(f *field) bool {
	return unknownName().MatchString(f.path) && !f.isText() && !f.isList()
}

// unknowns shows the commonest values of the numbers that nobody has named, in each way that they could be meant.
func (p *typePage) unknowns() document.Section {
	t := document.Table{Columns: []string{"Field", "Hex", "Integer", "Float", "Count"}, Class: "unknowns"}
	for _, f := range p.fields {
		if !isUnknownNumber(f) {
			continue
		}
		for _, v := range f.values[:min(len(f.values), commonestValues+1)] {
			count := document.NumberCell(v.Count)
			if f.unlisted+f.unseen > 0 {
				count.Phrase = document.Words("at least ").Then(count.Phrase)
			}
			if hex, integer, float, ok := readings(f.kind, v.Value); ok {
				linkedHex := p.examples.link(document.Code(hex), v.Example, f.placeOf(v.Value))
				row := document.Cells(document.Code(f.path), linkedHex, document.Code(integer), document.Code(float))
				t.Rows = append(t.Rows, append(row, count))
			}
		}
	}
	s := document.Section{ID: "unknown", Title: "Fields of unknown meaning",
		Intro:    document.Words("The commonest values of each, or its extremes if it has many."),
		Commands: p.fieldCommand(isUnknownNumber)}
	if len(t.Rows) > 0 {
		s.Tables = []document.Table{t.Keep(4*p.Rows, "value")}
	}
	return s
}

// readings spells the bits of a number in three ways.
func readings(kind string, value store.Cell) (hex, integer, float string, ok bool) {
	width, err := strconv.Atoi(strings.TrimLeft(kind, "usf"))
	if err != nil || width > 64 {
		width = 32
	}
	var bits uint64
	switch value := value.(type) {
	case int64:
		bits = uint64(value) << (64 - width) >> (64 - width)
	case uint64:
		bits = value
	case float64:
		bits = math.Float64bits(value)
		if width != 64 {
			bits, width = uint64(math.Float32bits(float32(value))), 32
		}
	default:
		return "", "", "", false
	}
	switch width {
	case 32:
		float = strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case 64:
		float = strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	}
	integer = strconv.FormatUint(bits, 10)
	if signed := int64(bits<<(64-width)) >> (64 - width); signed < 0 {
		integer += " or " + strconv.FormatInt(signed, 10)
	}
	return fmt.Sprintf("0x%0*X", width/4, bits), integer, float, true
}
