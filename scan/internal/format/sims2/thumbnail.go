package sims2

import (
	"regexp"

	"corpusscan/scan/internal/format/dbpf"
	"corpusscan/scan/internal/format/sims2/resource"
)

// thumbnailTypes are THUB and the types of any picture, the likeliest first.
var thumbnailTypes = [...]uint32{0xAC2950C1, 0x856DDBAC, 0x0C7E9A76, 0x8C3CE95A}

var savedName = regexp.MustCompile(`(?i)(^|/)\w{4}_(user|lot)\d+[^/]*$`)

// isThumbnail reports whether a picture is its package's first. The sims and lots of a neighborhood have none: theirs would
// make the database a quarter larger.
func isThumbnail(r resource.Entry) bool {
	for _, typeID := range thumbnailTypes {
		if first, ok := r.Package.File.From(dbpf.Key{Type: typeID}); ok {
			return first == dbpf.Key{Type: r.Type, Group: r.Group, Instance: r.Instance, InstanceHigh: r.InstanceHigh} &&
				!savedName.MatchString(r.Package.File.Path)
		}
	}
	return false
}
