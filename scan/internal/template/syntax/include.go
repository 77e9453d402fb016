package syntax

import (
	"os"
	"path/filepath"
	"strings"

	"corpusscan/internal/lazy"
)

// foldersAbove is how far above a template the root of its collection is sought.
const foldersAbove = 4

func (p *preprocessor) include(f *sourceFile, at Pos, operand string) {
	name := strings.Trim(operand, `"<>; `)
	path, found := findInclude(name, p.includeFolders(f))
	if !found && strings.HasPrefix(operand, "<") && !IsEditorTemplate(name) {
		return // a system header, such as <stdint.h>
	}
	if !found {
		path, found = p.findInCollection(name)
		if !found {
			panic(at.Errorf("cannot find %s beside this file or the template, or in a folder given with --include", name))
		}
		p.warn(at.Errorf("%s is taken to be %s; name another folder with --include if that is wrong", name, path))
	}
	if p.closed[path] {
		return
	}
	if len(p.program.Sources) > maxIncludes {
		panic(at.Finalf("the template has more than %d includes", maxIncludes))
	}
	text, err := ReadFile(path)
	if err != nil {
		panic(at.Errorf("%v", err))
	}
	p.file(&sourceFile{path: path, includer: f}, text)
}

// includeFolders lists where an include in f is sought: beside f, beside the template, where the user says, and beside f's includers.
func (p *preprocessor) includeFolders(f *sourceFile) []string {
	folders := append([]string{filepath.Dir(f.path), filepath.Dir(p.template)}, p.IncludePath...)
	for f = f.includer; f != nil; f = f.includer {
		folders = append(folders, filepath.Dir(f.path))
	}
	return folders
}

var authorsOwnPath = lazy.Regexp(`^(?:[A-Za-z]:)?[/\\]`)

// findInCollection stands in for the editor's template folder, which authors set to the root of their collection.
// Leading ".." are dropped if need be, as from a template that was moved. Of a full path on the author's machine it takes
// the longest ending that exists here.
func (p *preprocessor) findInCollection(name string) (string, bool) {
	folders := []string{filepath.Dir(p.template)}
	for i := range foldersAbove {
		folders = append(folders, filepath.Join(folders[i], ".."))
	}
	const mostSteps = 16
	steps := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
	for i := max(0, len(steps)-mostSteps); i < len(steps); i++ {
		if path, found := findInclude(strings.Join(steps[i:], "/"), folders); found {
			return path, true
		}
		if steps[i] != ".." && !authorsOwnPath().MatchString(name) {
			break
		}
	}
	return "", false
}

// findInclude looks for a file as Windows would: with either kind of slash, and without regard to case.
func findInclude(name string, folders []string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	// The editor puts a folder before any name, so "/../types.h" starts beside the including file.
	if filepath.IsAbs(name) && !strings.HasPrefix(name, "/../") {
		if _, err := os.Stat(name); err == nil {
			return name, true
		}
	}
	for _, path := range folders {
		for step := range strings.SplitSeq(name, "/") {
			path = filepath.Join(path, spellingIn(path, step))
		}
		if _, err := os.Stat(path); err == nil {
			return path, true
		}
	}
	return "", false
}

func spellingIn(folder, name string) string {
	if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
		return name
	}
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed has no other spelling to offer
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return entry.Name()
		}
	}
	return name
}
