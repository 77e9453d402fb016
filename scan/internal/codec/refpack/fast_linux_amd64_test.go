package refpack

import (
	"os/exec"
	"testing"
)

// In a plugin, reading a global overwrites R15, and the assembler refuses code that relies on it afterwards.
func TestItCanBePartOfAPlugin(t *testing.T) {
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-dynlink", "-asmflags=-dynlink").CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
