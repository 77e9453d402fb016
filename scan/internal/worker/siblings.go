package worker

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/walk"
)

// A folder finds the siblings of one record, and keeps them open until the record ends.
type folder struct {
	record  *Reading
	worker  *worker
	onDisk  bool
	archive *archive

	found   map[string]decode.Source
	handles []*os.File
	members []*Reading
	taken   int64 // the cost of the archive's members among them
}

// Sibling implements decode.Folder.
func (f *folder) Sibling(relative string) (decode.Source, error) {
	if source, ok := f.found[relative]; ok {
		return source, nil
	}
	source, err := decode.Source{}, decode.ErrOutOfReach
	switch {
	case f.onDisk:
		source, err = f.fromDisk(relative)
	case f.archive != nil:
		source, err = f.fromArchive(relative)
	}
	if err == nil {
		if f.found == nil {
			f.found = map[string]decode.Source{}
		}
		f.found[relative] = source
	}
	return source, err
}

func (f *folder) close() {
	for _, handle := range f.handles {
		_ = handle.Close()
	}
	for _, member := range f.members {
		f.worker.end(member)
	}
}

func (f *folder) fromDisk(relative string) (decode.Source, error) {
	job := f.record.Job
	sibling := f.worker.Finder.Sibling(job.File, relative)
	job.noteSibling(relative, sibling)
	switch {
	case sibling == nil:
		return decode.Source{}, fs.ErrNotExist
	case sibling.InCloud != "":
		return decode.Source{}, errSiblingInCloud
	}
	handle, err := os.Open(sibling.Location)
	if err != nil {
		job.transient.Store(true)
		return decode.Source{}, fmt.Errorf("%w: %w", decode.ErrOutOfReach, walk.Cause(err))
	}
	f.handles = append(f.handles, handle)
	// A small index may describe large files, which count towards what it may unpack to.
	*f.record.allowance += allowancePerByte * sibling.Size
	return decode.OnDemand(handle, sibling.Size), nil
}

var errSiblingInCloud = fmt.Errorf("%w: it is in the cloud, and not on this disk", decode.ErrOutOfReach)

func (f *folder) fromArchive(relative string) (decode.Source, error) {
	m, err := f.archive.find(path.Join(path.Dir(f.record.path), relative))
	if err != nil {
		return decode.Source{}, err
	}
	if f.isIndexOf(m) {
		*f.record.allowance += indexedReadings * cost(m)
	}
	inPlace, unpacking := m.Open == nil && m.Unpack == nil && m.From == nil, cost(m)
	if inPlace {
		unpacking = 0
	}
	// The record may list each sibling as a member of its own, and must still be able to afford that.
	if f.taken+cost(m)+unpacking > *f.record.allowance {
		return decode.Source{}, errTooManySiblings
	}
	f.taken += cost(m)
	*f.record.allowance -= unpacking
	if inPlace {
		return f.archive.Source.Slice(m.Offset, m.StoredSize), nil
	}
	sibling := f.worker.begin(&f.record.place, m)
	f.members = append(f.members, sibling)
	// A record may ask for thousands of siblings, and keeps them all.
	sibling.preferDisk = m.Open != nil && f.taken > wholeSize
	if f.worker.open(sibling, f.archive.Source) != nil {
		return decode.Source{}, decode.ErrOutOfReach // the sibling's own record says why
	}
	f.record.held = sibling.held
	return sibling.Source, nil
}

var errTooManySiblings = fmt.Errorf("%w within the limit on unpacking", decode.ErrOutOfReach)

// indexedReadings is how often an index goes over its data: to unpack it, as entries, and as the files in those.
const indexedReadings = 3

// isIndexOf reports whether the record is to m what Filelist.bin is to Filelist.000. The container has paid for m
// already, and few records can have that relation to it, so reading it again is no way to build a bomb.
func (f *folder) isIndexOf(m *decode.Member) bool {
	r := f.record
	stem := func(name string) string { return strings.TrimSuffix(foldName(name), strings.ToLower(path.Ext(name))) }
	return r.Type != r.Member.Type && stem(r.path) == stem(m.Name) && f.archive.byName[foldName(r.path)] == r.Member
}

// An archive finds the files of a container by name.
type archive struct {
	*container
	once   sync.Once
	byName map[string]*decode.Member
}

func foldName(name string) string {
	return strings.ToLower(path.Clean(strings.TrimLeft(strings.ReplaceAll(name, `\`, "/"), "/")))
}

func (a *archive) find(name string) (*decode.Member, error) {
	a.once.Do(func() {
		a.byName = map[string]*decode.Member{}
		for i := range a.members {
			m := &a.members[i]
			if m.IsFile {
				a.byName[foldName(m.Name)] = m
			}
		}
	})
	name = foldName(name)
	m := a.byName[name]
	switch {
	case m != nil && !m.Absent:
		return m, nil
	case m != nil || a.Cursor.Stream() != nil || strings.HasPrefix(name, "../"):
		return nil, decode.ErrOutOfReach
	}
	return nil, fs.ErrNotExist
}
