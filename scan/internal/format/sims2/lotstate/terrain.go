package lotstate

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
)

type terrain struct {
	width, height, sizeAt int64
	paints                uint32
	paintsAt              int64
}

// terrainTextures reads a TMAP.
func terrainTextures(d *decode.Cursor, r resource.Entry) {
	l, t := lotOf(r), readTerrain(d)
	CheckSize(d, r, t.sizeAt, t.width, t.height)
	if !l.mayCompare(d, r) {
		return
	}
	for paint := range uint32(paintsInUse - firstPaint) {
		switch k := (key{type2ARY, firstPaint + paint}); {
		case paint < t.paints && l.lacks(k):
			warnAt(d, t.paintsAt, rules.Sims2IncompleteLot, "the lot has %d terrain paints, but no grid 0x%X for paint %d",
				t.paints, k.instance, paint)
		case paint >= t.paints && l.has(k):
			warnAt(d, t.paintsAt, rules.Sims2LotMismatch, "the lot has %d terrain paints, but also a grid 0x%X for paint %d",
				t.paints, k.instance, paint)
		}
	}
}

func readTerrain(d *decode.Cursor) (t terrain) {
	head(d, typeTMAP, 7)
	t.sizeAt = d.Pos()
	t.width, t.height = int64(d.U32("width")), int64(d.U32("height"))
	d.Str7("base_texture")
	t.paintsAt = d.Pos()
	t.paints = d.U32("paint_count")
	d.List("paints", t.paints, func(d *decode.Cursor) { d.Str7("texture") })
	return t
}

// checkPaints compares the paints in use at each point with their own grids. One that is listed and lost is the TMAP's to report.
func (l *lot) checkPaints(d *decode.Cursor, g grid) {
	l.require(d, terrainKey, "list of terrain textures")
	t, ok := sibling(l, terrainKey, readTerrain)
	if !ok {
		return
	}
	var strengths [256][]byte
	for paint := range min(t.paints, paintsInUse-firstPaint) {
		if own, ok := l.grid(key{type2ARY, firstPaint + paint}); ok {
			strengths[paint] = own.cells.data
		}
	}
	for cell, row := range g.contents() {
		problem, paint := "", g.cells.data[row]
		switch {
		case uint32(paint) >= t.paints && !l.has(key{type2ARY, firstPaint + uint32(paint)}):
			problem = "which the lot does not have"
		case strengths[paint] != nil && strengths[paint][cell] == 0:
			problem = "whose own grid is blank there"
		default:
			continue
		}
		x, y := cell/g.sizes.height/4, cell%g.sizes.height/4
		warnAt(d, g.cells.at(row), rules.Sims2LotMismatch, "the ground at %d, %d uses terrain paint %d, %s", x, y, paint, problem)
		return
	}
}
