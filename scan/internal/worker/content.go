package worker

import (
	"errors"
	"io"
	"os"

	"github.com/zeebo/xxh3"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/walk"
)

// content is a record's bytes, and what holds them.
type content struct {
	Source decode.Source
	loaded bool
	hash   xxh3.Uint128
	hashed bool

	buffer     []byte // kept for the next record
	reserved   int64  // of the budget
	spool      *os.File
	preferDisk bool // keep it out of memory if at all possible
}

func (c *content) inMemory() bool {
	_, held := c.Source.Bytes()
	return held
}

func (c *content) drop() {
	if c.spool != nil {
		discard(c.spool)
	}
	*c = content{buffer: c.buffer}
}

// counted returns what a buffer takes of the budget.
func counted(size int64) int64 {
	if size <= keptSize {
		return 0
	}
	return size
}

// allocate returns size bytes that stay r's until it ends.
func (w *worker) allocate(r *Reading, size int64) ([]byte, error) {
	if err := w.reserve(r, size, 0); err != nil {
		return nil, err
	}
	return r.take(size), nil
}

// reserve waits until the budget has room for a record, and for the stored bytes that it is unpacked from. Workers that asked for
// one and then the other could each hold the first, and all wait for the second.
func (w *worker) reserve(r *Reading, size, stored int64) error {
	need := counted(size) + counted(stored)
	switch largest := max(size, stored); {
	case need == 0:
		return nil
	case largest > decode.MaxInMemory:
		return exceeded("the record takes %d bytes, over the limit of %d MiB for one record in memory", largest, decode.MaxInMemory>>20)
	case !w.affords(r, need):
		return exceeded("the record takes %d bytes, which with its containers is over the --memory limit of %d MiB",
			need, w.budget.total>>20)
	}
	w.budget.acquire(w.held, need)
	w.held += need
	return nil
}

// take returns size bytes that have been reserved. They go back to the budget when r ends.
func (r *Reading) take(size int64) []byte {
	if counted(size) > 0 {
		r.held += size
		r.reserved += size
		return make([]byte, size)
	}
	if int64(cap(r.buffer)) < size {
		r.buffer = make([]byte, min(2*size, keptSize))
	}
	return r.buffer[:size]
}

func (w *worker) affords(r *Reading, size int64) bool {
	return !r.preferDisk && (size <= keptSize || r.held+size <= w.budget.total)
}

// hold brings a record that is read on demand into memory, unless it is large.
func (w *worker) hold(r *Reading) error {
	size := r.Source.Size()
	if !r.inMemory() && size <= wholeSize && w.affords(r, size) {
		data, err := w.allocate(r, size)
		if err != nil {
			return err
		}
		if _, err := r.Source.ReadAt(data, 0); err != nil {
			return readProblem(err)
		}
		r.Source = decode.InMemory(data)
	}
	r.loaded = true
	return nil
}

func readProblem(err error) error {
	if errors.Is(err, io.EOF) {
		return errShrank
	}
	return decode.AsProblem(walk.Cause(err), rules.Unreadable, rules.Warning)
}

// Sum returns the hash of a record that has been read whole.
func (c *content) Sum() (xxh3.Uint128, bool) {
	data, inMemory := c.Source.Bytes()
	if inMemory && c.loaded && !c.hashed {
		c.hash, c.hashed = xxh3.Hash128(data), true
	}
	return c.hash, c.hashed
}

// open sets r.Source to the bytes of its member of container. If it fails they are empty.
func (w *worker) open(r *Reading, container decode.Source) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = decode.NewProblem(rules.InternalError, rules.Warning, "%s", panicMessage(value))
		}
		if err != nil {
			r.Source, r.loaded, r.hashed = decode.Source{}, false, false
		}
	}()
	m := r.Member
	if m.From != nil {
		container = *m.From
	}
	switch {
	case m.Absent:
		return nil
	case m.Open != nil:
		return w.readStream(r)
	case m.Unpack != nil:
		return w.unpack(r, container.Slice(m.Offset, m.StoredSize))
	}
	r.Source = container.Slice(m.Offset, m.StoredSize)
	if !r.inMemory() && m.Recognise && r.Source.Size() > heldFileSize {
		return leaveInPlace(r)
	}
	return w.hold(r)
}

// leaveInPlace gives a record the hash that hold would, without holding it.
func leaveInPlace(r *Reading) error {
	r.loaded = true
	if r.Source.Size() > wholeSize {
		return nil
	}
	hasher := xxh3.New()
	if _, err := io.CopyN(hasher, r.Source.Reader(), r.Source.Size()); err != nil {
		return readProblem(err)
	}
	r.hash, r.hashed = hasher.Sum128(), true
	return nil
}

func (w *worker) unpack(r *Reading, from decode.Source) error {
	stored, inMemory := from.Bytes()
	size := max(r.Member.Size, 0)
	if err := w.reserve(r, size, from.Size()-int64(len(stored))); err != nil {
		return err
	}
	out := r.take(size)
	if !inMemory {
		scratch := w.begin(&r.place, r.Member)
		defer w.end(scratch)
		stored = scratch.take(from.Size())
		if _, err := from.ReadAt(stored, 0); err != nil {
			return readProblem(err)
		}
	}
	r.Source, r.loaded = decode.InMemory(out), true
	return r.Member.Unpack(out, stored)
}
