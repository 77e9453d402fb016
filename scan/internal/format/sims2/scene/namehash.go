package scene

import (
	"bytes"
	"unicode/utf8"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// Both checksums take the most significant bit first, which hash/crc32 does not. The 24-bit one is kept in
// the top of a word, so that one kind of table serves both.
var crc24, crc32 = checksumTable(0x864CFB << 8), checksumTable(0x04C11DB7)

func checksumTable(polynomial uint32) (table [256]uint32) {
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ polynomial*(sum>>31)
		}
		table[i] = sum
	}
	return table
}

// lowerCase spares a branch that no processor could predict.
var lowerCase = func() (table [256]byte) {
	for b := range table {
		table[b] = byte(b)
	}
	copy(table['A':'Z'+1], table['a':])
	return table
}()

// A nameHash is the instance that the game looks a name up under.
type nameHash struct{ instance, high uint32 }

// hashName hashes a name in lower case. How the game lower-cases letters outside ASCII is not known, nor then is the hash.
func hashName(name []byte) (sum nameHash, known bool) {
	short, long := uint32(0xB704CE<<8), uint32(0xFFFFFFFF)
	var allBits byte
	for _, b := range name {
		b = lowerCase[b]
		short, long = short<<8^crc24[byte(short>>24)^b], long<<8^crc32[byte(long>>24)^b]
		allBits |= b
	}
	return nameHash{0xFF000000 | short>>8, long}, allBits < utf8.RuneSelf
}

// withoutGroup returns the part of a name that is hashed.
func withoutGroup(name []byte) []byte { return name[bytes.IndexByte(name, '!')+1:] }

func (r *reader) checkNameAgainstKey(name []byte) {
	sum, known := hashName(withoutGroup(name))
	want, got, what := sum.instance, r.entry.Instance, "instance"
	// The older index has no room for a high instance.
	if got == want && r.entry.InstanceHigh != 0 {
		want, got, what = sum.high, r.entry.InstanceHigh, "high instance"
	}
	if known && got != want {
		r.oddity(r.here(), rules.Sims2WrongKey, "the name %.120q belongs under %s %s, but the record is filed under %s",
			name, what, decode.Hex(want), decode.Hex(got)).wantText(decode.Hex(want), decode.Hex(got))
	}
}
