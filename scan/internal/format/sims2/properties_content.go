package sims2

import (
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
	"corpusscan/scan/internal/format/sims2/scene"
)

// The property sets that say what a download is.

// recolour reads an MMAT, which gives a material to one mesh group of a model.
func recolour(d *decode.Cursor, r resource.Entry) {
	references := scene.ReferencesOf(d, r)
	var model []byte
	var guid uint32
	properties(d, func(p property) {
		switch string(p.key) {
		case "name":
			d.Name(p.text)
			references.AddName(scene.TypeMaterial, p.text)
		case "modelName":
			model = p.text
			references.AddName(scene.TypeModel, p.text)
		case "objectGUID":
			guid = p.unsigned()
		}
	})
	// One without a model is a placeholder.
	if len(model) > 0 {
		references.Record("")
		textFact(d, "model", model)
		d.Fact("object_guid", int64(guid))
	}
}

// catalogEntry reads the properties of a wall, floor, ground paint, roof, fence or decoration.
func catalogEntry(d *decode.Cursor, _ resource.Entry) {
	properties(d, func(p property) {
		switch string(p.key) {
		case "name":
			d.Name(p.text)
		case "type":
			textFact(d, "category", p.text)
		case "guid":
			d.Fact("guid", int64(p.unsigned()))
		}
	})
}

// appearance reads the properties of something that a sim wears, or of a sim's colouring.
func appearance(d *decode.Cursor, r resource.Entry) {
	properties(d, func(p property) {
		switch string(p.key) {
		case "name":
			d.Name(p.text)
		case "outfit", "subtype":
			if !r.Package.Main { // a main package has thousands, and is no download
				d.Fact(string(p.key), int64(p.unsigned()))
			}
		}
	})
}
