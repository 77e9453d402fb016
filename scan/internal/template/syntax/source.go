package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"corpusscan/internal/lazy"
)

// maxSourceSize bounds one file of a template.
const maxSourceSize = 8 << 20

// Options are what Parse needs beside the text.
type Options struct {
	// IncludePath lists the folders in which an include is sought after those of the including file and the template.
	IncludePath []string
	// IsBuiltIn tells the names of the types that need no definition.
	IsBuiltIn func(name string) bool
}

// colourCode comes along with text that was saved from a terminal.
var colourCode = lazy.Regexp(`\x1b\[[0-9;]*m`)

// ReadFile returns a source file's text with plain line ends, and no byte-order mark or colour codes.
func ReadFile(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", path)
	case info.Size() > maxSourceSize:
		return "", fmt.Errorf("%s has %d bytes, and a template may have %d MiB", path, info.Size(), maxSourceSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	data = colourCode().ReplaceAll(data, nil)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}

// IsEditorTemplate reports whether a file's name says that it is written for 010 Editor, and so holds no prose.
func IsEditorTemplate(path string) bool { return strings.EqualFold(filepath.Ext(path), ".bt") }

const supportedLanguages = "a template is a C struct listing, or a 010 Editor template that ends in .bt"

// otherLanguages look enough like a listing to be misread as one.
var otherLanguages = map[string]string{".hexpat": "an ImHex pattern", ".pat": "an ImHex pattern", ".ksy": "a Kaitai Struct description"}

// Parse parses the text of the file at path. Unless that is an editor template, prose may lie between its declarations.
func Parse(path, text string, options Options) (*Program, *Error) {
	if language := otherLanguages[strings.ToLower(filepath.Ext(path))]; language != "" {
		return nil, Pos{File: path, Line: 1, Column: 1}.Errorf("this is %s, which is not supported: %s", language, supportedLanguages)
	}
	program, asCode := parse(path, text, options, false)
	if asCode == nil || asCode.Final || IsEditorTemplate(path) {
		return program, asCode
	}
	program, asListing := parse(path, text, options, true)
	if asListing != nil && asCode.Pos.File == asListing.Pos.File && asCode.Pos.Line > asListing.Pos.Line {
		return nil, asCode // it got further as code, so code is what it is
	}
	return program, asListing
}

func parse(path, text string, options Options, prose bool) (*Program, *Error) {
	program := &Program{
		Functions: map[string]*Function{}, Types: map[string]*Type{}, Constants: map[string]*Constant{},
		Variables: map[string]bool{}, Locals: map[string]bool{}, Assigned: map[string]bool{},
	}
	pre := preprocessor{
		Options: options, program: program, template: path, editor: IsEditorTemplate(path), prose: prose,
		macros: map[string]macro{}, closed: map[string]bool{},
	}
	predefined := []string{"_CORPUSSCAN"}
	if pre.editor { // the same on every system, so that a scan is
		predefined = append(predefined, "_010EDITOR", "_010_WIN", "_010_64BIT")
	}
	for _, name := range predefined {
		pre.macros[name] = macro{body: []token{{kind: number, text: "1"}}}
	}
	return program, Catch(func() {
		end := pre.file(&sourceFile{path: path}, text)
		p := parser{
			Options: options, program: program, editor: pre.editor, tokens: append(pre.tokens, end),
			enumOf: map[string]*Type{}, definedIn: map[string]int{}, dollarParameters: map[string]string{},
		}
		p.parseProgram()
	})
}
