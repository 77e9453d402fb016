package lazy

import "testing"

func TestAPatternIsCompiledOnceAndOnlyWhenAskedFor(t *testing.T) {
	Regexp("(")
	digits := Regexp(`\d+`)
	if first, second := digits(), digits(); first != second || first.FindString("a12") != "12" {
		t.Errorf("got %v and then %v", first, second)
	}
}
