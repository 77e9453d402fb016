package template

import (
	"strconv"

	"corpusscan/internal/lazy"
)

// corpusFunctions are this tool's own. The editor has one file at a time, and no decoder before the template.
var corpusFunctions = map[string]builtIn{
	"RecordKey":   {0, 0, func(m *machine, _ []value) value { return textValue([]byte(m.d.Env.Key)) }},
	"RecordClass": {0, 0, func(m *machine, _ []value) value { return textValue([]byte(m.d.Env.TypeID)) }},

	"RecordType":  {0, 0, func(m *machine, _ []value) value { return value{typ: uintType, bits: m.keyWords()[0]} }},
	"RecordGroup": {0, 0, func(m *machine, _ []value) value { return value{typ: uintType, bits: m.keyWords()[1]} }},
	"RecordInstance": {0, 0, func(m *machine, _ []value) value {
		words := m.keyWords()
		return value{typ: uint64Type, bits: words[3]<<32 | words[2]}
	}},

	"Decline":     action(decline),
	"DecodedSize": {0, 0, func(m *machine, _ []value) value { return whole(m.prior.End) }},
	"SkipDecoded": action(skipDecoded),
}

var numberedKey = lazy.Regexp(`^([[:xdigit:]]{8})-([[:xdigit:]]{8})-([[:xdigit:]]{8})(?:-([[:xdigit:]]{8}))?$`)

// keyWords returns the type, the group, and the low and high word of the instance. They are 0 for a record with another kind of key.
func (m *machine) keyWords() (words [4]uint64) {
	m.spend(stepsPerPatternByte)
	if parts := numberedKey().FindStringSubmatch(m.d.Env.Key); parts != nil {
		for i, part := range parts[1:] {
			words[i], _ = strconv.ParseUint(part, 16, 32) // 0 if it is left out
		}
	}
	return words
}

func decline(m *machine) {
	if !m.captioning {
		m.declined = true
		m.d.LeaveBody()
	}
	panic(halt{})
}

// skipDecoded goes on where the built-in decoder stopped. What that has read counts as explained.
func skipDecoded(m *machine) {
	if m.captioning {
		return
	}
	m.d.Claim(0, m.prior.End)
	m.d.SetBigEndian(m.d.BigEndian() || m.prior.BigEndian)
	m.bits.size = 0
	m.moveTo(m.prior.End)
}
