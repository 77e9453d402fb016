package dbpf

import (
	"bytes"
	"fmt"
	"slices"

	"corpusscan/rules"
)

// mergedTypes may repeat a key with different content, as in a package that was made of several:
// the games and tools read every copy.
var mergedTypes = map[uint32]string{
	DirectoryID: "directory",
	0x0166038C:  "name map",
	0x4E6D6150:  "name map",
	0x73E93EEB:  "manifest",
	0x7FB6AD8A:  "manifest",
	0x6BF15BBE:  "history of batch fixes",
	0x01357924:  "tool's stamp",
}

// findRepeats returns the rows of each key that has several, in the order of their second rows.
func (a *archive) findRepeats() (repeats [][]int) {
	for start, end := 0, 0; start < len(a.byKey); start = end {
		key := a.entries[a.byKey[start]].Key
		for end = start + 1; end < len(a.byKey) && a.entries[a.byKey[end]].Key == key; {
			end++
		}
		if end-start == 1 {
			continue
		}
		var rows []int
		for _, row := range a.byKey[start:end] {
			rows, a.entries[row].repeated = append(rows, int(row)), true
		}
		repeats = append(repeats, rows)
	}
	slices.SortFunc(repeats, func(x, y []int) int { return x[1] - y[1] })
	return repeats
}

// reportRepeats gives each repeated key one finding, on its second entry.
func (a *archive) reportRepeats(repeats [][]int) {
	for _, rows := range repeats {
		second := &a.entries[rows[1]]
		severity, content := rules.Note, "the same content"
		if what, merged := mergedTypes[second.Type]; merged {
			content = "a " + what + " in each, as merged packages do"
		} else if slices.ContainsFunc(rows[1:], func(i int) bool { return !a.sameContent(rows[0], i) }) {
			severity, content = rules.Warning, "different content"
		}
		times := "twice"
		if len(rows) > 2 {
			times = fmt.Sprint(len(rows), " times")
		}
		a.d.Report(rules.DuplicateKey, severity, "the package has the key %s %s, with %s", second.Key, times, content).
			At(second.offsetAt).On(rows[1]).With(rows[0])
	}
}

// sameContent compares two entries' unpacked bytes. Once the package has had its share of trials, equal sizes must do.
func (a *archive) sameContent(i, j int) bool {
	x, y := &a.d.Members()[i], &a.d.Members()[j]
	size := unpackedSize(x)
	switch {
	case x.Absent || y.Absent:
		return x.Absent == y.Absent
	case size != unpackedSize(y):
		return false
	case !a.mayTry(2*size + x.StoredSize + y.StoredSize):
		return true
	}
	left, leftOK := a.unpacked(x)
	right, rightOK := a.unpacked(y)
	return leftOK && rightOK && bytes.Equal(left, right)
}
