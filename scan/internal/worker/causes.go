package worker

import (
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/harm"
)

// causes is what a record has learnt about why things in it fail. Nothing is looked for until something has.
type causes struct {
	blanks blanks

	conversionOnce sync.Once
	conversion     harm.Conversion
	// mayLackCR says that the file is short by no more than its line ends could have lost. A cut would leave what comes
	// before it sound, so lacksCR is set if a member fails too.
	mayLackCR bool
	lacksCR   atomic.Bool
}

// isDamage reports whether a finding says that bytes are not as they should be.
func isDamage(f decode.Finding) bool {
	switch f.Rule {
	case rules.MissingFile, rules.Unreadable, rules.LimitExceeded, rules.InternalError:
		return false
	}
	return f.Severity > rules.Note
}

// tell passes a record's findings to the observer, except those that a cause in the record or around it explains.
// What `show` asks about keeps its own findings.
func (w *worker) tell(r *Reading) {
	if r.lacksCR.Load() {
		r.conversion = harm.DroppedCR
	}
	findings := r.Outcome.Findings
	if len(findings) == 0 && r.conversion == "" && r.blanks.byData == nil {
		return
	}
	damaged, detailed := slices.ContainsFunc(findings, isDamage), r.Cursor.Env.Detailed
	if damaged && !detailed && r.container.inConvertedFile() {
		return
	}
	if damaged || r.mayHaveGrown() {
		r.findConversion(damaged)
	}
	if r.conversion != "" && !detailed && r.container.inConvertedFile() {
		return
	}
	var released []Finding
	if r.conversion != "" {
		findings = []decode.Finding{{Rule: rules.TextTransfer, Severity: rules.Error, Position: -1, Message: r.conversion.Message()}}
	} else if damaged || r.blanks.byData != nil {
		findings, released = r.foldOwn(findings)
	}
	pass := w.observer.Finding
	if !detailed && (len(released) > 0 || slices.ContainsFunc(findings, isDamage)) {
		pass = r.throughBlank(pass)
	}
	for _, f := range released {
		pass(f)
	}
	for i := range findings {
		pass(r.locate(&findings[i]))
	}
}

// dropIfConverted forgets what a decoder made of a file that was transferred as text, so that no members are invented.
func (r *Reading) dropIfConverted(layout *decode.Layout) {
	d := &r.Cursor
	if r.Member.IsFile && !d.Env.Detailed && slices.ContainsFunc(d.Findings(), isDamage) && r.findConversion(true) {
		d.Reset(r.Source, layout, d.Env)
		d.LeaveBody()
	}
}

// inConvertedFile reports whether a container, or one around it, is a file that was transferred as text. It may be nil.
func (r *Reading) inConvertedFile() bool {
	if r == nil {
		return false
	}
	if r.container.inConvertedFile() || r.findConversion(false) {
		return true
	}
	r.lacksCR.Store(r.mayLackCR)
	return r.mayLackCR
}

// mayHaveGrown is for a file whose members are not checked, where spare bytes are the only sign of added ones.
func (r *Reading) mayHaveGrown() bool {
	return r.Member.IsFile && r.Outcome.Ending == decode.ExtraBytes && !harm.HasLoneLF(r.Source)
}

// missingBytes returns by how much the record's decoder found it too short, or 0.
func (r *Reading) missingBytes() int64 {
	size := strconv.FormatInt(r.Source.Size(), 10)
	for _, f := range r.Cursor.Findings() {
		// The two numbers are the size and where the data should end, in either order.
		end, err := strconv.ParseInt(f.Expected, 10, 64)
		if f.Expected == size {
			end, err = strconv.ParseInt(f.Actual, 10, 64)
		}
		if err == nil && (f.Rule == rules.Truncated || f.Rule == rules.OutOfRange) && (f.Expected == size || f.Actual == size) {
			return end - r.Source.Size()
		}
	}
	return 0
}

// findConversion reports whether the record is a file that was transferred as text.
// If its own decoder has failed, a file with too few line ends to tell is read again without them.
func (r *Reading) findConversion(failed bool) bool {
	if !r.Member.IsFile || !r.Readable || !r.Decoded {
		return false
	}
	r.conversionOnce.Do(func() {
		census := harm.TakeCensus(r.Source)
		r.conversion = census.Conversion()
		r.mayLackCR = failed && census.CouldHaveDropped(r.missingBytes())
		if r.conversion == "" && failed && census.Pairs() > 0 && census.LoneLF() == 0 && r.isSoundWithoutCR() {
			r.conversion = harm.AddedCR
		}
	})
	return r.conversion != ""
}

func (r *Reading) isSoundWithoutCR() bool {
	data, inMemory := r.Source.Bytes()
	if !inMemory || r.Type.Decode == nil {
		return false
	}
	var trial decode.Cursor
	var outcome decode.Outcome
	trial.Reset(decode.InMemory(harm.WithoutAddedCR(data)), decode.NewLayout(), r.Cursor.Env)
	guard(&trial, func() { r.Type.Decode(&trial) })
	trial.Finish(&outcome)
	// A stream is judged only as it is read.
	return trial.Stream() == nil && outcome.Ending != decode.Stopped && !slices.ContainsFunc(outcome.Findings, isDamage)
}
