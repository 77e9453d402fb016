package lzma

// A probability is that of a 0, out of 2048. It learns from each bit that it decodes.
type probability uint16

const (
	probabilityBits = 11
	evenOdds        = 1 << probabilityBits / 2
	learningShift   = 5
	// surestZero is the highest that a probability gets.
	surestZero = 1<<probabilityBits - 1<<learningShift + 1
	// narrowest is the width below which the range takes in another byte.
	narrowest = 1 << 24
)

// A rangeDecoder reads past the end of its input as zeros, which overran tells of afterwards.
// Its loops work on copies of width and code, which then stay in registers.
type rangeDecoder struct {
	width, code uint32
	in          []byte
	next        int
}

func (r *rangeDecoder) overran() bool { return r.next > len(r.in) }

// split decodes a bit without branching on it, since no processor can predict compressed data.
func split(width, code uint32, p *probability) (newWidth, newCode, bit uint32) {
	bound := (width >> probabilityBits) * uint32(*p)
	zero := uint32((int64(code) - int64(bound)) >> 63) // all ones for a 0
	*p -= probability((int32(*p) - int32(zero&surestZero)) >> learningShift)
	return bound + (width-2*bound)&^zero, code - bound&^zero, zero + 1
}

func (r *rangeDecoder) widen(width, code uint32) (newWidth, newCode uint32) {
	if width >= narrowest {
		return width, code
	}
	code <<= 8
	if uint(r.next) < uint(len(r.in)) {
		code |= uint32(r.in[r.next])
	}
	r.next++
	return width << 8, code
}

// isZero decodes a bit that its caller branches on in any case.
func (r *rangeDecoder) isZero(p *probability) bool {
	bound := (r.width >> probabilityBits) * uint32(*p)
	if r.code < bound {
		*p += (1<<probabilityBits - *p) >> learningShift
		r.width, r.code = r.widen(bound, r.code)
		return true
	}
	*p -= *p >> learningShift
	r.width, r.code = r.widen(r.width-bound, r.code-bound)
	return false
}

// tree decodes a number below len(nodes), a power of two, from its highest bit.
func (r *rangeDecoder) tree(nodes []probability) uint32 {
	width, code, node := r.width, r.code, uint32(1)
	for uint(node) < uint(len(nodes)) {
		var bit uint32
		width, code, bit = split(width, code, &nodes[node])
		width, code = r.widen(width, code)
		node = node<<1 | bit
	}
	r.width, r.code = width, code
	return node - uint32(len(nodes))
}

// reverseTree decodes a number of so many bits from its lowest.
func (r *rangeDecoder) reverseTree(nodes []probability, bits uint32) (number uint32) {
	width, code, node := r.width, r.code, uint32(1)
	for i := range bits {
		var bit uint32
		width, code, bit = split(width, code, &nodes[node])
		width, code = r.widen(width, code)
		node, number = node<<1|bit, number|bit<<(i&31)
	}
	r.width, r.code = width, code
	return number
}

// likeByte decodes a byte that is expected to resemble another. Up to the first bit that differs, that bit chooses the tree.
func (r *rangeDecoder) likeByte(trees *literalTrees, like byte) byte {
	width, code, node := r.width, r.code, uint32(1)
	expected, alike := uint32(like), uint32(0x100)
	for node < 0x100 {
		expected <<= 1
		expectedBit := expected & alike
		var bit uint32
		width, code, bit = split(width, code, &trees[alike+expectedBit+node])
		width, code = r.widen(width, code)
		node = node<<1 | bit
		alike &= expectedBit ^ (bit - 1)
	}
	r.width, r.code = width, code
	return byte(node)
}

// evenBits decodes bits that are as likely 0 as 1.
func (r *rangeDecoder) evenBits(bits uint32) (number uint32) {
	width, code := r.width, r.code
	for range bits {
		width >>= 1
		zero := uint32((int64(code) - int64(width)) >> 63)
		number = number<<1 + zero + 1
		width, code = r.widen(width, code-width&^zero)
	}
	r.width, r.code = width, code
	return number
}
