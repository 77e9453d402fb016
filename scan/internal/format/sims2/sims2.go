// Package sims2 decodes the resources inside The Sims 2 packages.
package sims2

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/dbpf"
	"corpusscan/scan/internal/format/sims2/lotstate"
	"corpusscan/scan/internal/format/sims2/resource"
	"corpusscan/scan/internal/format/sims2/scene"
)

// Game lets dbpf read this game's packages.
var Game = dbpf.Game{ID: "sims2", Title: "The Sims 2", Owns: owns, Open: open}

// Family lists every resource type.
var Family = decode.Family{Name: "The Sims 2", Members: members()}

var typeByID = merged(recordTypes, pictureTypes, scene.Types, lotstate.Types)

func merged(tables ...resource.Table) resource.Table {
	all := resource.Table{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	for id, t := range all {
		t.ID = fmt.Sprintf("%08X", id)
	}
	return all
}

func members() []*decode.Type {
	var types []*decode.Type
	for _, id := range slices.Sorted(maps.Keys(typeByID)) {
		types = append(types, &typeByID[id].Type)
	}
	return types
}

// owns guesses the game. SimCity 4 writes only 1.0, and shares a few type ids with The Sims 2.
func owns(p *dbpf.Package) bool {
	if p.Major != 1 {
		return false
	}
	if p.Minor > 0 || p.WideKeys {
		return true
	}
	votes := 0
	for key := range p.Keys() {
		switch {
		case key.Type == dbpf.DirectoryID || sharedWithSimCity[key.Type]:
		case typeByID[key.Type] != nil:
			votes++
		default:
			votes--
		}
	}
	return votes > 0
}

// sharedWithSimCity holds the ids of screen layouts, text or sound, pictures and effects.
var sharedWithSimCity = map[uint32]bool{0x00000000: true, 0x2026960B: true, 0x856DDBAC: true, 0xEA5118B0: true}

func open(file *dbpf.Package) dbpf.Chooser {
	p := &resource.Package{Main: mayBeMain(file), File: file, Types: typeByID}
	read := func(d *decode.Cursor) {
		k := file.KeyOf(d)
		typeByID[k.Type].Read(d, resource.Entry{Type: k.Type, Group: k.Group, Instance: k.Instance, InstanceHigh: k.InstanceHigh, Package: p})
	}
	return func(k dbpf.Key) (*decode.Type, func(*decode.Cursor)) {
		switch t := typeByID[k.Type]; {
		case t == nil:
			return nil, nil
		case t.Read == nil:
			return &t.Type, nil
		default:
			return &t.Type, read
		}
	}
}

var subNeighborhoodName = regexp.MustCompile(`(?i)_(university|downtown|suburb|vacation)\d+\.package$`)

func mayBeMain(file *dbpf.Package) bool {
	const identityType = 0xAC8A7A2E
	if file.Holds(identityType) {
		return !subNeighborhoodName.MatchString(file.Path)
	}
	return strings.HasSuffix(strings.ToLower(file.Path), "_neighborhood.package")
}
