package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"corpusscan/rules"
)

// ruleColumns are what a cross-file rule may give, in the order of ruleRow. The first two are required.
var ruleColumns = []string{
	"record_id", "message", "severity", "path", "address", "field", "offset", "expected", "actual", "subject", "related_address", "harm",
}

// maxRuleRows ends a user's rule that would fill the memory.
const maxRuleRows = 250_000

// A ruleRow is one result of a cross-file rule.
type ruleRow struct {
	record, offset                                                                    sql.Null[int64]
	message, severity, path, address, field, expected, actual, subject, related, harm sql.Null[string]
}

func (r *ruleRow) columns() []any {
	return []any{&r.record, &r.message, &r.severity, &r.path, &r.address, &r.field, &r.offset, &r.expected, &r.actual,
		&r.subject, &r.related, &r.harm}
}

// targets returns the fields of the row into which a rule's columns are read.
func (r *ruleRow) targets(given []string) ([]any, error) {
	all, targets := r.columns(), make([]any, len(given))
	for at, name := range given {
		i := slices.Index(ruleColumns, strings.ToLower(name))
		if i < 0 {
			return nil, fmt.Errorf("it gives the column %q; a rule may give %s", name, strings.Join(ruleColumns, ", "))
		}
		targets[at] = all[i]
	}
	for i, name := range ruleColumns[:2] {
		if !slices.Contains(targets, all[i]) {
			return nil, fmt.Errorf("it gives no column %s", name)
		}
	}
	return targets, nil
}

// ruleSelect checks a user's rule and wraps it in a SELECT. As a subquery it cannot write.
func (db *DB) ruleSelect(query rules.Query) (string, error) {
	body, err := oneStatement(query.SQL)
	if err != nil {
		return "", err
	}
	rows, err := db.conn.QueryContext(context.Background(), "SELECT * FROM "+subquery(body)+" LIMIT 0")
	if err != nil {
		return "", err
	}
	defer rows.Close()
	given, err := rows.Columns()
	if err = errors.Join(err, rows.Err()); err != nil {
		return "", err
	}
	if _, err := new(ruleRow).targets(given); err != nil {
		return "", err
	}
	selected := make([]string, len(given))
	for i, name := range given {
		selected[i] = fmt.Sprintf(`+"%s" AS "%[1]s"`, name) // the plus is as in withoutDeclaredTypes
	}
	return "SELECT " + strings.Join(selected, ", ") + " FROM " + subquery(body), nil
}

// A rowSource runs a rule.
type rowSource func(context.Context, rules.Query) ([]ruleRow, error)

// builtInRows runs a rule as it stands: the tests have checked it, and to compile most rules costs more than to run them.
func (db *DB) builtInRows(ctx context.Context, query rules.Query) ([]ruleRow, error) {
	_, stated, _ := strings.Cut(query.SQL, needsLine)
	need, _ := cutNeed(stated)
	if met, err := db.isMet(need); err != nil || !met {
		return nil, err
	}
	return db.ruleRows(ctx, query.SQL, math.MaxInt)
}

func (db *DB) usersRows(ctx context.Context, query rules.Query) ([]ruleRow, error) {
	statement, err := db.ruleSelect(query)
	if err != nil {
		return nil, err
	}
	return db.ruleRows(ctx, statement, maxRuleRows)
}

func (db *DB) runRule(ctx context.Context, query rules.Query, rowsOf rowSource) error {
	found, err := rowsOf(ctx, query)
	if err == nil {
		err = db.writeRuleRows(query, found)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("the rule in %s: %w", query.Source, err)
	}
	return ctx.Err()
}

func (db *DB) ruleRows(ctx context.Context, statement string, maxRows int) ([]ruleRow, error) {
	// With the context, so that Ctrl-C ends a rule that never would.
	rows, err := db.conn.QueryContext(ctx, statement)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	given, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	var row ruleRow
	targets, err := row.targets(given)
	if err != nil {
		return nil, err
	}
	var found []ruleRow
	for rows.Next() {
		if len(found) == maxRows {
			return nil, fmt.Errorf("it gives more than %d rows, which is the limit: look for a join without a condition", maxRows)
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, fmt.Errorf("record_id and offset should be whole numbers: %w", err)
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

var listIndex = regexp.MustCompile(`\[\d+]`)

func (db *DB) writeRuleRows(query rules.Query, found []ruleRow) error {
	findings := db.inserter(`_findings (derived, rule, severity, file_id, record_id, path, address, field, pattern, offset,
		expected, actual, message, subject, related_address, harm)`)
	for _, row := range found {
		at, err := db.placeOf(row)
		if err != nil {
			return err
		}
		severity := query.Severity
		if row.severity.Valid {
			severity, err = rules.ParseSeverity(strings.ToLower(row.severity.V))
			if err != nil {
				return err
			}
		}
		findings.add(true, string(query.Rule), severity.String(), known(at.file), known(at.record), at.path, at.address, known(row.field),
			orNull(listIndex.ReplaceAllString(row.field.V, "[]")), known(row.offset), numberOrText(row.expected.V),
			numberOrText(row.actual.V), cmp.Or(row.message.V, string(query.Rule)),
			known(row.subject), known(row.related), known(row.harm))
	}
	return findings.flush()
}

type place struct {
	file, record  sql.Null[int64]
	path, address string
}

// placeOf says where a rule's finding lies: where its record does, or else at the path or address that it names.
func (db *DB) placeOf(row ruleRow) (place, error) {
	at := place{path: cmp.Or(row.path.V, row.address.V, "."), address: cmp.Or(row.address.V, row.path.V, ".")}
	if !row.record.Valid {
		return at, nil
	}
	// With a bare parameter SQLite would compile this again for each value.
	err := db.get("SELECT file_id, id, path, address FROM records WHERE id = (SELECT ?)", row.record).
		Scan(&at.file, &at.record, &at.path, &at.address)
	switch {
	case !errors.Is(err, sql.ErrNoRows):
		return at, err
	case row.path.Valid || row.address.Valid:
		return at, nil
	}
	return at, fmt.Errorf("it gives the record_id %d, which is no id in the view records", row.record.V)
}
