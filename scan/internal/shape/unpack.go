package shape

import (
	"encoding/binary"
	"errors"

	"corpusscan/scan/internal/decode"
)

var errDamaged = errors.New("the stored statistics are damaged; scan again with --full")

// An unpacker reads what a packer wrote. After an error it returns zeros.
type unpacker struct {
	in, quoted  []byte
	at          int
	firstRecord int64
	examples    knownExamples
	fields      []*field // of the table being read
	err         error
}

func (u *unpacker) left() int64 { return int64(len(u.in) - u.at) }

func (u *unpacker) fail() { u.at, u.err = len(u.in), errDamaged }

func (u *unpacker) number() int64 {
	if at := u.at; at < len(u.in) && u.in[at] < 0x80 {
		u.at++
		return int64(u.in[at])
	}
	return u.longNumber()
}

func (u *unpacker) longNumber() int64 {
	n, width := binary.Uvarint(u.in[u.at:])
	if width <= 0 {
		u.fail()
		return 0
	}
	u.at += width
	return int64(n)
}

// count reads the number of items that follow, each of which takes a byte at least.
func (u *unpacker) count() int {
	n := u.number()
	if n < 0 || n > u.left() {
		u.fail()
		return 0
	}
	return int(n)
}

func (u *unpacker) countAndFlag() (count int, set bool) {
	n, set := u.numberAndFlag()
	if n > u.left() {
		u.fail()
		return 0, false
	}
	return int(n), set
}

func (u *unpacker) numberAndFlag() (n int64, set bool) {
	both := uint64(u.number())
	return int64(both / 2), both%2 != 0
}

func (u *unpacker) flag() bool { return u.number() != 0 }

// positive reads a count of records. It is never 0, which would make a group or a slot look unused.
func (u *unpacker) positive() int64 { return max(u.number(), 1) }

func (u *unpacker) field() *field { return u.fieldAt(u.number()) }

func (u *unpacker) fieldAt(ordinal int64) *field {
	if ordinal <= 0 || ordinal > int64(len(u.fields)) {
		return nil
	}
	return u.fields[ordinal-1]
}

func (u *unpacker) bytes() []byte {
	n := u.count()
	u.at += n
	return u.in[u.at-n : u.at]
}

func (u *unpacker) quote() []byte { return u.nextQuoted(u.number()) }

func (u *unpacker) nextQuoted(n int64) []byte {
	if uint64(n) > uint64(len(u.quoted)) {
		u.fail()
		return nil
	}
	data := u.quoted[:n]
	u.quoted = u.quoted[n:]
	return data
}

func (u *unpacker) word() uint64 {
	if u.left() < 8 {
		u.fail()
		return 0
	}
	u.at += 8
	return binary.LittleEndian.Uint64(u.in[u.at-8:])
}

func (u *unpacker) example() Example {
	if place := uint64(u.number()); place < newExample {
		return u.examples[place]
	}
	id := u.number()
	e := Example{Record: u.firstRecord + id, Rank: u.word()}
	u.examples[uint32(id)%newExample] = e
	return e
}

func (u *unpacker) key(class decode.Class) (k key, text []byte) {
	switch class {
	case decode.Signed:
		zigzag := uint64(u.number())
		return integerKey(class, zigzag>>1^-(zigzag&1)), nil
	case decode.Unsigned, decode.Series:
		return integerKey(class, uint64(u.number())), nil
	case decode.Float:
		return key(u.word()), nil
	}
	length, isWhole := u.numberAndFlag()
	text = u.nextQuoted(length)
	if isWhole {
		return textKey(text), text
	}
	return key(u.word()), text
}
