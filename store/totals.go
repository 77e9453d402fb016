package store

import (
	"context"
	"database/sql"
	"sync"

	"corpusscan/internal/tuning"
	"corpusscan/scan"
)

const largestBacklog = 8 << 20

// An adder adds up the packed statistics of files. It puts the last of them off until the workers have ended,
// since SQLite then keeps only one core busy.
type adder struct {
	merger  scan.Merger
	backlog []packedFile
	// bytes is the memory that the backlog holds.
	bytes int
}

type packedFile struct {
	id     int64
	packed []byte
}

// totals is what the statistics of all files add up to.
type totals struct {
	types    []scan.TypeSummary
	outliers []scan.Outlier
}

// add keeps packed.
func (a *adder) add(file int64, packed []byte) error {
	a.backlog = append(a.backlog, packedFile{file, packed})
	a.bytes += cap(packed)
	return a.catchUp(largestBacklog)
}

func (a *adder) catchUp(bytesLeft int) error {
	for a.bytes > bytesLeft {
		oldest := a.backlog[0]
		a.backlog[0] = packedFile{}
		a.backlog, a.bytes = a.backlog[1:], a.bytes-cap(oldest.packed)
		if err := a.merger.Add(oldest.packed, oldest.id<<scan.RecordBits); err != nil {
			return err
		}
	}
	return nil
}

func (a *adder) finish() (totals, error) {
	if err := a.catchUp(0); err != nil {
		return totals{}, err
	}
	return totals{types: a.merger.Summaries(), outliers: a.merger.Outliers()}, nil
}

// startStatistics works out their rows in the background. The writer must get no more batches.
func (u *update) startStatistics() {
	u.statistics = sync.OnceValues(func() (*statisticsRows, error) {
		tuning.CollectGarbage() // what the workers have left
		all, err := u.writer.adder.finish()
		return newStatisticsRows(all, u.writer.variantIDs), err
	})
	go func() { _, _ = u.statistics() }()
}

// addReused adds the reused files' statistics to those of the files just read, which have higher ids.
func (u *update) addReused(ctx context.Context) error {
	if len(u.reused) == 0 {
		return nil
	}
	return u.db.each(ctx, func(rows *sql.Rows) error {
		var id int64
		var packed []byte
		if err := rows.Scan(&id, &packed); err != nil {
			return err
		}
		return u.writer.adder.add(id, packed)
	}, "SELECT file_id, packed FROM _file_statistics WHERE file_id <= ?", u.reused[len(u.reused)-1])
}
