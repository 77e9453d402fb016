package lotstate

import (
	"sync"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
)

const (
	// ownGroup is the group of every record of a lot.
	ownGroup = 0xFFFFFFFF
	// largestSibling bounds a record that is read for the sake of another. The largest real ones have under 1 MB.
	largestSibling = 8 << 20
)

// A key names a record of a lot.
type key struct{ typeID, instance uint32 }

func keyOf(r resource.Entry) key { return key{r.Type, r.Instance} }

// The records of which a lot has one.
var (
	objectListKey  = key{typeOBJM, 1}
	groupListKey   = key{typeOBJM, 2}
	typeListKey    = key{typeMOBJT, 0}
	worldKey       = key{typeWRLD, 0}
	descriptionKey = key{typeLOTD, 0}
	terrainKey     = key{typeTMAP, 0}
)

// A lot is what the records of one package know of each other. It is worked out once, and then only read.
type lot struct {
	pack *resource.Package
	// rows gives each record's row in the package's index.
	rows map[key]int
	// whole says that the package is a lot, and not a few records that someone saved by themselves.
	whole bool
	// complete says that a record which the index does not list is really absent.
	complete bool
	// extent is nil unless it can be relied on.
	extent *extent

	census
	// complaints holds what the survey found, by the record that is to report it.
	complaints map[key]complaint
	// graphs holds the wall graphs that have been asked for, by instance. It alone changes later.
	graphs sync.Map
}

// ambiguous is the row of a key that the package holds twice.
const ambiguous = -1

// A complaint is a finding that waits for its record's decoder.
type complaint struct {
	rule    rules.ID
	offset  int64
	message string
}

// noLot surrounds a record that is read by itself.
var noLot lot

func lotOf(r resource.Entry) *lot {
	if r.Package == nil || r.Package.File == nil || r.Group != ownGroup || r.InstanceHigh != 0 {
		return &noLot
	}
	return resource.Shared(r.Package, survey)
}

func survey(p *resource.Package) *lot {
	l := &lot{pack: p, rows: make(map[key]int, p.File.Len()), complete: p.File.Whole(), complaints: map[key]complaint{}}
	row, hasModels := 0, false
	for k := range p.File.Keys() {
		switch own := (key{k.Type, k.Instance}); {
		case k.Group != ownGroup || k.InstanceHigh != 0:
		case l.has(own):
			l.rows[own] = ambiguous
		default:
			l.rows[own] = row
			hasModels = hasModels || k.Type == typeOBJT
		}
		row++
	}
	l.recognise(hasModels)
	if l.whole {
		l.measure()
	}
	l.takeCensus()
	return l
}

// recognise takes a package with models for a lot if it lacks at most one of a lot's three main records, and reports that one.
func (l *lot) recognise(hasModels bool) {
	var held []key
	var lacking string
	for _, part := range []struct {
		key
		title string
	}{{objectListKey, "list of objects (OBJM)"}, {typeListKey, "list of object types (MOBJT)"}, {worldKey, "record of its size (WRLD)"}} {
		if l.has(part.key) {
			held = append(held, part.key)
		} else {
			lacking = part.title
		}
	}
	l.whole = hasModels && len(held) >= 2
	if l.whole && l.complete && lacking != "" {
		l.complain(held[0], complaint{rules.Sims2IncompleteLot, 0, "the lot has no " + lacking})
	}
}

func (l *lot) has(k key) bool {
	_, has := l.rows[k]
	return has
}

// lacks reports whether a record that every whole lot should have is known to be absent.
func (l *lot) lacks(k key) bool { return l.whole && l.complete && !l.has(k) }

// complain keeps a record's first complaint.
func (l *lot) complain(k key, c complaint) {
	if _, has := l.complaints[k]; !has {
		l.complaints[k] = c
	}
}

// report raises the complaint about the record that d has read.
func (l *lot) report(d *decode.Cursor, r resource.Entry) {
	if c, has := l.complaints[keyOf(r)]; has {
		warnAt(d, c.offset, c.rule, "%s", c.message)
	}
}

// A siblingReader reads other records than the one being decoded.
type siblingReader struct {
	cursor decode.Cursor
	layout *decode.Layout
}

var siblingReaders = sync.Pool{New: func() any { return &siblingReader{layout: decode.NewLayout()} }}

// peruse reads data aside, and reports whether that ended on the last byte without a finding.
func peruse(data []byte, read func(*decode.Cursor)) bool {
	reader := siblingReaders.Get().(*siblingReader)
	d := &reader.cursor
	d.Reset(decode.InMemory(data), reader.layout, decode.Env{})
	read(d)
	ok := sound(d) && d.Left() == 0
	d.Reset(decode.Source{}, reader.layout, decode.Env{}) // lets go of data
	siblingReaders.Put(reader)
	return ok
}

// bytesOf returns a record's bytes, if they can be had. If not, its own decoding says why.
func (l *lot) bytesOf(k key) ([]byte, bool) {
	row, has := l.rows[k]
	if !has || row == ambiguous {
		return nil, false
	}
	return l.pack.File.ReadRow(row, largestSibling)
}

// sibling reads another record of the lot, and reports whether it is there and sound.
func sibling[T any](l *lot, k key, read func(*decode.Cursor) T) (value T, ok bool) {
	data, ok := l.bytesOf(k)
	ok = ok && peruse(data, func(d *decode.Cursor) { value = read(d) })
	return value, ok
}

// mayCompare reports whether the record that d has read is worth comparing with its siblings. Of a key that is held many
// times, no copy is: each would read them again.
func (l *lot) mayCompare(d *decode.Cursor, r resource.Entry) bool {
	return l.whole && sound(d) && l.rows[keyOf(r)] != ambiguous
}

// require reports the absence of a record without which the one that d has read means nothing.
func (l *lot) require(d *decode.Cursor, k key, title string) {
	if l.lacks(k) {
		warnAt(d, 0, rules.Sims2IncompleteLot, "the lot has no %s %s, which this record relies on", title, resource.ShortHex(k.instance))
	}
}
