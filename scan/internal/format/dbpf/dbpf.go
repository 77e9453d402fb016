// Package dbpf reads the packages of Maxis games, DBPF 1.0 to 3.0,
// the installers that carry them, and the Resource.cfg that loads them.
package dbpf

import (
	"fmt"
	"regexp"
	"slices"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/harm"
)

var (
	sims2PackType = &decode.Type{Name: "sims2pack", Title: "installer for Sims 2 lots and content", Evidence: decode.RealFiles,
		Decode: readSims2Pack}
	directoryType = &decode.Type{Name: "dbpf.directory", ID: "E86B1EEF", Title: "list of a package's compressed entries",
		Evidence: decode.RealFiles}
	entryType  = &decode.Type{Name: "dbpf.entry", Title: "entry whose type id has no name"}
	packedType = &decode.Type{Name: "sims2pack.member", Title: "member of a Sims2Pack that is no package"}

	sims3PackType = &decode.Type{Name: "sims3pack", Title: "installer for Sims 3 content", Evidence: decode.MadeUpFiles, Decode: readSims3Pack}
	packed3Type   = &decode.Type{Name: "sims3pack.member", Title: "member of a Sims3Pack in no known format"}
	loadListType  = &decode.Type{Name: "resource-cfg", Title: "list of the packages to load", Evidence: decode.MadeUpFiles,
		Decode: readLoadList}
)

// NewFamily lists the formats. A package belongs to the first of the games that owns it.
func NewFamily(games ...Game) decode.Family {
	packageType := &decode.Type{
		Name: "dbpf", Title: "package of The Sims 2, 3 or 4, SimCity 4 or Spore", Evidence: decode.RealFiles,
		Decode: func(d *decode.Cursor) { readPackage(d, games) },
	}
	return decode.Family{
		Name: "DBPF",
		Formats: []decode.Format{
			{Type: packageType, Match: isPackage, Promises: []string{".package", ".sc4lot", ".sc4desc", ".sc4model"}},
			{Type: sims2PackType, Match: isSims2Pack, Promises: []string{".sims2pack"}},
			{Type: sims3PackType, Match: isSims3Pack, Promises: []string{".sims3pack"}},
			{Type: loadListType, Match: isLoadList, Ordinary: true},
		},
		Members: []*decode.Type{directoryType, entryType, packedType, packed3Type},
	}
}

const magic = "DBPF"

// otherMagics are relatives that this tool recognises and does not read.
var otherMagics = map[string]string{
	"DBPP": "an encrypted Sims 3 package",
	"DBBF": "a Spore package with 64-bit offsets",
}

func isPackage(p *decode.Probe) bool {
	return p.HasPrefix(magic) || p.HasPrefix("DBPP") || p.HasPrefix("DBBF")
}

// An archive is a package while it is being read.
type archive struct {
	d *decode.Cursor
	header
	*room
	holes []hole
	// broken says that the index is damaged, so that what it fails to account for is no news.
	broken bool
	// widthDiffers says that the rows of the index are not as wide as its version says.
	widthDiffers bool
	// tried counts the bytes of streams that were unpacked on trial.
	tried int64
	// swapped holds the entries whose streams declare their size in the wrong byte order.
	swapped []int
}

func readPackage(d *decode.Cursor, games []Game) {
	if !isGameFile(d.Env.Path) && string(d.Peek(4)) == magic && harm.OnlyMagic(d, "a DBPF package") {
		return
	}
	if what, other := otherMagics[string(d.Chars("magic", 4))]; other {
		d.Note(rules.Unsupported, "this is %s", what)
		d.Mark("unsupported")
		d.LeaveBody()
		return
	}
	a := &archive{d: d, header: readHeader(d), room: roomOf(d)}
	if !d.OK() {
		return
	}
	a.readIndex()
	a.readHoles()
	a.checkRanges()
	a.sortRows()
	repeats := a.findRepeats()
	a.addEntries(games, repeats)
	a.reportRepeats(repeats)
	a.sayWhatWasRead()
	a.noteSlack()
}

// isGameFile reports whether a name is one that the games give their packages, which they never compress as a whole.
func isGameFile(name string) bool { return gameEnding.MatchString(name) }

var gameEnding = regexp.MustCompile(`(?i)\.(package|dat|sc4\w*|nhd|save|ver\d)$`)

// sayWhatWasRead adds to the finding of a package that has lost its end.
func (a *archive) sayWhatWasRead() {
	if !a.broken {
		return
	}
	read := 0
	for i := range a.entries {
		if !a.entries[i].lost {
			read++
		}
	}
	findings := a.d.Findings()
	i := slices.IndexFunc(findings, func(f decode.Finding) bool { return f.Severity == rules.Error && f.Lost == "" })
	if i >= 0 && findings[i].Rule != rules.TextTransfer {
		findings[i].Message += fmt.Sprintf("; %d of its %d entries could be read", read, max(int(a.entryCount), len(a.entries)))
	}
}
