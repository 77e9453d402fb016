package unreal

import (
	"sync"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
)

// A trial reads exports ahead of the scan, to settle what the summary does not say.
type trial struct {
	cursor  decode.Cursor
	layout  *decode.Layout
	outcome decode.Outcome
}

// trials keeps their fields and layouts from one package to the next.
var trials = sync.Pool{New: func() any { return &trial{layout: decode.NewLayout()} }}

// release lets go of the package.
func (t *trial) release() {
	t.cursor.Reset(decode.Source{}, t.layout, decode.Env{})
	trials.Put(t)
}

// misfit returns the first warning or error that an export gives, or nil.
func (t *trial) misfit(p *pkg, r ref) *decode.Finding {
	data := p.export(r).data
	t.cursor.Reset(p.source.Slice(data.Offset, data.Size), t.layout, decode.Env{})
	p.readStrictly(&t.cursor, r)
	t.cursor.Finish(&t.outcome)
	for i := range t.outcome.Findings {
		if f := &t.outcome.Findings[i]; f.Severity > rules.Note {
			return f
		}
	}
	return nil
}

// chooseLayout decides how the exports are read, and says in the file's findings if they will not be checked.
func (p *pkg) chooseLayout(file *decode.Cursor) {
	t := trials.Get().(*trial)
	defer t.release()
	p.console = p.looksConsole(t)
	if p.console {
		file.Mark("console layout")
	}
	switch p.knowledge {
	case guessed:
		p.knowledge = allKnown
		for i := 0; i < len(p.exports) && !cancelled(file); i++ {
			if p.exports[i].lost {
				continue
			}
			if f := t.misfit(p, ref(i+1)); f != nil && f.Rule != rules.BadCompression { // a lost block has its own finding
				p.knowledge = tablesKnown
				file.Warn(rules.UnknownVersion, "the tables fit, but export %s does not, at its offset %d (%s): %s",
					p.exports[i].path, f.Position, f.Field, f.Message)
				return
			}
		}
	case tablesKnown:
		file.Note(rules.Unsupported, "the objects of %s are only partly known: one that does not fit is left unexplained, without a finding",
			p.game).Offset(0)
	case mostlyKnown, allKnown:
	}
}

// looksConsole lets the first few variables and functions vote. One alone might be damaged.
func (p *pkg) looksConsole(t *trial) bool {
	const voters = 5
	lead, asked := 0, 0
	for i := 0; i < len(p.exports) && asked < voters; i++ {
		e := &p.exports[i]
		if class := p.classOf(e); e.lost || (!class.isProperty() && class != wordFunction) {
			continue
		}
		asked++
		p.console = false
		editorFits := t.misfit(p, ref(i+1)) == nil
		p.console = true
		switch consoleFits := t.misfit(p, ref(i+1)) == nil; {
		case consoleFits && !editorFits:
			lead++
		case editorFits && !consoleFits:
			lead--
		}
	}
	return lead > 0 || (lead == 0 && p.bigEndian)
}
