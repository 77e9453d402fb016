package unreal

import (
	"fmt"
	"sort"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/harm"
)

// longestName is the engine's own limit.
const longestName = 1024

// exportZeros is the most zeros that an export's row ends with. The depends table after the last row may be nothing else.
const exportZeros = 36

type nameRow struct {
	text []byte
	word word
}

type importRow struct {
	outer ref
	name  name
}

// An export is a row of the export table, and what follows from it.
type export struct {
	class, super, outer ref
	name                name
	flags               uint64
	data                decode.Range
	// row is the row's own field, which the row's other fields follow.
	row, sizeSpot decode.Spot

	path     string
	children int32
	// lost means that the data cannot be read, for a reason that the package has reported.
	lost bool
	// doubtful means that the package has reported the row, so a misfit of the data is no news.
	doubtful bool
}

// header reads the tables that a summary points to. Each should start where the one before it ended.
type header struct {
	*pkg
	*summary
	// file has read the summary. d reads the rest.
	file, d *decode.Cursor
	// faulty means that a table was not as the summary says. What then fails to fit is not reported again.
	faulty bool
	// misfit means that a table's rows did not fill its place, and miscounted that a count is not that of its rows.
	misfit, miscounted bool
	// zeros is the run of them that has taken part of the tables, if any.
	zeros decode.Range
	// end is where the last table that was read ends.
	end int64
}

// read reports whether the names, imports and exports are fit to use.
func (h *header) read() bool {
	s, p := h.summary, h.pkg
	h.end = s.size
	h.expect("the summary", s.names.offset)
	h.misfit = h.faulty
	if !h.checkZeros() {
		return false
	}
	h.d.ReserveFields(h.rowsIn(s.names, s.imports.offset, nameShape)*nameShape.fields +
		h.rowsIn(s.imports, s.exports.offset, importShape)*importShape.fields +
		h.rowsIn(s.exports, s.dependsOffset, exportShape)*exportShape.fields)
	p.names = readTable(h, "names", s.names, s.imports.offset, nameShape, p.readNameRow)
	firstImport := h.d.Last() + 1
	p.imports = readTable(h, "imports", s.imports, s.exports.offset, importShape, p.readImportRow)
	p.exports = readTable(h, "exports", s.exports, s.dependsOffset, exportShape, p.readExportRow)
	p.exportLimit = max(int64(len(p.exports)), s.exports.count.value)
	if !h.checkRows(firstImport) {
		return false
	}
	if !h.faulty {
		h.miscounted = s.checkLastGeneration(h.file)
		if p.harmed { // the later tables may still be the game's own
			h.end = s.headerSize.value
			h.d.LeaveBody()
		} else {
			h.readLaterTables()
		}
	}
	return h.d.OK()
}

// checkZeros reports a run of zeros in the tables, whose rows never have one. It returns false if no export can be read.
func (h *header) checkZeros() bool {
	start := h.summary.names.offset.value
	run, found := harm.ZerosIn(h.source, decode.Range{Offset: start, Size: min(h.dependsOffset.value, h.d.Size()) - start - exportZeros})
	if !found || h.faulty {
		return true
	}
	h.zeros, h.faulty = run, true
	if run.Offset < h.summary.exports.offset.value {
		harm.ReportZeroed(h.d, run, fmt.Sprintf("the tables lay there, so 0 of its %d exports could be read", h.summary.exports.count.value))
		return false
	}
	harm.ReportZeroed(h.d, run, "the table of exports is lost from there on")
	return true
}

// provesHarm reports whether the tables are surely in this layout, and show a cut or a wrong count.
func (h *header) provesHarm(usable bool) bool {
	s, exports := h.summary, h.pkg.exports
	plain := s.flags.value&flagChunkCompressed == 0 || len(s.chunks) > 0
	switch {
	case s.size != s.names.offset.value || !plain:
		return false
	case h.zeros.Size > 0:
		return true
	case s.headerSize.value > h.d.Size():
		return s.names.offset.value < s.imports.offset.value && s.imports.offset.value <= s.exports.offset.value &&
			s.exports.offset.value <= s.dependsOffset.value && s.dependsOffset.value <= s.headerSize.value
	case !usable || h.misfit || len(exports) == 0 || exports[0].data.Offset != s.headerSize.value:
		return false
	}
	return h.miscounted || exports[len(exports)-1].data.End() > h.d.Size()
}

// expect checks that what was read last ends where the summary says that the next part begins.
func (h *header) expect(what string, next number) {
	if h.faulty || h.end == next.value {
		return
	}
	h.faulty = true
	if run := harm.ZerosAround(h.source, h.end); run.Size >= harm.Sector && run.End() > h.headerSize.value+2*exportZeros {
		harm.ReportZeroed(h.d, run, what+" is lost")
		return
	}
	if next.value < 0 || next.value > h.d.Size() {
		h.file.Error(rules.OutOfRange, "%s ends at offset %d, but the next part is said to begin at %d, outside the package's %d bytes",
			what, h.end, next.value, h.d.Size()).At(next.spot).Want(h.end, next.value)
		return
	}
	h.file.Warn(rules.SizeMismatch, "%s ends at offset %d, but the next part is said to begin at %d", what, h.end, next.value).
		At(next.spot).Want(h.end, next.value)
}

// A rowShape is the size of a usual row. It only serves to set memory aside.
type rowShape struct {
	bytes  int64
	fields int
}

var (
	nameShape   = rowShape{bytes: 16, fields: 3}
	importShape = rowShape{bytes: 28, fields: 5}
	exportShape = rowShape{bytes: 68, fields: 14}
)

// rowsIn returns how many rows to expect of a table that ends at next.
func (h *header) rowsIn(place tablePlace, next number, usual rowShape) int {
	available := max(min(next.value, h.d.Size())-max(place.offset.value, 0), 0)
	return int(min(int64(uint32(place.count.value)), available/usual.bytes, decode.MaxFields/int64(usual.fields)))
}

// readTable reads rows from a table's offset up to the next table at most, so that a wrong count loses nothing.
func readTable[Row any](h *header, list string, place tablePlace, next number, usual rowShape, readRow func(*decode.Cursor) Row) []Row {
	start, limit := place.offset.value, h.d.Size()
	if start < 0 || start > limit {
		return nil // expect has said so
	}
	if next.value >= start {
		limit = min(limit, next.value)
	}
	declared := int64(uint32(place.count.value))
	rows := make([]Row, 0, h.rowsIn(place, next, usual))
	read := func(d *decode.Cursor) {
		readRows := func(list string, count int64) {
			if !d.OpenList(list) {
				return
			}
			for ; count > 0 && d.Left() > 0 && !h.reachesZeros(usual) && d.OpenElement(); count-- {
				if row := readRow(d); d.OK() {
					rows = append(rows, row)
				}
				d.Close()
			}
			d.Close()
		}
		readRows(list, declared)
		if counted := len(rows); d.Left() > 0 && limit == next.value &&
			!d.Fits(func(d *decode.Cursor) { readRows("uncounted_"+list, d.Left()) }) {
			rows = rows[:counted]
		}
		h.end = d.Pos()
	}
	ok := h.within(start, limit, read)
	h.misfit = h.misfit || !ok || h.end != next.value
	switch found := int64(len(rows)); {
	case !ok && h.faulty:
		return nil
	case !ok:
		h.faulty = true
	case found != declared && !h.faulty:
		h.faulty, h.miscounted = true, true
		h.file.Error(rules.CountMismatch, "%s: declared %d, found %d between offsets %d and %d", list, declared, found, start, h.end).
			At(place.count.spot).Want(declared, found)
	}
	h.expect("the table of "+list, next)
	return rows
}

// reachesZeros reports whether a row at the cursor would have lost its export's place to the zeros.
func (h *header) reachesZeros(row rowShape) bool {
	const afterSerialOffset = 28
	return h.zeros.Size > 0 && h.d.Pos()+row.bytes-afterSerialOffset > h.zeros.Offset
}

// within reads a range. Once the header is faulty, it reads only what fits.
func (h *header) within(start, limit int64, read func(*decode.Cursor)) (ok bool) {
	frame := func(d *decode.Cursor) {
		d.At(start, func(d *decode.Cursor) { ok = d.Frame(limit-start, read) })
	}
	if h.faulty {
		return h.d.Fits(frame)
	}
	frame(h.d)
	return ok
}

func (p *pkg) readNameRow(d *decode.Cursor) nameRow {
	text := readString(d, "text")
	if len(text) > longestName {
		d.Fail(rules.BadValue, "a name is %d bytes long, but the engine allows %d", len(text), longestName)
	}
	switch p.nameFlagsSize {
	case decode.U64.Size:
		d.U64("flags")
	case decode.U32.Size:
		d.U32("flags")
	}
	return nameRow{text, wordOf(text)}
}

func (p *pkg) readImportRow(d *decode.Cursor) importRow {
	p.readName(d, "class_package")
	p.readName(d, "class")
	return importRow{outer: readRef(d, "outer"), name: p.readName(d, "name")}
}

func (p *pkg) readExportRow(d *decode.Cursor) export {
	e := export{row: d.Last()}
	e.class = readRef(d, "class")
	e.super = readRef(d, "super")
	e.outer = readRef(d, "outer")
	e.name = p.readName(d, "name")
	if p.version >= sinceArchetype {
		readRef(d, "archetype")
	}
	e.flags = objectFlags.read(d, "object_flags", decode.U64)
	e.data.Size, e.sizeSpot = int64(d.S32("serial_size")), d.Last()
	if p.wideOffsets {
		e.data.Offset = int64(d.Number("serial_offset", decode.S64))
	} else {
		e.data.Offset = int64(d.S32("serial_offset"))
	}
	if p.version < sinceNoComponentMap {
		readList(d, listName{"component_count", "components"}, wordSize+refSize, func() {
			p.readName(d, "name")
			readRef(d, "object")
		})
	}
	if p.version >= sinceExportFlags {
		d.U32("export_flags")
	}
	if p.version >= sinceNetObjects {
		readWords(d, listName{"net_object_count", "net_objects"})
		d.Skip("package_guid", guidSize)
	}
	if p.version >= sinceExportPackage {
		packageFlags.read(d, "package_flags", decode.U32)
	}
	return e
}

// Fields of an export's row that findings point to.
func (e *export) outerSpot() decode.Spot  { return e.row + 3 }
func (e *export) nameSpot() decode.Spot   { return e.row + 4 }
func (e *export) offsetSpot() decode.Spot { return e.sizeSpot + 1 }

// checkRows checks the names and references in the imports and exports, now that the size of every table is known.
// In a faulty header a stray one means that the rows were read from the wrong bytes, and the result is false.
func (h *header) checkRows(first decode.Spot) bool {
	p, fields := h.pkg, h.d.Fields()
	for spot := first; int(spot) < len(fields); spot++ {
		field := &fields[spot]
		isRef := h.d.KindOf(field) == refKind
		if (isRef && p.hasRef(ref(field.Value))) || (!isRef && h.d.KindOf(field) != strayNameKind) {
			continue
		}
		if h.faulty {
			return false
		}
		var f *decode.Finding
		if isRef {
			f = p.reportStrayRef(h.d.Error, ref(field.Value)).At(spot)
		} else {
			f = p.reportStrayName(h.d.Error, int64(field.Value)).At(spot)
		}
		if after := sort.Search(len(p.exports), func(i int) bool { return p.exports[i].row > spot }); after > 0 {
			f.On(after - 1)
			p.exports[after-1].doubtful = true
		}
	}
	return true
}
