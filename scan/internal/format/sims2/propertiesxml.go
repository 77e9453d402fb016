package sims2

import (
	"bytes"
	"encoding/binary"
	"html"
	"math/bits"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// A neighborhood holds megabytes of XML property sets, and encoding/xml takes longer over them than all the
// other decoders take together. They use little of XML, one root with flat children, and that is read here.

const (
	xmlRootPrefix = "cGZPropertySet"
	byteOrderMark = "\uFEFF"
)

var xmlKind = &decode.Kind{Name: "xml", Class: decode.Text}

func startsAsXML(d *decode.Cursor) bool {
	const headSize = 16
	head := skipSpace(bytes.TrimPrefix(d.Peek(headSize), []byte(byteOrderMark)))
	return len(head) > 0 && head[0] == '<'
}

func xmlProperties(d *decode.Cursor, visit propertyVisitor) {
	if hasPrefix(d.Peek(int64(len(byteOrderMark))), byteOrderMark) {
		d.Skip("byte_order_mark", int64(len(byteOrderMark)))
	}
	root := nextTag(d)
	d.PutText("root", xmlKind, root.size, root.name)
	if !hasPrefix(root.name, xmlRootPrefix) {
		d.Fail(rules.BadValue, "the root element should be %sString but is %.40q", xmlRootPrefix, root.name)
	}
	if !root.empty {
		end := xmlChildren(d, visit)
		d.PutText("end", xmlKind, end.size, end.name)
		expectClosed(d, root.name, end.name)
	}
	if rest := d.Peek(d.Left()); len(rest) > len(skipProse(rest)) {
		d.Skip("space", int64(len(rest)-len(skipProse(rest))))
	}
}

// xmlChildren reads properties up to a closing tag, which it returns unread.
func xmlChildren(d *decode.Cursor, visit propertyVisitor) (t tag) {
	if !d.OpenList("properties") {
		return t
	}
	for t.peek(d); !t.closing && d.OpenElement(); t.peek(d) {
		d.PutText("key", xmlKind, t.size, t.key)
		if t.key == nil {
			d.Fail(rules.BadValue, "the element %.40q should have a key but has none", t.name)
		}
		if !t.empty {
			visit(property{key: t.key, text: xmlValue(d, t.name)})
		}
		d.Close()
	}
	d.Close()
	return t
}

// xmlValue reads an element's text and its closing tag.
func xmlValue(d *decode.Cursor, element []byte) []byte {
	rest := d.Peek(d.Left())
	if length, size := plainValue(rest, element); size > 0 {
		d.PutText("value", xmlKind, int64(size), rest[:length])
		return rest[:length]
	}
	length := bytes.Index(rest, []byte("</"))
	var end tag
	if length >= 0 {
		end = parseTag(rest[length:])
	}
	if end.size == 0 {
		failInside(d, "a property")
		return nil
	}
	text := unescape(rest[:length])
	d.PutText("value", xmlKind, int64(length)+end.size, text)
	expectClosed(d, element, end.name)
	return text
}

// plainValue measures text without escapes, by itself and with the element's closing tag. size is 0 if anything else is there.
func plainValue(text, element []byte) (length, size int) {
	plain, _ := cutPlain(text, '<')
	length = len(plain)
	size = length + len("</>") + len(element)
	if size > len(text) || string(text[length:length+2]) != "</" || text[size-1] != '>' || !bytes.Equal(text[length+2:size-1], element) {
		return 0, 0
	}
	return length, size
}

func expectClosed(d *decode.Cursor, opened, closed []byte) {
	if !bytes.Equal(opened, closed) {
		d.Fail(rules.BadValue, "the element %.40q is closed as %.40q", opened, closed)
	}
}

func failInside(d *decode.Cursor, what string) {
	d.Fail(rules.Truncated, "the XML ends inside %s", what).Offset(d.Pos())
}

// peek sets t to the next tag. Nearly all are written in one way, which it takes without parsing in general.
func (t *tag) peek(d *decode.Cursor) {
	if !t.parseUsual(d.Peek(d.Left())) {
		*t = nextTag(d)
	}
}

// parseUsual reports whether text begins with space and <Name key="..." type="...">, without escapes. The type may be left out.
func (t *tag) parseUsual(text []byte) bool {
	const beforeKey, beforeType = ` key="`, ` type="`
	rest := skipSpace(text)
	if !hasPrefix(rest, "<") {
		return false
	}
	name, rest := cutName(rest[1:])
	if len(name) == 0 || name[0] < 'A' || !hasPrefix(rest, beforeKey) {
		return false
	}
	key, rest := cutPlain(rest[len(beforeKey):], '"')
	if hasPrefix(rest, `"`+beforeType) {
		_, rest = cutPlain(rest[len(`"`+beforeType):], '"')
	}
	if !hasPrefix(rest, `">`) {
		return false
	}
	t.name, t.key, t.closing, t.empty, t.size = name, key, false, false, int64(len(text)-len(rest)+len(`">`))
	return true
}

// cutPlain splits text before its first end or escape. It looks at eight bytes at once.
func cutPlain(text []byte, end byte) (plain, rest []byte) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		ends, escapes := word^(ones*uint64(end)), word^(ones*'&')
		if zeros := ((ends-ones)&^ends | (escapes-ones)&^escapes) & highBits; zeros != 0 {
			i += bits.TrailingZeros64(zeros) / 8
			return text[:i], text[i:]
		}
	}
	for i < len(text) && text[i] != end && text[i] != '&' {
		i++
	}
	return text[:i], text[i:]
}

// nextTag returns the next tag without reading it. Its size includes the space and comments before it.
func nextTag(d *decode.Cursor) tag {
	rest := d.Peek(d.Left())
	start := skipProse(rest)
	if len(start) > 0 && start[0] != '<' {
		d.Fail(rules.BadValue, "an XML tag should follow, but %.12q does", start).Offset(d.Pos() + int64(len(rest)-len(start)))
		return tag{}
	}
	t := parseTag(start)
	if t.size == 0 {
		failInside(d, "the property set")
		return tag{}
	}
	t.size += int64(len(rest) - len(start))
	return t
}

// A tag is one of <name key="...">, <name key="..."/> and </name>.
type tag struct {
	name, key      []byte
	closing, empty bool
	size           int64 // 0 if the tag does not end
}

// parseTag parses the tag that text begins with.
func parseTag(text []byte) (t tag) {
	if len(text) < len("<a>") {
		return t
	}
	rest := text[1:]
	t.closing = rest[0] == '/'
	if t.closing {
		rest = rest[1:]
	}
	for t.name, rest = cutName(rest); len(rest) > 0; {
		switch rest[0] {
		case '>':
			t.size = int64(len(text) - len(rest) + 1)
			return t
		case '/':
			t.empty, rest = true, rest[1:]
		case ' ', '\t', '\r', '\n':
			rest = rest[1:]
		default:
			var name, value []byte
			name, value, rest = cutAttribute(rest)
			if string(name) == "key" {
				t.key = unescape(value)
			}
		}
	}
	return tag{}
}

func cutName(text []byte) (name, rest []byte) {
	for i, c := range text {
		if c <= '>' && (c <= ' ' || c == '>' || c == '/' || c == '=') {
			return text[:i], text[i:]
		}
	}
	return text, nil
}

// cutAttribute splits off name="value". It always makes progress, and gives no value if there is none in quotes.
func cutAttribute(text []byte) (name, value, rest []byte) {
	name, rest = cutName(text)
	if len(name) == 0 {
		return nil, nil, text[1:]
	}
	quoted := skipSpace(rest)
	if !hasPrefix(quoted, "=") {
		return name, nil, rest
	}
	quoted = skipSpace(quoted[1:])
	if len(quoted) == 0 || (quoted[0] != '"' && quoted[0] != '\'') {
		return name, nil, rest
	}
	length := bytes.IndexByte(quoted[1:], quoted[0])
	if length < 0 {
		return name, nil, nil
	}
	return name, quoted[1 : 1+length], quoted[length+2:]
}

// skipProse skips space, declarations and comments. One that does not end is left in place.
func skipProse(text []byte) []byte {
	for {
		var closer string
		text = skipSpace(text)
		switch {
		case hasPrefix(text, "<?"):
			closer = "?>"
		case hasPrefix(text, "<!--"):
			closer = "-->"
		case hasPrefix(text, "<!"):
			closer = ">"
		default:
			return text
		}
		_, after, found := bytes.Cut(text, []byte(closer))
		if !found {
			return text
		}
		text = after
	}
}

func skipSpace(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\n' || text[0] == '\r' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return []byte(html.UnescapeString(string(text)))
}
