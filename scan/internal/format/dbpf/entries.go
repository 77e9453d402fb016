package dbpf

import (
	"strings"

	"corpusscan/scan/internal/decode"
)

// addEntries lists every row of the index as a member, in order.
func (a *archive) addEntries(games []Game, repeats [][]int) {
	d := a.d
	d.Fact("entries", int64(len(a.entries)))
	compressed := a.readDirectories(repeats)
	p := &Package{Path: d.Env.Path, Major: a.major, Minor: a.minor, WideKeys: a.wideKeys, archive: a}
	game := p.owner(games)
	choose := game.Open(p)
	d.Grow(len(a.entries))
	var keys keyTexts
	for i := range a.entries {
		e := &a.entries[i]
		key := keys.of(e.Key, len(a.entries)-i)
		d.Add(decode.Member{Key: key, TypeID: key[:8], Offset: e.Offset, StoredSize: e.Size, Absent: e.lost, Unique: !e.repeated})
		m := &d.Members()[i]
		a.chooseType(m, e.Key, choose)
		switch {
		case e.lost:
		case a.oldIndex():
			a.chooseOldCodec(m, i, compressed)
		default:
			a.chooseNewCodec(m, i)
		}
	}
	a.reportSwappedSizes()
	if game.Names != nil {
		a.nameEntries(game.Names(p))
	}
}

// keyTexts writes keys many to an allocation.
type keyTexts struct{ text strings.Builder }

// of returns what String does. left is how many keys are still wanted, with this one.
func (t *keyTexts) of(k Key, left int) string {
	const mostTogether = 64 // one that is kept keeps them all
	if t.text.Cap()-t.text.Len() < longestKey {
		t.text.Reset()
		t.text.Grow(min(left, mostTogether) * longestKey)
	}
	start := t.text.Len()
	t.text.Write(k.Append(make([]byte, 0, longestKey)))
	return t.text.String()[start:]
}

// nameEntries gives each entry the name of its instance, which its decoder may replace.
func (a *archive) nameEntries(names map[uint64][]byte) {
	for i := range a.entries {
		e, m := &a.entries[i], &a.d.Members()[i]
		name, read := names[uint64(e.InstanceHigh)<<32|uint64(e.Instance)], m.Decode
		switch {
		case len(name) == 0:
		case read == nil:
			m.Name = string(name)
		default:
			m.Decode = func(d *decode.Cursor) {
				d.Name(name)
				read(d)
			}
		}
	}
}

func (a *archive) chooseType(m *decode.Member, k Key, choose Chooser) {
	if k.Type == DirectoryID && a.oldIndex() {
		m.Type, m.Decode = directoryType, a.withRowsOf(m.StoredSize).readDirectory
		return
	}
	m.Type, m.Decode = choose(k)
	if m.Type == nil {
		m.Type, m.Recognise = entryType, true
	}
}
