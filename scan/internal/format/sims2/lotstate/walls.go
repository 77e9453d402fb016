package lotstate

import (
	"sync"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
)

var (
	vertexRow = layout{u32("id"), f32("x"), f32("y"), s32("level")}
	edgeRow   = layout{u32("id"), u32("from_vertex"), u32("first_room"), u32("to_vertex"), u32("second_room")}
	wallRow   = layout{u32("edge"), u32("kind"), u16("first_pattern"), u16("second_pattern")}
)

type graph struct {
	lowest   int64
	sizes    sizes
	sizesAt  int64
	vertices table
	edges    table

	vertexRows, roomRows, edgeRows idIndex
}

// wallGraph reads a WGRA.
func wallGraph(d *decode.Cursor, r resource.Entry) {
	l, g := lotOf(r), readWallGraph(d)
	if g.edges.len() == 0 {
		d.Mark("no walls")
	}
	if e := l.extent; e != nil && !g.covers(e) {
		warnAt(d, g.sizesAt, rules.Sims2LotMismatch, "the walls need at least %v from level %d, but their graph measures %v from level %d",
			corners(e), e.lowest, g.sizes, g.lowest)
	}
	l.checkPoints(d, "wall corner", g.vertices, 1)
	for _, layer := range wallLayers {
		if layer.graph == r.Instance && g.edges.len() > 0 {
			l.require(d, key{typeWLL, layer.instance}, "wall layer")
		}
	}
}

func (g *graph) covers(e *extent) bool {
	return g.lowest == e.lowest && g.sizes.levels == e.levels && g.sizes.width > e.width && g.sizes.height > e.height
}

func readWallGraph(d *decode.Cursor) (g graph) {
	classHead(d, typeWGRA, "cWallGraph", 2, 3)
	d.S32("first_x")
	d.S32("first_y")
	g.sizesAt = d.Pos()
	g.lowest = int64(d.S32("lowest_level"))
	g.sizes = sizes{int64(d.S32("width")), int64(d.S32("height")), int64(d.S32("levels"))}
	nextVertex, nextEdge := d.U32("next_vertex_id"), d.U32("next_edge_id")
	g.vertices = vertexRow.bulk(d, "vertices", d.U32("vertex_count"))
	rooms := numbers(d, "rooms", decode.U32, int64(d.U32("room_count")))
	g.edges = edgeRow.bulk(d, "edges", d.U32("edge_count"))
	if sound(d) {
		g.vertexRows = indexByID(d, "vertex", g.vertices)
		g.roomRows = indexByID(d, "room", rooms)
		g.edgeRows = indexByID(d, "edge", g.edges)
		checkBelow(d, "vertex", g.vertices, nextVertex)
		checkBelow(d, "edge", g.edges, nextEdge)
	}
	for i := 0; i < g.edges.len() && sound(d); i++ {
		g.checkEdge(d, i)
	}
	return g
}

func checkBelow(d *decode.Cursor, what string, t table, next uint32) {
	for i := range t.len() {
		if id := t.u32(i, 0); id >= next {
			warnAt(d, t.at(i), rules.OutOfRange, "%s %d should be below the next id to be given out, %d", what, id, next)
			return
		}
	}
}

func (g *graph) checkEdge(d *decode.Cursor, row int) {
	var ends [2]int
	for side := range ends {
		vertex, room := g.edges.u32(row, 1+2*side), g.edges.u32(row, 2+2*side)
		end, hasVertex := g.vertexRows.row(vertex)
		switch {
		case !hasVertex:
			warnAt(d, g.edges.at(row), rules.OutOfRange, "wall %d ends at vertex %d, which the graph does not have",
				g.edges.u32(row, 0), vertex)
			return
		case !g.roomRows.has(room):
			warnAt(d, g.edges.at(row), rules.OutOfRange, "the wall at %v, %v borders room %d, which the graph does not have",
				g.vertices.f32(end, 1), g.vertices.f32(end, 2), room)
			return
		}
		ends[side] = end
	}
	v, from, to := g.vertices, ends[0], ends[1]
	dx, dy := v.f32(to, 1)-v.f32(from, 1), v.f32(to, 2)-v.f32(from, 2)
	if max(dx, -dx, dy, -dy) != 1 || v.u32(from, 3) != v.u32(to, 3) {
		warnAt(d, g.edges.at(row), rules.BadValue,
			"a wall should span one tile on one level, but runs from %v, %v on level %d to %v, %v on level %d",
			v.f32(from, 1), v.f32(from, 2), int32(v.u32(from, 3)), v.f32(to, 1), v.f32(to, 2), int32(v.u32(to, 3)))
	}
}

// A layer is the instances of a WLL, of the graph whose edges it covers, and of the SMAP that names its patterns, or 0.
type layer struct{ instance, graph, patterns uint32 }

var (
	mainLayer  = layer{4, 0x18, wallPatternMap}
	otherLayer = layer{0x1D, 0x1C, otherPatternMap}
	wallLayers = []layer{mainLayer, {0x12, 0x13, 0}, otherLayer}
)

// wallLayer reads a WLL.
func wallLayer(d *decode.Cursor, r resource.Entry) {
	l, walls := lotOf(r), readWallLayer(d)
	for _, layer := range wallLayers {
		if layer.instance != r.Instance || !l.mayCompare(d, r) {
			continue
		}
		l.checkLayer(d, walls, layer.graph)
		if layer.patterns != 0 && walls.len() > 0 {
			l.require(d, key{typeSMAP, layer.patterns}, "list of patterns")
		}
	}
}

func readWallLayer(d *decode.Cursor) table {
	classHead(d, typeWLL, "cWallLayer", 1)
	walls := wallRow.bulk(d, "walls", d.U32("wall_count"))
	indexByID(d, "wall", walls)
	return walls
}

// needGraph returns a wall graph that the record relies on, if that is sound. Several records ask for each, so it is read once.
func (l *lot) needGraph(d *decode.Cursor, instance uint32) (graph, bool) {
	k := key{typeWGRA, instance}
	l.require(d, k, "wall graph")
	read, _ := l.graphs.LoadOrStore(instance, sync.OnceValues(func() (graph, bool) { return sibling(l, k, readWallGraph) }))
	return read.(func() (graph, bool))()
}

func (l *lot) checkLayer(d *decode.Cursor, walls table, instance uint32) {
	g, ok := l.needGraph(d, instance)
	if !ok {
		return
	}
	for i := range walls.len() {
		if !g.edgeRows.has(walls.u32(i, 0)) {
			warnAt(d, walls.at(i), rules.Sims2LotMismatch, "wall %d is not in wall graph 0x%X", walls.u32(i, 0), instance)
			return
		}
	}
	if walls.len() != g.edges.len() {
		warnAt(d, walls.offset-decode.U32.Size, rules.Sims2LotMismatch, "wall graph 0x%X has %d walls, but this layer describes %d",
			instance, g.edges.len(), walls.len()).Want(int64(g.edges.len()), int64(walls.len()))
	}
}
