package dbpf

import (
	"iter"
	"slices"

	"corpusscan/scan/internal/decode"
)

// A Game knows what the entries of its packages are.
type Game struct {
	// ID is the value of its packages' fact `game`, and Title their mark.
	ID, Title string
	// Owns reports whether a package is this game's.
	Owns func(*Package) bool
	// Open is called once for each package that the game owns.
	Open func(*Package) Chooser
	// Names, if set, returns what a package's author called its instances. It may read entries.
	Names func(*Package) map[uint64][]byte
}

// A Chooser returns an entry's type and decoder. The decoder is nil for a type that is only named, and both are for an unknown one.
type Chooser func(Key) (*decode.Type, func(*decode.Cursor))

// A Package is what a game may know about a file.
type Package struct {
	Path         string
	Major, Minor uint32
	// WideKeys says that a 1.x key has a fourth word.
	WideKeys bool

	archive *archive
}

// Keys yields the key of each row of the index.
func (p *Package) Keys() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for i := range p.archive.entries {
			if !yield(p.archive.entries[i].Key) {
				return
			}
		}
	}
}

// Len returns how many rows the index has.
func (p *Package) Len() int { return len(p.archive.entries) }

// KeyOf returns the key of the entry that d is reading.
func (p *Package) KeyOf(d *decode.Cursor) Key { return p.archive.entries[d.Env.Index].Key }

// Holds reports whether the package has an entry of a type.
func (p *Package) Holds(typeID uint32) bool {
	_, holds := p.From(Key{Type: typeID})
	return holds
}

// UsesZlib reports whether an entry has the codec that came with The Sims 4.
func (p *Package) UsesZlib() bool {
	return slices.ContainsFunc(p.archive.entries, func(e entry) bool { return e.codec == codecZlib })
}

// Read returns the unpacked bytes of the first entry with a key, for the decoders of the others, which may call it concurrently.
// It returns false if there is no such entry, or it is damaged or larger than limit. The entry's own record says what is wrong with it.
func (p *Package) Read(key Key, limit int64) ([]byte, bool) {
	row, ok := p.archive.rowOf(key)
	if !ok {
		return nil, false
	}
	return p.ReadRow(row, limit)
}

// ReadRow is Read without the search, for a decoder that reads many entries. Rows count from 0 in the order of Keys.
func (p *Package) ReadRow(row int, limit int64) ([]byte, bool) {
	m := &p.archive.d.Members()[row]
	if m.Absent || max(m.Size, m.StoredSize) > limit {
		return nil, false
	}
	return p.archive.unpacked(m)
}

// Whole reports whether the index is undamaged, so that an entry which it does not list is really absent.
func (p *Package) Whole() bool {
	return !p.archive.broken && !slices.ContainsFunc(p.archive.entries, func(e entry) bool { return e.lost })
}

// ReadAll yields the unpacked bytes of the sound entries that match, as long as they come to no more than limit together.
func (p *Package) ReadAll(matches func(Key) bool, limit int64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		a, left := p.archive, limit
		for i := range a.entries {
			m := &a.d.Members()[i]
			size := max(m.Size, m.StoredSize)
			if m.Absent || size > left || !matches(a.entries[i].Key) {
				continue
			}
			left -= size
			if data, ok := a.unpacked(m); ok && !yield(data) {
				return
			}
		}
	}
}

func (a *archive) unpacked(m *decode.Member) ([]byte, bool) {
	stored, err := a.d.Source().Read(m.Offset, m.StoredSize)
	if err != nil || m.Unpack == nil {
		return stored, err == nil
	}
	unpacked := a.take(m.Size)
	return unpacked, m.Unpack(unpacked, stored) == nil
}

func unpackedSize(m *decode.Member) int64 {
	if m.Unpack == nil {
		return m.StoredSize
	}
	return m.Size
}

// owner returns the first game that owns the package, or else one that knows no type.
func (p *Package) owner(games []Game) Game {
	for _, game := range games {
		if game.Owns(p) {
			p.archive.d.Mark(game.Title)
			p.archive.d.TextFact("game", game.ID)
			return game
		}
	}
	return Game{Open: func(*Package) Chooser { return func(Key) (*decode.Type, func(*decode.Cursor)) { return nil, nil } }}
}
