//go:build !cgo

package sqliteconfig

// Apply does nothing in this build.
func Apply() {}
