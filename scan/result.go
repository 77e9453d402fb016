package scan

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/shape"
	"corpusscan/scan/internal/worker"
)

// RecordBits is how many low bits of a record's id number it within its file. The rest are the file's id,
// so workers number records without asking anyone, and a file's rows are one range in every table.
const RecordBits = worker.RecordBits

// The statistics that a scan gathers. Each file's are packed into FileResult.Statistics, and a Merger adds them up.
type (
	// A Merger adds up the packed statistics of files, in any order.
	Merger = shape.Merger
	// A TypeSummary is what a Merger knows about one record type.
	TypeSummary = shape.TypeSummary
	// A FieldSummary is the statistics of one field in one variant.
	FieldSummary = shape.FieldSummary
	// A VariantSummary is the statistics of one variant.
	VariantSummary = shape.VariantSummary
	// An Outlier is a record with a list far longer than the others of its type have.
	Outlier = shape.Outlier
	// A Bin is one bar of a histogram of sizes or lengths.
	Bin = shape.Bin
	// A Variant is a record type, the marks that its decoder set, and its ending.
	Variant = shape.Variant
	// A Value is a field's value: an integer, a float or text.
	Value = shape.Value
)

// The endings of variants. StoppedAt is followed by a field.
const (
	Clean      = shape.Clean
	ExtraBytes = shape.ExtraBytes
	BodyLeft   = shape.BodyLeft
	NotDecoded = shape.NotDecoded
	NoData     = shape.NoData
	StoppedAt  = shape.StoppedAt
)

// A Batch is some of a scan's results. A file's FileResult comes in or after the last batch with its other rows.
type Batch struct {
	Records  []Record
	Facts    []Fact
	Findings []Finding
	Captured []Captured
	Files    []FileResult
	// Specimens come at the end: the best example of each variant, if it is among the first 512 that its worker met, and perhaps others.
	Specimens  []Specimen
	Thumbnails []Thumbnail
	Unknowns   []Unknown
}

// A Thumbnail is a record that is a small picture of its package, in a form that browsers show.
type Thumbnail struct {
	Record    int64
	MediaType string
	Picture   []byte
}

// A FileResult says that a file has been read.
type FileResult struct {
	File *File
	// Format is the type of its root record, or "" if it was not recognised.
	Format string
	// Stamp is for Corpus.Unchanged. It is empty if the file should be read again whatever happens.
	Stamp      string
	Statistics []byte
}

// A Status says how much of a record was understood.
type Status string

// The statuses.
const (
	// Complete means that every byte is accounted for.
	Complete Status = "complete"
	// Partial means decoded, with bytes left or an early stop.
	Partial Status = "partial"
	// Opaque means that there is no decoder.
	Opaque Status = "opaque"
)

// A Record is a file, or a member of a container.
type Record struct {
	// Parent is 0 for a file's root.
	ID, Parent int64
	// The record's address is the file's, then Within, then "#" and Key unless it is the root.
	Within, Key string
	Name        string
	Kind
	// Offset is within the parent's decompressed bytes.
	Offset, Size, StoredSize, Unexplained int64
	// Hash is XXH3-128, if Hashed.
	Hash   [16]byte
	Hashed bool
}

// A Kind is what many records have in common.
type Kind struct {
	Variant                      *Variant
	TypeID, Version, Compression string
	Status                       Status
}

// A Fact is one of the few values of a record that people and rules look up. Position counts a record's facts.
type Fact struct {
	Record   int64
	Position int
	Name     string
	Value    Value
}

// A Captured is one value of a field that Options.Captures names.
type Captured struct {
	Record   int64
	Position int
	// Field has no list indexes. Item is the innermost list element that holds it.
	Field, Item string
	Offset      int64
	Value       Value
}

// A Finding is something wrong or unusual.
type Finding struct {
	Rule     rules.ID
	Severity rules.Severity
	File     *File
	// Record is 0 for a finding about a file that has no record.
	Record           int64
	Address, Related string
	// Field is the field's name in the record, and Pattern the same without list indexes.
	Field, Pattern string
	// Offset is within the record's bytes, or within its container's if InContainer. It is -1 if there is none.
	Offset           int64
	InContainer      bool
	Expected, Actual string
	Message          string
	// Excerpt is the bytes around Offset, from ExcerptOffset on.
	Excerpt       []byte
	ExcerptOffset int64
	// Region is the bytes of the file on disk that the finding is about: for a compressed record, all of it.
	Region Span
}

// A Span is a run of bytes.
type Span struct{ Offset, Size int64 }

// A Specimen is the beginning of a record with its fields, so that a report can show it without the file.
type Specimen struct {
	Record int64
	Bytes  []byte
	Fields []SpecimenField
}

// A SpecimenField is one field of a Specimen. Bytes that none covers are unexplained, or a member's.
type SpecimenField struct {
	Path   string `json:"path"`
	Kind   string `json:"kind"`
	Offset int64  `json:"offset"`
	Size   int64  `json:"size"`
	// Value is as in a FieldDetail, and only the beginning of a long one.
	Value string `json:"value,omitempty"`
}
