package dbpf

import (
	"encoding/binary"
	"slices"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/harm"
)

// DirectoryID is the type of the compression directory. Its group and instance vary.
const DirectoryID = 0xE86B1EEF

// readDirectory decodes the directory as a record of its own.
func (h header) readDirectory(d *decode.Cursor) {
	row := h.keySize() + 4
	if d.Size()%row != 0 {
		d.Error(rules.SizeMismatch, "the directory has %d bytes, which is no multiple of its rows of %d", d.Size(), row).
			Want(d.Size()-d.Size()%row, d.Size())
		d.LeaveBody()
	}
	var blank []decode.Spot
	d.List("rows", uint32(d.Size()/row), func(d *decode.Cursor) {
		if k, size := h.readOldKey(d), d.U32("unpacked_size"); k == (Key{}) && size == 0 {
			blank = append(blank, d.Last())
		}
	})
	if len(blank) > 1 {
		d.Error(rules.BadValue, "%d of the directory's %d rows are zeros, as after a failed write", len(blank), d.Size()/row).At(blank[0])
	}
}

// A directory says which keys are compressed, and to what size. The entries hold what its last row of their key says.
type directory struct {
	// earlier holds the sizes of the other rows of a key that has several.
	earlier map[Key][]uint32
	// unsure says that rows may have been lost.
	unsure bool
}

// lists reports whether any row of an entry's key gives a size.
func (dir *directory) lists(e *entry, size int64) bool {
	return e.listed && (e.unpackedSize == size || slices.Contains(dir.earlier[e.Key], uint32(size)))
}

// list takes in a row of an entry's key.
func (dir *directory) list(e *entry, size uint32) {
	const mostRows = 64 // of one key, which bounds the search
	if e.listed && len(dir.earlier[e.Key]) < mostRows {
		dir.earlier[e.Key] = append(dir.earlier[e.Key], uint32(e.unpackedSize))
	}
	e.listed, e.unpackedSize = true, int64(size)
}

// withRowsOf returns the header by which a directory of some size is read. Where the index contradicts
// its version, the directory may follow either.
func (a *archive) withRowsOf(size int64) header {
	h := a.header
	if a.widthDiffers && size%(h.keySize()+4) != 0 {
		h.wideKeys = !h.wideKeys
	}
	return h
}

// readDirectories merges all of a package's directories.
func (a *archive) readDirectories(repeats [][]int) directory {
	dir := directory{unsure: a.broken || a.widthDiffers, earlier: map[Key][]uint32{}}
	if !a.oldIndex() {
		return dir
	}
	// Each row should have an entry, so no more are read than a few times that, however many directories there are.
	bytesLeft := int64(4*len(a.entries)+64) * (a.keySize() + 4)
	next := 0      // most directories follow the index's order
	blank := false // rows were zeroed
	for i := range a.entries {
		e := &a.entries[i]
		if e.Type != DirectoryID {
			continue
		}
		h := a.withRowsOf(e.Size)
		row := int(h.keySize()) + 4
		_, zeroed := harm.ZerosIn(a.d.Source(), e.Range)
		data, err := a.d.Source().Read(e.Offset, min(e.Size, bytesLeft))
		dir.unsure = dir.unsure || zeroed || err != nil || int64(len(data)) != e.Size || len(data)%row != 0
		bytesLeft -= int64(len(data))
		for ; len(data) >= row; data = data[row:] {
			word := func(n int) uint32 { return binary.LittleEndian.Uint32(data[4*n:]) }
			k := Key{Type: word(0), Group: word(1), Instance: word(2)}
			if h.wideKeys {
				k.InstanceHigh = word(3)
			}
			size := word(row/4 - 1)
			if k == (Key{}) {
				blank = size == 0
			}
			if found, ok := a.rowNear(k, next); ok {
				dir.list(&a.entries[found], size)
				next = found + 1
			}
		}
	}
	dir.unsure = dir.unsure || blank
	for _, rows := range repeats {
		first := &a.entries[rows[0]]
		for _, row := range rows[1:] {
			a.entries[row].listed, a.entries[row].unpackedSize = first.listed, first.unpackedSize
		}
	}
	return dir
}
