package media

import (
	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

const jpegMagic = "\xFF\xD8"

// The second bytes of markers, by their names in ITU T.81.
const (
	sof0, sof1, sof2, sof15 = 0xC0, 0xC1, 0xC2, 0xCF
	dht, jpg, dac           = 0xC4, 0xC8, 0xCC
	rst0, rst7              = 0xD0, 0xD7
	soi, eoi, sos           = 0xD8, 0xD9, 0xDA
	dqt, dnl, dri           = 0xDB, 0xDC, 0xDD
	app0, app2, app15, com  = 0xE0, 0xE2, 0xEF, 0xFE
	// sofLS begins a frame of JPEG-LS, whose scans follow other rules.
	sofLS = 0xF7
)

func beginsJPEG(head []byte) bool { return hasPrefix(head, jpegMagic+"\xFF") }

type jpeg struct {
	*window
	frame
	tables
	scans []scan
	// alphaPixels is how many the ALFA segments cover, and alphaField the last of those segments, or 0.
	alphaPixels int64
	alphaField  decode.Spot
	// hasOthers says that more pictures follow this one's end, as in a phone's photo.
	hasOthers bool
	// suspect says that the quick checks saw what is usually damage. Only the walk of the codes can tell.
	suspect bool
}

type frame struct {
	marker        uint8
	width, height int64
	precision     uint8
	components    []component
}

type component struct {
	id, quantisation uint8
	// across and down are its blocks in one unit of an interleaved scan.
	across, down int64
	scanned      bool
}

// tables are what the segments so far have defined.
type tables struct {
	// huffman holds the DC tables and then the AC tables, as they are in the file.
	huffman         [2][4][]byte
	dcQuantiser     [4]int64
	restartInterval int64
}

func readJPEG(d *decode.Cursor) {
	j := &jpeg{window: newWindow(d)}
	d.Leftover(rules.Note)
	d.SetBigEndian(true)
	magic(d, jpegMagic)
	d.Loop("segments", j.readSegment)
	switch {
	case !d.OK() || j.marker == sofLS:
	case j.marker == 0:
		d.Note(rules.BadValue, "it holds tables and no picture")
	case len(j.scans) == 0:
		d.Error(rules.BadValue, "the picture ends without a scan, which holds the pixels")
	case j.alphaField != 0 && j.alphaPixels != j.width*j.height:
		d.Error(rules.SizeMismatch, "the transparency should cover %d by %d pixels, which is %d, but covers %d",
			j.width, j.height, j.width*j.height, j.alphaPixels).At(j.alphaField).Want(j.width*j.height, j.alphaPixels)
	case d.Env.Deep || j.suspect || j.endsTwice():
		j.walkCodes()
	}
}

// endsTwice reports whether the end marker that was met may be a stray one, in a sector from another file.
func (j *jpeg) endsTwice() bool {
	return j.d.Left() > 0 && !j.hasOthers && string(j.at(j.end-2, 2)) == "\xFF\xD9"
}

func (j *jpeg) readSegment(d *decode.Cursor) (more bool) {
	j.skipToMarker()
	marker := uint8(d.U16("marker"))
	switch {
	case marker == eoi:
		return false
	case marker >= rst0 && marker <= rst7:
		return true
	case marker == sofLS && j.marker == 0:
		j.marker = marker
		d.Note(rules.Unsupported, "this is a JPEG-LS picture")
		d.LeaveBody()
		return false
	}
	size := int64(d.U16("length")) - 2
	d.Need("segment", decode.Raw, size)
	if !d.OK() {
		return false
	}
	if !d.Frame(size, func(*decode.Cursor) { j.readBody(marker) }) {
		d.Stop()
	}
	if marker == sos && d.OK() {
		j.readEntropyCoded(&j.scans[len(j.scans)-1])
	}
	return true
}

// skipToMarker passes over fill bytes, and the few stray ones that some cameras leave after a segment.
func (j *jpeg) skipToMarker() {
	const mostStray = 16
	d, at := j.d, j.d.Pos()
	for stray := 0; d.OK(); at++ {
		b := j.at(at, 2)
		switch {
		case len(b) < 2:
			d.Fail(rules.Truncated, "the data ends at offset %d, before the marker that ends the picture", j.end).Offset(d.Pos())
		case b[0] == 0xFF && isMarker(b[1]):
			skipAny(d, "fill", at-d.Pos())
			return
		case b[0] != 0xFF:
			stray++
		}
		if stray > mostStray {
			d.Fail(rules.BadValue, "a segment should begin at offset %d, but the bytes there are % X", d.Pos(), d.Peek(4)).Offset(d.Pos())
		}
	}
}

// isMarker reports whether a marker may stand between a picture's start and its end.
func isMarker(m uint8) bool {
	return (m >= sof0 && m <= app15 && m != soi && m != jpg) || m == com || m == sofLS
}

func (j *jpeg) readBody(marker uint8) {
	d := j.d
	switch {
	case marker == dht:
		d.Loop("huffman_tables", j.readHuffmanTable)
	case marker == dqt:
		d.Loop("quantisation_tables", j.readQuantisationTable)
	case marker == dri:
		j.restartInterval = int64(d.U16("restart_interval"))
		if j.restartInterval > 0 {
			d.Mark("restart markers")
		}
	case marker == sos:
		d.Struct("scan", j.readScanHeader)
	case marker == dnl:
		d.U16("lines")
	case marker <= sof15 && marker != dac:
		d.Struct("frame", func(*decode.Cursor) { j.readFrame(marker) })
	case marker == app0 && string(d.Peek(4)) == "ALFA":
		j.readAlpha()
	default:
		j.hasOthers = j.hasOthers || (marker == app2 && string(d.Peek(4)) == "MPF\x00")
		skipAny(d, "metadata", d.Left())
	}
	d.ExpectEnd()
}

func (j *jpeg) readFrame(marker uint8) {
	d := j.d
	const differential = 4 // set in the later frames of a hierarchical picture
	if j.marker != 0 && marker&differential == 0 {
		d.Fail(rules.BadValue, "the picture has a second frame header")
	}
	isFirst := j.marker == 0
	j.frame = frame{marker: marker, precision: d.U8("precision"), height: int64(d.U16("height")), width: int64(d.U16("width"))}
	if j.width == 0 {
		d.Fail(rules.BadValue, "a picture cannot be 0 pixels wide")
	}
	if isFirst {
		dimensions(d, j.width, j.height)
	}
	switch marker {
	case sof0, sof1:
	case sof2:
		d.Mark("progressive")
	default:
		d.Mark("arithmetic or lossless")
	}
	d.List("components", uint32(d.U8("component_count")), func(d *decode.Cursor) {
		id, sampling := d.U8("id"), d.U8("sampling")
		c := component{id: id, across: int64(sampling >> 4), down: int64(sampling & 15)}
		if min(c.across, c.down) < 1 || max(c.across, c.down) > 4 {
			d.Fail(rules.BadValue, "both halves of sampling should be 1 to 4, but it is 0x%02X", sampling)
		}
		c.quantisation = tableNumber(d, d.U8("quantisation_table"))
		j.components = append(j.components, c)
	})
}

func tableNumber(d *decode.Cursor, n uint8) uint8 {
	if n > 3 {
		d.Fail(rules.BadValue, "a table's number should be 0 to 3 but is %d", n)
	}
	return n & 3
}

func (j *jpeg) readQuantisationTable(d *decode.Cursor) (more bool) {
	if d.Left() == 0 {
		return false
	}
	id, kind := d.U8("precision_and_id"), decode.U8
	if id>>4 != 0 {
		kind = decode.U16
	}
	number := tableNumber(d, id&15)
	if values := d.Numbers("values", kind, 64); d.OK() {
		j.dcQuantiser[number] = int64(kind.Decode(values, true))
	}
	return d.Left() > 0
}

func (j *jpeg) readHuffmanTable(d *decode.Cursor) (more bool) {
	if d.Left() == 0 {
		return false
	}
	id := d.U8("class_and_id")
	number, table := tableNumber(d, id&^0x10), d.Peek(d.Left())
	symbols, freeCodes := int64(0), int64(1)
	for _, count := range d.Numbers("counts", decode.U8, longestCode) {
		symbols, freeCodes = symbols+int64(count), 2*freeCodes-int64(count)
	}
	if freeCodes < 0 || symbols > 256 {
		d.Fail(rules.BadValue, "the table has more codes than their lengths allow")
	}
	d.Numbers("symbols", decode.U8, symbols)
	if d.OK() {
		j.huffman[id>>4][number] = table[:longestCode+symbols]
	}
	return d.Left() > 0
}

// readAlpha reads the transparency that Maxis adds: runs in The Sims 2, and a PNG in the later games.
func (j *jpeg) readAlpha() {
	d := j.d
	d.Mark("transparency")
	d.Chars("tag", 4)
	if head := d.Peek(8); len(head) == 8 && beginsPNG(head[4:]) {
		d.U32("alpha_size")
		d.Struct("alpha_png", func(d *decode.Cursor) { readPNGChunks(d) })
		skipAny(d, "padding", d.Left())
		return
	}
	runs, i := d.Bytes("alpha_runs", d.Left()), 0
	j.alphaField = d.Last()
	for i < len(runs) {
		// A negative count is followed by one value, and any other by a value for each pixel.
		c := int(int8(runs[i]))
		j.alphaPixels, i = j.alphaPixels+int64(max(c, -c)+1), i+max(c, 0)+2
	}
	if i > len(runs) {
		d.Fail(rules.SizeMismatch, "the runs of the transparency should take %d bytes but take %d", len(runs), i).
			Want(int64(len(runs)), int64(i))
	}
}
