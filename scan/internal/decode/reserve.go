package decode

// ReserveFields makes room for n more fields, which saves copying in a record of very many.
// The caller has checked n against the bytes that they take.
func (d *Cursor) ReserveFields(n int) {
	n = min(n, MaxFields-len(d.fields))
	if n > cap(d.fields)-len(d.fields) {
		d.fields = resized(d.fields, max(len(d.fields)+n, min(2*cap(d.fields), MaxFields)))
	}
}

// doubled grows a full list faster than append, which copies a long one five times over. It stops doubling at what a record may need.
func doubled[T Field | []byte](full []T) []T {
	const least = 256
	return resized(full, max(len(full)+least, min(2*len(full), MaxFields+least)))
}

func resized[T Field | []byte](list []T, capacity int) []T {
	return append(make([]T, 0, capacity), list...)
}

// Reused returns a T for a decoder's own lists, as the cursor's last record to ask for one left it, or else a new one.
// It is the record's until the next Reset, and so outlasts the reading of the members. It must not point into the record.
func Reused[T any](d *Cursor) *T {
	kept, ok := d.reused.(*T)
	if !ok {
		kept = new(T)
		d.reused = kept
	}
	return kept
}
