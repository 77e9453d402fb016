package scan

import (
	"encoding/json"
	"iter"

	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/observe"
	"corpusscan/scan/internal/tree"
	"corpusscan/scan/internal/worker"
)

// A Detail is everything about one record.
type Detail struct {
	Record
	Address string
	// Title says what records of its type hold.
	Title    string
	Facts    []Fact
	Findings []Finding
	Members  []MemberDetail
	// Gaps are the unexplained bytes.
	Gaps []Span
	// Listing is what the decoder printed: a script, or a template's output.
	Listing string

	reading *worker.Reading
}

// A MemberDetail is a member as its container lists it.
type MemberDetail struct {
	Key, Name string
	// Type is empty for a member that is recognised by its content.
	Type string
	Size int64
}

// A FieldDetail is one value of a record, or a list.
type FieldDetail struct {
	Span
	Path, Kind string
	// Value is quoted if it is text. Comment is what it means, where the decoder says.
	Value, Comment string
	// IsList and IsStruct mark the groups. A struct is left out unless it has a comment.
	IsList, IsStruct bool
}

func newDetail(r *worker.Reading, file *File, earlier *observe.Inspector) *Detail {
	variant := observe.VariantOf(r)
	d := &Detail{Record: newRecord(r, &variant), Address: r.Address(), Title: r.Type.Title, Facts: appendFacts(nil, r),
		Listing: address.ValidText(string(r.Outcome.Listing)), reading: r}
	for _, f := range earlier.Findings {
		d.Findings = append(d.Findings, newFinding(f, file))
	}
	for _, m := range earlier.Members {
		d.Members = append(d.Members, MemberDetail(m))
	}
	for _, gap := range r.Outcome.Gaps {
		d.Gaps = append(d.Gaps, Span(gap))
	}
	return d
}

// Bytes returns the part of a span that can be read.
func (d *Detail) Bytes(s Span) []byte {
	data, _ := d.reading.Source.Read(s.Offset, s.Size)
	return data
}

// Fields yields the record's values and lists in the order they were read.
func (d *Detail) Fields() iter.Seq[FieldDetail] {
	return func(yield func(FieldDetail) bool) {
		cursor := &d.reading.Cursor
		comments := map[decode.Spot]string{}
		for spot, text := range cursor.Comments() {
			comments[spot] = address.ValidText(text)
		}
		for i, f := range cursor.Fields() {
			kind, spot := cursor.KindOf(&f), decode.Spot(i)
			isStruct := kind.Class == decode.Record || kind.Class == decode.Element
			if isStruct && comments[spot] == "" {
				continue
			}
			if !yield(FieldDetail{Span: Span{f.Offset, f.Size}, Path: cursor.PathOf(spot), Kind: kind.Name,
				Value: observe.Spell(&f, kind, observe.TextOf(cursor, &f)), Comment: comments[spot], IsList: kind.Class == decode.Series,
				IsStruct: isStruct}) {
				return
			}
		}
	}
}

// FieldsJSON returns the record's fields as a JSON array, each group holding its own. Of each array and run of bytes it has
// at most so many bytes.
func (d *Detail) FieldsJSON(most int64) ([]byte, error) {
	return json.Marshal(tree.AllJSON(tree.Of(&d.reading.Cursor, most), ""))
}
