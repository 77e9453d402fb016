package shape

// Most slots are much like the one before them in their sheet. A packed slot begins with these flags, each of which
// stands for something that is then left out.
const (
	// nextField says that its field follows that of the slot before in the table's list.
	nextField = 1 << iota
	sameSpans
	// sameRecords says that it has the records and the example of the slot before.
	sameRecords
	// afterLast says that it was read after the slot before.
	afterLast
	// oncePerHolder says that each holder has it once.
	oncePerHolder
	// soleValue says that it has one value, whose tally equals its own counts.
	soleValue
	noLengths
)

func flagIf(holds bool, flag int64) int64 {
	if holds {
		return flag
	}
	return 0
}

func (s *slot) hasSoleValue() bool {
	if len(s.tallies) != 1 {
		return false
	}
	t := &s.tallies[0]
	return t.count == s.count && t.records == s.records && t.example == s.example
}

func (s *slot) flagsAfter(last *slot) int64 {
	flags := flagIf(s.holders == s.count, oncePerHolder) | flagIf(s.hasSoleValue(), soleValue) | flagIf(len(s.lengths) == 0, noLengths)
	if last == nil {
		return flags
	}
	return flags | flagIf(s.field.ordinal == last.field.ordinal+1, nextField) | flagIf(s.spans.areLike(last.spans), sameSpans) |
		flagIf(s.records == last.records && s.example == last.example, sameRecords) | flagIf(s.after == last.field, afterLast)
}

func (p *packer) sheet(s *sheet) {
	p.number(int64(len(s.touched)))
	var last *slot
	for _, one := range s.touched {
		p.slot(one, one.flagsAfter(last))
		last = one
	}
}

func (p *packer) slot(s *slot, flags int64) {
	p.number(flags)
	if flags&nextField == 0 {
		p.field(s.field)
	}
	if flags&sameSpans == 0 {
		p.spans(s.spans)
	}
	if flags&sameRecords == 0 {
		p.number(s.records)
		p.example(s.example)
	}
	if flags&afterLast == 0 {
		p.field(s.after)
	}
	p.number(s.count)
	if flags&oncePerHolder == 0 {
		p.number(s.holders)
	}
	if flags&soleValue != 0 {
		p.key(s.class, s.tallies[0].key, s.text(0))
	} else {
		p.census(&s.census, s.class)
	}
	if flags&noLengths == 0 {
		p.number(s.unseen)
		p.histogram(s.lengths)
		p.longLists(s.longest)
	}
}

// A slotHead is what a packed slot may share with the one before.
type slotHead struct {
	ordinal      int64
	field, after *field
	// spansHash is unnoted for spans that have counts.
	spansHash uint64
	records   int64
	example   Example
}

func (m *Merger) addSheet(t *table, into *sheet, u *unpacker) {
	var head slotHead
	for range u.count() {
		flags := u.number()
		m.readHead(&head, flags, u)
		switch {
		case head.field == nil || head.records == 0:
			u.fail()
		case head.field.index == 0:
			m.addSlot(t.memory.newSlot(head.field), &head, flags, u) // to pass over it
		default:
			m.addSlot(t.slot(into, head.field), &head, flags, u)
		}
	}
}

// readHead turns the head of the slot before into that of the next. Its spans go to m.spans.
func (m *Merger) readHead(head *slotHead, flags int64, u *unpacker) {
	head.ordinal++
	if flags&nextField == 0 {
		head.ordinal = u.number()
	}
	head.field, head.after = u.fieldAt(head.ordinal), head.field
	if flags&sameSpans == 0 {
		u.spans(&m.spans)
		head.spansHash = m.spans.hash()
	}
	if flags&sameRecords == 0 {
		head.records, head.example = u.positive(), u.example()
	}
	if flags&afterLast == 0 {
		head.after = u.field()
	}
}

func (m *Merger) addSlot(s *slot, head *slotHead, flags int64, u *unpacker) {
	if s.records == 0 || head.spansHash != s.lastVersions || head.spansHash == unnoted {
		s.spans.merge(m.spans, s.records == 0)
		s.lastVersions = head.spansHash
	}
	s.occursIn(head.records, head.example, head.after)
	count := u.number()
	holders := count
	if flags&oncePerHolder == 0 {
		holders = u.number()
	}
	s.count, s.holders = s.count+count, s.holders+holders
	if flags&soleValue == 0 {
		u.census(&s.census, s.class)
	} else if t := s.lookUp(u.key(s.class)); t != nil {
		t.add(count, head.records, head.example)
	}
	if flags&noLengths == 0 {
		s.unseen += u.number()
		u.histogram(&s.lengths)
		u.longLists(&s.longest)
	}
}
