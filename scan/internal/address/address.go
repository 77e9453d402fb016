// Package address spells the addresses of records, and matches paths against globs.
//
// An address is a path, then "#key" for each level of nesting. Escaping keeps it unambiguous and printable.
package address

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// EscapePath returns the address of the file at a path.
func EscapePath(path string) string { return percentEscape(path, "%#", true) }

// EscapeKey returns a key as an address has it.
func EscapeKey(key string) string { return percentEscape(key, "%#~", true) }

// DisplayPath escapes only what cannot be stored as text.
func DisplayPath(path string) string { return percentEscape(path, "", false) }

// ValidText replaces what is not UTF-8, in text that need not lead back to its bytes.
func ValidText(text string) string {
	if utf8.ValidString(text) { // which takes eight bytes at a time
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func percentEscape(text, reserved string, controls bool) string {
	if isPlain(text) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		r, width := utf8.DecodeRuneInString(text[i:])
		invalid := r == utf8.RuneError && width == 1
		if invalid || strings.ContainsRune(reserved, r) || controls && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			for _, b := range []byte(text[i : i+width]) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		} else {
			out.WriteRune(r)
		}
		i += width
	}
	return out.String()
}

// plain says which bytes are never escaped.
var plain = func() (table [256]bool) {
	for c := ' '; c < '~'; c++ {
		table[c] = c != '%' && c != '#'
	}
	return table
}()

func isPlain(text string) bool {
	for i := range len(text) {
		if !plain[text[i]] {
			return false
		}
	}
	return true
}

// Keys gives the members of one container their keys.
type Keys map[string]int

// Next returns the escaped key, or the index if it is empty, with ~2, ~3 on repeats.
func (seen Keys) Next(key string, index int) string {
	if key == "" {
		key = strconv.Itoa(index)
	}
	key = EscapeKey(key)
	before := len(seen)
	seen[key]++
	if len(seen) == before {
		return key + "~" + strconv.Itoa(seen[key])
	}
	return key
}
