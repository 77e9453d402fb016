// Package wording spells text, numbers, bytes and commands for people to read, in one way for every command and page.
package wording

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain makes text safe for a terminal: characters that would move the cursor or reorder the line are spelled out.
func Plain(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, IsControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if IsControl(r) {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Clipped is Plain for text that may be of any length.
func Clipped(text string, runes int) string {
	for i := range text {
		if runes == 0 {
			return Plain(text[:i]) + Ellipsis
		}
		runes--
	}
	return Plain(text)
}

// Ellipsis stands where text was cut.
const Ellipsis = "…"

// AppendEnds appends text to dst, but of a long one only so many bytes of its head and of its tail.
func AppendEnds(dst, text []byte, head, tail int) []byte {
	if len(text) <= head+len(Ellipsis)+tail {
		return append(dst, text...)
	}
	return append(append(append(dst, text[:head]...), Ellipsis...), text[len(text)-tail:]...)
}

// Capitalised makes a clause begin a sentence.
func Capitalised(clause string) string {
	_, width := utf8.DecodeRuneInString(clause)
	return strings.ToUpper(clause[:width]) + clause[width:]
}

// IsControl reports whether a terminal would obey a character instead of showing it.
func IsControl(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == unicode.MaxASCII
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// NameWidth is where a name from a scanned file is clipped.
const NameWidth = 80

// LacksSubject reports whether a finding's subject should go before its message: there is one, and the message does not name it.
func LacksSubject(message, subject string) bool { return !strings.Contains(message, subject) }
