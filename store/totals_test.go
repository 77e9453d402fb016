package store

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"corpusscan/scan"
)

func TestWhatIsPutOffIsStillAddedUp(t *testing.T) {
	job := jobFor(t, demo, scan.Options{})
	var late adder
	var prompt scan.Merger
	must(t, job.Scanner.Run(t.Context(), job.Corpus.Files, func(batch *scan.Batch) error {
		for _, f := range batch.Files {
			roomy := slices.Grow(f.Statistics, largestBacklog/4) // so that only the last few files can wait
			if err := errors.Join(late.add(f.File.ID, roomy), prompt.Add(f.Statistics, f.File.ID<<scan.RecordBits)); err != nil {
				return err
			}
		}
		return nil
	}))
	if late.bytes == 0 || late.bytes > largestBacklog {
		t.Errorf("%d bytes were put off, want some, and %d at most", late.bytes, largestBacklog)
	}
	got, err := late.finish()
	must(t, err)
	if len(got.types) == 0 || !reflect.DeepEqual(got.types, prompt.Summaries()) {
		t.Error("the totals differ from those of adding each file at once")
	}
}
