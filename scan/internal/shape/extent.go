package shape

import (
	"corpusscan/internal/bins"
	"corpusscan/scan/internal/decode"
)

// An extent is what is known of a variant's records apart from their fields: their sizes and what was left over.
type extent struct {
	bytes, unexplained int64
	sizes              histogram
	tails              tails
}

func (e *extent) reset() {
	*e = extent{sizes: e.sizes[:0], tails: tails{byLength: e.tails.byLength[:0]}}
}

func (c *Collector) measure(t *table, g *group, r *Reading) {
	d, o, record := r.Cursor, r.Outcome, r.Example
	g.bytes += d.Size()
	g.unexplained += o.Unexplained
	g.sizes.count(d.Size(), 1, &record)
	if o.Tail.Size == 0 || g.Ending == NotDecoded || g.Ending == NoData {
		return
	}
	wanted := int64(tailBeginning)
	sampled := o.Ending == decode.ExtraBytes && o.Tail.Size <= longestSample
	if sampled {
		wanted = o.Tail.Size
	}
	tail, err := d.Source().Read(o.Tail.Offset, wanted)
	g.tails.add(TailGroup{Length: o.Tail.Size, Beginning: tail[:min(len(tail), tailBeginning)], Records: 1, Example: record})
	if sampled && err == nil {
		s := sampleOf(c.sample, tail, d, record)
		c.sample = s.packed
		t.samples.add(bins.Index(o.Tail.Size), s)
	}
}

func (p *packer) extent(e *extent) {
	p.number(e.bytes)
	p.number(e.unexplained)
	p.histogram(e.sizes)
	p.tails(&e.tails)
}

func (u *unpacker) extent(into *extent) {
	into.bytes += u.number()
	into.unexplained += u.number()
	u.histogram(&into.sizes)
	u.tails(&into.tails)
}
