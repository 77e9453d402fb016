package dbpf

import (
	"bytes"
	"fmt"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/harm"
)

// isBlank reports whether some bytes are all zeros, and too many for that to be chance.
func (a *archive) isBlank(offset, size int64) bool {
	data, err := a.d.Source().Read(offset, size)
	return err == nil && len(data) >= shortestRow && len(bytes.TrimLeft(data, "\x00")) == 0
}

// reportBlankIndex is for an index that begins with zeros. It returns false if rows after them can still be read.
func (a *archive) reportBlankIndex(size int64) bool {
	run := harm.ZerosAround(a.d.Source(), a.indexOffset)
	if a.oldIndex() && run.End() <= a.indexOffset+size-a.rowSize() {
		return false
	}
	harm.ReportZeroed(a.d, run, fmt.Sprintf("the index lay there, so 0 of its %d entries could be read", a.entryCount))
	a.broken = true
	return true
}

func (a *archive) hasBlankRow() bool {
	for i := range a.entries {
		if a.isBlankRow(&a.entries[i]) {
			return true
		}
	}
	return false
}

func (a *archive) isBlankRow(e *entry) bool {
	// An empty entry may have no offset, but has a group. That of a later index may be shared, and so not zeroed with the row.
	return e.Range == (decode.Range{}) && e.Instance == 0 && e.codec == codecStored && (e.Group == 0 || !a.oldIndex())
}

// dropBlankRows reports each run of zeroed rows as the one fault that it is.
func (a *archive) dropBlankRows() {
	if !a.hasBlankRow() {
		return
	}
	dropped := make([]bool, len(a.entries))
	for i := 0; i < len(a.entries); i++ {
		if !a.isBlankRow(&a.entries[i]) {
			continue
		}
		run := harm.ZerosAround(a.d.Source(), a.d.Fields()[a.entries[i].offsetAt].Offset)
		first := i
		if first > 0 && !dropped[first-1] && a.reachesInto(run, first-1) {
			first--
		}
		// After zeros, the rows of a later index are out of step, as their width varies.
		for i+1 < len(a.entries) && (!a.oldIndex() || a.reachesInto(run, i+1)) {
			i++
		}
		for row := first; row <= i; row++ {
			dropped[row] = true
		}
		if !a.broken {
			harm.ReportZeroed(a.d, run, fmt.Sprintf("%d of the index's %d rows are lost", i+1-first, len(a.entries)))
		}
	}
	kept := a.entries[:0]
	for i, e := range a.entries {
		if !dropped[i] {
			kept = append(kept, e)
		}
	}
	a.entries, a.broken = kept, true
}

// reachesInto reports whether a run of zeros has taken part of a row: a whole number of it, or its side of a sector's edge.
func (a *archive) reachesInto(run decode.Range, i int) bool {
	const number = 4
	fields := a.d.Fields()
	element := &fields[fields[a.entries[i].offsetAt].Parent]
	row := decode.Range{Offset: element.Offset, Size: element.Size}
	edge := decode.RoundUp(row.Offset+1, harm.Sector)
	return harm.Overlap(run, row) >= number || (run.Size >= harm.Sector && edge < row.End() && run.Offset <= edge && edge <= run.End())
}
