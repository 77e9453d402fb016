// Package scan walks folders, recognises files by their content, and decodes them with a pool of workers.
//
// [Walk] lists files, and [Scanner.Run] reads them into batches of records, facts and findings.
// [Locate] finds one record by its address, for [Scanner.Inspect] and [Scanner.Extract].
package scan

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"corpusscan/scan/internal/observe"
	"corpusscan/scan/internal/stamp"
	"corpusscan/scan/internal/walk"
	"corpusscan/scan/internal/worker"
)

// DefaultMemory is the default of Options.Memory.
const DefaultMemory = 1 << 30

// Options says how to scan. The zero value is a plain scan on every core.
type Options struct {
	Jobs int
	// Memory bounds the bytes that all workers together hold for large records.
	Memory    int64
	Captures  []Capture
	Templates *Templates
	// Progress, if set, is told of each further amount of bytes done. Workers call it concurrently.
	Progress func(bytes int64)
	// Deep adds the checks that cost more than they usually find.
	Deep bool
}

// A Scanner reads files with one set of options.
type Scanner struct {
	pool     *worker.Pool
	jobs     int
	stamper  *stamp.Stamper
	captures []observe.Capture

	mu         sync.Mutex
	lastFileID int64 // the highest that Run has seen or given
}

// New returns a Scanner.
func New(options Options) *Scanner {
	if options.Progress == nil {
		options.Progress = func(int64) {}
	}
	memory, templates, finder := cmp.Or(options.Memory, DefaultMemory), options.Templates.loaded(), walk.NewFinder()
	jobs := cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	s := &Scanner{
		jobs: jobs,
		pool: worker.NewPool(worker.Options{Jobs: jobs, Memory: memory, Deep: options.Deep,
			Templates: templates.Bindings, Progress: options.Progress, Finder: finder}),
		stamper: stamp.New(fmt.Sprintf("%d %t %q %s", memory, options.Deep, options.Captures, templates.Fingerprint), finder),
	}
	for _, c := range options.Captures {
		s.captures = append(s.captures, c.pattern)
	}
	return s
}

// Run reads the files and hands their results to consume, one batch at a time. A batch is reused once consume
// returns. A bad file is a finding: only consume's error or the end of ctx stops the run.
//
// A file without an ID, or with that of an earlier file, is given one above all that the Scanner has met.
func (s *Scanner) Run(ctx context.Context, files []*File, consume func(*Batch) error) error {
	s.number(files)
	queue, originals := make([]*walk.File, len(files)), make(map[*walk.File]*File, len(files))
	for i, file := range files {
		queue[i] = file.current()
		originals[queue[i]] = file
	}
	group, ctx := errgroup.WithContext(ctx)
	// Enough batches for workers to run ahead while the consumer is busy, and few enough to bound the memory.
	pipe := newPipe(ctx, 4*s.pool.Jobs+16)
	group.Go(func() error {
		defer pipe.close()
		var sampler observe.Sampler
		var contest observe.Contest
		return s.pool.Run(ctx, queue, func() worker.Observer {
			sink := &batcher{pipe: pipe, stamper: s.stamper, files: originals, batch: &Batch{}}
			return &observe.Surveyor{Recorder: observe.NewRecorder(sink, s.captures, &contest), Sampler: &sampler, Found: sink.unknown}
		})
	})
	group.Go(func() error { return pipe.drain(consume) })
	return group.Wait()
}

func (s *Scanner) number(files []*File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, file := range files {
		s.lastFileID = max(s.lastFileID, file.ID)
	}
	taken := make(map[int64]bool, len(files))
	for _, file := range files {
		if file.ID <= 0 || taken[file.ID] {
			s.lastFileID++
			file.ID = s.lastFileID
		}
		taken[file.ID] = true
	}
}

// Unchanged reports whether reading the file again would give the results that came with stamp.
func (s *Scanner) Unchanged(file *File, stamp string) bool {
	return s.stamper.Unchanged(file.current(), stamp)
}
