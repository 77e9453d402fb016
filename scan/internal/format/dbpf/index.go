package dbpf

import (
	"encoding/binary"
	"fmt"
	"slices"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// A Key identifies an entry.
type Key struct{ Type, Group, Instance, InstanceHigh uint32 }

const longestKey = len("00000000-00000000-00000000-00000000")

func (k Key) String() string { return string(k.Append(make([]byte, 0, longestKey))) }

// Append adds what String returns to text.
func (k Key) Append(text []byte) []byte {
	text = appendHex(append(appendHex(append(appendHex(text, k.Type), '-'), k.Group), '-'), k.Instance)
	if k.InstanceHigh != 0 {
		text = appendHex(append(text, '-'), k.InstanceHigh)
	}
	return text
}

// appendHex works out all eight digits at once, each in a byte of one word.
func appendHex(text []byte, word uint32) []byte {
	const everyByte = 0x0101010101010101
	digits := uint64(word)
	digits = (digits | digits<<16) & 0x0000FFFF0000FFFF
	digits = (digits | digits<<8) & 0x00FF00FF00FF00FF
	digits = (digits | digits<<4) & (0x0F * everyByte)
	letters := (digits + 6*everyByte) >> 4 & everyByte
	return binary.BigEndian.AppendUint64(text, digits+'0'*everyByte+letters*('A'-'9'-1))
}

// An entry is one row of the index.
type entry struct {
	Key
	decode.Range
	// offsetAt is the row's offset field.
	offsetAt decode.Spot
	// From version 2 on, the row says how the entry is compressed. Before, the directory gives the size, if the entry is listed.
	unpackedSize int64
	codec        uint16
	listed       bool
	// lost says that the entry's bytes are not in the file.
	lost bool
	// repeated says that another row has the same key.
	repeated bool
}

// The codecs of version 2.
const (
	codecStored  = 0x0000
	codecZlib    = 0x5A42
	codecDeleted = 0xFFE0
	codecStream  = 0xFFFE
	codecRefPack = 0xFFFF
)

// The flags of a version 2 index say which words all keys share.
const (
	sharedType = 1 << iota
	sharedGroup
	sharedHigh
)

const (
	// hasCodec is set in a row's size if the row goes on.
	hasCodec = 1 << 31

	shortestRow = 16
)

func (h *header) keySize() int64 {
	if h.wideKeys {
		return 16
	}
	return 12
}

// readIndex keeps every whole row, and reports a damaged index once.
func (a *archive) readIndex() {
	d := a.d
	if a.entryCount == 0 && a.indexSize == 0 {
		return
	}
	if a.checkDroppedCR() {
		a.broken = true
		return
	}
	if a.indexOffset < headerSize || a.indexOffset > d.Size() {
		a.reportLostIndex()
		return
	}
	if a.oldIndex() && !a.checkRowWidth() {
		a.broken = true
		return
	}
	// An index that is shorter than its count needs ends where its size says: what follows is other data.
	available := d.Size() - a.indexOffset
	if a.indexSize > 0 {
		available = min(available, a.indexSize)
	}
	if a.entryCount > 0 && a.isBlank(a.indexOffset, min(available, 4*shortestRow)) && a.reportBlankIndex(available) {
		return
	}
	const leastFieldsPerRow = 5
	rows := int(min(int64(a.entryCount), available/shortestRow, decode.MaxFields/leastFieldsPerRow))
	a.entries = slices.Grow(a.entries, rows)
	const fieldsPerRow = 10 // at most: the element, and the nine numbers of a later index
	d.ReserveFields(fieldsPerRow * rows)
	before := d.FindingCount()
	d.At(a.indexOffset, func(d *decode.Cursor) {
		a.broken = !d.Frame(available, func(d *decode.Cursor) {
			if a.oldIndex() {
				d.List("index", a.entryCount, a.readOldRow)
			} else {
				a.readNewIndex()
			}
			// A zeroed row of a later index reads as a short one, so its size is no news then.
			used := d.Pos() - a.indexOffset
			if used != a.indexSize && (a.oldIndex() || !a.hasBlankRow()) {
				a.reportIndexSize(used)
			}
		})
	})
	if a.broken {
		a.blameCut(d.Findings()[before:])
	}
	a.dropBlankRows()
}

// blameCut rewords a lack of rows if the header's count and size both say that the index goes on past the end of the file.
func (a *archive) blameCut(findings []decode.Finding) {
	end, size := a.indexOffset+a.indexSize, a.d.Size()
	i := slices.IndexFunc(findings, func(f decode.Finding) bool { return f.Rule == rules.CountMismatch })
	if i >= 0 && end > size {
		f := findings[i].Want(end, size)
		f.Rule, f.Message = rules.Truncated, fmt.Sprintf("the index should go on to offset %d, but the file ends at %d", end, size)
	}
}

func (a *archive) reportLostIndex() {
	d := a.d
	switch {
	case a.entryCount == 0:
	case a.indexOffset > d.Size():
		d.Error(rules.Truncated, "the index of %d entries should start at offset %d, but the file ends at %d",
			a.entryCount, a.indexOffset, d.Size()).At(a.indexOffsetAt).Want(a.indexOffset+a.indexSize, d.Size())
	default:
		d.Error(rules.OutOfRange, "the index of %d entries should start after the header, but its offset is %d",
			a.entryCount, a.indexOffset).At(a.indexOffsetAt).Want(headerSize, a.indexOffset)
	}
	a.broken = a.entryCount > 0
}

func (a *archive) reportIndexSize(used int64) {
	severity := rules.Warning
	if a.oldIndex() && a.indexSize > used {
		severity = rules.Error // rows are out of the game's sight
	}
	a.d.Report(rules.SizeMismatch, severity, "the header gives the index %d bytes, but its %d entries take %d",
		a.indexSize, a.entryCount, used).At(a.entryCountAt).Want(a.indexSize, used)
	if a.indexSize > used {
		a.d.Stop()
	}
}

func (a *archive) readOldRow(d *decode.Cursor) {
	e := entry{Key: a.readOldKey(d)}
	e.Offset, e.offsetAt = int64(d.U32("offset")), d.Last()
	e.Size = int64(d.U32("size"))
	if d.OK() {
		a.entries = append(a.entries, e)
	}
}

func (h *header) readOldKey(d *decode.Cursor) Key {
	k := Key{Type: d.U32("type"), Group: d.U32("group"), Instance: d.U32("instance")}
	if h.wideKeys {
		k.InstanceHigh = d.U32("instance_high")
	}
	return k
}

func (a *archive) readNewIndex() {
	d := a.d
	flags := d.U32("index_flags")
	if flags > sharedType|sharedGroup|sharedHigh {
		d.Fail(rules.BadValue, "the index's flags should be 0 to 7, but are %s", decode.Hex(flags)).WantText("0 to 7", decode.Hex(flags))
	}
	var shared Key
	d.Struct("shared", func(d *decode.Cursor) { shared = readKeyWords(d, Key{}, flags) })
	d.List("index", a.entryCount, func(d *decode.Cursor) {
		e := entry{Key: readKeyWords(d, shared, ^flags)}
		e.Instance = d.U32("instance")
		e.Offset, e.offsetAt = int64(d.U32("offset")), d.Last()
		size := d.U32("size")
		e.Size = int64(size &^ hasCodec)
		e.unpackedSize = int64(d.U32("unpacked_size"))
		if size&hasCodec != 0 {
			e.codec = d.U16("codec")
			d.U16("committed")
		}
		if d.OK() {
			a.entries = append(a.entries, e)
		}
	})
}

// readKeyWords fills in the words of k that the flags choose.
func readKeyWords(d *decode.Cursor, k Key, flags uint32) Key {
	if flags&sharedType != 0 {
		k.Type = d.U32("type")
	}
	if flags&sharedGroup != 0 {
		k.Group = d.U32("group")
	}
	if flags&sharedHigh != 0 {
		k.InstanceHigh = d.U32("instance_high")
	}
	return k
}
