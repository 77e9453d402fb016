package typepage

import (
	"slices"
	"testing"

	"corpusscan/store"
)

func TestWhichNamesAreUnknown(t *testing.T) {
	for path, want := range map[string]bool{
		"unk1": true, "a[].UNKNOWN_2": true, "m_unk": true, "dwReserved": true, "someunknown": true,
		"chunk_count": false, "ChunkSize": false, "preserved": false, "unknown.size": false,
	} {
		if got := unknownName().MatchString(path); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}

func TestReadingsOfANumber(t *testing.T) {
	for _, c := range []struct {
		kind  string
		value int64
		want  string
	}{{"u32", 0xBF800000, "0xBF800000|3212836864 or -1082130432|-1"}, {"s16", -2, "0xFFFE|65534 or -2|"}, {"u8", 7, "0x07|7|"}} {
		if hex, integer, float, _ := readings(c.kind, c.value); hex+"|"+integer+"|"+float != c.want {
			t.Errorf("%s %d: got %s, %s and %s, want %s", c.kind, c.value, hex, integer, float, c.want)
		}
	}
}

func TestGapsInAHistogramAreFilledWithTheStoresBins(t *testing.T) {
	got := withEmptyBins([]store.Bin{{Low: 6, High: 6, Count: 1}, {Low: 32, High: 63, Count: 2}})
	want := []store.Bin{{Low: 6, High: 6, Count: 1}, {Low: 7, High: 7}, {Low: 8, High: 15},
		{Low: 16, High: 31}, {Low: 32, High: 63, Count: 2}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
