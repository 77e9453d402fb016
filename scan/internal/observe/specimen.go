package observe

import (
	"slices"

	"corpusscan/internal/wording"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
	"corpusscan/scan/internal/worker"
)

// A specimen holds at most this much of its record.
const (
	specimenBytes  = 2048
	specimenFields = 1024
	// A field's value is spelled from so many bytes, and in so many letters.
	valueBytes, valueLetters = 128, 120
)

// A Specimen is the beginning of a record, with its fields.
type Specimen struct {
	Record int64
	Bytes  []byte
	Fields []SpecimenField
}

// A SpecimenField is one field of a Specimen.
type SpecimenField struct {
	Path, Kind   string
	Offset, Size int64
	Value        string
}

// beginningOf returns as much of a field's text as its value is spelled from.
func beginningOf(d *decode.Cursor, f *decode.Field) []byte {
	text := TextOf(d, f)
	return text[:min(len(text), valueBytes)]
}

func newSpecimenField(layout *decode.Layout, fields []decode.Field, i int, text []byte) SpecimenField {
	f := &fields[i]
	kind := layout.NodeOf(f).Kind
	return SpecimenField{Path: layout.PathIn(fields, decode.Spot(i)), Kind: kind.Name, Offset: f.Offset, Size: f.Size,
		Value: wording.Clipped(Spell(f, kind, text), valueLetters)}
}

// A BestExample is the best example of a variant so far. Most are soon beaten, so it only copies;
// naming the fields waits for the end.
type BestExample struct {
	example shape.Example
	bytes   []byte
	layout  *decode.Layout
	fields  []decode.Field
	// texts has the beginning of each field's text, end to end, and ends says where each ends.
	texts []byte
	ends  []int32
}

// Consider keeps r if it is the best so far.
func (s *BestExample) Consider(r *worker.Reading) {
	example := r.Example()
	if s.example.Record != 0 && example.Rank >= s.example.Rank {
		return
	}
	data, _ := r.Source.Read(0, specimenBytes) // a specimen of no bytes will do
	fields := r.Cursor.Fields()
	s.example, s.layout = example, r.Cursor.Layout()
	s.bytes = append(s.bytes[:0], data...)
	s.fields = append(s.fields[:0], fields[:min(len(fields), specimenFields)]...)
	s.texts, s.ends = s.texts[:0], slices.Grow(s.ends[:0], len(s.fields))
	if len(fields) > specimenFields {
		// Bytes whose fields were cut off would look unexplained.
		s.bytes = s.bytes[:min(int64(len(s.bytes)), fields[specimenFields].Offset)]
	}
	for i := range s.fields {
		if s.shows(&fields[i]) {
			s.texts = append(s.texts, beginningOf(&r.Cursor, &fields[i])...)
		}
		s.ends = append(s.ends, int32(len(s.texts)))
	}
}

func (s *BestExample) shows(f *decode.Field) bool {
	return f.Offset < int64(len(s.bytes)) && f.Size > 0 && !s.layout.NodeOf(f).Kind.Class.IsGroup()
}

// Specimen returns the best record that was considered.
func (s *BestExample) Specimen() Specimen {
	specimen := Specimen{Record: s.example.Record, Bytes: s.bytes}
	shown := 0
	for i := range s.fields {
		if s.shows(&s.fields[i]) {
			shown++
		}
	}
	specimen.Fields = slices.Grow(specimen.Fields, shown)
	start := int32(0)
	for i, end := range s.ends {
		if s.shows(&s.fields[i]) {
			specimen.Fields = append(specimen.Fields, newSpecimenField(s.layout, s.fields, i, s.texts[start:end]))
		}
		start = end
	}
	return specimen
}
