//go:build !cgo

package tuning

func configureSQLite() {}
