package shape

import (
	"cmp"
	"strings"

	"corpusscan/scan/internal/decode"
)

// A column describes a field, a struct or the element of a list. For an array it describes the numbers.
type column struct {
	valueKind
	path string
	// block is the path of the struct or element that holds it, with which its own begins.
	block string
}

// A valueKind is what many columns have in common.
type valueKind struct {
	class   decode.Class
	isArray bool
	size    int64
	kind    string
}

func describe(node *decode.Node) column {
	kind, isArray := node.Kind, node.Kind.Class == decode.Array
	if isArray {
		kind = kind.Element
	}
	return column{valueKind{class: kind.Class, isArray: isArray, size: kind.Size, kind: kind.Name}, node.Path, node.Parent().Path}
}

func (c *column) isBlock() bool { return c.class == decode.Record || c.class == decode.Element }

// limit is how many of its values are listed.
func (c *column) limit() int32 {
	if c.size == 1 {
		return maxDistinctU8
	}
	return MaxDistinct
}

// compareColumns puts short paths first, and so a block before what it holds.
func compareColumns(a, b column) int {
	return cmp.Or(cmp.Compare(len(a.path), len(b.path)), cmp.Compare(a.path, b.path), cmp.Compare(a.kind, b.kind),
		cmp.Compare(a.class, b.class), cmp.Compare(a.size, b.size), compareFlags(a.isArray, b.isArray), cmp.Compare(a.block, b.block))
}

// compareFlags puts false first.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// A field is a column of one table. There is one for each, so fields are compared by address.
type field struct {
	// index is its place in every sheet. It is 0 once the field is past the table's limit.
	index int
	// ordinal is 1 + its place among the table's fields in use, or 0.
	ordinal               int
	isVersion, hasLengths bool
	// isPadded says that it is a text whose size is not its length.
	isPadded bool
	column
}

// namesVersion reports whether the last name of a path has "version" in it, or ends with the word "ver".
func namesVersion(path string) bool {
	name := strings.ToLower(path[strings.LastIndexByte(path, '.')+1:])
	return strings.Contains(name, "version") || name == "ver" || strings.HasSuffix(name, "_ver")
}

func newField(c column) *field {
	return &field{column: c, hasLengths: c.isArray || c.class == decode.Blob || c.class == decode.Series,
		isPadded: c.kind == decode.Chars.Name, isVersion: c.class <= decode.Signed && !c.isArray && namesVersion(c.path)}
}
