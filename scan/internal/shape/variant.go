package shape

import (
	"slices"
	"strings"

	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
)

// A Variant is a record type, the set of marks that its decoder set, and its ending.
type Variant struct {
	Type string
	// Key is the sorted marks and the ending. It is the same in every scan.
	Key string
	// Marks is the marks as a person would say them.
	Marks string
	// Ending is one of the constants below.
	Ending string
}

// The endings.
const (
	// StoppedAt is followed by a field.
	StoppedAt  = "stopped at "
	Clean      = "clean"
	ExtraBytes = "extra bytes"
	BodyLeft   = "undecoded body"
	NotDecoded = "not decoded"
	NoData     = "no data"
)

// EndingOf names how a decoder's reading ended.
func EndingOf(o *decode.Outcome) string {
	switch {
	case o.Ending == decode.Stopped && o.StoppedAt == "":
		return StoppedAt + "the start"
	case o.Ending == decode.Stopped:
		return StoppedAt + o.StoppedAt
	case o.Ending == decode.ExtraBytes:
		return ExtraBytes
	case o.Ending == decode.BodyLeft:
		return BodyLeft
	}
	return Clean
}

// NewVariant makes a variant of marks in the form of decode.Outcome.
func NewVariant(typeName string, marks []byte, ending string) Variant {
	list := strings.FieldsFunc(address.ValidText(string(marks)), func(r rune) bool { return r == 0 })
	v := Variant{Type: typeName, Marks: strings.Join(list, ", "), Ending: ending}
	slices.Sort(list)
	v.Key = strings.Join(append(list, ending), "; ")
	return v
}

func (v Variant) hasStopped() bool { return strings.HasPrefix(v.Ending, StoppedAt) }

// Label says the variant as a person would: "cAnimatable 16 > cObject 17, queued clips, extra bytes".
func (v Variant) Label() string {
	switch {
	case v.Marks == "":
		return v.Ending
	case v.Ending == Clean:
		return v.Marks
	}
	return v.Marks + ", " + v.Ending
}
