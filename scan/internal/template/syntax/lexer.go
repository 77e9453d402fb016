package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"corpusscan/internal/lazy"
)

type tokenKind uint8

const (
	endOfInput tokenKind = iota
	endOfLine            // of a directive
	word
	number
	quoted
	character
	punctuation
	// malformed is reported only if the parser gets to see it, since it may lie in prose or under a false #ifdef.
	malformed
)

type token struct {
	Pos
	kind tokenKind
	text string
	// above is the last comment before the token. beside is the comment after it on its line.
	above, beside      string
	spaced, startsLine bool
	// spent marks the name of a macro that came from that macro, and so is not replaced again.
	spent bool
	// pack is what #pragma pack says here, or 0.
	pack uint8
}

func (t *token) is(text string) bool { return t.text == text && t.kind != malformed }

func (t *token) startsDirective() bool { return t.startsLine && t.is("#") }

func (t *token) describe() string {
	switch t.kind {
	case endOfInput:
		return "the end of the file"
	case endOfLine:
		return "the end of the line"
	}
	return `"` + t.text + `"`
}

// A malformation says what is wrong with a token, and whether the rest means the same without it.
type malformation struct {
	cause           string
	mayBeOverlooked bool
}

func (t *token) mistake() malformation {
	switch {
	case strings.HasPrefix(t.text, "/*"):
		return malformation{"this comment is never closed", true}
	case strings.ContainsAny(t.text, `"'`):
		return malformation{"the quotes are not closed on this line", len(t.text) == 1}
	}
	return malformation{strconv.Quote(t.text) + " is a stray character", true}
}

// operators is ordered so that each comes before its own prefixes.
var operators = strings.Fields(`<<= >>= ... << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= :: ##`)

var continuation = lazy.Regexp(`^\\[ \t]*\n`)

type lexer struct {
	text   string
	offset int
	pos    Pos
}

func newLexer(file, text string) *lexer {
	return &lexer{text: text, pos: Pos{File: file, Line: 1, Column: 1}}
}

func (l *lexer) rest() string { return l.text[l.offset:] }

func (l *lexer) take(n int) string {
	taken := l.text[l.offset : l.offset+n]
	for _, r := range taken {
		l.pos.Column++
		if r == '\n' {
			l.pos.Line, l.pos.Column = l.pos.Line+1, 1
		}
	}
	l.offset += n
	return taken
}

func (l *lexer) next() token {
	t := token{startsLine: l.offset == 0}
	before := l.offset
	l.skipBlanks(&t)
	t.Pos, t.spaced = l.pos, l.offset > before
	kind, length := measureToken(l.rest())
	if kind == malformed && l.offset > 0 && strings.HasPrefix(l.text[l.offset-1:], `""`) {
		length = 1 // a closing quote that was typed twice
	}
	t.kind, t.text = kind, l.take(length)
	// A narrow literal keeps its bytes, which are compared with a record's.
	if isLetters := kind == word || strings.HasPrefix(t.text, "L"); isLetters && !utf8.ValidString(t.text) {
		t.text, _ = charmap.Windows1252.NewDecoder().String(t.text) // which takes any byte
	}
	if after := strings.TrimLeftFunc(l.rest(), isBlankInLine); kind == punctuation {
		t.beside = after[:commentLength(after)]
	}
	return t
}

func (l *lexer) skipBlanks(t *token) {
	for {
		rest := l.rest()
		r, width := utf8.DecodeRuneInString(rest)
		switch comment := commentLength(rest); {
		case comment > 0:
			t.above = l.take(comment)
		case r == '\\' && continuation().MatchString(rest):
			l.take(lineLength(rest) + 1)
		case r == '\n' || isBlankInLine(r):
			t.startsLine = t.startsLine || r == '\n'
			l.take(width)
		default:
			return
		}
	}
}

// isBlankInLine includes the no-break and zero-width spaces that come along with text from a web page, and DOS's end of file.
func isBlankInLine(r rune) bool {
	return r != '\n' && (unicode.IsSpace(r) || r == 0 || r == '\x1A' || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r))
}

// commentLength returns 0 unless text starts with a comment. One that is never closed is none.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		return lineLength(text)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func measureToken(text string) (tokenKind, int) {
	first, width := utf8.DecodeRuneInString(text)
	switch {
	case text == "":
		return endOfInput, 0
	case strings.HasPrefix(text, "/*"):
		return malformed, len(text)
	case first == '"' || first == '\'':
		return measureQuoted(text, 0)
	case strings.HasPrefix(text, `L"`) || strings.HasPrefix(text, "L'"):
		return measureQuoted(text, 1)
	case isDigit(text[0]) || first == '.' && len(text) > 1 && isDigit(text[1]):
		return number, numberLength(text)
	case isWordRune(first):
		return word, len(text) - len(strings.TrimLeftFunc(text, isWordRune))
	case !strings.ContainsRune("{}[]()<>=!&|+-*/%^~?:;,.#", first):
		return malformed, width
	}
	for _, operator := range operators {
		if strings.HasPrefix(text, operator) {
			return punctuation, len(operator)
		}
	}
	return punctuation, 1
}

func measureQuoted(text string, opening int) (tokenKind, int) {
	i := opening + 1
	for ; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"' && text[opening] == '"':
			return quoted, i + 1
		case text[i] == text[opening]:
			return character, i + 1
		}
	}
	return malformed, min(i, len(text))
}

func numberLength(text string) int {
	hex := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
	for i := 1; i < len(text); i++ {
		c := text[i]
		exponentSign := !hex && (c == '+' || c == '-') && (text[i-1] == 'e' || text[i-1] == 'E')
		if c >= utf8.RuneSelf || c != '.' && !exponentSign && !isWordRune(rune(c)) {
			return i
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWordRune takes all that is not ASCII for letters: enums are pasted from a game's own lists of names, in any encoding.
func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && !isBlankInLine(r)
}
