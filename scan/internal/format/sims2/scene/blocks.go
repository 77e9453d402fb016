package scene

import (
	"encoding/binary"
	"fmt"
	"slices"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/dbpf"
	"corpusscan/scan/internal/format/sims2/resource"
)

// Most scene-graph resources are a list of links to other resources, and then blocks. Each block is of a class.

// longLinksTag opens a resource whose links have a high instance.
const longLinksTag = 0xFFFF0001

// A class is a kind of block.
type class struct {
	name string
	// versions are those whose layout is known.
	versions resource.Versions
	read     func(r *reader, version uint32)
}

func only(version uint32) resource.Versions { return resource.Versions{First: version, Last: version} }

// classOf returns a class without a name for an id that has no layout.
func classOf(id uint32) class {
	switch id {
	case transformClass:
		return class{"cTransformNode", only(7), (*reader).transformNode}
	case boneDataClass:
		return class{"cBoneDataExtension", resource.Versions{First: 4, Last: 5}, (*reader).boneData}
	case dataListClass:
		return class{"cDataListExtension", only(1), (*reader).dataList}
	case shapeRefClass:
		return class{"cShapeRefNode", resource.Versions{First: 20, Last: 21}, (*reader).shapeRefNode}
	case lightRefClass:
		return class{"cLightRefNode", only(10), (*reader).lightRefNode}
	case viewerRefClass:
		return class{"cViewerRefNode", only(14), (*reader).viewerRefNode}
	case TypeModel:
		return class{"cResourceNode", only(7), (*reader).resourceNode}
	case typeGeometryNode:
		return class{"cGeometryNode", only(12), (*reader).geometryNode}
	case typeShape:
		return class{"cShape", only(8), (*reader).shape}
	case typeMesh:
		return class{"cGeometryDataContainer", only(4), (*reader).mesh}
	case TypeMaterial:
		return class{"cMaterialDefinition", resource.Versions{First: 8, Last: 11}, (*reader).material}
	case typeTexture:
		return class{"cImageData", only(9), (*reader).texture}
	case typeLevel:
		return class{"cLevelInfo", only(9), (*reader).mipLevel}
	case typeAnimation:
		return class{"cAnimResourceConst", only(6), (*reader).animation}
	case typeAmbientLight:
		return class{"cAmbientLight", only(5), (*reader).plainLight}
	case typeDirectionalLight:
		return class{"cDirectionalLight", only(5), (*reader).plainLight}
	case typePointLight:
		return class{"cPointLight", only(5), (*reader).pointLight}
	case typeSpotLight:
		return class{"cSpotLight", only(5), (*reader).spotLight}
	}
	return class{}
}

// A graph is a resource's links and blocks, and what has referred to them so far.
type graph struct {
	links, blocks []target
	// current is the index of the block being read.
	current int
	// stray is the first ref that a tree would not have.
	stray *flaw
	bones boneSet
}

// A target is a link or a block.
type target struct {
	place
	typeID   uint32
	referred bool
}

// blockResource reads any resource that is made of blocks. The fields of the first are the record's own.
func (r *reader) blockResource() {
	const mostBlocks = 100_000
	r.linkList()
	count := r.U32("block_count")
	if count == 0 && r.OK() {
		r.broken("1", "0", "a scene-graph resource should have at least one block, but has none")
	}
	types := r.bulk("block_types", decode.U32, int64(count))
	if len(types)/4 > mostBlocks {
		r.Exceed("the record has more than %d blocks", mostBlocks)
		return
	}
	for i := range len(types) / 4 {
		r.blocks = append(r.blocks, target{place: r.here().number(i, 4), typeID: binary.LittleEndian.Uint32(types[4*i:])})
	}
	if r.OK() {
		r.block()
	}
	if count > 1 {
		r.longList("later_blocks", count-1, r.block)
	}
}

func (r *reader) linkList() {
	first, _ := r.PeekU32()
	longLinks := first == longLinksTag
	if longLinks {
		r.U32("tag")
	} else if head := r.Peek(16); len(head) < 16 || [16]byte(head) != [16]byte{} { // zeros are damage, not an older form
		r.Mark("short links")
		r.Doubt()
	}
	r.list("links", r.U32("link_count"), func() {
		key := dbpf.Key{Group: r.U32("group"), Instance: r.U32("instance")}
		if longLinks {
			key.InstanceHigh = r.U32("instance_high")
		}
		key.Type = r.U32("type")
		r.links = append(r.links, target{place: r.here(), typeID: key.Type})
		r.references.addKey(key)
	})
}

func (r *reader) block() {
	if r.skimming && r.skimBlock() {
		return
	}
	name, nameField := r.Str7("class"), r.Last()
	id, listed := r.U32("class_id"), r.blocks[r.current].typeID
	c := classOf(id)
	switch {
	case !r.OK():
	case id != listed:
		r.broken(decode.Hex(listed), decode.Hex(id), "block %d is listed as of class %s but is of class %s", r.current,
			decode.Hex(listed), decode.Hex(id))
	case r.current == 0 && id != r.entry.Type:
		r.Warn(rules.BadValue, "the first block should be of the entry's type %s but is of type %s",
			decode.Hex(r.entry.Type), decode.Hex(id)).WantText(decode.Hex(r.entry.Type), decode.Hex(id))
		r.Stop()
	case c.name == "":
		r.unsupported("block %d is a %.60q (%s), a class that this tool cannot read; the rest was not checked", r.current, name,
			decode.Hex(id))
	case string(name) != c.name:
		r.damage(place{field: nameField}, rules.BadValue, "class %s should be named %s but is named %.60q", decode.Hex(id), c.name, name)
	}
	version := r.U32("version")
	if !r.OK() {
		return
	}
	if r.current == 0 {
		r.Version(version)
		r.MarkNumber("version", int64(version))
		c.versions.Check(r.Cursor, "version", version)
		c.read(r, version)
	} else {
		r.checkVersion(c.name, version, c.versions)
		r.group(c.name, func() { c.read(r, version) })
	}
	r.current++
}

// A header ends with its class's id and its version.
const idSize, versionSize = 4, 4

// skimBlock reads a block after the first if its header is as expected, and otherwise nothing.
func (r *reader) skimBlock() bool {
	listed := r.blocks[r.current].typeID
	c, start := classOf(listed), r.used
	if c.name == "" || !r.skimBase(c.name, c.versions.Last) {
		return false
	}
	if binary.LittleEndian.Uint32(r.ahead[r.used-idSize-versionSize:]) != listed {
		r.used = start
		return false
	}
	c.read(r, c.versions.Last)
	r.current++
	return true
}

func (r *reader) checkVersion(className string, version uint32, known resource.Versions) {
	if !known.Holds(version) {
		known.Check(r.Cursor, className+" version", version)
	}
}

// base reads the header of a base class, and returns its version.
func (r *reader) base(className string, known uint32) (version uint32) {
	if r.skimming && r.skimBase(className, known) {
		return known
	}
	r.group(className, func() { version = r.baseFields("class", "class_id", "version", className, known) })
	return version
}

// skimBase takes a header at once if it is as expected. Such headers are half the fields of a skeleton.
func (r *reader) skimBase(className string, version uint32) bool {
	header, size := r.ahead[r.used:], 1+len(className)+idSize+versionSize
	if len(header) < size || int(header[0]) != len(className) || string(header[1:1+len(className)]) != className ||
		binary.LittleEndian.Uint32(header[size-versionSize:]) != version {
		return false
	}
	r.used += size
	return true
}

func (r *reader) baseFields(nameField, idField, versionField, className string, known uint32) uint32 {
	if name := r.Str7(nameField); string(name) != className && r.OK() {
		r.broken(className, fmt.Sprintf("%.60s", name), "the class name %s should be here, but it is %.60q", className, name)
	}
	r.U32(idField)
	version := r.U32(versionField)
	r.checkVersion(className, version, only(known))
	return version
}

// resourceName reads the name that other resources find this one by.
func (r *reader) resourceName() {
	r.baseFields("resource_class", "resource_class_id", "resource_version", "cSGResource", 2)
	name := r.Str7("resource_name")
	if r.current == 0 {
		r.Name(name)
		r.checkNameAgainstKey(name)
	}
}

// graphNode reads a cObjectGraphNode.
func (r *reader) graphNode() {
	const withTag = 4
	version := r.base("cObjectGraphNode", withTag)
	r.refs("extensions", r.U32("extension_count"))
	if version >= withTag {
		r.Str7("tag")
	}
}

// ref reads a reference to a link or a block. It returns nil if there is none, or it is out of range.
func (r *reader) ref() *target {
	if r.U8("present") == 0 {
		return nil
	}
	external := r.U8("external") != 0
	index, targets, what := r.U32("index"), r.blocks, "block"
	if external {
		targets, what = r.links, "link"
	}
	if int64(index) >= int64(len(targets)) {
		r.outOfRange(r.here(), what, int64(index), len(targets))
		return nil
	}
	t := &targets[index]
	if !external && r.stray == nil && (t.referred || int(index) <= r.current) {
		r.stray = &flaw{place: r.here(), message: fmt.Sprintf("block %d refers to block %d", r.current, index)}
	}
	t.referred = true
	return t
}

// refs reads a list of refs. While skimming, it takes at once those that a tree has: each is the first to a later block.
func (r *reader) refs(name string, count uint32) {
	const size, presentAndInternal = 6, 0x0001
	for ; r.skimming && count > 0 && len(r.ahead)-r.used >= size; count-- {
		ref := r.ahead[r.used:][:size]
		index := int(binary.LittleEndian.Uint32(ref[2:]))
		if binary.LittleEndian.Uint16(ref) != presentAndInternal || index <= r.current || index >= len(r.blocks) || r.blocks[index].referred {
			break
		}
		r.blocks[index].referred = true
		r.used += size
	}
	if count > 0 || !r.skimming {
		r.list(name, count, func() { r.ref() })
	}
}

// refTo reads a ref whose target must be of one of the types.
func (r *reader) refTo(what string, types ...uint32) {
	t := r.ref()
	if t != nil && !slices.Contains(types, t.typeID) {
		r.damage(r.here(), rules.BadValue, "this should refer to %s, but refers to something of type %s", what, decode.Hex(t.typeID))
	}
}
