package sims2

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
	"corpusscan/scan/internal/format/sims2/scene"
)

// The lot object record is a chain of class headers, outermost first, and then each class's data, innermost first.

type lotClass struct {
	id             uint32
	name, field    string
	oldest, newest uint32
}

// The classes, each wrapping the one before it.
const (
	cObject = iota
	cAnimatable
	cLocomotable
	cPerson
)

var lotClasses = [...]lotClass{
	cObject:      {0xFA1C39F7, "cObject", "object_header", 12, 17},
	cAnimatable:  {0x7D4F2BB8, "cAnimatable", "animatable_header", 8, 16},
	cLocomotable: {0xFD4F2EC7, "cLocomotable", "locomotable_header", 4, 4},
	cPerson:      {0xFA34F3EB, "cPerson", "person_header", 3, 3},
}

// A lotReader reads one lot object record.
type lotReader struct {
	outermost int
	versions  [len(lotClasses)]uint32
	// nameless says that the cAnimatable header inside a cLocomotable has no class name.
	nameless bool
	// ended says that a broken ending stood in for the queue and all after it.
	ended bool

	blends, queue int64
	references    scene.References
}

func lotObject(d *decode.Cursor, entry resource.Entry) {
	r := lotReader{references: scene.ReferencesOf(d, entry)}
	d.Chars("resource_name", 64)
	r.readHeaders(d)
	r.object(d)
	if r.outermost >= cAnimatable {
		r.animatable(d)
	}
	if r.outermost >= cLocomotable && !r.ended {
		locomotable(d)
	}
	d.Fact("blends", r.blends)
	if r.outermost >= cAnimatable {
		d.Fact("queue", r.queue)
	}
}

func (r *lotReader) readHeaders(d *decode.Cursor) {
	id, _ := d.PeekU32()
	for i, class := range lotClasses {
		if class.id == id {
			r.outermost = i
		}
	}
	for i := r.outermost; i >= cObject && d.OpenStruct(lotClasses[i].field); i-- {
		r.readHeader(d, i)
		d.Close()
	}
	d.Version(r.versions[r.outermost])
	var text [64]byte
	d.Mark(string(r.appendChain(text[:0], ' ', " > ")))
	d.TextFact("chain", string(r.appendChain(text[:0], ':', "/")))
	if r.nameless {
		d.Mark("no class name")
	}
}

func (r *lotReader) readHeader(d *decode.Cursor, i int) {
	class := &lotClasses[i]
	d.Tag("id", class.id)
	r.versions[i] = d.U32("version")
	if version := r.versions[i]; d.OK() && (version < class.oldest || version > class.newest) {
		known := fmt.Sprint(class.newest)
		if class.oldest != class.newest {
			known = fmt.Sprintf("%d to %d", class.oldest, class.newest)
		}
		d.UnknownVersion(class.name+" version", fmt.Sprint(version), known)
	}
	if next, _ := d.PeekU32(); i == cAnimatable && r.outermost > cAnimatable && next == lotClasses[cObject].id {
		d.Warn(rules.BadValue, "the class name cAnimatable should follow the version inside cLocomotable, but is missing").
			WantText(class.name, "")
		r.nameless = true
		return
	}
	if name := d.Str7("name"); string(name) != class.name {
		d.Error(rules.BadValue, "the class name should be %s, but is %.40q", class.name, name).
			WantText(class.name, fmt.Sprintf("%.40s", name))
	}
}

// appendChain writes the classes and their versions, outermost first.
func (r *lotReader) appendChain(text []byte, beforeVersion byte, between string) []byte {
	for i := r.outermost; i >= cObject; i-- {
		text = strconv.AppendUint(append(append(text, lotClasses[i].name...), beforeVersion), uint64(r.versions[i]), 10)
		if i > cObject {
			text = append(text, between...)
		}
	}
	return text
}

func (r *lotReader) object(d *decode.Cursor) {
	version := r.versions[cObject]
	if version <= 12 {
		d.Str7("old_name")
		d.U32("old_unknown")
	}
	if version >= 14 {
		r.references.AddName(scene.TypeModel, d.Str7("model"))
	}
	d.List("skins", d.U32("skin_count"), r.skin)
	at := ""
	if version >= 15 {
		if r.references.AnyOpen() {
			at = tileOf(d.Peek(8))
		}
		d.Struct("placement", transform)
	}
	r.references.Record(at)
	named := false
	d.List("nodes", d.U32("node_count"), func(d *decode.Cursor) {
		if name := d.Str7("name"); !named {
			d.Name(bytes.TrimSuffix(name, []byte("_objt")))
			named = true
		}
		transform(d)
		if version <= 14 {
			d.F32("old_unknown")
		}
	})
	if version >= 16 {
		r.blendList(d)
	}
}

func (r *lotReader) blendList(d *decode.Cursor) {
	// The list is the record's end only in a bare cObject.
	last := r.outermost == cObject
	if last && r.versions[cObject] == 16 && endsEarly(d, "no blend count") {
		return
	}
	if last && (brokenEnding(d, "blend_count") || wordsInsteadOfBlends(d)) {
		return
	}
	count := d.U32("blend_count")
	r.blends = int64(count)
	if last && count > 0 {
		d.Mark("blends")
	}
	d.List("blends", count, blend)
}

// tileOf words the x and y that a transform begins with. An object that is not placed stands at or below zero.
func tileOf(position []byte) string {
	if len(position) < 8 {
		return ""
	}
	x, y := math.Float32frombits(binary.LittleEndian.Uint32(position)), math.Float32frombits(binary.LittleEndian.Uint32(position[4:]))
	if placed := x > 0 && y > 0; !placed {
		return ""
	}
	return fmt.Sprintf("%.0f, %.0f", math.Floor(float64(x)), math.Floor(float64(y)))
}

func (r *lotReader) skin(d *decode.Cursor) {
	d.Str7("name")
	if r.versions[cObject] >= 17 {
		d.U32("kind")
	}
	d.List("overrides", d.U32("override_count"), r.override)
}

func (r *lotReader) override(d *decode.Cursor) {
	r.references.AddName(scene.TypeMaterial, d.Str7("material"))
	d.Str7("subset")
}

func blend(d *decode.Cursor) {
	d.Str7("group")
	d.Str7("target")
	d.F32("weight")
}

// transform is a position and a quaternion.
func transform(d *decode.Cursor) {
	d.F32("x")
	d.F32("y")
	d.F32("height")
	d.F32("turn_x")
	d.F32("turn_y")
	d.F32("turn_z")
	d.F32("turn_w")
}

func (r *lotReader) animatable(d *decode.Cursor) {
	version := r.versions[cAnimatable]
	d.Struct("animatable", func(d *decode.Cursor) { animatableState(d, version) })
	r.ended = oddQueueEnding(d, r.outermost)
	if r.ended {
		return
	}
	count := d.U32("queue_count")
	r.queue = int64(count)
	d.List("queue", count, queueEntry)
}

func animatableState(d *decode.Cursor, version uint32) {
	d.F32("stretch")
	if d.U32("has_transforms") != 0 {
		d.Struct("first_transform", transform)
		d.Struct("second_transform", transform)
	}
	if version <= 14 {
		d.List("old_slots", 2, oldSlot)
		d.U32("old_unknown_1")
		d.U32("old_unknown_2")
	}
	d.U32("request_counter")
	if version >= 12 {
		d.U32("second_counter")
	}
	if version <= 9 {
		d.U32("old_unknown_3")
	}
	if version >= 9 {
		d.U32("unknown_tick_1")
	}
	if version >= 11 {
		d.U32("unknown_tick_2")
	}
	if version >= 13 {
		d.F32("unknown_1")
	}
	if version >= 16 {
		d.U32("unknown_2")
	}
	if version >= 14 {
		d.U32("unknown_3")
	}
	d.Struct("transform", transform)
}

func oldSlot(d *decode.Cursor) {
	if d.U32("in_use") != 0 {
		var tags tagChecker
		d.Struct("playback", tags.playback)
		d.Str7("resource")
		d.U32("unknown")
	}
}

func locomotable(d *decode.Cursor) {
	if shortSimEnding(d) || !d.OpenStruct("locomotable") {
		return
	}
	d.U32("unknown")
	if !brokenEnding(d, "set_count") {
		count := d.U32("set_count")
		if count > 0 {
			d.Mark("locomotion sets")
		}
		d.List("sets", count, locomotionSet)
	}
	d.Close()
}

func locomotionSet(d *decode.Cursor) {
	d.U32("id")
	d.List("items", d.U32("item_count"), func(d *decode.Cursor) {
		d.Str7("name")
		d.F32("weight")
	})
}
