package worker

import (
	"errors"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"corpusscan/rules"
	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
)

// A container is a record whose members are being read. Workers share it, and do not change it.
type container struct {
	*Reading
	nesting string
	members []decode.Member
	archive *archive
}

func (w *worker) readMembers(r *Reading) {
	d := &r.Cursor
	if len(d.Members()) == 0 && d.Stream() == nil {
		return
	}
	if r.depth == maxNesting {
		d.Overflow("it lies inside %d containers, which is the limit; its members were not read", maxNesting).Offset(-1)
		return
	}
	c := &container{Reading: r, nesting: r.Nesting(), members: admit(r)}
	c.archive = &archive{container: c}
	first, ok := r.Job.reserve(len(c.members))
	if !ok {
		reportTooMany(d)
		return
	}
	r.firstMember = first
	keys := r.keyMembers(c.members)
	w.readShares(c)
	if d.Stream() != nil {
		guard(d, func() { w.readInOrder(c, keys) })
	}
	unread := &r.Job.unread
	if r.depth == 0 && unread.members > 0 {
		d.Overflow("%v; members not read: %d, such as those of %s", errExpansion, unread.members, r.Address()+unread.first).Offset(-1)
	}
}

// keyMembers sets r.keys, and returns those that a later member might repeat.
func (r *Reading) keyMembers(members []decode.Member) address.Keys {
	var seen address.Keys
	r.keys = slices.Grow(r.keys, len(members))
	for i := range members {
		key := members[i].Key
		if !members[i].Unique {
			if seen == nil {
				seen = make(address.Keys, len(members)-i)
			}
			key = seen.Next(key, i)
		}
		r.keys = append(r.keys, key)
	}
	return seen
}

func reportTooMany(d *decode.Cursor) {
	d.Overflow("the file has more than %d records; the rest were not read", 1<<RecordBits).Offset(-1)
}

// DeclaredSize returns how many bytes a member says that it has once it is opened.
func DeclaredSize(m *decode.Member) int64 {
	const absurd = 1 << 56 // keeps sums from overflowing
	switch {
	case m.Absent:
		return 0
	case m.Open != nil || m.Unpack != nil:
		return min(max(m.Size, 0), absurd)
	}
	return min(max(m.StoredSize, 0), absurd)
}

func cost(m *decode.Member) int64 { return recordCost + DeclaredSize(m) }

// admit charges the members to the file's allowance. One that is too large loses its bytes,
// and once it cannot pay even for a record the list ends.
func admit(r *Reading) []decode.Member {
	members := r.Cursor.Members()
	refused, first := 0, -1
	for i := range members {
		m := &members[i]
		if *r.allowance < recordCost {
			refused += len(members) - i
			members = members[:i]
			break
		}
		if cost(m) > *r.allowance {
			m.Absent = true
			refused++
			if first < 0 {
				first = i
			}
		}
		*r.allowance -= cost(m)
	}
	switch {
	case refused > 0 && r.depth > 0:
		r.Job.unread.add(r.Nesting(), refused)
	case refused == 1:
		r.Cursor.Overflow("%v; this member was not read", errExpansion).Offset(-1).On(first)
	case refused > 1:
		r.Cursor.Overflow("%v; %d members were not read", errExpansion, refused).Offset(-1).On(first)
	}
	return members
}

// readInOrder reads a container's stream. A member that is over the limit ends it: skipping one means unpacking it.
func (w *worker) readInOrder(c *container, keys address.Keys) {
	d, index := &c.Cursor, len(c.members)
	if keys == nil {
		keys = address.Keys{}
	}
	for m := range d.Stream() {
		id, ok := c.Job.reserve(1)
		if !ok {
			reportTooMany(d)
			return
		}
		if cost(&m) > *c.allowance {
			d.Overflow("%v; %s and the members after it were not read", errExpansion, m.Key).Offset(-1)
			return
		}
		*c.allowance -= cost(&m)
		err := w.readMember(c, &m, id, keys.Next(m.Key, index), c.allowance)
		if errors.Is(err, errExpansion) || w.ctx.Err() != nil {
			return
		}
		index++
	}
}

// readMember returns the reason if the member's bytes could not be had.
func (w *worker) readMember(c *container, m *decode.Member, id int64, key string, allowance *int64) error {
	if !w.observer.Wants(c.Reading, key, m) {
		return nil
	}
	r := w.begin(&c.place, m)
	c.moveInto(&r.place, m, id, key, allowance)
	defer w.end(r)
	if m.IsFile {
		r.folder.archive = c.archive
	}
	err := w.open(r, c.Source)
	problem, decoder := err, m.Decode
	if err == nil && m.Recognise && r.loaded {
		problem, err = w.recognise(r)
		if err != nil {
			problem = decode.AsProblem(err, rules.Unreadable, rules.Warning)
		}
	}
	if decoder == nil || r.Type != m.Type {
		decoder = r.Type.Decode
	}
	w.read(r, decoder, problem)
	if c.direct && len(r.keys) == 0 && m.StoredSize >= progressStep {
		w.advance(c.Job, m.StoredSize)
	}
	return err
}

// progressStep is the size below which a member's bytes are reported with the rest of its file.
const progressStep = 16 << 10

// moveInto turns a copy of the container's place into that of a member.
func (c *container) moveInto(p *place, m *decode.Member, id int64, key string, allowance *int64) {
	p.ID, p.Parent, p.Within, p.Key, p.allowance = id, c.ID, c.nesting, key, allowance
	p.seed, p.depth = xxh3.HashStringSeed(key, c.seed), c.depth+1
	p.container, p.subject, p.index = c.Reading, m, int(id-c.firstMember)
	if m.IsFile {
		p.path = strings.ReplaceAll(m.Name, `\`, "/")
	}
	inside := c.direct && m.From == nil && !m.Absent && c.Source.Holds(m.Offset, m.StoredSize)
	if inside && m.StoredSize > 0 {
		p.region = decode.Range{Offset: c.region.Offset + m.Offset, Size: m.StoredSize}
	}
	p.direct = inside && m.Open == nil && m.Unpack == nil
}
