// Package sqliteconfig makes SQLite allocate faster: it stops counting its memory, which takes a lock each time, and each
// connection keeps more small blocks at hand. That holds for the whole process, so it is for a program to choose, not for the store.
package sqliteconfig
