package scan

import (
	"bytes"
	"slices"

	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/observe"
	"corpusscan/scan/internal/shape"
	"corpusscan/scan/internal/worker"
)

// What the workers read becomes the public result types here. Those are defined in this package, and not aliased from
// an internal one, so that their documentation shows and tools that compare releases see the same types.

func statusOf(r *worker.Reading) Status {
	switch {
	case !r.Decoded:
		return Opaque
	case r.Readable && r.Outcome.Ending == decode.Clean && r.Outcome.Unexplained == 0:
		return Complete
	}
	return Partial
}

func newRecord(r *worker.Reading, variant *Variant) Record {
	m := r.Member
	record := Record{
		ID: r.ID, Parent: r.Parent, Within: r.Within, Key: r.Key, Name: address.ValidText(r.Name()),
		Kind:   Kind{Variant: variant, TypeID: m.TypeID, Version: r.Outcome.Version, Compression: m.Compression, Status: statusOf(r)},
		Offset: m.Offset, Size: r.Source.Size(), StoredSize: m.StoredSize, Unexplained: r.Outcome.Unexplained,
	}
	if hash, ok := r.Sum(); ok {
		record.Hash, record.Hashed = hash.Bytes(), true
	}
	return record
}

func appendFacts(facts []Fact, r *worker.Reading) []Fact {
	position := 0
	for _, list := range [...][]decode.Fact{r.Member.Facts, r.Outcome.Facts} {
		for _, fact := range list {
			value := shape.Integer(fact.Number)
			if fact.IsText {
				value = shape.Text(fact.Text)
			}
			facts = append(facts, Fact{Record: r.ID, Position: position, Name: fact.Name, Value: value})
			position++
		}
	}
	return facts
}

// thumbnailOf keeps a picture as it is, since scaling it would cost more than checking its package.
func thumbnailOf(r *worker.Reading) (Thumbnail, bool) {
	const largest = 96 << 10
	if !r.Outcome.IsThumbnail || r.Source.Size() > largest || statusOf(r) != Complete {
		return Thumbnail{}, false
	}
	picture, err := r.Source.Read(0, r.Source.Size())
	for signature, mediaType := range map[string]string{"\xFF\xD8\xFF": "image/jpeg", "\x89PNG": "image/png"} {
		if err == nil && bytes.HasPrefix(picture, []byte(signature)) {
			return Thumbnail{Record: r.ID, MediaType: mediaType, Picture: bytes.Clone(picture)}, true
		}
	}
	return Thumbnail{}, false
}

func newFinding(f worker.Finding, file *File) Finding {
	found := &f.Found
	return Finding{
		Rule: found.Rule, Severity: found.Severity, File: file, Record: f.Record, Address: f.Address, Related: f.Related,
		Field: found.Field, Pattern: found.Pattern, Offset: found.Position, InContainer: f.InContainer,
		Expected: address.ValidText(found.Expected), Actual: address.ValidText(found.Actual), Message: address.ValidText(found.Message),
		Excerpt: f.Excerpt, ExcerptOffset: f.ExcerptOffset, Region: Span(f.Region),
	}
}

func newSpecimen(s observe.Specimen) Specimen {
	specimen := Specimen{Record: s.Record, Bytes: s.Bytes}
	specimen.Fields = slices.Grow(specimen.Fields, len(s.Fields))
	for _, f := range s.Fields {
		specimen.Fields = append(specimen.Fields, SpecimenField(f))
	}
	return specimen
}
