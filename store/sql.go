package store

import (
	"context"
	"database/sql"
	"strconv"

	"corpusscan/scan"
)

// Short statements run without a context: the driver starts a goroutine for each one that can be cancelled.

func (db *DB) exec(statements string, args ...any) error {
	_, err := db.conn.ExecContext(context.Background(), statements, args...)
	return err
}

func (db *DB) get(query string, args ...any) *sql.Row {
	return db.conn.QueryRowContext(context.Background(), query, args...)
}

// each calls visit for every row of a query.
func (db *DB) each(ctx context.Context, visit func(*sql.Rows) error, query string, args ...any) error {
	// Stepping is not cancellable for the same reason, so the context is looked at between rows.
	rows, err := db.conn.QueryContext(context.WithoutCancel(ctx), query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// collect returns the rows of a query. columns gives the fields of a T that they are read into.
func collect[T any](ctx context.Context, db *DB, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := db.each(ctx, func(rows *sql.Rows) error {
		var row T
		err := rows.Scan(columns(&row)...)
		all = append(all, row)
		return err
	}, query, args...)
	return all, err
}

// orNull turns a zero value into NULL.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// known gives the value of a column that was read, or NULL.
func known[T any](column sql.Null[T]) any {
	if !column.Valid {
		return nil
	}
	return column.V
}

func sqlValue(v scan.Value) any {
	switch {
	case v.IsText():
		return v.Text
	case v.IsFloat():
		return v.Float
	}
	return v.Integer
}

// numberOrText stores the expected and actual values of findings so that SQL can compare them.
func numberOrText(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return n
	}
	return orNull(text)
}
