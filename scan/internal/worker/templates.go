package worker

import (
	"slices"

	"github.com/zeebo/xxh3"

	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/binding"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/template"
)

func (r *Reading) forBinding() binding.Record {
	return binding.Record{Type: r.Type, TypeID: r.Member.TypeID, Path: r.path, IsFile: r.Member.IsFile, Source: r.Source}
}

// isReadBy reports whether a template is bound to a record and does not decline it.
// The trial has a cursor and a layout of its own, so a declined record leaves no trace.
func (w *worker) isReadBy(r *Reading, b binding.Binding, prior template.Prior) bool {
	applies := b.Applies(r.forBinding())
	if !applies || !b.Template.MayDecline() {
		return applies
	}
	d, declined := &decode.Cursor{}, false
	d.Reset(r.Source, decode.NewLayout(), decode.Env{Context: w.ctx, Path: r.path, Key: r.subject.Key, TypeID: r.subject.TypeID})
	guard(d, func() { declined = b.Template.Declines(d, prior) })
	return !declined
}

// priorOf tells a template where the built-in decoder stopped: at the unexplained bytes that end the record.
func (w *worker) priorOf(r *Reading) template.Prior {
	if !r.Decoded || slices.ContainsFunc(w.Templates, func(b binding.Binding) bool { return b.Type == r.Type }) {
		return template.Prior{}
	}
	return template.Prior{End: r.Source.Size() - r.Outcome.Tail.Size, BigEndian: r.Cursor.BigEndian()}
}

// firstTemplate returns the template that reads a file which no format recognised, or nil.
func (w *worker) firstTemplate(r *Reading) *decode.Type {
	for _, b := range w.Templates {
		if w.isReadBy(r, b, template.Prior{}) {
			return b.Type
		}
	}
	return nil
}

// applyTemplates reads a record again with each template that is bound to it. Each reading is a child of the record.
func (w *worker) applyTemplates(r *Reading) {
	if r.isTemplateReading {
		return
	}
	prior := w.priorOf(r)
	for _, b := range w.Templates {
		if b.Type == r.Type || !w.isReadBy(r, b, prior) {
			continue
		}
		member := &decode.Member{Type: b.Type, StoredSize: r.Source.Size()}
		key := address.EscapeKey(b.Type.Name)
		id, ok := r.Job.reserve(1)
		if !ok || !w.observer.Wants(r, key, member) {
			continue
		}
		p := r.place
		p.ID, p.Parent, p.Within, p.Key, p.seed = id, r.ID, r.Nesting(), key, xxh3.HashStringSeed(key, r.seed)
		p.container, p.isTemplateReading = r, true
		child := w.begin(&p, member)
		child.Source, child.loaded = r.Source, true
		child.hash, child.hashed = r.Sum()
		w.read(child, func(d *decode.Cursor) { b.Template.DecodeAfter(d, prior) }, nil)
		w.end(child)
	}
}
