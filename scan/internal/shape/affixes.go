package shape

import "bytes"

// affixes is what all non-empty texts of a crowded field begin and end with.
type affixes struct{ prefix, suffix []byte }

func (c *census) noteAffixes(text []byte) {
	if len(text) > 0 && (c.affixes == nil || len(c.affixes.prefix)+len(c.affixes.suffix) > 0) {
		c.shareAffixes(text, text)
	}
}

func (c *census) shareAffixes(prefix, suffix []byte) {
	if c.affixes == nil {
		c.affixes = &affixes{bytes.Clone(prefix[:min(len(prefix), keptTail)]), bytes.Clone(suffix[max(0, len(suffix)-keptTail):])}
		return
	}
	c.affixes.prefix, c.affixes.suffix = sharedStart(c.affixes.prefix, prefix), sharedEnd(c.affixes.suffix, suffix)
}

// sharedStart returns as much of a as b begins with too.
func sharedStart[T string | []byte](a, b T) T {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

func sharedEnd(a, b []byte) []byte {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return a[len(a)-n:]
}
