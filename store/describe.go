package store

import (
	"context"
	"fmt"
	"strings"

	"corpusscan/rules"
)

// answers returns what all families say on a topic of rules/sql/README.md, as one subquery with these columns.
func answers(topic string, columns ...string) string {
	list := strings.Join(columns, ", ")
	selects := []string{"SELECT NULL AS " + strings.Join(columns, ", NULL AS ") + " WHERE FALSE"}
	for _, answer := range rules.Answers(topic) {
		selects = append(selects, "SELECT "+list+" FROM "+subquery(answer))
	}
	return subquery(strings.Join(selects, "\nUNION ALL "))
}

func (db *DB) writeSharedTables() error {
	script, err := rules.SharedTables()
	if err != nil {
		return err
	}
	return db.runScript(script)
}

// describeFiles stores what the families know of files and collections, so that no report has to ask them.
func (db *DB) describeFiles(ctx context.Context) error {
	if err := db.writeSharedTables(); err != nil {
		return err
	}
	const label = "UPDATE _files SET %[1]s = named.%[1]s FROM %[2]s AS named WHERE _files.id = named.file_id"
	for _, statement := range []string{
		"UPDATE _files SET title = NULL, kind = NULL WHERE title IS NOT NULL OR kind IS NOT NULL",
		fmt.Sprintf(label, "title", answers("titles", "file_id", "title")),
		fmt.Sprintf(label, "kind", answers("kinds", "file_id", "kind")),
		"DELETE FROM _needs; INSERT INTO _needs SELECT * FROM " + answers("needs", "file_id", "needed_id", "name"),
		"DELETE FROM _unused; INSERT OR IGNORE INTO _unused SELECT * FROM " + answers("unused", "file_id"),
		// Two families may both know a folder.
		`DELETE FROM _collections; INSERT INTO _collections (kind, address, name, prefix, counts)
		 SELECT kind, address, min(name), prefix, counts FROM ` + answers("collections", "kind", "address", "name", "prefix", "counts") + `
		 GROUP BY address, prefix, kind ORDER BY address, prefix, kind`,
	} {
		if err := db.exec(statement); err != nil {
			return err
		}
	}
	return db.assignFiles(ctx)
}

func (db *DB) foldFindings() error {
	return db.exec("UPDATE _findings SET folded = TRUE WHERE id IN " + answers("folded", "id"))
}

func (db *DB) writeSubjects() error {
	return db.exec("DELETE FROM _subjects; INSERT INTO _subjects SELECT record_id, min(subject) FROM " +
		answers("subjects", "record_id", "subject") + " GROUP BY 1")
}
