package worker

import (
	"cmp"
	"context"
	"os"
	"syscall"

	"github.com/zeebo/xxh3"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format"
	"corpusscan/scan/internal/walk"
)

// A worker reads one file at a time. It keeps its cursors, buffers and layouts from one record to the next.
type worker struct {
	*Pool
	ctx      context.Context
	observer Observer
	shares   chan func(*worker)
	layouts  map[*decode.Type]*decode.Layout
	spare    []*Reading
	held     int64 // of the budget
	head     [decode.HeadSize]byte
	probe    decode.Probe

	// Most records are of the type of the one before.
	lastType   *decode.Type
	lastLayout *decode.Layout
}

func (p *Pool) newWorker(ctx context.Context, o Observer, shares chan func(*worker)) *worker {
	return &worker{Pool: p, ctx: ctx, observer: o, shares: shares, layouts: map[*decode.Type]*decode.Layout{}}
}

func (w *worker) begin(p *place, member *decode.Member) *Reading {
	var r *Reading
	last := len(w.spare) - 1
	if last >= 0 {
		r, w.spare = w.spare[last], w.spare[:last]
	} else {
		r = &Reading{}
	}
	r.place, r.Member, r.Type, r.keys = *p, member, member.Type, r.keys[:0]
	r.folder, r.causes = folder{record: r, worker: w}, causes{}
	return r
}

func (w *worker) end(r *Reading) {
	r.folder.close()
	w.spare = append(w.spare, r)
	reserved := r.reserved
	r.drop()
	if reserved > 0 || len(r.Cursor.Fields()) > decode.KeptFields || len(r.keys) > keptMembers {
		w.forget()
	}
	if reserved > 0 {
		w.held -= reserved
		w.budget.release(reserved)
	}
}

// forget drops what still points into a large record. Otherwise each worker would keep its last one in memory, outside the budget.
func (w *worker) forget() {
	for _, r := range w.spare {
		*r = Reading{content: content{buffer: r.buffer}}
	}
	w.probe = decode.Probe{}
}

func (w *worker) readFile(file *walk.File) {
	job := &Job{File: file}
	if file.InCloud != "" {
		w.report(job, inCloud(file.InCloud))
	} else if err := w.readRoot(job); err != nil {
		w.report(job, notRead(err))
	}
	w.advance(job, file.Size)
	w.observer.Pause(job)
	w.observer.Done(job)
}

// smallFile is the size up to which reading all of a file costs no more than reading its head first.
const smallFile = 16 << 10

func (w *worker) readRoot(job *Job) error {
	if job.File.Problem != nil {
		return job.File.Problem
	}
	// O_NONBLOCK saves Go four system calls a file, and a pipe that has taken the file's place cannot hang the scan.
	handle, err := os.OpenFile(job.File.Location, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer func() { _ = handle.Close() }()
	size := job.File.Size
	allowance := allowanceFor(size)
	id, _ := job.reserve(1)
	root := &decode.Member{StoredSize: size, IsFile: true}
	r := w.begin(&place{Job: job, ID: id, subject: root, seed: xxh3.HashString(job.File.Address), path: job.File.Path,
		region: decode.Range{Size: size}, direct: true, allowance: &allowance}, root)
	defer w.end(r)
	r.folder.onDisk = true
	r.Source = decode.OnDemand(handle, size)
	if size <= smallFile {
		if err := w.hold(r); err != nil {
			return err
		}
	}
	wrong, err := w.recognise(r)
	if err != nil {
		return err
	}
	if recognised := r.Type; recognised == nil || format.IsOrdinary(recognised) {
		r.Type = nil // a template that is bound to the type, and not to the file, only adds a reading
		r.Type = cmp.Or(w.firstTemplate(r), recognised, w.plainFile)
	}
	if r.Type == nil {
		if wrong == nil {
			w.observer.Unrecognised(r)
		}
		return wrong
	}
	job.Format = r.Type.Name
	if err := w.hold(r); err != nil {
		return err
	}
	w.read(r, r.Type.Decode, nil)
	return nil
}

// advance reports up to n more bytes of a file as done.
func (w *worker) advance(job *Job, n int64) {
	after := job.progress.Add(n)
	step := min(after, job.File.Size) - min(after-n, job.File.Size)
	if step > 0 {
		w.Progress(step)
	}
}

func (w *worker) layoutOf(t *decode.Type) *decode.Layout {
	if t != w.lastType {
		if w.layouts[t] == nil {
			w.layouts[t] = decode.NewLayout()
		}
		w.lastType, w.lastLayout = t, w.layouts[t]
	}
	return w.lastLayout
}

// read decodes a record and its members, and tells the observer. A problem becomes a finding of the record.
func (w *worker) read(r *Reading, decoder func(*decode.Cursor), problem error) {
	d, layout := &r.Cursor, w.layoutOf(r.Type)
	d.Reset(r.Source, layout, decode.Env{Context: w.ctx, Path: r.path, Folder: &r.folder, Key: r.subject.Key, TypeID: r.subject.TypeID,
		Index: r.index, Deep: w.Deep, Detailed: w.observer.WantsDetail(r)})
	r.Readable, r.Decoded = r.loaded, decoder != nil
	if problem != nil {
		p := decode.AsProblem(problem, rules.BadCompression, rules.Error)
		d.Report(p.Rule, p.Severity, "%s", p.Message).Offset(-1)
	}
	if r.Readable && r.Decoded {
		guard(d, func() { decoder(d) })
		r.dropIfConverted(layout)
		w.readMembers(r)
	} else {
		d.LeaveBody()
	}
	d.Finish(&r.Outcome)
	if r.Readable && len(w.Templates) > 0 {
		w.applyTemplates(r)
	}
	w.tell(r)
	w.observer.Record(r)
}
