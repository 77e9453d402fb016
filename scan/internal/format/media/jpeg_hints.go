package media

// These look at a scan's bytes many times faster than the walk of its codes. They prove nothing, and only say when
// the walk is worth its time.

// hasLongZeros finds every run of 64 zeros, by the 32 of them that lie at an aligned place.
func hasLongZeros(b []byte) bool {
	const step = 32
	for i := 0; i+step <= len(b); i += step {
		if b[i] == 0 && [step]byte(b[i:]) == [step]byte{} {
			return true
		}
	}
	return false
}

// hasUnevenBytes finds most sectors from other files: Huffman codes use all byte values about equally, and other data does not.
func hasUnevenBytes(b []byte) bool {
	// A sector holds a whole step. Random bytes would make 128 equal pairs in one.
	const step, mostPairs = 256, 340
	var kept [step]byte
	for ; len(b) >= step; b = b[step:] {
		if equalPairs(b[:step]) > mostPairs && equalPairs(withoutFlatParts(kept[:0], b[:step])) > mostPairs {
			return true
		}
	}
	return false
}

// equalPairs counts the pairs of equal bytes.
func equalPairs(b []byte) (pairs uint32) {
	var seen [256]uint32 // narrower counts are slower
	count := func(c byte) { pairs, seen[c] = pairs+seen[c], seen[c]+1 }
	for ; len(b) >= 8; b = b[8:] {
		count(b[0])
		count(b[1])
		count(b[2])
		count(b[3])
		count(b[4])
		count(b[5])
		count(b[6])
		count(b[7])
	}
	for _, c := range b {
		count(c)
	}
	return pairs
}

// withoutFlatParts leaves out the codes of a plain background, which are uneven too. They repeat every four bytes.
func withoutFlatParts(kept, b []byte) []byte {
	var last8 uint64
	for _, c := range b {
		last8 = last8<<8 | uint64(c)
		if uint32(last8) != uint32(last8>>32) || uint32(last8) == 0 {
			kept = append(kept, c)
		}
	}
	return kept
}
