// Package filename names files after text that cannot be trusted.
package filename

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"corpusscan/internal/lazy"
)

// longest is in bytes. It leaves room for a folder within the 260 characters that Windows allows a path.
const longest = 120

var (
	unsafeCharacters = lazy.Regexp(`[^\pL\pN._-]`)
	// A dot would hide the file, a dash make it look like a flag, and Windows takes the rest for devices whatever follows the dot.
	unsafeStart = lazy.Regexp(`(?i)^([.-]|$|(con|prn|aux|nul|com\pN|lpt\pN)(\.|$))`)
)

// ForEach gives each text a name with that ending. It is one plain step of a path on every system, and differs from all the others
// even where letter case and the spelling of accents do not count. A long text keeps its end.
func ForEach(texts []string, ending string) map[string]string {
	names, taken := make(map[string]string, len(texts)), make(map[string]int, len(texts))
	fold := cases.Fold()
	for _, text := range texts {
		stem := safe(text)
		key := norm.NFD.String(fold.String(strings.ToUpper(stem)))
		taken[key]++
		if taken[key] > 1 {
			stem += "+" + strconv.Itoa(taken[key]) // no stem has a plus
		}
		names[text] = stem + ending
	}
	return names
}

func safe(text string) string {
	stem := unsafeCharacters().ReplaceAllString(norm.NFC.String(text), "_")
	start := max(0, len(stem)-longest)
	for start < len(stem) && !utf8.RuneStart(stem[start]) {
		start++
	}
	stem = stem[start:]
	if unsafeStart().MatchString(stem) {
		return "_" + stem
	}
	return stem
}
