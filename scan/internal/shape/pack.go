package shape

import (
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"

	"corpusscan/scan/internal/decode"
)

// Packed statistics are a cache, read only by the build that wrote them: a file is never reused by another build.
// They are a sequence of blocks, so two can be joined by appending. A block has its numbers as they are, since packing them
// further costs more time than to store them, and then the bytes that came from records, as S2. A checksum ends it, as SQLite keeps none.

// Pack appends the counts so far to dst, and forgets them. Record ids are written relative to firstRecord.
func (c *Collector) Pack(dst []byte, firstRecord int64) []byte {
	if len(c.active) == 0 {
		return dst
	}
	p := &c.packer
	*p = packer{out: p.out[:0], quoted: p.quoted[:0], firstRecord: firstRecord}
	for _, t := range c.active {
		p.table(t)
	}
	c.forget()
	c.squeezed = s2.Encode(c.squeezed[:cap(c.squeezed)], p.quoted)
	block := packer{out: slices.Grow(dst, len(p.out)+len(c.squeezed)+3*binary.MaxVarintLen64)}
	block.bytes(p.out)
	block.bytes(c.squeezed)
	return binary.LittleEndian.AppendUint64(block.out, checksum(p.out, c.squeezed))
}

func checksum(numbers, squeezed []byte) uint64 { return xxh3.HashSeed(squeezed, xxh3.Hash(numbers)) }

type packer struct {
	out, quoted []byte
	firstRecord int64
	examples    knownExamples
}

// knownExamples holds those that were written lately, each at the place that its id gives. Most are written many times over.
type knownExamples [newExample]Example

// newExample stands where the place of a known one would.
const newExample = 0x7F

func (p *packer) number(n int64) {
	if uint64(n) < 0x80 {
		p.out = append(p.out, byte(n))
	} else {
		p.out = binary.AppendUvarint(p.out, uint64(n))
	}
}

func (p *packer) countAndFlag(count int, set bool) {
	if set {
		p.number(int64(2*count + 1))
	} else {
		p.number(int64(2 * count))
	}
}

func (p *packer) text(text string) {
	p.number(int64(len(text)))
	p.out = append(p.out, text...)
}

func (p *packer) bytes(data []byte) {
	p.number(int64(len(data)))
	p.out = append(p.out, data...)
}

// quote writes bytes of a record.
func (p *packer) quote(data []byte) {
	p.number(int64(len(data)))
	p.quoted = append(p.quoted, data...)
}

func (p *packer) flag(set bool) { p.countAndFlag(0, set) }

func (p *packer) example(e Example) {
	place := uint32(e.Record-p.firstRecord) % newExample
	if p.examples[place] == e {
		p.out = append(p.out, byte(place))
		return
	}
	p.examples[place] = e
	p.number(newExample)
	p.number(e.Record - p.firstRecord)
	p.out = binary.LittleEndian.AppendUint64(p.out, e.Rank)
}

func (p *packer) table(t *collected) {
	p.text(t.name)
	p.bytes(t.columns.of(t.inUse))
	p.flag(t.lastField != nil)
	p.samples(t.samples)
	p.number(int64(len(t.active)))
	for _, g := range t.active {
		p.group(g)
	}
	p.number(int64(len(t.folds)))
	for ending, fold := range t.folds {
		p.text(ending)
		p.sheet(fold)
	}
}

func (p *packer) group(g *group) {
	p.text(g.Key)
	p.text(g.Marks)
	p.text(g.Ending)
	p.number(g.records)
	p.example(g.example)
	p.extent(&g.extent)
	p.flag(g.sheet == nil)
	if g.sheet != nil {
		p.sheet(g.sheet)
	}
}

// field writes 0 for none, and for one that is not counted.
func (p *packer) field(f *field) {
	if f == nil {
		p.number(0)
	} else {
		p.number(int64(f.ordinal))
	}
}

func (p *packer) key(class decode.Class, k key, text []byte) {
	switch class {
	case decode.Signed:
		p.out = binary.AppendVarint(p.out, k.integer(class))
	case decode.Unsigned, decode.Series:
		p.number(k.integer(class))
	case decode.Float:
		p.out = binary.LittleEndian.AppendUint64(p.out, uint64(k))
	default:
		isWhole := int64(len(text)) == k.length()
		p.countAndFlag(len(text), isWhole)
		p.quoted = append(p.quoted, text...)
		if !isWhole {
			p.out = binary.LittleEndian.AppendUint64(p.out, uint64(k))
		}
	}
}
