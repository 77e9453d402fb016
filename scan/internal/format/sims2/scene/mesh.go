package scene

import (
	"encoding/binary"
	"math"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/array"
)

// The meanings of an element that are checked.
const (
	positionMeaning = 0x5B830781
	normalMeaning   = 0x3B83078B
	boneMeaning     = 0xFBD70111
)

// The formats of an element's rows.
const (
	oneFloat    = 0
	threeFloats = 2
	fourBytes   = 4
)

// triangles is the primitive of every real group. Those below it are points and lines.
const triangles = 2

// A meshReader reads a GMDC.
type meshReader struct {
	*reader
	version uint32
	sets    []vertexSet
	// groupBones holds each group's bones, which are checked once the poses are known.
	groupBones []indexList

	vertices, triangles int64
}

// An element is one column of vertex data, such as the positions.
type element struct {
	rows, meaning, aliasList uint32
	empty                    bool
	// bones is how many bones its assignments need.
	bones int
}

type vertexSet struct{ vertices, bones int }

func (r *reader) mesh(version uint32) {
	m := meshReader{reader: r, version: version}
	r.elements = r.elements[:0]
	m.resourceName()
	m.longList("elements", m.U32("element_count"), m.element)
	m.longList("vertex_sets", m.U32("vertex_set_count"), m.vertexSet)
	m.longList("groups", m.U32("group_count"), m.meshGroup)
	poses := m.poses()
	morphs := m.U32("morph_count")
	m.longList("morphs", morphs, func() {
		m.Str7("group")
		m.Str7("name")
	})
	if morphs > 0 {
		m.Mark("morphs")
	}
	m.group("hull", m.hull)
	hulls := m.U32("bone_hull_count")
	if hulls != poses {
		m.damage(m.here(), rules.CountMismatch, "each of the %d poses should have a hull, but there are %d", poses, hulls).
			want(int64(poses), int64(hulls))
	}
	m.longList("bone_hulls", hulls, m.hull)
	m.Fact("vertices", m.vertices)
	m.Fact("triangles", m.triangles)
}

// indices reads count indices. Those of old versions are narrowed, so that one set of checks serves.
func (m *meshReader) indices(name string, count uint32) indexList {
	const withShortIndices = 4
	if m.version >= withShortIndices {
		data := m.bulk(name, decode.U16, int64(count))
		return indexList{m.here(), data}
	}
	var narrow []byte
	for wide := m.bulk(name, decode.U32, int64(count)); len(wide) > 0; wide = wide[4:] {
		narrow = binary.LittleEndian.AppendUint16(narrow, uint16(min(binary.LittleEndian.Uint32(wide), math.MaxUint16)))
	}
	return indexList{m.here(), narrow}
}

func (m *meshReader) element() {
	e := element{rows: m.U32("count"), meaning: m.U32("meaning")}
	m.U32("repeat")
	format, formatField := m.U32("format"), m.here()
	e.aliasList = m.U32("alias_list")
	size := int64(m.U32("data_size"))
	e.empty = size == 0
	width := rowWidth(format)
	switch want := int64(e.rows) * width; {
	case e.empty:
	case width == 0:
		m.oddity(formatField, rules.Unsupported, "element %d has the format %d, which this tool cannot check", len(m.elements), format)
	case size != want:
		m.damage(m.here(), rules.SizeMismatch, "%d rows of %d bytes should take %d bytes, but take %d", e.rows, width, want, size).
			want(want, size)
	}
	if format <= threeFloats && size%array.FloatSize == 0 {
		m.checkFloats(m.bulk("floats", decode.F32, size/array.FloatSize), e.meaning == normalMeaning && format == threeFloats)
	} else if data := m.Bytes("bytes", size); e.meaning == boneMeaning && format == fourBytes {
		e.bones = array.BonesNeeded(data)
	}
	m.indices("indices", m.U32("index_count"))
	m.elements = append(m.elements, e)
}

// rowWidth returns 0 for a format that is not known.
func rowWidth(format uint32) int64 {
	switch {
	case format <= threeFloats:
		return int64(format-oneFloat+1) * array.FloatSize
	case format == fourBytes:
		return 4
	}
	return 0
}

func (m *meshReader) checkFloats(floats []byte, areNormals bool) {
	const longestNormal = 1.01
	if areNormals {
		i := array.FirstLongVector(floats, longestNormal)
		if i < 0 {
			return // so they are finite too
		}
		x, y, z := array.Float(floats, 3*i), array.Float(floats, 3*i+1), array.Float(floats, 3*i+2)
		m.oddity(m.here().number(3*i, array.FloatSize), rules.BadValue, "a normal should be no longer than 1, but normal %d is (%g, %g, %g)",
			i, x, y, z)
	}
	m.checkFinite(floats)
}

func (m *meshReader) vertexSet() {
	numbers := m.indices("elements", m.U32("element_count"))
	set := vertexSet{vertices: int(m.U32("vertex_count"))}
	m.U32("active_elements")
	aliases := [...]aliasList{
		m.aliases("position_aliases", m.U32("position_alias_count"), set.vertices),
		m.aliases("normal_aliases", m.U32("normal_alias_count"), set.vertices),
		m.aliases("uv_aliases", m.U32("uv_alias_count"), set.vertices),
	}
	m.checkBelow(numbers, len(m.elements), "element")
	positions := 0
	for i := 0; i < numbers.count() && m.sound(); i++ {
		number := array.Short(numbers.data, i)
		e := &m.elements[number]
		switch aliased := int64(e.aliasList) < int64(len(aliases)) && aliases[e.aliasList].count() > 0; {
		case e.empty:
			m.damage(numbers.number(i, array.ShortSize), rules.BadValue,
				"a vertex set should use only elements with data, but element %d is empty", number)
		case aliased && aliases[e.aliasList].highest >= int(e.rows):
			m.checkBelow(aliases[e.aliasList].indexList, int(e.rows), "row")
		case !aliased && int(e.rows) < set.vertices:
			m.damage(numbers.number(i, array.ShortSize), rules.CountMismatch,
				"element %d should have a row for each of %d vertices, but has %d", number, set.vertices, e.rows).
				want(int64(set.vertices), int64(e.rows))
		}
		if e.meaning == positionMeaning {
			positions++
		}
		set.bones = max(set.bones, e.bones)
	}
	if positions != 1 {
		m.damage(numbers.place, rules.BadValue, "a vertex set should have one element of positions, but has %d", positions).
			want(1, int64(positions))
	}
	m.sets = append(m.sets, set)
	m.vertices += int64(set.vertices)
}

// An aliasList maps each vertex to a row of an element.
type aliasList struct {
	indexList
	highest int
}

func (m *meshReader) aliases(name string, count uint32, vertices int) aliasList {
	if count != 0 && int(count) != vertices {
		m.damage(m.here(), rules.CountMismatch, "each of the %d vertices should have an alias, but there are %d", vertices, count).
			want(int64(vertices), int64(count))
	}
	list := m.indices(name, count)
	return aliasList{list, array.Highest(list.data)}
}

func (m *meshReader) meshGroup() {
	const withBones = 2
	primitive := m.U32("primitive")
	if primitive > triangles {
		m.oddity(m.here(), rules.Unsupported, "a group is made of primitive %d, which this tool does not know", primitive)
	}
	var set vertexSet
	if number := m.U32("vertex_set"); int64(number) < int64(len(m.sets)) {
		set = m.sets[number]
	} else {
		m.outOfRange(m.here(), "vertex set", int64(number), len(m.sets))
	}
	m.Str7("name")
	indices := m.indices("indices", m.U32("index_count"))
	m.checkBelow(indices, set.vertices, "vertex")
	if primitive == triangles {
		m.checkThrees(indices)
		m.triangles += int64(indices.count() / 3)
		if i := array.FirstPointTriangle(indices.data); i >= 0 {
			m.oddity(indices.number(3*i, array.ShortSize), rules.BadValue, "triangle %d should have three corners, but all are vertex %d",
				i, array.Short(indices.data, 3*i))
		}
	}
	m.S32("draw_order")
	if m.version < withBones {
		return
	}
	count := m.U32("bone_count")
	if int(count) < set.bones {
		m.damage(m.here(), rules.OutOfRange, "the group's vertices are assigned to its bone %d, but the count is %d", set.bones-1, count).
			want(int64(set.bones), int64(count))
	}
	m.groupBones = append(m.groupBones, m.indices("bones", count))
}

func (m *meshReader) checkThrees(indices indexList) {
	if indices.count()%3 != 0 {
		m.damage(indices.place, rules.BadValue, "the indices of triangles should come in threes, but there are %d", indices.count())
	}
}

// poses reads a rotation and a position for each bone, and returns their count.
func (m *meshReader) poses() uint32 {
	const floatsEach = 7
	count := m.U32("pose_count")
	m.checkFinite(m.bulk("poses", decode.F32, int64(count)*floatsEach))
	for _, bones := range m.groupBones {
		m.checkBelow(bones, int(count), "pose")
	}
	if count > 0 {
		m.Mark("bones")
	}
	return count
}

func (m *meshReader) hull() {
	count := m.U32("point_count")
	if count == 0 {
		return
	}
	indexCount := m.U32("index_count")
	m.checkFinite(m.bulk("points", decode.F32, 3*int64(count)))
	indices := m.indices("indices", indexCount)
	m.checkThrees(indices)
	m.checkBelow(indices, int(count), "point")
}
