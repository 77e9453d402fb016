package dbpf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zlib"

	"corpusscan/rules"
	"corpusscan/scan/internal/codec/refpack"
	"corpusscan/scan/internal/decode"
)

// lengthPrefix precedes a 1.x stream. Some games write it wrong, so the index's size is used.
const lengthPrefix = 4

var errZeroed = errors.New("the compressed entry begins with nothing but zeros, as after a failed write")

// chooseOldCodec goes by the stream's signature as well as the directory,
// which cannot tell two entries with one key apart and is sometimes wrong.
func (a *archive) chooseOldCodec(m *decode.Member, i int, dir directory) {
	d, e := a.d, &a.entries[i]
	listedSize, listed := e.unpackedSize, e.listed
	head := a.head(e, lengthPrefix)
	if !refpack.HasSignature(head) {
		// Healthy resources begin with up to 64 zeros, for a name that is not set.
		const telling = 128
		if listed && e.Size != listedSize && a.isBlank(e.Offset, min(e.Size, telling)) {
			a.refuse(m, i, errZeroed)
		} else if listed && !e.repeated { // otherwise the row may be that of another copy
			d.Note(rules.BadCompression, "the directory lists the entry as compressed, but it is stored as it is").At(e.offsetAt).On(i)
		}
		return
	}
	size, err := refpack.Size(head, e.Size-lengthPrefix)
	swapped, maySwap := swappedSize(head, e.Size-lengthPrefix)
	switch {
	case err == nil && dir.lists(e, size):
	case maySwap && swapped != size && (dir.lists(e, swapped) || !listed && a.provesSize(e, swapped)):
		size, a.swapped = swapped, append(a.swapped, i)
	case !listed:
		if err != nil || !a.decodesCleanly(e, size) {
			return // stored bytes that look like a signature by chance
		}
		if !dir.unsure {
			d.Warn(rules.BadCompression, "the entry is compressed, but the directory does not list it").At(e.offsetAt).On(i)
		}
	case err != nil:
		a.refuse(m, i, err)
		return
	case !e.repeated && !dir.unsure && a.decodesCleanly(e, size):
		d.Note(rules.SizeMismatch, "the directory says that the entry unpacks to %d bytes, but it gives %d", listedSize, size).
			At(e.offsetAt).Want(listedSize, size).On(i)
	}
	m.Compression, m.Size, m.Unpack = "refpack", size, unpackPrefixed
}

// head returns what would be a RefPack header, skip bytes into an entry.
func (a *archive) head(e *entry, skip int64) []byte {
	head, _ := a.d.Source().Read(e.Offset+skip, min(e.Size-skip, refpack.HeaderSize)) // opening the member reports an error
	return head
}

// swappedSize returns the size that a stream declares if its writer put the bytes in the wrong order.
func swappedSize(head []byte, storedSize int64) (size int64, isPossible bool) {
	const plainFlags, sizeAt, sizeEnd = 0x10, 2, 5
	if len(head) < sizeEnd || head[0] != plainFlags {
		return 0, false
	}
	size = int64(head[sizeAt]) | int64(head[sizeAt+1])<<8 | int64(head[sizeAt+2])<<16
	return size, refpack.HasSignature(head) && refpack.CanGive(storedSize, size)
}

// reportSwappedSizes makes one finding of them, as one faulty tool wrote them all.
func (a *archive) reportSwappedSizes() {
	if len(a.swapped) == 0 {
		return
	}
	first, others := a.swapped[0], ""
	if len(a.swapped) > 1 {
		others = fmt.Sprintf("; so it is in %d more entries", len(a.swapped)-1)
	}
	size := a.d.Members()[first].Size
	declared := int64(bits.ReverseBytes32(uint32(size)) >> 8)
	a.d.Error(rules.BadCompression, "the tool that compressed the entry wrote its size in the wrong byte order: it reads %d, but is %d%s",
		declared, size, others).At(a.entries[first].offsetAt).Want(size, declared).On(first)
}

// mayTry counts bytes that are to be unpacked on trial, which is bounded for one package.
func (a *archive) mayTry(size int64) bool {
	const trialBytes = 64 << 20
	a.tried += size
	return a.tried <= trialBytes
}

// decodesCleanly tries a stream. Once the package has had its share of trials, it is taken on trust.
func (a *archive) decodesCleanly(e *entry, size int64) bool {
	return !a.mayTry(size+e.Size) || a.gives(e, size)
}

// provesSize is decodesCleanly without the trust.
func (a *archive) provesSize(e *entry, size int64) bool {
	return a.mayTry(size+e.Size) && a.gives(e, size)
}

func (a *archive) gives(e *entry, size int64) bool {
	stored, err := a.d.Source().Read(e.Offset, e.Size)
	return err == nil && unpackPrefixed(make([]byte, size), stored) == nil
}

func unpackPrefixed(out, stored []byte) error {
	return refpack.Decompress(out, stored[min(lengthPrefix, len(stored)):])
}

func (a *archive) chooseNewCodec(m *decode.Member, i int) {
	d, e := a.d, &a.entries[i]
	switch e.codec {
	case codecStored:
	case codecDeleted:
		m.Absent, m.Compression = true, "deleted"
	case codecRefPack:
		m.Compression, m.Unpack = "refpack", refpack.Decompress
		a.checkDeclaredSize(m, i)
	case codecZlib:
		const maxRatio = 1032
		m.Compression, m.Size, m.Unpack = "zlib", e.unpackedSize, inflate
		if m.Size > maxRatio*e.Size {
			a.refuse(m, i, fmt.Errorf("the index declares %d bytes, which a zlib stream of %d cannot give", m.Size, e.Size))
		}
	case codecStream:
		d.Note(rules.Unsupported, "the entry uses the streamable codec").At(e.offsetAt).On(i)
		m.Absent, m.Compression = true, "streamable"
	default:
		d.Warn(rules.BadValue, "the entry has the unknown codec 0x%04X", e.codec).At(e.offsetAt).On(i)
		m.Absent = true
	}
}

// checkDeclaredSize compares a RefPack stream with its row of a later index.
func (a *archive) checkDeclaredSize(m *decode.Member, i int) {
	e := &a.entries[i]
	head := a.head(e, 0)
	var err error
	m.Size, err = refpack.Size(head, e.Size)
	swapped, maySwap := swappedSize(head, e.Size)
	switch {
	case err == nil && m.Size == e.unpackedSize:
	case maySwap && swapped == e.unpackedSize:
		m.Size, a.swapped = swapped, append(a.swapped, i)
	case err != nil:
		a.refuse(m, i, err)
	default:
		a.refuse(m, i, fmt.Errorf("the RefPack stream declares %d bytes, but the index says %d", m.Size, e.unpackedSize))
	}
}

// refuse reports a stream that is known to be bad before it is unpacked.
func (a *archive) refuse(m *decode.Member, i int, err error) {
	a.d.Error(rules.BadCompression, "%v", err).At(a.entries[i].offsetAt).On(i)
	m.Absent = true
}

// An inflater has tens of kilobytes of tables, which are worth reusing.
var inflaters sync.Pool

func inflate(out, stored []byte) error {
	var err error
	stream, reused := inflaters.Get().(io.ReadCloser)
	if reused {
		err = stream.(zlib.Resetter).Reset(bytes.NewReader(stored), nil)
	} else {
		stream, err = zlib.NewReader(bytes.NewReader(stored))
	}
	if err != nil {
		return fmt.Errorf("the zlib stream does not decode: %w", err)
	}
	defer inflaters.Put(stream)
	if n, err := io.ReadFull(stream, out); err != nil {
		return fmt.Errorf("the zlib stream stops after %d of the declared %d bytes: %w", n, len(out), err)
	}
	// The checksum is verified at the end of the stream.
	switch extra, err := io.CopyN(io.Discard, stream, 1); {
	case extra > 0:
		return fmt.Errorf("the zlib stream gives more than the declared %d bytes", len(out))
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("the zlib stream does not decode: %w", err)
	}
	return nil
}
