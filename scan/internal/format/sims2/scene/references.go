package scene

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/dbpf"
	"corpusscan/scan/internal/format/sims2/resource"
)

// A standing is what one package can tell about a reference. The letters are read by rules/sql/sims2/tables.
type standing byte

const (
	found standing = 'f'
	// broken should be in this package, and is not.
	broken standing = 'b'
	// custom should be in a download.
	custom standing = 'c'
	// game is the game's own, unless a download has it.
	game    standing = 'g'
	unknown standing = 'u'
)

const (
	ownGroup    = 0xFFFFFFFF
	gameGroup   = 0x1C0532FA
	customGroup = 0x1C050000
)

// The top bytes of the groups that Body Shop makes, and of those that one installation numbers its files with.
const bodyShopGroups, serialGroups = 0x5F, 0x6F

// mostReferences is far above what a real record has.
const mostReferences = 10_000

// References gathers what one record refers to. A row each would cost more than decoding the record, so they make one fact,
// `references`: a JSON object from each target's key to its standing and name. The few that may be lost also get a fact each.
type References struct {
	d      *decode.Cursor
	home   *resource.Package
	packed []byte
	seen   keySet
	open   []openReference
}

// A keySet needs no memory of its own for the few keys that most records have.
type keySet struct {
	size  int
	first [16]dbpf.Key
	later map[dbpf.Key]bool
}

// add reports whether the key is new.
func (s *keySet) add(key dbpf.Key) bool {
	switch {
	case slices.Contains(s.first[:min(s.size, len(s.first))], key) || s.later[key]:
		return false
	case s.size < len(s.first):
		s.first[s.size] = key
	case s.later == nil:
		s.later = map[dbpf.Key]bool{key: true}
	default:
		s.later[key] = true
	}
	s.size++
	return true
}

// An openReference is a custom or broken one, with all that a finding says about it.
type openReference struct {
	Key    string `json:"key"`
	Name   string `json:"name,omitempty"`
	Broken bool   `json:"broken,omitempty"`
	Field  string `json:"field"`
	Offset int64  `json:"offset"`
	At     string `json:"at,omitempty"`
}

// ReferencesOf starts on the record that d is reading.
func ReferencesOf(d *decode.Cursor, entry resource.Entry) References {
	return References{d: d, home: entry.Package}
}

// AddName adds the name in the field read last. A blank one refers to nothing.
func (r *References) AddName(typeID uint32, name []byte) { r.AddNameAt(r.d.Last(), typeID, name) }

// AddNameAt adds the name in an earlier field.
func (r *References) AddNameAt(field decode.Spot, typeID uint32, name []byte) {
	if len(bytes.TrimSpace(name)) > 0 {
		key, ifAbsent := keyOfName(typeID, name)
		r.add(field, key, name, ifAbsent)
	}
}

func keyOfName(typeID uint32, name []byte) (key dbpf.Key, ifAbsent standing) {
	var buffer [128]byte
	whole, suffix := append(buffer[:0], withoutGroup(name)...), suffixOf(typeID)
	if !bytes.EqualFold(whole[max(0, len(whole)-len(suffix)):], []byte(suffix)) {
		whole = append(whole, suffix...)
	}
	sum, known := hashName(whole)
	group, ifAbsent := groupOfName(name)
	if !known {
		ifAbsent = unknown
	}
	return dbpf.Key{Type: typeID, Group: group, Instance: sum.instance, InstanceHigh: sum.high}, ifAbsent
}

func suffixOf(typeID uint32) string {
	switch typeID {
	case TypeModel:
		return "_cres"
	case typeGeometryNode:
		return "_gmnd"
	case TypeMaterial:
		return "_txmt"
	case typeTexture:
		return "_txtr"
	}
	return "_lifo"
}

func groupOfName(name []byte) (group uint32, ifAbsent standing) {
	prefix, _, hasPrefix := bytes.Cut(name, []byte("!"))
	if !hasPrefix {
		return gameGroup, game
	}
	if !bytes.HasPrefix(prefix, []byte("#")) {
		return ownGroup, broken
	}
	number, err := strconv.ParseUint(string(bytes.TrimLeft(prefix, "#")), 0, 32)
	if err != nil {
		return 0, unknown
	}
	if s := standingOfGroup(uint32(number)); s != unknown {
		return uint32(number), s
	}
	return uint32(number), custom
}

func standingOfGroup(group uint32) standing {
	const clothingCatalog, bonVoyageCatalog = 0x2C17B74A, 0x4F184AA9
	switch {
	case group == ownGroup:
		return broken
	case group == gameGroup, group == clothingCatalog, group == bonVoyageCatalog:
		return game
	case group == customGroup, group>>24 == bodyShopGroups, group>>24 == serialGroups:
		return custom
	}
	return unknown
}

// addKey adds the key that ends with the field read last. One of zeros refers to nothing.
func (r *References) addKey(key dbpf.Key) {
	switch {
	case key == dbpf.Key{}:
	case key.Group>>24 == serialGroups && !inSceneGraph(key.Type):
		r.add(r.d.Last(), key, nil, unknown) // only its whole key could find it, and no file is filed under that
	default:
		r.add(r.d.Last(), key, nil, standingOfGroup(key.Group))
	}
}

func (r *References) add(field decode.Spot, key dbpf.Key, name []byte, s standing) {
	const longestName = 200
	if !r.d.OK() || r.seen.size > mostReferences || !r.seen.add(key) {
		return
	}
	if len(r.packed) == 0 {
		r.packed = append(slices.Grow(r.packed, 256), '{')
	}
	if r.seen.size > mostReferences {
		r.d.Warn(rules.LimitExceeded, "the record has more than %d references, and the rest were not followed", mostReferences)
		return
	}
	name = name[:min(len(name), longestName)]
	if held, ok := find(r.home, key); ok {
		key, s = held, found
	} else if s == custom || s == broken {
		r.open = append(r.open, openReference{Key: key.String(), Name: string(name), Broken: s == broken,
			Field: r.d.PathOf(field), Offset: r.d.Fields()[field].Offset})
	}
	r.packed = append(key.Append(append(r.packed, '"')), '"', ':', '"', byte(s))
	r.packed = append(appendEscaped(r.packed, name), '"', ',')
}

// find returns the key under which a package holds the target of a reference. The stated group of a scene-graph resource
// is often not its actual one, so that is ignored. So is a high instance that only one side has.
func find(p *resource.Package, want dbpf.Key) (dbpf.Key, bool) {
	if !inSceneGraph(want.Type) {
		held, ok := p.File.From(want)
		return held, ok && held == want
	}
	// One search settles it if the instance is not there at all, or first as it is wanted.
	held, ok := p.File.From(dbpf.Key{Type: want.Type, Instance: want.Instance})
	if !ok || held.Instance != want.Instance || held == want {
		return held, ok && held == want
	}
	if held, ok = p.File.From(want); ok && held == want {
		return held, true
	}
	for _, high := range [...]uint32{want.InstanceHigh, 0} {
		held, ok = p.File.From(dbpf.Key{Type: want.Type, Instance: want.Instance, InstanceHigh: high})
		if ok && held.Instance == want.Instance && (held.InstanceHigh == high || want.InstanceHigh == 0) {
			return held, true
		}
	}
	return dbpf.Key{}, false
}

func inSceneGraph(typeID uint32) bool { return classOf(typeID).name != "" }

// appendEscaped writes the inside of a JSON string.
func appendEscaped(text, name []byte) []byte {
	for _, b := range name {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			quoted, _ := json.Marshal(string(name)) // a string always encodes
			return append(text, quoted[1:len(quoted)-1]...)
		}
	}
	return append(text, name...)
}

// AnyOpen reports whether a reference may turn out to be lost.
func (r *References) AnyOpen() bool { return len(r.open) > 0 }

// Record makes the facts. at says where on its lot an object stands, and is empty for other records.
func (r *References) Record(at string) {
	if len(r.packed) == 0 {
		return
	}
	r.packed[len(r.packed)-1] = '}'
	r.d.TextFact("references", string(r.packed))
	for _, open := range r.open {
		open.At = at
		jsonFact(r.d, "open_reference", open)
	}
}

func jsonFact[Value openReference | linkedLevel](d *decode.Cursor, name string, value Value) {
	text, _ := json.Marshal(value) // numbers and strings always encode
	d.TextFact(name, string(text))
}
