package shape

import (
	"cmp"
	"slices"
	"strings"

	"corpusscan/scan/internal/decode"
)

// A version is a whole number whose name says so. It governs what follows it in its block or, if that is a header, in the block
// around that. Only the nearest few are followed.
const nearestVersions = 4

type version struct {
	field *field
	value int64
}

// versionsInForce is the versions that govern the field being counted, nearest first.
type versionsInForce struct {
	list  [nearestVersions]version
	count int
	// hash tells whether anything has changed since a slot last looked. It is 0 if there are none.
	hash uint64
	// block is the index of the group at whose end the nearest lapses.
	block int32
}

// unnoted stands for a hash where the versions must be looked at again.
const unnoted = ^uint64(0)

// put makes a version the nearest. Its field's earlier value, or else the farthest version, makes room.
func (v *versionsInForce) put(nearest version) {
	v.hash = 0
	moved, isPlaced := nearest, false
	for i := range v.count {
		if !isPlaced {
			v.list[i], moved = moved, v.list[i]
			isPlaced = moved.field == nearest.field
		}
		v.hash = v.list[i].mixInto(v.hash)
	}
	if !isPlaced && v.count < nearestVersions {
		v.list[v.count], v.count, v.hash = moved, v.count+1, moved.mixInto(v.hash)
	}
}

func (v version) mixInto(hash uint64) uint64 {
	return mix(mix(hash+uint64(v.field.index)) + uint64(v.value))
}

func mix(n uint64) uint64 {
	n *= goldenRatio
	return n ^ n>>32
}

func isHeader(path string) bool {
	const header = "header"
	return strings.EqualFold(path[max(0, len(path)-len(header)):], header)
}

// governedBlock returns the index of the group that a version field governs, or -1 for the record.
func governedBlock(d *decode.Cursor, f *decode.Field) int32 {
	fields := d.Fields()
	if f.Parent >= 0 && isHeader(d.NodeOf(&fields[f.Parent]).Path) {
		return fields[f.Parent].Parent
	}
	return f.Parent
}

// A span is the values that one version had wherever a field occurred.
type span struct {
	version   *field
	low, high int64
	// counts is for blocks: how many there were under each value. isCrowded says that there were too many values.
	counts    []versionCount
	isCrowded bool
	// recent is the place in counts that was added to last.
	recent int32
}

type versionCount struct{ value, count int64 }

func (s *span) count(more versionCount) {
	for i := range s.counts {
		if s.counts[i].value == more.value {
			s.counts[i].count += more.count
			s.recent = int32(i)
			return
		}
	}
	s.isCrowded = s.isCrowded || len(s.counts) == MaxDistinct
	if !s.isCrowded {
		s.counts, s.recent = append(s.counts, more), int32(len(s.counts))
	}
}

// spans has one for each version that was in force at every occurrence.
type spans []span

func (all spans) of(version *field) *span {
	for i := range all {
		if all[i].version == version {
			return &all[i]
		}
	}
	return nil
}

// add returns a new span, which reuses the memory of an earlier one.
func (all *spans) add(version *field, low, high int64) *span {
	*all = slices.Grow(*all, 1)[:len(*all)+1]
	s := &(*all)[len(*all)-1]
	*s = span{version: version, low: low, high: high, counts: s.counts[:0]}
	return s
}

func (all *spans) remove(i int) {
	last := len(*all) - 1
	(*all)[i], (*all)[last] = (*all)[last], (*all)[i]
	*all = (*all)[:last]
}

// firstSpans returns those of one occurrence.
func (m *memory) firstSpans(inForce *versionsInForce, isBlock bool) spans {
	all := m.spans.take(inForce.count)
	for i := range all {
		s, v := &all[i], &inForce.list[i]
		s.version, s.low, s.high, s.counts, s.isCrowded, s.recent = v.field, v.value, v.value, s.counts[:0], false, 0
		if isBlock {
			s.counts = append(s.counts, versionCount{v.value, 1})
		}
	}
	return all
}

// note widens the spans by one occurrence.
func (all *spans) note(inForce *versionsInForce, isBlock bool) {
	versions := inForce.list[:inForce.count]
	for i := len(*all) - 1; i >= 0; i-- {
		s := &(*all)[i]
		at := slices.IndexFunc(versions, func(v version) bool { return v.field == s.version })
		if at < 0 {
			all.remove(i)
			continue
		}
		value := versions[at].value
		s.low, s.high = min(s.low, value), max(s.high, value)
		if isBlock {
			s.count(versionCount{value, 1})
		}
	}
}

// repeat counts more blocks under the versions that were noted last. The counts of a crowded span mean nothing.
func (all spans) repeat(blocks int64) {
	for i := range all {
		all[i].counts[all[i].recent].count += blocks
	}
}

func (all *spans) merge(others spans, isFirst bool) {
	if isFirst {
		for _, other := range others {
			all.add(other.version, other.low, other.high)
		}
	}
	for i := len(*all) - 1; i >= 0; i-- {
		s := &(*all)[i]
		other := others.of(s.version)
		if other == nil {
			all.remove(i)
			continue
		}
		s.low, s.high, s.isCrowded = min(s.low, other.low), max(s.high, other.high), s.isCrowded || other.isCrowded
		for _, c := range other.counts {
			s.count(c)
		}
	}
}

// areLike reports whether two lists of spans are equal, and have no counts.
func (all spans) areLike(others spans) bool {
	if len(all) != len(others) {
		return false
	}
	for i := range all {
		a, b := &all[i], &others[i]
		if a.version != b.version || a.low != b.low || a.high != b.high || len(a.counts)+len(b.counts) > 0 {
			return false
		}
	}
	return true
}

// hash is the same for spans that it would change nothing to merge again, and unnoted for those that have counts.
func (all spans) hash() (hash uint64) {
	for i := range all {
		s := &all[i]
		if len(s.counts) > 0 || s.version == nil {
			return unnoted
		}
		hash = mix(mix(mix(hash+uint64(s.version.index)+1)+uint64(s.low)) + uint64(s.high))
	}
	return hash
}

func (p *packer) spans(all spans) {
	p.number(int64(len(all)))
	for i := range all {
		s := &all[i]
		p.field(s.version)
		p.number(s.low)
		p.number(s.high - s.low)
		p.countAndFlag(len(s.counts), s.isCrowded)
		for _, c := range s.counts {
			p.number(c.value - s.low)
			p.number(c.count)
		}
	}
}

func (u *unpacker) spans(into *spans) {
	*into = (*into)[:0]
	for range u.count() {
		version, low := u.field(), u.number()
		s := into.add(version, low, low+u.number())
		var values int
		values, s.isCrowded = u.countAndFlag()
		for range values {
			s.counts = append(s.counts, versionCount{low + u.number(), u.number()})
		}
	}
}

// A Condition says that a field or struct is in its block exactly when a version lies between Low and High.
type Condition struct {
	Path, Kind string
	// Version is the path of the field that holds the version.
	Version   string
	Low, High int64
	// Below and Above say on which sides other versions were seen. One at least is set.
	Below, Above bool
}

// conditions finds them in the sum of the records that were read to the end.
func conditions(whole *sheet) (found []Condition) {
	blocks := map[string]*slot{}
	for _, s := range whole.touched {
		if s.field.isBlock() {
			blocks[s.field.path] = s
		}
	}
	for _, s := range whole.touched {
		if s.field.class == decode.Element || s.holders == 0 {
			continue
		}
		// Of versions that agree, the innermost is the likeliest cause.
		for _, one := range slices.SortedFunc(slices.Values(s.spans), func(a, b span) int {
			return cmp.Or(cmp.Compare(len(b.version.block), len(a.version.block)), compareColumns(a.version.column, b.version.column))
		}) {
			if c, holds := conditionOf(s, one, blocksByVersion(whole, blocks, s.field.block, one.version)); holds {
				found = append(found, c)
				break
			}
		}
	}
	slices.SortFunc(found, func(a, b Condition) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Kind, b.Kind)) })
	return found
}

// blocksByVersion counts the blocks of a path under each value of a version. It returns nil if that is not known.
func blocksByVersion(whole *sheet, blocks map[string]*slot, path string, version *field) (counts []versionCount) {
	governed, isOnce := version.block, true
	if header := blocks[governed]; header != nil && isHeader(governed) && path != governed {
		governed, isOnce = header.field.block, header.count == header.holders
	}
	if governed != path {
		if block := blocks[path]; block != nil {
			if s := block.spans.of(version); s != nil && !s.isCrowded {
				return s.counts
			}
		}
		return nil
	}
	own := whole.find(version)
	if own == nil || own.crowded || own.count != own.holders || !isOnce {
		return nil
	}
	for _, t := range own.tallies {
		counts = append(counts, versionCount{t.key.integer(version.class), t.count})
	}
	return counts
}

func conditionOf(s *slot, within span, blocks []versionCount) (c Condition, holds bool) {
	c = Condition{Path: s.field.path, Kind: s.field.kind, Version: within.version.path, Low: within.low, High: within.high}
	var inside int64
	for _, b := range blocks {
		switch {
		case b.value < c.Low:
			c.Below = true
		case b.value > c.High:
			c.Above = true
		default:
			inside += b.count
		}
	}
	return c, inside == s.holders && (c.Below || c.Above)
}
