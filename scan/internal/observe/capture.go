package observe

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
)

// A Capture names fields whose every value is to be kept.
type Capture struct {
	spec        string
	kind, field *regexp.Regexp
}

// A Captured is one value of such a field. scan.Captured explains the fields.
type Captured struct {
	Field, Item string
	Offset      int64
	Value       shape.Value
}

// ParseCapture reads TYPE:FIELD-GLOB. The type is a name or an id, and both parts may hold * and ?.
func ParseCapture(spec string) (Capture, error) {
	kind, field, _ := strings.Cut(spec, ":")
	if kind == "" || field == "" {
		return Capture{}, fmt.Errorf("%q should be TYPE:FIELD, as in sims2.objt:skins[].kind", spec)
	}
	if listIndex.MatchString(field) {
		return Capture{}, fmt.Errorf("%q has a list index: write [] for all elements", spec)
	}
	return Capture{spec: spec, kind: wildcards(strings.TrimPrefix(kind, "0x")), field: wildcards(field)}, nil
}

var listIndex = regexp.MustCompile(`\[\d+]`)

func (c Capture) String() string { return c.spec }

// MatchesField reports whether c names the field with a path, in a type that it names.
func (c Capture) MatchesField(path string) bool { return c.field.MatchString(path) }

// MatchesType reports whether c names the type with a name and an id, which may be empty.
func (c Capture) MatchesType(name, id string) bool {
	return c.kind.MatchString(name) || id != "" && c.kind.MatchString(id)
}

func wildcards(pattern string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(address.ValidText(pattern))
	return regexp.MustCompile("(?i)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(quoted) + "$")
}

// A captureSet is the captures of one type, with the answer for each of its fields so far.
type captureSet struct {
	captures []Capture
	answers  map[*decode.Node]bool
}

func capturesFor(all []Capture, kind *decode.Type) captureSet {
	set := captureSet{answers: map[*decode.Node]bool{}}
	for _, c := range all {
		if c.MatchesType(kind.Name, kind.ID) {
			set.captures = append(set.captures, c)
		}
	}
	return set
}

func (s captureSet) wants(node *decode.Node) bool {
	wanted, known := s.answers[node]
	if !known {
		for _, c := range s.captures {
			wanted = wanted || c.MatchesField(node.Path)
		}
		s.answers[node] = wanted
	}
	return wanted
}

// each calls keep with every captured value of the record that d has read.
func (s captureSet) each(d *decode.Cursor, keep func(Captured)) {
	fields := d.Fields()
	for i := range fields {
		f, spot := &fields[i], decode.Spot(i)
		kind := d.KindOf(f)
		switch {
		case kind.Class == decode.Record || kind.Class == decode.Element || !s.wants(d.NodeOf(f)):
		case kind.Class == decode.Array:
			data, _ := d.Source().Read(f.Offset, min(f.Size, decode.MaxFields*kind.Element.Size)) // unreadable bytes have no values
			stem := strings.TrimSuffix(d.PathOf(spot), "]")
			for n, width := int64(0), kind.Element.Size; n*width < int64(len(data)); n++ {
				keep(Captured{Field: d.NodeOf(f).Path, Item: stem + strconv.FormatInt(n, 10) + "]", Offset: f.Offset + n*width,
					Value: shape.Number(kind.Element, kind.Element.Decode(data[n*width:], f.BigEndian()))})
			}
		default:
			keep(Captured{Field: d.NodeOf(f).Path, Item: d.ItemOf(spot), Offset: f.Offset, Value: shape.Of(d, f)})
		}
	}
}
