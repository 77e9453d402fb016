package worker

import (
	"bytes"
	"slices"
	"testing"

	"corpusscan/scan/internal/decode"
)

func TestMembersAreReadByTypeUnlessTheyHaveToBeFetched(t *testing.T) {
	a, b := &decode.Type{}, &decode.Type{}
	inMemory, onDisk := decode.InMemory(nil), decode.OnDemand(bytes.NewReader(nil), 0)
	for name, c := range map[string]struct {
		source decode.Source
		from   *decode.Source
		want   []int32
	}{
		"in memory":      {inMemory, nil, []int32{0, 2, 1, 3}},
		"on disk":        {onDisk, nil, []int32{0, 1, 2, 3}},
		"from elsewhere": {inMemory, &onDisk, []int32{0, 1, 2, 3}},
	} {
		members := []decode.Member{{Type: b}, {Type: a}, {Type: b}, {Type: a, From: c.from}}
		if got := readingOrder(&container{Reading: &Reading{content: content{Source: c.source}}}, members); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
