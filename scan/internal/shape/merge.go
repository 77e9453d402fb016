package shape

import "github.com/klauspost/compress/s2"

// A Merger adds up the packed statistics of files. The zero value is ready to use.
type Merger struct {
	tables map[string]*table
	lists  knownLists
	// Scratch space.
	quoted []byte
	spans  spans
}

// Add merges what Pack wrote for one file.
func (m *Merger) Add(packed []byte, firstRecord int64) error {
	blocks := unpacker{in: packed}
	for blocks.left() > 0 {
		numbers, squeezed := blocks.bytes(), blocks.bytes()
		if blocks.word() != checksum(numbers, squeezed) {
			return errDamaged
		}
		var err error
		m.quoted, err = s2.Decode(m.quoted[:cap(m.quoted)], squeezed)
		if err != nil {
			return errDamaged
		}
		u := unpacker{in: numbers, quoted: m.quoted, firstRecord: firstRecord}
		for u.left() > 0 {
			m.addTable(&u)
		}
		if u.err != nil {
			return u.err
		}
	}
	return blocks.err
}

func (m *Merger) addTable(u *unpacker) {
	t := m.tableOf(u.bytes())
	u.fields = m.lists.fieldsOf(t, u.bytes())
	if lacksFields := u.flag(); lacksFields && len(t.inUse) >= MostFields {
		t.dropLastFields()
	}
	u.samples(&t.samples)
	for range u.count() {
		m.addGroup(t, u)
	}
	for range u.count() {
		m.addSheet(t, t.fold(string(u.bytes())), u)
	}
}

func (m *Merger) tableOf(name []byte) *table {
	t := m.tables[string(name)]
	if t == nil {
		if m.tables == nil {
			m.tables = map[string]*table{}
		}
		t = newTable(string(name), &memory{})
		m.tables[t.name] = t
	}
	return t
}

func (m *Merger) addGroup(t *table, u *unpacker) {
	key, marks, ending := u.bytes(), u.bytes(), u.bytes()
	g := t.groups[string(key)]
	if g == nil {
		g = t.addGroup(Variant{Type: t.name, Key: string(key), Ending: string(ending)})
	}
	// Records may set the same marks in another order: the example's order is the label's.
	label := g.Marks
	if label != string(marks) {
		label = string(marks)
	}
	t.count(g, u.positive(), u.example(), label)
	u.extent(&g.extent)
	if g.lastFile != u.firstRecord {
		g.lastFile = u.firstRecord
		g.files++
	}
	if isFolded := u.flag(); isFolded {
		t.foldFrom(&g.Variant)
	} else {
		m.addSheet(t, t.sheetOf(g), u)
	}
	t.keepWithinBounds(g)
}
