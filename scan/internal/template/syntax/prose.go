package syntax

import (
	"strings"
	"unicode/utf8"

	"corpusscan/internal/lazy"
)

const (
	gap        = `(?:[\s\pZ]|//.*\n|/\*.*?\*/)`
	identifier = `[\pL_$][\pL\d_$]*`
	// definition is the head of a struct, union or enum, through its brace.
	definition = `(?:typedef` + gap + `+)?(?:struct|union|enum(?: class)?(?: ?<[\w ]+>)?)\b` + gap + `*(?:` + identifier + `)?` +
		gap + `*(?:\([^()\n]*\)|:[\w :]+)?` + gap + `*\{`
	endOfCode = `[\s\pZ]*(?:/[/*].*)?$`
	// headReach is how far beyond its line the head of a definition is followed.
	headReach = 256
	// longestLine keeps the time linear: a longer line is looked at in pieces.
	longestLine = 4096
)

var (
	title          = lazy.Regexp(`(?i)\A\s*[\w. -]+\.bt[ \t]*\n`)
	definitionHead = lazy.Regexp(`\b` + definition)
	directiveLine  = lazy.Regexp(`^#\s*(?:include\s*["<]|(?:define|undef|ifn?def|pragma)\s` +
		`|(?:el)?if[\s(!]+(?:\d|defined\b|[A-Z_]{2})|(?:else|endif)\b)`)
	statementLine = lazy.Regexp(`^(?:(?:typedef|const|constexpr|static const\w*|local) .*|struct \w+` +
		`|(?:BigEndian|LittleEndian|SkipDecoded|if ?\(.*\) *Decline)\(\) *);` + endOfCode)
	namespaceLine = lazy.Regexp(`^namespace [\w:]+ *\{?` + endOfCode)
	// Code that cannot stand outside a struct, and the head of a definition with a mistake in it.
	memberLine = lazy.Regexp(`^(` + identifier + `)[\s\pZ]+` + identifier + `[\s\pZ]*(?:\[.*\]|: *\d+)?;`)
	brokenHead = lazy.Regexp(`^(?:(?:[\w-]+[\s\pZ]*){0,4}\{` + endOfCode + `|(?:[\w-]+[\s\pZ]*){1,4}\{.*;.*\}` +
		`|(?:if|while|for|switch) ?\(.*[{;]$|(?:typedef +)?(?:struct|union)\b.*\{(?:.*;.*\}|` + endOfCode + `))`)
	wholeDirective = lazy.Regexp(`\A(?:.*\\[ \t]*\n)*.*`)
	packed         = lazy.Regexp(`__attribute__ *\(\( *_*packed_* *\)\)`)
)

// withoutTitle drops a first line that is only the template's file name, as pages that show a file put it there.
func withoutTitle(text string) string {
	heading := title().FindString(text)
	return strings.Repeat("\n", strings.Count(heading, "\n")) + text[len(heading):]
}

// withoutPacked blanks the attribute by which C asks for no padding, and returns the lines that had it.
func withoutPacked(text string) (string, map[int]bool) {
	packedLines, line, counted := map[int]bool{}, 1, 0
	for _, match := range packed().FindAllStringIndex(text, -1) {
		line += strings.Count(text[counted:match[0]], "\n")
		packedLines[line], counted = true, match[0]
	}
	return packed().ReplaceAllStringFunc(text, func(attribute string) string { return strings.Repeat(" ", len(attribute)) }), packedLines
}

// withoutProse blanks everything outside declarations, and keeps the rest at its line and column.
// A line that looks like code is refused instead, so that a typo is never taken for prose.
func withoutProse(path, text string, isBuiltIn func(string) bool) string {
	var out strings.Builder
	l := newLexer(path, text)
	for l.rest() != "" {
		rest := l.rest()
		out.WriteString(l.take(len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '\n' || isBlankInLine(r) }))))
		rest = l.rest()
		line := rest[:lineLength(rest[:min(len(rest), longestLine)])]
		head := definitionHead().FindStringIndex(rest[:min(len(rest), len(line)+headReach)])
		switch comment := commentLength(rest); {
		case comment > 0:
			out.WriteString(l.take(comment))
		case directiveLine().MatchString(line):
			out.WriteString(l.take(len(wholeDirective().FindString(rest))))
		case head != nil && head[0] < len(line):
			refuseCode(l.pos, line[:head[0]], isBuiltIn)
			out.WriteString(strings.Repeat(" ", utf8.RuneCountInString(l.take(head[0]))))
			out.WriteString(takeDefinition(l))
		case statementLine().MatchString(line):
			out.WriteString(l.take(len(line)))
		default:
			refuseCode(l.pos, line, isBuiltIn)
			l.take(len(line))
		}
	}
	return out.String()
}

func refuseCode(at Pos, line string, isBuiltIn func(string) bool) {
	member := memberLine().FindStringSubmatch(line)
	switch {
	case strings.HasPrefix(line, "/*"):
		panic(at.Errorf("this comment is never closed"))
	case member != nil && (isBuiltIn(member[1]) || at.Column > 1 && strings.HasSuffix(line, ";")):
		panic(at.Errorf("%q stands outside any struct: look for a mistake in the lines above it", member[0]))
	case brokenHead().MatchString(line) && !namespaceLine().MatchString(line):
		panic(at.Errorf(`expected "struct NAME {", found %q`, strings.TrimSpace(line)))
	}
}

// takeDefinition takes text through the closing brace and the semicolon on that line.
func takeDefinition(l *lexer) string {
	start, depth := l.offset, 0
	for t := l.next(); t.kind != endOfInput; t = l.next() {
		if t.is("{") {
			depth++
		} else if t.is("}") {
			depth--
			if depth == 0 {
				break
			}
		}
	}
	if end := definitionEnd().FindString(l.rest()); end != "" {
		l.take(len(end))
	} else {
		l.take(lineLength(l.rest()))
	}
	return l.text[start:l.offset]
}

var definitionEnd = lazy.Regexp(`\A(?:\s*\w*\s*;|[^;\n/]*;)`)
