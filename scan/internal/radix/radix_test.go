package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestItSortsAsAStableSortDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 1, 2, few, few + 1, 1000} {
		for _, varying := range []uint64{0, 1, 0x1FF, 1 << 63, 0xF0000FFF00000010, 1<<64 - 1} {
			keys := make([]uint64, count)
			for i := range keys {
				keys[i] = random.Uint64()&varying ^ 0x0123456789ABCDEF
			}
			got, want := Indexes(nil, count), Indexes(nil, count)
			slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
			for _, state := range []string{"shuffled", "sorted"} {
				if Sort(got, func(i int32) uint64 { return keys[i] }); !slices.Equal(got, want) {
					t.Errorf("%d %s keys that vary in %X: got %v, want %v", count, state, varying, got, want)
				}
			}
		}
	}
}
