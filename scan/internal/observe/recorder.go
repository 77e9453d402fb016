package observe

import (
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
	"corpusscan/scan/internal/worker"
)

// A Sink takes the results of one worker's Recorder, and turns them into rows.
type Sink interface {
	Record(r *worker.Reading, variant *shape.Variant)
	// Captured is called after Record, for each of that record's captured values.
	Captured(r *worker.Reading, position int, value Captured)
	Finding(f worker.Finding)
	// File is called when the whole file has been read.
	File(job *worker.Job)
	Specimen(s Specimen)
	// Flush passes on what the sink has, as more may be long in coming.
	Flush()
}

// A Recorder is the observer of a scan. It sorts one worker's records into variants, and gathers their statistics,
// specimens and captured values.
type Recorder struct {
	worker.Defaults
	sink     Sink
	captures []Capture
	contest  *Contest
	shapes   shape.Collector
	types    map[*decode.Type]*typeState
	last     *typeState // most records are of the type of the one before
	entrants []*entrant
	name     []byte
}

type typeState struct {
	of       *decode.Type
	variants map[string]*variantState
	captures captureSet
	// Most records are of the variant of the one before.
	last *variantState
}

type variantState struct {
	shape.Variant
	name string
	// best is nil once the worker holds mostSpecimens.
	best *entrant
}

// mostSpecimens bounds what a worker keeps. Whoever wants another's asks SpecimenOf.
const mostSpecimens = 512

// NewRecorder returns the Recorder for one worker.
func NewRecorder(sink Sink, captures []Capture, contest *Contest) *Recorder {
	return &Recorder{sink: sink, captures: captures, contest: contest, types: map[*decode.Type]*typeState{}}
}

// Finding implements worker.Observer.
func (c *Recorder) Finding(f worker.Finding) { c.sink.Finding(f) }

// Record implements worker.Observer.
func (c *Recorder) Record(r *worker.Reading) {
	t := c.stateOf(r.Type)
	v := c.variant(t, r)
	c.shapes.Add(&shape.Reading{Example: r.Example(), Type: r.Type, Variant: &v.Variant, Cursor: &r.Cursor, Outcome: &r.Outcome,
		IsContainer: r.IsContainer()})
	if v.best != nil {
		v.best.consider(r)
	}
	c.sink.Record(r, &v.Variant)
	if len(t.captures.captures) > 0 {
		position := 0
		t.captures.each(&r.Cursor, func(value Captured) {
			c.sink.Captured(r, position, value)
			position++
		})
	}
}

func (c *Recorder) stateOf(t *decode.Type) *typeState {
	if c.last == nil || c.last.of != t {
		if c.types[t] == nil {
			c.types[t] = &typeState{of: t, variants: map[string]*variantState{}, captures: capturesFor(c.captures, t)}
		}
		c.last = c.types[t]
	}
	return c.last
}

func (c *Recorder) variant(t *typeState, r *worker.Reading) *variantState {
	c.name = append(append(c.name[:0], r.Outcome.Marks...), ending(r)...)
	if t.last != nil && t.last.name == string(c.name) {
		return t.last
	}
	v := t.variants[string(c.name)]
	if v == nil {
		v = &variantState{Variant: VariantOf(r), name: string(c.name)}
		if len(c.entrants) < mostSpecimens {
			v.best = c.contest.enter(r.Type, v.name)
			c.entrants = append(c.entrants, v.best)
		}
		t.variants[v.name] = v
	}
	t.last = v
	return v
}

// Pause implements worker.Observer.
func (c *Recorder) Pause(job *worker.Job) { job.AddStatistics(&c.shapes) }

// Done implements worker.Observer.
func (c *Recorder) Done(job *worker.Job) { c.sink.File(job) }

// Idle implements worker.Observer.
func (c *Recorder) Idle() { c.sink.Flush() }

// Close implements worker.Observer.
func (c *Recorder) Close() {
	for _, e := range c.entrants {
		if e.leads() {
			c.sink.Specimen(e.Specimen())
		}
	}
	c.sink.Flush()
}

// VariantOf returns the variant of a record that has been read.
func VariantOf(r *worker.Reading) shape.Variant {
	return shape.NewVariant(r.Type.Name, r.Outcome.Marks, ending(r))
}

func ending(r *worker.Reading) string {
	switch {
	case !r.Readable:
		return shape.NoData
	case !r.Decoded:
		return shape.NotDecoded
	}
	return shape.EndingOf(&r.Outcome)
}
