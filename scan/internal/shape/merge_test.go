package shape

import (
	"errors"
	"slices"
	"testing"
)

func packedToys() []byte {
	return packed(toy, [][]byte{toyRecord(1, "a", []byte{1, 2, 3, 4}), toyRecord(2, "b", nil, 7)}, []int{0, 1})[0]
}

func TestDamagedStatisticsAreRefused(t *testing.T) {
	whole := packedToys()
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		if err := new(Merger).Add(flipped, 0); !errors.Is(err, errDamaged) {
			t.Errorf("with byte %d flipped: got %v", i, err)
		}
		if err := new(Merger).Add(whole[:i], 0); i > 0 && !errors.Is(err, errDamaged) {
			t.Errorf("cut to %d bytes: got %v", i, err)
		}
	}
}

func FuzzMerger(f *testing.F) {
	f.Add(packedToys())
	f.Add(slices.Repeat(packedToys(), 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		var merger Merger
		if merger.Add(data, 0) != nil {
			return
		}
		for _, summary := range merger.Summaries() {
			if summary.Name != "toy" || len(summary.Variants) != 2 {
				t.Errorf("got %+v, which was never packed", summary)
			}
		}
	})
}
