package observe

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"corpusscan/rules"
	"corpusscan/scan/internal/address"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
	"corpusscan/scan/internal/worker"
)

// A Trial is how one template fared.
type Trial struct {
	// Records counts those that it read, and Fit those of which it explained every byte.
	Records, Fit int64
	// Bytes is their size, and Unexplained how much of that no field accounts for.
	Bytes, Unexplained int64
	// Leftover is the records that go on after the template's end, and Gaps those that it read to the end but not throughout.
	Leftover, Gaps Misfit
	// Stops has an entry for each field at which it stopped, and Complaints one for each thing that it reported on the way. The
	// commonest come first.
	Stops, Complaints []Misfit
	// Guesses are layouts for the leftover bytes, best first.
	Guesses []Guess
}

// A Misfit is the records that went wrong in one way.
type Misfit struct {
	// Field has no list indexes.
	Field   string
	Records int64
	// Least and Most bound the unexplained bytes of one record.
	Least, Most int64
	// Example is the address of the smallest record, and Message and Offset what went wrong there, and where.
	Example, Message string
	Offset           int64

	rank uint64
}

// A Guess is struct members that would read leftover bytes to their end.
type Guess struct {
	Members     string
	Fits, Tried int64
	// CounterExample is the address of a record that it does not fit, if there is one.
	CounterExample string
}

// Try runs the pool's first template on those of the records that it is bound to. With inArchives, the files inside them count too.
func Try(ctx context.Context, pool *worker.Pool, records Records, inArchives bool) (Trial, error) {
	route := NewRoute(records.Addresses)
	files, problems := route.Files(records.Base)
	if len(problems) > 0 && (!inArchives || len(files) == 0) { // of a whole scan's files, few are the template's
		return Trial{}, problems[0]
	}
	t := &tally{stops: map[string]*Misfit{}, complaints: map[complaint]*Misfit{}, withLeftovers: map[int64]string{}}
	err := pool.Run(ctx, files, func() worker.Observer {
		return &trier{Recorder: NewRecorder(t, nil, new(Contest)), route: route, inArchives: inArchives, template: pool.Templates[0].Type}
	})
	if err = cmp.Or(err, t.err); err != nil {
		return Trial{}, err
	}
	return t.trial(), nil
}

// A trier is a Recorder that sees only a template's readings.
type trier struct {
	*Recorder
	route      *Route
	inArchives bool
	template   *decode.Type
}

func (t *trier) Wants(parent *worker.Reading, key string, m *decode.Member) bool {
	if m.Type == t.template {
		return t.inArchives || t.route.Ends(parent)
	}
	return t.inArchives && (m.IsFile || m.Recognise) || t.route.Enters(parent, key)
}

func (t *trier) Record(r *worker.Reading) {
	if r.Type == t.template && r.Readable {
		t.Recorder.Record(r)
	}
}

// A tally is the Sink of all triers.
type tally struct {
	mu sync.Mutex
	Trial
	stops         map[string]*Misfit
	complaints    map[complaint]*Misfit
	withLeftovers map[int64]string
	statistics    shape.Merger
	err           error
}

type complaint struct {
	rule  rules.ID
	field string
}

func (t *tally) Record(r *worker.Reading, _ *shape.Variant) {
	t.mu.Lock()
	defer t.mu.Unlock()
	o := &r.Outcome
	t.Records++
	t.Bytes += r.Source.Size()
	t.Unexplained += o.Unexplained
	others := o.Findings
	switch {
	case o.Ending == decode.Stopped:
		cause := decode.Finding{Position: o.Tail.Offset}
		if last := len(others) - 1; last >= 0 {
			cause, others = others[last], others[:last]
		}
		misfitFor(t.stops, o.StoppedAt, o.StoppedAt).add(r, cause.Message, cause.Position)
	case o.Tail.Size > 0:
		t.Leftover.add(r, "", o.Tail.Offset)
		t.withLeftovers[r.ID] = r.Address()
	case o.Unexplained > 0:
		t.Gaps.add(r, "", o.Gaps[0].Offset)
	default:
		t.Fit++
	}
	var counted []complaint
	for _, f := range others {
		if c := (complaint{f.Rule, f.Pattern}); f.Rule != rules.TrailingBytes && !slices.Contains(counted, c) {
			counted = append(counted, c)
			misfitFor(t.complaints, c, f.Pattern).add(r, f.Message, f.Position)
		}
	}
}

func misfitFor[K comparable](all map[K]*Misfit, key K, field string) *Misfit {
	if all[key] == nil {
		all[key] = &Misfit{Field: field}
	}
	return all[key]
}

func (m *Misfit) add(r *worker.Reading, message string, offset int64) {
	left, rank := r.Outcome.Unexplained, r.Example().Rank
	if m.Records == 0 {
		m.Least = left
	}
	if m.Records == 0 || rank < m.rank {
		m.Example, m.Message, m.Offset, m.rank = r.Address(), address.ValidText(message), offset, rank
	}
	m.Records, m.Least, m.Most = m.Records+1, min(m.Least, left), max(m.Most, left)
}

func (t *tally) File(job *worker.Job) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.err = cmp.Or(t.err, t.statistics.Add(job.Statistics, job.File.ID<<worker.RecordBits))
}

// A trial keeps no rows.

func (*tally) Captured(*worker.Reading, int, Captured) {}
func (*tally) Finding(worker.Finding)                  {}
func (*tally) Specimen(Specimen)                       {}
func (*tally) Flush()                                  {}

func (t *tally) trial() Trial {
	t.Stops, t.Complaints = commonestFirst(t.stops), commonestFirst(t.complaints)
	for _, summary := range t.statistics.Summaries() {
		for _, h := range summary.Hypotheses {
			t.Guesses = append(t.Guesses, Guess{Members: h.Members, Fits: h.Fits, Tried: h.Tried,
				CounterExample: t.withLeftovers[h.CounterExample]})
		}
	}
	return t.Trial
}

func commonestFirst[K comparable](all map[K]*Misfit) (sorted []Misfit) {
	for m := range maps.Values(all) {
		sorted = append(sorted, *m)
	}
	slices.SortFunc(sorted, func(a, b Misfit) int {
		return cmp.Or(cmp.Compare(b.Records, a.Records), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	return sorted
}
