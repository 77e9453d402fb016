package shape

import (
	"regexp"
	"strconv"
	"strings"

	"corpusscan/scan/internal/decode"
)

// An indexedPath names a field in some elements of its lists, or in all: nodes[3].keys[].time.
type indexedPath struct {
	// path has no indexes.
	path string
	// inLists matches the field's name within a record. It is nil if no list has an index.
	inLists *regexp.Regexp
	// item is the index that the path ends with, or -1. It is an array's, or that of a list of plain values.
	item int
	// freeLists is how many lists, from the outermost, reach to the last one without an index.
	freeLists int
}

var (
	anyIndex  = regexp.MustCompile(`\[\d*]`)
	lastIndex = regexp.MustCompile(`\[(\d+)]$`)
)

func parseIndexed(typed string) indexedPath {
	p := indexedPath{path: anyIndex.ReplaceAllString(typed, "[]"), item: -1}
	for i, index := range anyIndex.FindAllString(typed, -1) {
		if index == "[]" {
			p.freeLists = i + 1
		}
	}
	if typed == p.path {
		return p
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(typed), `\[\]`, `\[\d*\]`)
	if digits := lastIndex.FindStringSubmatch(typed); digits != nil {
		p.item, _ = strconv.Atoi(digits[1]) // one that is too large becomes the largest, which no record has
		pattern = strings.TrimSuffix(pattern, digits[1]+`\]`) + "(" + digits[1] + `)?\]`
	}
	p.inLists = regexp.MustCompile("^" + pattern + "$")
	return p
}

// names reports whether the path leads to a field that holds a value or is a list.
func (p *indexedPath) names(d *decode.Cursor, i int) bool {
	node := d.NodeOf(&d.Fields()[i])
	if node.Path != p.path || node.Kind.Class == decode.Record || node.Kind.Class == decode.Element {
		return false
	}
	return p.inLists == nil || p.inLists.MatchString(d.PathOf(decode.Spot(i)))
}

// values calls visit with a field's value, or with those of an array's elements that the path names.
func (p *indexedPath) values(d *decode.Cursor, f *decode.Field, visit func(Value)) {
	if d.KindOf(f).Class != decode.Array {
		visit(Of(d, f))
		return
	}
	element, data := d.KindOf(f).Element, d.TextOf(f)
	if p.item >= 0 {
		if int64(p.item) >= f.Size/element.Size {
			return
		}
		data, _ = d.Source().Read(f.Offset+int64(p.item)*element.Size, element.Size) // bytes that cannot be read have no value
	}
	for ; len(data) > 0; data = data[element.Size:] {
		visit(Number(element, element.Decode(data, f.BigEndian())))
	}
}

// scopeOf returns the list element within which a field that the path names has one value, or -1 for the whole record.
// So nodes[0].name goes with all that the record holds, and nodes[].name only with what its own node does.
func (p *indexedPath) scopeOf(d *decode.Cursor, f *decode.Field) int32 {
	element := elementOf(d, f.Parent)
	if p.inLists == nil {
		return element
	}
	var outward []int32
	for ; element >= 0; element = elementOf(d, d.Fields()[element].Parent) {
		outward = append(outward, element)
	}
	if p.freeLists == 0 || len(outward) == 0 {
		return -1
	}
	return outward[max(0, len(outward)-p.freeLists)]
}
