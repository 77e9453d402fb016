package decode_test

import (
	"testing"

	"corpusscan/scan/internal/decode"
)

func TestReusedMemoryOutlastsARecord(t *testing.T) {
	var d, other decode.Cursor
	*decode.Reused[int](&d) = 7
	d.Reset(decode.InMemory(nil), decode.NewLayout(), decode.Env{})
	if kept, apart := *decode.Reused[int](&d), *decode.Reused[int](&other); kept != 7 || apart != 0 {
		t.Errorf("the cursor has %d, and another %d", kept, apart)
	}
}
