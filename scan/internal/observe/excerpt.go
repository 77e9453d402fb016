package observe

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"

	"corpusscan/internal/wording"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
	"corpusscan/scan/internal/worker"
)

// A Place describes a byte of a record by what is there. The zero Place is the first byte.
type Place struct {
	// Field and Kind are as the statistics have them. The place is the first such field, unless Value or IsLongest says which.
	Field, Kind string
	// Value is as the statistics list it. It may be that of a number in an array.
	Value               string
	HasValue, IsLongest bool
	// IsLeftover asks for where the last field ends, in place of a field.
	IsLeftover bool
}

// A Wanted is a record as a scan found it, with the places to look at. Its Hash may be nil.
type Wanted struct {
	Type   string
	Size   int64
	Hash   []byte
	Places []Place
}

func (w *Wanted) is(r *worker.Reading) bool {
	if !r.Readable || r.Type.Name != w.Type || r.Source.Size() != w.Size {
		return false
	}
	sum, hasSum := r.Sum()
	hash := sum.Bytes()
	return w.Hash == nil || hasSum && bytes.Equal(hash[:], w.Hash)
}

// An Excerpt is the bytes around some places of a record.
type Excerpt struct {
	// Offsets has the places that were found.
	Offsets map[Place]int64
	// Rows holds, by their offsets, the rows that [wording.HexRowsAround] names for each.
	Rows map[int64][]byte
	// Fields and Gaps are those that reach into the rows.
	Fields []SpecimenField
	Gaps   []decode.Range
}

// excerptFields bounds the fields of an excerpt. Only a template that reads the same bytes again and again has so many.
const excerptFields = 1 << 16

// Excerpts reads records again, by their addresses under base. It leaves out those that are gone or have changed.
func Excerpts(ctx context.Context, pool *worker.Pool, base string, wanted map[string]*Wanted) (map[string]Excerpt, error) {
	route := NewRoute(slices.Collect(maps.Keys(wanted)))
	files, _ := route.Files(base)
	var mu sync.Mutex
	excerpts := map[string]Excerpt{}
	visit := func(r *worker.Reading) {
		if w := wanted[r.Address()]; w.is(r) {
			excerpt := excerptOf(r, w.Places)
			mu.Lock()
			defer mu.Unlock()
			excerpts[r.Address()] = excerpt
		}
	}
	err := pool.Run(ctx, files, func() worker.Observer { return &visitor{route: route, visit: visit} })
	return excerpts, err
}

func excerptOf(r *worker.Reading, places []Place) Excerpt {
	e := Excerpt{Offsets: findPlaces(r, places), Rows: map[int64][]byte{}}
	maps.DeleteFunc(e.Offsets, func(_ Place, offset int64) bool { return offset < 0 || offset >= r.Source.Size() })
	for _, offset := range e.Offsets {
		for _, row := range wording.HexRowsAround(offset, r.Source.Size()) {
			if e.Rows[row] == nil {
				data, _ := r.Source.Read(row, wording.HexRowBytes) // what cannot be read is not shown
				e.Rows[row] = slices.Clone(data)
			}
		}
	}
	rows := slices.Sorted(maps.Keys(e.Rows))
	reaches := func(offset, size int64) bool {
		i, _ := slices.BinarySearch(rows, offset-offset%wording.HexRowBytes)
		return size > 0 && i < len(rows) && rows[i] < offset+size
	}
	d, fields := &r.Cursor, r.Cursor.Fields()
	for i := range fields {
		if f := &fields[i]; !d.KindOf(f).Class.IsGroup() && reaches(f.Offset, f.Size) && len(e.Fields) < excerptFields {
			e.Fields = append(e.Fields, newSpecimenField(d.Layout(), fields, i, beginningOf(d, f)))
		}
	}
	for _, gap := range r.Outcome.Gaps {
		if reaches(gap.Offset, gap.Size) {
			e.Gaps = append(e.Gaps, gap)
		}
	}
	return e
}

func findPlaces(r *worker.Reading, places []Place) map[Place]int64 {
	offsets, byField := map[Place]int64{}, map[string][]Place{}
	for _, p := range places {
		switch {
		case p.Field != "":
			byField[p.Field] = append(byField[p.Field], p)
		case !p.IsLeftover:
			offsets[p] = 0
		case r.Outcome.Tail.Size > 0:
			offsets[p] = r.Outcome.Tail.Offset
		default:
			offsets[p] = r.Source.Size() - 1
		}
	}
	longest := map[Place]int64{}
	d, fields := &r.Cursor, r.Cursor.Fields()
	for i := range fields {
		f := &fields[i]
		for _, p := range byField[d.NodeOf(f).Path] {
			_, isFound := offsets[p]
			switch {
			case p.Kind != d.KindOf(f).Name || isFound && !p.IsLongest:
			case p.HasValue:
				if offset, holds := offsetOfValue(d, f, p.Value); holds {
					offsets[p] = offset
				}
			case lengthOf(d, f) > longest[p]:
				offsets[p], longest[p] = f.Offset, lengthOf(d, f)
			}
		}
	}
	return offsets
}

func lengthOf(d *decode.Cursor, f *decode.Field) int64 {
	if d.KindOf(f).Class == decode.Series {
		return int64(f.Value)
	}
	return f.Size
}

func offsetOfValue(d *decode.Cursor, f *decode.Field, value string) (offset int64, holds bool) {
	if d.KindOf(f).Class != decode.Array {
		return f.Offset, shape.Listed(d, f).String() == value
	}
	element, data := d.KindOf(f).Element, d.TextOf(f)
	for at := int64(0); at+element.Size <= int64(len(data)); at += element.Size {
		if shape.Number(element, element.Decode(data[at:], f.BigEndian())).String() == value {
			return f.Offset + at, true
		}
	}
	return 0, false
}
