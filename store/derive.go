package store

import (
	"context"

	"corpusscan/rules"
)

// derive makes everything that depends on more than one file.
func (u *update) derive(ctx context.Context) error {
	db := u.db
	first := db.runBuiltInRules
	if !u.settled {
		first = u.settle
	}
	if err := first(ctx); err != nil {
		return err
	}
	if err := db.noteOutliers(); err != nil {
		return err
	}
	// Users' rules see our findings with their subjects.
	if err := db.describeFindings(); err != nil {
		return err
	}
	if err := db.foldFindings(); err != nil {
		return err
	}
	if len(u.Rules) > 0 {
		if err := db.runRules(ctx, u.Rules, db.usersRows); err != nil {
			return err
		}
		if err := db.describeFindings(); err != nil {
			return err
		}
	}
	return db.locateDerived()
}

// settle makes what stays the same until a file changes. It also runs the built-in rules, while the statistics are being added up.
func (u *update) settle(ctx context.Context) error {
	if err := u.db.describeFiles(ctx); err != nil {
		return err
	}
	if err := u.settleHeads(ctx); err != nil {
		return err
	}
	if err := u.db.runBuiltInRules(ctx); err != nil {
		return err
	}
	if err := u.db.writeAhead(); err != nil {
		return err
	}
	return u.writeStatistics(ctx)
}

func (db *DB) runBuiltInRules(ctx context.Context) error {
	builtIn, err := rules.Queries()
	if err != nil {
		return err
	}
	return db.runRules(ctx, builtIn, db.builtInRows)
}

func (db *DB) runRules(ctx context.Context, queries []rules.Query, rowsOf rowSource) error {
	for _, query := range queries {
		if err := db.runRule(ctx, query, rowsOf); err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) describeFindings() error {
	if err := db.exec(findFiles); err != nil {
		return err
	}
	return db.writeSubjects()
}

// findFiles gives a rule's finding that has no record its file, if its address is one.
const findFiles = `
	UPDATE _findings SET file_id = f.id
	FROM (SELECT id, address FROM _files WHERE address IN (SELECT address FROM _findings WHERE file_id IS NULL) LIMIT -1) f
	WHERE _findings.file_id IS NULL AND _findings.address = f.address`

// locateDerived gives the findings of rules their bytes on disk, where the rows tell: for a whole file, and for a member
// of a flat one. Other containers may keep a member in a sibling or in a compressed stream.
func (db *DB) locateDerived() error {
	return db.exec(`
		UPDATE _findings SET (region_offset, region_size) = (
			SELECT r.offset + iif(exact, at, 0), iif(exact, min(4, r.size - at), r.stored_size)
			FROM (SELECT *, _findings.offset AS at,
			             parent_id IS NOT NULL AND compression IS NULL AND _findings.offset BETWEEN 0 AND size - 1 AS exact
			      FROM records WHERE id = _findings.record_id) r
			WHERE r.parent_id IS NULL OR r.offset + r.stored_size <= (
				SELECT size FROM _typed_records WHERE id = r.parent_id AND parent_id IS NULL AND type IN ` + answers("flat", "type") + `))
		WHERE derived AND region_size IS NULL`)
}
