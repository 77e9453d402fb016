package stamp

import (
	"strings"
	"testing"
)

func TestProgramsAreToldApart(t *testing.T) {
	digest := func(program string) string {
		got, err := digestOfProgram(strings.NewReader(program))
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	id := func(letter string) string { return strings.Repeat("/"+strings.Repeat(letter, 20), 4)[1:] }
	code := strings.Repeat("\x90", 100_000)
	for _, label := range []string{"Go\x00\x00", `Go build ID: "`} {
		for name, c := range map[string]struct {
			a, b string
			same bool
		}{
			"other ids":                 {id("a") + code, id("b") + code, false},
			"other sizes":               {id("a") + code, id("a") + code + "x", false},
			"a packager's id":           {"redacted" + code + "x", "redacted" + code + "y", false},
			"short ones":                {"x", "y", false},
			"the id speaks for the end": {id("a") + code + "x", id("a") + code + "y", true},
		} {
			if same := digest(label+c.a) == digest(label+c.b); same != c.same {
				t.Errorf("%s after %q: same is %t", name, label, same)
			}
		}
	}
}
