package worker

import (
	"cmp"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
)

// A Reading is a record while it is being read.
type Reading struct {
	place
	// Member is the record as its container lists it.
	Member *decode.Member
	content
	folder folder
	causes

	Type *decode.Type
	// Decoded says that the type has a decoder, and Readable that Source holds the record's bytes.
	Decoded, Readable bool
	Cursor            decode.Cursor
	Outcome           decode.Outcome
	// The keys and the first id of the members from Cursor.Add.
	keys        []string
	firstMember int64
}

// A place is where a record lies.
type place struct {
	Job *Job
	// Parent is 0 for a file's root.
	ID, Parent int64
	// Within is the parent's Nesting, and Key the last part of the address.
	Within, Key string

	container *Reading       // nil for a file's root
	subject   *decode.Member // whose bytes these are: for a template's reading, the record that it reads
	index     int            // among the members that its container added
	seed      uint64         // a hash of the address
	depth     int
	path      string       // of the innermost file
	region    decode.Range // of the file on disk
	direct    bool         // the record's bytes are the region's
	held      int64        // of the budget, by the record and its containers
	allowance *int64

	isTemplateReading bool
}

// Nesting returns the address after the file's.
func (p *place) Nesting() string {
	if p.Parent == 0 {
		return ""
	}
	return p.Within + "#" + p.Key
}

// Address returns the record's address.
func (p *place) Address() string { return p.Job.File.Address + p.Nesting() }

// IsContainer reports whether the decoder listed members.
func (r *Reading) IsContainer() bool { return len(r.keys) > 0 }

// IsTemplateReading reports whether the bytes are its parent's, read again by a template.
func (r *Reading) IsTemplateReading() bool { return r.isTemplateReading }

// Name returns what people call the record, or "".
func (r *Reading) Name() string { return cmp.Or(r.Member.Name, string(r.Outcome.Name)) }

// Example ranks the record among others, in an order that does not depend on which worker read it.
func (r *Reading) Example() shape.Example {
	return shape.Example{Record: r.ID, Rank: uint64(min(r.Source.Size(), 1<<32-2))<<32 | r.seed>>32}
}
