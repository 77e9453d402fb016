package store

import (
	"strings"
)

// needsLine begins a line of built-in SQL that names rows without which it has nothing to do. To look for them costs far less than
// to compile it. rules/sql/README.md has the details.
const needsLine = "\n-- needs:"

// cutNeed splits the text after a needsLine.
func cutNeed(text string) (need, rest string) {
	need, rest, _ = strings.Cut(text, "\n")
	return strings.TrimSpace(need), rest
}

// isMet reports whether a need has any rows. An empty one is always met.
func (db *DB) isMet(need string) (met bool, err error) {
	if need == "" || db.ignoresNeeds {
		return true, nil
	}
	err = db.get("SELECT EXISTS (SELECT 1 FROM " + need + ")").Scan(&met)
	return met, err
}

// runScript runs built-in statements. Where a need is not met, it still makes the tables, since other SQL names them.
func (db *DB) runScript(script string) error {
	for part := range strings.SplitSeq(needsLine+"\n"+script, needsLine) {
		need, statements := cutNeed(part)
		met, err := db.isMet(need)
		if err != nil {
			return err
		}
		if !met {
			statements = onlyCreating(statements)
		}
		if err := db.exec(statements); err != nil {
			return err
		}
	}
	return nil
}

// onlyCreating returns the CREATE statements of a script in which every statement ends a line, a comment aside.
func onlyCreating(script string) string {
	var kept strings.Builder
	within, creating := false, false
	for line := range strings.Lines(script) {
		code, _, _ := strings.Cut(line, "--")
		if code = strings.TrimSpace(code); code == "" {
			continue
		}
		if !within {
			creating = strings.HasPrefix(code, "CREATE ")
		}
		if within = !strings.HasSuffix(code, ";"); creating {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
