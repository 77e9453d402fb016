package template

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"corpusscan/internal/lazy"
	"corpusscan/scan/internal/template/charset"
	"corpusscan/scan/internal/template/search"
)

// The methods of a search.
const (
	findNormal = iota
	findWildcards
	findRegex
)

// A query is what follows the data in the arguments of FindFirst and FindAll.
type query struct {
	search.Spelling
	wholeWord, forward bool
	method             int64
	tolerance          float64
	start, end         int64
}

func (m *machine) query(args []value) query {
	const usualReach, longestReach = 24, 1000
	q := query{wholeWord: m.optional(args, 2, 0) != 0, method: m.optional(args, 3, findNormal), forward: m.optional(args, 5, 1) != 0}
	q.MatchCase, q.Wildcards, q.Reach = m.optional(args, 1, 1) != 0, q.method == findWildcards, max(0, m.optional(args, 8, usualReach))
	if q.Reach > longestReach {
		m.fail("a wildcard can match at most %d bytes", longestReach)
	}
	if len(args) > 4 {
		q.tolerance = m.float(args[4])
	}
	q.start, q.end = m.searchRange(m.optional(args, 6, 0), m.optional(args, 7, 0))
	return q
}

// searchRange takes a size of 0 for the rest of the record.
func (m *machine) searchRange(start, size int64) (from, end int64) {
	from, end = min(max(start, 0), m.d.Size()), m.d.Size()
	if size > 0 && size < end-from {
		end = from + size
	}
	return from, end
}

func (q query) search(m *machine, data value) *search.Search {
	return &search.Search{Matcher: q.matcher(m, data), Start: q.start, End: q.end}
}

func (q query) matcher(m *machine, v value) search.Matcher {
	switch t := v.typ; {
	case t.class == floating && q.tolerance > 0:
		return search.Near(t.kind, m.d.BigEndian(), m.float(v), q.tolerance)
	case t.isNumber():
		return search.Bytes(m.inRecordOrder(appendNumber(nil, v), t.size))
	case t.class == array && t.element.isNumber() && !t.element.wide && (t.element.size > 1 || !t.element.signed):
		return search.Bytes(slices.Clone(m.inRecordOrder(m.littleEndian(v), t.element.size)))
	}
	text, specifier := string(m.text(v)), "t"
	m.spend(stepsPerPatternByte * int64(len(text)))
	if v.typ.isWide() {
		specifier = "u"
	}
	if parts := typeSpecifier().FindStringSubmatch(text); parts != nil {
		text, specifier = parts[1], strings.ToLower(parts[2])
	}
	switch t := specifiedNumbers[specifier]; {
	case t != nil:
		return q.matcher(m, m.specifiedNumber(text, t))
	case specifier == "h":
		return q.hexMatcher(m, text)
	}
	return q.textMatcher(m, text, specifier)
}

var (
	typeSpecifier    = lazy.Regexp(`(?is)^(.+),(t|h|a|u|e|u?i(?:8|16|32|64)|l?f)$`)
	specifiedNumbers = map[string]*dataType{
		"i8": builtInTypes["s8"], "ui8": u8Type, "i16": builtInTypes["s16"], "ui16": builtInTypes["u16"], "i32": intType, "ui32": uintType,
		"i64": int64Type, "ui64": uint64Type, "f": floatType, "lf": doubleType,
	}
)

func (m *machine) specifiedNumber(text string, t *dataType) value {
	f, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	n, isInteger := parseInteger(text)
	switch {
	case isInteger:
		return m.convert(whole(n), t)
	case err != nil || t.class != floating:
		m.fail("cannot search for %s as a number of type %s", excerpt([]byte(text)), t.name)
	}
	return m.convert(fraction(f), t)
}

// parseInteger takes the editor's forms of a number: 12, -12, 0xC, Ch and 0b1100.
func parseInteger(text string) (int64, bool) {
	digits, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	if hexadecimal, ok := strings.CutSuffix(digits, "h"); ok {
		digits = "0x" + hexadecimal
	}
	n, err := strconv.ParseUint(digits, 0, 64)
	if negative {
		n = -n
	}
	return int64(n), err == nil
}

// stepsPerPatternByte pays for building a pattern.
const stepsPerPatternByte = 16

func (q query) hexMatcher(m *machine, text string) search.Matcher {
	pattern, isHex := q.Hex(text)
	if !isHex {
		m.fail("cannot search for %s as bytes in hexadecimal", excerpt([]byte(text)))
	}
	return m.usable(pattern.Matcher(m.spend))
}

func (m *machine) usable(matcher search.Matcher, err error) search.Matcher {
	if err != nil {
		m.fail("%v", err)
	}
	return matcher
}

func (q query) textMatcher(m *machine, text, specifier string) (matcher search.Matcher) {
	characters, unit := []rune(text), int64(1)
	var encode func(rune) []byte
	if specifier != "t" && !utf8.ValidString(text) {
		m.fail("cannot search for %s in another character set: it is not UTF-8", excerpt([]byte(text)))
	}
	switch specifier {
	case "u":
		encode, unit = func(r rune) []byte { return m.inRecordOrder(charset.Widen([]byte(string(r))), wideUnit) }, wideUnit
	case "a":
		encode = func(r rune) []byte { return m.encode([]byte(string(r)), charset.ANSI) }
	case "e":
		encode = func(r rune) []byte { return m.encode([]byte(string(r)), charset.EBCDIC) }
	default:
		characters, encode = eachByte([]byte(text)), func(r rune) []byte { return []byte{byte(r)} }
	}
	switch {
	case q.method != findRegex:
		matcher = m.usable(q.Text(characters, encode, unit).Matcher(m.spend))
	case specifier == "u" || specifier == "e":
		m.fail("a regular expression can search the record only for text of one byte a character")
	case q.MatchCase:
		matcher = m.usable(search.Regex("(?m)"+string(characters), m.spend))
	default:
		matcher = m.usable(search.Regex("(?mi)"+string(characters), m.spend))
	}
	if q.wholeWord {
		return search.WholeWord(matcher, unit, m.d.BigEndian())
	}
	return matcher
}

func eachByte(text []byte) []rune {
	characters := make([]rune, len(text))
	for i, c := range text {
		characters[i] = rune(c)
	}
	return characters
}
