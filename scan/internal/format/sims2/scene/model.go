package scene

import (
	"slices"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// The classes of a model's blocks that are no type of resource.
const (
	transformClass = 0x65246462
	shapeRefClass  = 0x65245517
	lightRefClass  = 0x253D2018
	viewerRefClass = 0xDCA76DBB
	boneDataClass  = 0xE9075BC5
	dataListClass  = 0x6A836D56
)

// model reads a CRES.
func (r *reader) model() {
	r.blockResource()
	if !r.sound() {
		return
	}
	for _, trait := range [...]struct {
		class uint32
		mark  string
	}{{boneDataClass, "skeleton"}, {lightRefClass, "lights"}, {viewerRefClass, "viewers"}, {TypeModel, "places other models"}} {
		if slices.ContainsFunc(r.blocks[1:], func(t target) bool { return t.typeID == trait.class }) {
			r.Mark(trait.mark)
		}
	}
	r.checkTree()
}

// checkTree only warns, as an editor can leave such a model and the game may still draw it.
func (r *reader) checkTree() {
	if r.stray != nil {
		r.oddity(r.stray.place, rules.BadValue, "each block should be referred to once, by an earlier one, but %s", r.stray.message)
	}
	unused := func(t target) bool { return !t.referred }
	if i := slices.IndexFunc(r.blocks[1:], unused); i >= 0 {
		r.oddity(r.blocks[i+1].place, rules.BadValue, "block %d should be part of the model, but no block refers to it", i+1)
	}
	if i := slices.IndexFunc(r.links, unused); i >= 0 {
		r.oddity(r.links[i].place, rules.BadValue, "link %d should be part of the model, but no block refers to it", i)
	}
}

func (r *reader) resourceNode(uint32) {
	if r.U8("root") != 0 {
		r.resourceName()
		r.treeNode()
	} else {
		r.graphNode()
	}
	r.group("placed_model", func() { r.refTo("a model (CRES)", TypeModel) })
	r.U32("unknown")
}

func (r *reader) treeNode() {
	r.base("cCompositionTreeNode", 11)
	r.graphNode()
	r.refs("children", r.U32("child_count"))
}

func (r *reader) transformNode(uint32) {
	const noBone = 0x7FFFFFFF
	r.treeNode()
	r.floats("position", 3)
	r.floats("rotation", 4)
	if id := r.U32("bone_id"); id != noBone && !r.bones.add(id) {
		r.oddity(r.here(), rules.BadValue, "each bone should have its own id, but block %d repeats %d", r.current, id)
	}
}

// A boneSet holds bone ids, which are small unless something is amiss.
type boneSet struct {
	small [256]bool
	large map[uint32]bool
}

// add reports whether id is new.
func (s *boneSet) add(id uint32) bool {
	var known bool
	if int64(id) < int64(len(s.small)) {
		known, s.small[id] = s.small[id], true
		return !known
	}
	if s.large == nil {
		s.large = map[uint32]bool{}
	}
	known, s.large[id] = s.large[id], true
	return !known
}

func (r *reader) renderableNode() {
	r.base("cRenderableNode", 5)
	r.base("cBoundedNode", 5)
	r.transformNode(r.base("cTransformNode", 7))
	r.U8("unknown_0")
	r.renderGroups()
	r.U8("unknown_1")
}

func (r *reader) renderGroups() {
	r.U8("render_flag")
	r.list("render_groups", r.U32("render_group_count"), func() { r.Str7("name") })
	r.U32("render_group_id")
}

func (r *reader) shapeRefNode(version uint32) {
	const withMorphNames = 21
	r.renderableNode()
	r.list("shapes", r.U32("shape_count"), func() { r.refTo("a shape (SHPE)", typeShape) })
	r.U32("unknown_2")
	morphs := r.U32("morph_count")
	r.Numbers("morph_weights", decode.F32, int64(morphs))
	if version >= withMorphNames {
		r.list("morphs", morphs, func() { r.Str7("name") })
	}
	r.Bytes("unknown_3", int64(r.U32("unknown_3_size")))
	r.U32("colour")
}

func (r *reader) lightRefNode(uint32) {
	r.renderableNode()
	r.group("light", func() { r.refTo("a light", typeAmbientLight, typeDirectionalLight, typePointLight, typeSpotLight) })
	if a, b := r.U8("unknown_2"), r.U8("unknown_3"); a == 1 && b == 0 {
		r.Doubt()
		r.group("unknown_ref", func() { r.ref() })
	}
}

func (r *reader) viewerRefNode(uint32) {
	r.base("cViewerRefNodeBase", 5)
	r.renderableNode()
	r.Bytes("viewer_settings", 156)
}

func (r *reader) boneData(uint32) {
	r.base("cExtension", 3)
	r.U32("unknown_0")
	r.U32("unknown_1")
	r.U32("unknown_2")
	r.floats("unknown_3", 1)
	r.floats("rotation", 4)
}

func (r *reader) dataList(uint32) {
	r.base("cExtension", 3)
	if name := r.value(0); string(name) == "tsDesignModeEnabled" {
		r.Mark("recolourable")
	}
}

// The kinds of value in a data list.
const (
	byteValue = 1 + iota
	integerValue
	floatValue
	pairValue
	vectorValue
	textValue
	listValue
	quaternionValue
	dataValue
)

// value returns the value's name.
func (r *reader) value(depth int) []byte {
	const deepest = 32 // real lists nest 3 deep
	kind, kindField := r.U8("kind"), r.Last()
	name := r.Str7("name")
	switch kind {
	case byteValue:
		r.Doubt()
		r.U8("byte")
	case integerValue:
		r.S32("integer")
	case floatValue:
		r.F32("float")
	case pairValue:
		r.Doubt()
		r.Numbers("pair", decode.F32, 2)
	case vectorValue:
		r.Numbers("vector", decode.F32, 3)
	case textValue:
		r.Str7("text")
	case listValue:
		if depth == deepest {
			r.Warn(rules.LimitExceeded, "the values nest more than %d levels deep", deepest)
			r.Stop()
		}
		r.list("values", r.U32("value_count"), func() { r.value(depth + 1) })
	case quaternionValue:
		r.Numbers("quaternion", decode.F32, 4)
	case dataValue:
		r.Bytes("data", int64(r.U32("data_size")))
	default:
		r.Fail(rules.BadValue, "the kind of a value should be %d to %d but is %d", byteValue, dataValue, kind).At(kindField)
	}
	return name
}
