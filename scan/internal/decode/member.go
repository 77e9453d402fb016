package decode

import (
	"io"
	"iter"
	"slices"
)

// A Member is a record inside another. Its bytes come from the first of these that applies:
//
//   - Absent: nowhere. The container has reported why, or the member has no data.
//   - Open: a stream, which the scan keeps in memory or in a temporary file.
//   - Unpack: the stored range, unpacked to Size bytes.
//   - otherwise the stored range itself.
//
// The stored range is Offset and StoredSize within From, or within the container if From is nil.
// An error from Open, its reader or Unpack becomes a bad-compression error, unless it is a *Problem.
type Member struct {
	// Key names the member in addresses. The scan escapes it and numbers repeats.
	Key string
	// Name is what people call it. For a member that is a file, it is the path inside the container.
	Name string
	// Type is the member's type; with Recognise, the type it has if no format knows its bytes.
	Type *Type
	// TypeID is the container's own code for the type, if it has one.
	TypeID string
	// Decode, if set, takes the place of Type.Decode. It can carry what the member needs from its container,
	// which it must not change: members may be decoded concurrently.
	Decode func(*Cursor)
	// Facts are what the container knows about the member. They are kept even if it cannot be read.
	Facts []Fact

	Offset, StoredSize int64
	From               *Source
	// Size is the declared size after Unpack or Open; a stream that does not declare one has -1.
	Size        int64
	Compression string
	Unpack      func(out, stored []byte) error
	Open        func() (io.ReadCloser, error)
	Absent      bool
	// Unplaced says that an absent member's offset was lost too, as with its header in a zip.
	Unplaced bool

	// Recognise asks for the member to be recognised by its content.
	Recognise bool
	// IsFile says that Name is a path that someone chose. Its ending promises a format, templates bind to it,
	// and the container's other files are its siblings.
	IsFile bool
	// Unique promises that no other member has the Key, and that it needs no escaping, which saves the scan looking.
	Unique bool
}

// A Stream yields members that can be opened only once and in order, as in a solid archive.
// Each is read before the next is asked for. It may use the container's cursor to report findings.
type Stream = iter.Seq[Member]

// Add lists a member, which is decoded after the container's decoder returns, and returns its index.
// A stored range within the container is accounted for.
func (d *Cursor) Add(member Member) int {
	if member.From == nil && !member.Absent {
		d.Claim(member.Offset, member.StoredSize)
	}
	d.members = append(d.members, member)
	return len(d.members) - 1
}

// Grow makes room for n more members.
func (d *Cursor) Grow(n int) { d.members = slices.Grow(d.members, n) }

// Members returns the members added so far. A decoder may still change them.
func (d *Cursor) Members() []Member { return d.members }

// SetStream lists members that follow those of Add. It accounts for no bytes.
func (d *Cursor) SetStream(stream Stream) { d.stream = stream }

// Stream returns what SetStream was given.
func (d *Cursor) Stream() Stream { return d.stream }
