package observe

import (
	"testing"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/worker"
)

func TestOnlyTheBestExampleOfAVariantLeads(t *testing.T) {
	var contest Contest
	of := &decode.Type{}
	offer := func(variant string, size int) *entrant {
		r := &worker.Reading{}
		r.ID, r.Source = 1, decode.InMemory(make([]byte, size))
		e := contest.enter(of, variant)
		e.consider(r)
		return e
	}
	for _, c := range []struct {
		name  string
		of    *entrant
		leads bool
	}{
		{"beaten later", offer("a", 9), false},
		{"the smallest", offer("a", 3), true},
		{"beaten before", offer("a", 5), false},
		{"its equal", offer("a", 3), true},
		{"of another variant", offer("b", 9), true},
	} {
		if got := c.of.leads(); got != c.leads {
			t.Errorf("%s: leads is %t", c.name, got)
		}
	}
}
