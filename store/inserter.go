package store

import "corpusscan/store/internal/bulk"

// bytesPerStatement is where the cost of a statement stops mattering.
const bytesPerStatement = 64 << 10

// An inserter writes the rows of one table, many to a statement. An error is kept in DB.failed for flush.
type inserter struct {
	db      *DB
	pending bulk.Rows
}

// inserter returns an inserter for "table (column, ...)". It must be flushed.
func (db *DB) inserter(target string) *inserter { return &inserter{db: db, pending: bulk.Into(target)} }

// add takes the values that bulk.Rows does.
func (in *inserter) add(values ...any) {
	if in.db.failed != nil {
		return
	}
	in.pending.Add(values...)
	if in.pending.Size() >= bytesPerStatement {
		_ = in.flush() // the last one reports it
	}
}

// flush writes the rows that remain. The inserter can be used again.
func (in *inserter) flush() error {
	if in.db.failed == nil {
		in.db.failed = in.pending.Insert(in.db.conn)
	}
	return in.db.failed
}

func flushAll(inserters ...*inserter) error {
	for _, in := range inserters {
		if err := in.flush(); err != nil {
			return err
		}
	}
	return nil
}
