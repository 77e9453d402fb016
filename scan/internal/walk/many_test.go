package walk

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestEachOfManyFilesIsListedOnceWithItsSize(t *testing.T) {
	const count = filesAtOnce + 9
	base := t.TempDir()
	name := func(i int) string { return fmt.Sprintf("%d/%05d", i/(filesAtOnce+1), i) }
	for i := range count {
		path := filepath.Join(base, name(i))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, make([]byte, i%3), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	listing, err := List(t.Context(), Selection{Paths: []string{base, filepath.Join(base, name(1))}})
	if err != nil || len(listing.Files) != count {
		t.Fatalf("the listing has not %d files, or failed with %v", count, err)
	}
	for i, file := range listing.Files {
		if file.Path != name(i) || file.Size != int64(i%3) {
			t.Fatalf("file %d is %+v", i, file)
		}
	}
}
