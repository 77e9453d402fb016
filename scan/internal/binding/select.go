package binding

import (
	"fmt"
	"slices"
	"strings"

	"corpusscan/internal/lazy"
	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
)

// A Record is what a binding is told about a record that it might read.
type Record struct {
	// Type is nil for a file that no format recognised.
	Type   *decode.Type
	TypeID string
	// Path counts only if IsFile.
	Path   string
	IsFile bool
	Source decode.Source
}

type recordTest = func(Record) bool

func selector(path string, spec Spec, builtIn []string) (recordTest, error) {
	if len(spec.On) > 0 {
		return anyOf(spec.On, func(on string) (recordTest, error) { return parseOn(on, builtIn) })
	}
	h, err := readHeader(path)
	switch {
	case err != nil:
		return nil, err
	case h.isEmpty() && spec.Anywhere:
		return func(Record) bool { return true }, nil
	case h.isEmpty():
		return nil, fmt.Errorf(`%s has no "File Mask:" or "ID Bytes:" line: `+
			"say what it reads with --on, as in --on '*.dat' or --on sims2.objt", path)
	case len(h.masks) == 0:
		h.masks = []string{"*"}
	}
	named, err := anyOf(h.masks, pathTest)
	if err != nil {
		return nil, fmt.Errorf("%s: File Mask: %w", path, err)
	}
	return func(r Record) bool { return named(r) && h.acceptsBytes(r.Source) }, nil
}

func anyOf(patterns []string, parse func(string) (recordTest, error)) (recordTest, error) {
	tests := make([]recordTest, len(patterns))
	for i, pattern := range patterns {
		test, err := parse(pattern)
		if err != nil {
			return nil, err
		}
		tests[i] = test
	}
	return func(r Record) bool {
		return slices.ContainsFunc(tests, func(test recordTest) bool { return test(r) })
	}, nil
}

var (
	typeID    = lazy.Regexp(`^(?:0[xX])?([[:xdigit:]]{8})$`)
	className = lazy.Regexp(`^\w+$`)
)

// parseOn takes a word for a record type if it is one, for a type id if it has that form, and else for a path glob.
// A plain name is also a class, which is the type id of an Unreal object.
func parseOn(on string, builtIn []string) (recordTest, error) {
	if slices.ContainsFunc(builtIn, func(name string) bool { return strings.EqualFold(name, on) }) {
		return func(r Record) bool { return r.Type != nil && strings.EqualFold(r.Type.Name, on) }, nil
	}
	id := typeID().FindStringSubmatch(on)
	if id != nil {
		return func(r Record) bool { return strings.EqualFold(r.TypeID, id[1]) }, nil
	}
	family, _, dotted := strings.Cut(strings.ToLower(on), ".")
	isFamily := slices.ContainsFunc(builtIn, func(name string) bool { return strings.HasPrefix(name, family+".") })
	if dotted && isFamily && !strings.ContainsAny(on, `*?/\`) {
		return nil, fmt.Errorf("--on %s: there is no such record type (`corpusscan formats` lists them); "+
			"for a file of that name write ./%[1]s", on)
	}
	named, err := pathTest(on)
	if !className().MatchString(on) {
		return named, err
	}
	return func(r Record) bool { return strings.EqualFold(r.TypeID, on) || named(r) }, err
}

func pathTest(pattern string) (recordTest, error) {
	g, err := address.ParseGlob(pattern)
	return func(r Record) bool { return r.IsFile && g.Matches(r.Path) }, err
}
