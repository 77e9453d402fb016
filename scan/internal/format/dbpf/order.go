package dbpf

import (
	"sort"

	"corpusscan/scan/internal/radix"
)

// Keys are in the order of type, instance, high instance and group.
func (k *Key) major() uint64 { return uint64(k.Type)<<32 | uint64(k.Instance) }
func (k *Key) minor() uint64 { return uint64(k.InstanceHigh)<<32 | uint64(k.Group) }

// sortRows lists the rows in the order of their keys. Those of one key stay in the order of the index.
func (a *archive) sortRows() {
	a.byKey = radix.Indexes(a.byKey, len(a.entries))
	major := func(row int32) uint64 { return a.entries[row].major() }
	radix.Sort(a.byKey, major)
	for start, end := 0, 1; start < len(a.byKey); start, end = end, end+1 {
		for end < len(a.byKey) && major(a.byKey[end]) == major(a.byKey[start]) {
			end++
		}
		if end-start > 1 {
			radix.Sort(a.byKey[start:end], func(row int32) uint64 { return a.entries[row].minor() })
		}
	}
}

// rowOf returns the first row of a key.
func (a *archive) rowOf(key Key) (row int, ok bool) {
	row, ok = a.rowFrom(key)
	return row, ok && a.entries[row].Key == key
}

// rowNear is rowOf for a key that is likely to be in one of the few rows from a guess on.
func (a *archive) rowNear(key Key, guess int) (row int, ok bool) {
	const few = 8
	for row := guess; row < min(guess+few, len(a.entries)); row++ {
		if e := &a.entries[row]; e.Key == key && !e.repeated {
			return row, true
		}
	}
	return a.rowOf(key)
}

// rowFrom returns the first row of the first key that is not before key, or false if there is none.
func (a *archive) rowFrom(key Key) (row int, ok bool) {
	major, minor := key.major(), key.minor()
	place := sort.Search(len(a.byKey), func(i int) bool {
		k := &a.entries[a.byKey[i]].Key
		return k.major() > major || k.major() == major && k.minor() >= minor
	})
	if place == len(a.byKey) {
		return 0, false
	}
	return int(a.byKey[place]), true
}

// From returns the package's first key that is not before key, in the order of type, instance, high instance and group.
// It returns false if there is none of key's type. A nil package has no keys.
func (p *Package) From(key Key) (Key, bool) {
	if p == nil {
		return Key{}, false
	}
	row, ok := p.archive.rowFrom(key)
	if !ok || p.archive.entries[row].Type != key.Type {
		return Key{}, false
	}
	return p.archive.entries[row].Key, true
}
