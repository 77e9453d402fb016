// Package tree holds a record's fields as a tree that outlives its reading, to be compared or written as JSON.
package tree

import (
	"bytes"
	"strconv"

	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
)

// A Field is a value, or a group of fields.
type Field struct {
	// Name is empty for an element of a list.
	Name         string
	Kind         *decode.Kind
	Offset, Size int64
	// Number is as decode.Field's Value: the bits of a number, the length of a list, or the index of an element.
	Number uint64
	// Data holds text, bytes or an array. Of the last two it may be only the beginning.
	Data      []byte
	BigEndian bool
	Comment   string
	Fields    []*Field
}

// Of copies the fields that d has read. Of each run of bytes and each array, it keeps at most so many bytes.
func Of(d *decode.Cursor, most int64) []*Field {
	read := d.Fields()
	copies := make([]Field, len(read))
	var top []*Field
	for i := range read {
		f, kind := &read[i], d.KindOf(&read[i])
		copies[i] = Field{Name: d.NodeOf(f).Name, Kind: kind, Offset: f.Offset, Size: f.Size, Number: f.Value, BigEndian: f.BigEndian()}
		switch kind.Class {
		case decode.Text:
			copies[i].Number, copies[i].Data = 0, bytes.Clone(d.TextOf(f))
		case decode.Blob, decode.Array:
			data := d.TextOf(f)
			if data == nil {
				data, _ = d.Source().Read(f.Offset, min(f.Size, most)) // without them it counts as cut short
			}
			copies[i].Number, copies[i].Data = 0, bytes.Clone(data[:min(int64(len(data)), most)])
		}
		if f.Parent < 0 {
			top = append(top, &copies[i])
		} else {
			copies[f.Parent].Fields = append(copies[f.Parent].Fields, &copies[i])
		}
	}
	for spot, text := range d.Comments() {
		if int(spot) < len(copies) {
			copies[spot].Comment = address.ValidText(text)
		}
	}
	return top
}

// Bytes returns a range of a source as a field.
func Bytes(name string, source decode.Source, r decode.Range, most int64) *Field {
	data, _ := source.Read(r.Offset, min(r.Size, most)) // without them it counts as cut short
	return &Field{Name: name, Kind: decode.Raw, Offset: r.Offset, Size: r.Size, Data: bytes.Clone(data)}
}

// IsCutShort reports whether Data lacks some of the field's bytes.
func (f *Field) IsCutShort() bool {
	return (f.Kind.Class == decode.Blob || f.Kind.Class == decode.Array) && int64(len(f.Data)) < f.Size
}

// PathIn returns the field's name within its record, given that of its group.
func (f *Field) PathIn(group string) string {
	switch {
	case f.Kind.Class == decode.Element:
		return group + "[" + strconv.FormatUint(f.Number, 10) + "]"
	case group == "" || f.Name == "":
		return group + f.Name
	}
	return group + "." + f.Name
}

// Elements returns the numbers of an array, each as the bits that Number would hold.
func (f *Field) Elements() []uint64 {
	element := f.Kind.Element
	numbers := make([]uint64, int64(len(f.Data))/element.Size)
	for i := range numbers {
		numbers[i] = element.Decode(f.Data[int64(i)*element.Size:], f.BigEndian)
	}
	return numbers
}

// Part returns the elements of an array, or the bytes of a run, from one index up to another. One element is a plain number.
func (f *Field) Part(from, to int) *Field {
	width := 1
	if f.Kind.Class == decode.Array {
		width = int(f.Kind.Element.Size)
	}
	part := &Field{Kind: f.Kind, Offset: f.Offset + int64(from*width), Size: int64((to - from) * width),
		Data: f.Data[from*width : to*width], BigEndian: f.BigEndian}
	if f.Kind.Class == decode.Array && to == from+1 {
		part.Kind, part.Number, part.Data = f.Kind.Element, f.Kind.Element.Decode(part.Data, f.BigEndian), nil
	}
	return part
}
