package wording

import (
	"runtime"
	"strings"

	"corpusscan/internal/lazy"
)

// ShellWord quotes an argument of a printed command for this platform's shell.
func ShellWord(text string) string {
	if runtime.GOOS == "windows" {
		return windowsWord(Plain(text))
	}
	return posixWord(Plain(text))
}

var barePOSIX = lazy.Regexp(`^[\w./-]+$`)

// posixWord prefers double quotes, which work on Windows too, as long as nothing in them expands.
func posixWord(text string) string {
	switch {
	case barePOSIX().MatchString(text):
		return text
	case !strings.ContainsAny(text, "\"$`\\!%"):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

var (
	// PowerShell splits a bare word that begins with a dash at its first dot.
	bareWindows = lazy.Regexp(`^[\w./\\][\w./\\:-]*$`)
	// These match at the start of what a shell acts on inside double quotes. PowerShell takes curly quotes for straight ones.
	powerShellSyntax = lazy.Regexp("^([`“”„]|\\$[\\pL\\pN_({$?^:])")
	cmdVariable      = lazy.Regexp(`^%[\pL_][\pL\pN_()]*[%:]`)
	// Programs halve the backslashes that stand before a quote.
	backslashesBeforeQuote = lazy.Regexp(`(\\+)("|$)`)
)

// windowsWord uses double quotes, the only ones that cmd.exe knows. It and PowerShell have no escape in common, so text that either
// would expand is spelled for PowerShell, in a way that cmd.exe passes on without expanding or running any of it.
func windowsWord(text string) string {
	if bareWindows().MatchString(text) {
		return text
	}
	text = backslashesBeforeQuote().ReplaceAllString(text, "$1$1$2")
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '"':
			out.WriteString(`""`)
		case powerShellSyntax().MatchString(text[i:]):
			out.WriteString("`" + string(r))
		case cmdVariable().MatchString(text[i:]):
			out.WriteString("%$()") // nothing to PowerShell, and to cmd.exe the start of a name that no variable has
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
