package decode

// OpenInner returns a cursor for the unpacked bytes of a container which is compressed as a whole.
// It lasts as long as the record, so that its tables can be searched and compared.
func (d *Cursor) OpenInner(unpacked Source) *Cursor {
	if d.spareInner == nil {
		d.spareInner = &Cursor{layout: NewLayout()}
	}
	d.inner = d.spareInner
	d.inner.Reset(unpacked, d.inner.layout, d.Env)
	return d.inner
}

// Inner returns what OpenInner has given for this record, or nil.
func (d *Cursor) Inner() *Cursor { return d.inner }

// closeInner lets go of the unpacked bytes, and keeps the cursor's memory for the next record unless it is much.
func (d *Cursor) closeInner() {
	d.inner.Reset(Source{}, d.inner.layout, Env{})
	if cap(d.inner.fields) > KeptFields {
		d.spareInner = nil
	}
	d.inner = nil
}
