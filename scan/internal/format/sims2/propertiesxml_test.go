package sims2

import (
	"reflect"
	"testing"

	"corpusscan/scan/internal/decode"
)

func FuzzUsualTag(f *testing.F) {
	for _, text := range []string{
		"\r\n  <AnyString key=\"name\" type=\"0x0b8bea18\">a", `<a key="">`, `<a key="x&amp;y">`, `<a key="1" type="2" key="3">`,
		`<a key="1"/>`, `</a key="1">`, `<!a key="1">`, `<a key="long enough>`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var d decode.Cursor
		d.Reset(decode.InMemory(text), decode.NewLayout(), decode.Env{})
		got := tag{closing: true, empty: true}
		got.peek(&d)
		if want := nextTag(&d); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}
