package lotstate

import (
	"fmt"
	"iter"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
)

// The instances of the grids that other records refer to.
const (
	floorPatterns   = 0
	tileLocks       = 3
	tileObjects     = 0xC
	ceilingPatterns = 0x5D01

	firstPaint  = 0x5CBC
	paintsInUse = 0x5CEE
)

// sizes are a grid's numbers of cells along x, along y and upwards. A grid of the ground has one level.
type sizes struct{ width, height, levels int64 }

func (s sizes) String() string {
	if s.levels == 1 {
		return fmt.Sprintf("%d by %d", s.width, s.height)
	}
	return fmt.Sprintf("%d by %d on %d levels", s.width, s.height, s.levels)
}

// cells returns their product, or for an absurd one a number that no record has room for.
func (s sizes) cells() int64 {
	const absurd = 1 << 40
	return int64(min(float64(s.width)*float64(s.height)*float64(s.levels), absurd))
}

// place names the cell with a number. Levels count as an object's do.
func (e *extent) place(cell int64) string {
	return fmt.Sprintf("%d, %d on level %d", cell/e.height%e.width, cell%e.height, cell/e.height/e.width+e.lowest+1)
}

// A gridKind is what an instance of a 3ARY or 2ARY holds.
type gridKind struct {
	title string
	// A cell is count numbers of one kind. If count is 0, it begins with its own count, of the same kind.
	kind  *decode.Kind
	count int64
	// fit gives the sizes that it has on a lot.
	fit func(*extent) sizes
}

func corners(e *extent) sizes        { return sizes{e.width + 1, e.height + 1, e.levels} }
func betweenLevels(e *extent) sizes  { return sizes{e.width, e.height, e.levels - 1} }
func levelsOnly(e *extent) sizes     { return sizes{1, 1, e.levels} }
func groundCorners(e *extent) sizes  { return sizes{e.width + 1, e.height + 1, 1} }
func quarterCorners(e *extent) sizes { return sizes{4*e.width + 1, 4*e.height + 1, 1} }

var (
	roomGrid  = gridKind{"rooms", decode.U16, 4, (*extent).tiles}
	paintGrid = gridKind{"paint strengths", decode.U8, 1, quarterCorners}

	gridKinds = map[key]gridKind{
		{type3ARY, floorPatterns}:   {"floor patterns", decode.U16, 4, (*extent).tiles},
		{type3ARY, 1}:               {"corner heights", decode.F32, 1, corners},
		{type3ARY, tileLocks}:       {"tile locks", decode.U8, 1, (*extent).tiles},
		{type3ARY, 9}:               roomGrid,
		{type3ARY, 0xA}:             roomGrid,
		{type3ARY, 0xB}:             roomGrid,
		{type3ARY, tileObjects}:     {"objects", decode.U32, 0, (*extent).tiles},
		{type3ARY, 0x14}:            {"16-byte cells", decode.U8, 16, betweenLevels},
		{type3ARY, 0x15}:            {"4-byte cells", decode.U8, 4, (*extent).tiles},
		{type3ARY, 0x1B}:            {"8-byte cells", decode.U8, 8, (*extent).tiles},
		{type3ARY, 0x20}:            {"2-byte cells", decode.U8, 2, (*extent).tiles},
		{type3ARY, 0x5D00}:          {"2-byte cells", decode.U8, 2, levelsOnly},
		{type3ARY, ceilingPatterns}: {"ceiling patterns", decode.U16, 4, (*extent).tiles},
		{type3ARY, 0x5D02}:          {"2-byte cells", decode.U8, 2, (*extent).tiles},
		{type2ARY, 0x3B76}:          {"water heights", decode.F32, 1, groundCorners},
		{type2ARY, paintsInUse}:     {"paints in use", decode.U8, 0, quarterCorners},
	}

	// roomGraphs gives, for each grid of rooms, the wall graph that lists them.
	roomGraphs = map[uint32]uint32{9: 5, 0xA: 6, 0xB: 7}
)

func gridKindOf(k key) (gridKind, bool) {
	if k.typeID == type2ARY && k.instance >= firstPaint && k.instance < paintsInUse {
		return paintGrid, true
	}
	kind, known := gridKinds[k]
	return kind, known
}

type grid struct {
	gridKind
	sizes   sizes
	sizesAt int64
	cells   table
}

// levelGrid reads a 3ARY.
func levelGrid(d *decode.Cursor, r resource.Entry) {
	l, g := lotOf(r), readGrid(d, keyOf(r))
	l.checkGridSize(d, g)
	l.report(d, r)
	if graph, holdsRooms := roomGraphs[r.Instance]; holdsRooms && l.mayCompare(d, r) {
		l.checkRooms(d, g, graph)
	}
	if r.Instance == floorPatterns {
		l.require(d, key{typeSMAP, floorPatternMap}, "list of patterns")
	}
}

// groundGrid reads a 2ARY.
func groundGrid(d *decode.Cursor, r resource.Entry) {
	l, g := lotOf(r), readGrid(d, keyOf(r))
	l.checkGridSize(d, g)
	if r.Instance == paintsInUse && l.mayCompare(d, r) {
		l.checkPaints(d, g)
	}
}

func readGrid(d *decode.Cursor, k key) grid {
	class := "c2DArray"
	if k.typeID == type3ARY {
		class = "c3DArray"
	}
	classHead(d, k.typeID, class, 1)
	kind, known := gridKindOf(k)
	g := grid{gridKind: kind, sizesAt: d.Pos(), sizes: sizes{int64(d.U32("width")), int64(d.U32("height")), 1}}
	if k.typeID == type3ARY {
		g.sizes.levels = int64(d.U32("levels"))
	}
	if !known {
		unknownCells(d, g.sizes.cells())
		return g
	}
	d.Mark(g.title)
	if g.count == 0 {
		g.cells = countedCells(d, g.kind, g.sizes.cells())
	} else {
		g.cells = numbers(d, "cells", g.kind, g.sizes.cells()*g.count)
	}
	if g.kind == decode.F32 {
		checkHeights(d, g.cells)
	}
	return g
}

func unknownCells(d *decode.Cursor, cells int64) {
	if size := d.Left() / max(cells, 1); size*cells == d.Left() && (size > 0 || cells == 0) {
		d.MarkNumber("unknown instance with cells of", size)
		d.Numbers("cells", decode.U8, d.Left())
		return
	}
	unsupported(d, "this instance is not known, and its %d bytes do not divide among its %d cells", d.Left(), cells)
}

// countedCells reads cells that each hold a count and that many numbers, as one field.
func countedCells(d *decode.Cursor, kind *decode.Kind, cells int64) table {
	all := table{data: d.Peek(d.Left()), rowSize: int(kind.Size)}
	available, used := int64(all.len()), int64(0)
	for found := range cells {
		if used < available {
			used += all.number(int(used))
		}
		used++
		if used > available {
			d.Fail(rules.CountMismatch, "cells: declared %d, found %d: the data ends", cells, found).Want(cells, found)
			return table{}
		}
	}
	return numbers(d, "cells", kind, used)
}

// number returns a row of a table of bytes or of 32-bit numbers.
func (t table) number(row int) int64 {
	if t.rowSize == 1 {
		return int64(t.data[row])
	}
	return int64(t.u32(row, 0))
}

// contents yields, for each number in a grid of counted cells, its cell and its row in g.cells.
func (g *grid) contents() iter.Seq2[int64, int] {
	return func(yield func(int64, int) bool) {
		for cell, row, end := int64(0), 0, g.cells.len(); row < end; cell++ {
			count := g.cells.number(row)
			for row++; count > 0; row, count = row+1, count-1 {
				if !yield(cell, row) {
					return
				}
			}
		}
	}
}

// A run is a number that one quarter of several tiles in a row has.
type run struct {
	value  uint16
	tiles  int
	offset int64
}

// runs yields the numbers other than 0 of a grid of quarter tiles. Most tiles repeat the one before them.
func (g *grid) runs(yield func(run) bool) {
	const tileSize = 8
	data := g.cells.data
	for start, end := 0, 0; start < len(data); start = end {
		tile := le.Uint64(data[start:])
		for end < len(data) && le.Uint64(data[end:]) == tile {
			end += tileSize
		}
		for ; tile != 0; tile >>= 16 {
			if uint16(tile) != 0 && !yield(run{uint16(tile), (end - start) / tileSize, g.cells.offset + int64(start)}) {
				return
			}
		}
	}
}

func (l *lot) anyGrid(k key) (grid, bool) {
	return sibling(l, k, func(d *decode.Cursor) grid { return readGrid(d, k) })
}

// grid returns another grid of the lot, if it is sound and of the right size.
func (l *lot) grid(k key) (grid, bool) {
	g, ok := l.anyGrid(k)
	return g, ok && l.extent != nil && g.sizes == g.fit(l.extent)
}

func (l *lot) checkGridSize(d *decode.Cursor, g grid) {
	if l.extent == nil || g.fit == nil {
		return
	}
	if want := g.fit(l.extent); g.sizes != want {
		warnAt(d, g.sizesAt, rules.Sims2LotMismatch, "on this lot the grid of %s should measure %v, but it measures %v",
			g.title, want, g.sizes).WantText(want.String(), g.sizes.String())
	}
}

func (l *lot) checkRooms(d *decode.Cursor, g grid, instance uint32) {
	graph, ok := l.needGraph(d, instance)
	if !ok {
		return
	}
	for room := range g.runs {
		if !graph.roomRows.has(uint32(room.value)) {
			warnAt(d, room.offset, rules.Sims2LotMismatch, "a tile is in room %d, which wall graph %d does not have", room.value, instance)
			return
		}
	}
}
