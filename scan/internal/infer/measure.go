package infer

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/infer/corpus"
	"corpusscan/scan/internal/template"
)

// A score counts records, and those that a listing reads exactly.
type score struct{ exact, tried int }

func (s *score) add(exact bool) {
	if s.tried++; exact {
		s.exact++
	}
}

// A measurement is how a listing does when it runs as a template.
type measurement struct {
	// unseen are the binary records that the search did not see, and all those with the others.
	unseen, all score
	// lenient counts the exact ones that it also reads with bytes added or taken away.
	lenient int
	// kinds sorts them by their first bytes, if those have few values.
	kinds map[string]*score
	// named counts those whose first bytes are no magic number, but the start of a longer text.
	named int
	// miss is the smallest record that it does not read.
	miss struct {
		name, why string
		size      int64
	}
}

const (
	magicSize = 4
	mostKinds = 8
)

// measure runs a listing on every binary record.
func measure(ctx context.Context, listing string, source Source, seen map[uint64]bool) (*measurement, error) {
	compiled, err := template.FromText("inferred.h", listing)
	if err != nil {
		return nil, fmt.Errorf("the inferred listing does not load, which is a fault in corpusscan: %w", err)
	}
	m := &measurement{kinds: map[string]*score{}}
	var mu sync.Mutex
	readers := sync.Pool{New: func() any { return &reader{ctx: ctx, template: compiled, layout: decode.NewLayout()} }}
	err = source(func(r Record) {
		if r.Unreadable || len(r.Bytes) == 0 || corpus.IsPlainText(r.Bytes) {
			return
		}
		one := readers.Get().(*reader)
		why := one.misfit(r.Bytes)
		lenient := why == "" && one.isLenient(r.Bytes)
		readers.Put(one)
		mu.Lock()
		defer mu.Unlock()
		m.add(r, why, lenient, seen[xxh3.Hash(r.Bytes)])
	})
	return m, err
}

func (m *measurement) add(r Record, why string, lenient, wasSeen bool) {
	m.all.add(why == "")
	if !wasSeen {
		m.unseen.add(why == "")
	}
	if lenient {
		m.lenient++
	}
	if len(r.Bytes) >= 2*magicSize && corpus.IsPlainText(r.Bytes[:2*magicSize]) {
		m.named++
	}
	magic := string(r.Bytes[:min(len(r.Bytes), magicSize)])
	if m.kinds[magic] == nil && len(m.kinds) <= mostKinds {
		m.kinds[magic] = &score{}
	}
	if kind := m.kinds[magic]; kind != nil {
		kind.add(why == "")
	}
	if why != "" && (m.miss.why == "" || r.Size < m.miss.size || r.Size == m.miss.size && r.Name < m.miss.name) {
		m.miss.name, m.miss.why, m.miss.size = r.Name, why, r.Size
	}
}

// A reader runs a template on one goroutine.
type reader struct {
	ctx      context.Context
	template *template.Template
	layout   *decode.Layout
	cursor   decode.Cursor
	outcome  decode.Outcome
}

// misfit says why the template does not read the bytes to the last one. It is empty if it does.
func (r *reader) misfit(data []byte) string {
	r.cursor.Reset(decode.InMemory(data), r.layout, decode.Env{Context: r.ctx})
	r.template.Decode(&r.cursor)
	r.cursor.Finish(&r.outcome)
	switch o := &r.outcome; {
	case o.Ending == decode.Stopped && len(o.Findings) > 0:
		return o.Findings[len(o.Findings)-1].Message
	case o.Ending == decode.Stopped:
		return "reading stops at " + o.StoppedAt
	case o.Unexplained > 0:
		return fmt.Sprintf("it leaves %s unread, from offset %d", decode.ByteCount(o.Unexplained), o.Gaps[0].Offset)
	}
	return ""
}

// isLenient reports whether the template also reads a record that is a little shorter or longer, as a catch-all would.
func (r *reader) isLenient(data []byte) bool {
	return len(data) <= largestSearched && (r.misfit(data[:len(data)-1]) == "" || r.misfit(append(slices.Clip(data), 0, 0, 0, 0)) == "")
}
