package rules

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
)

// sqlFiles has a folder for each family, laid out as sql/README.md says.
//
//go:embed sql
var sqlFiles embed.FS

type sqlFile struct{ name, text string }

// readSQL returns the built-in files that match a pattern, sorted by name. Neither step can fail on embedded files.
func readSQL(pattern string) []sqlFile {
	names, _ := fs.Glob(sqlFiles, pattern)
	files := make([]sqlFile, len(names))
	for i, name := range names {
		text, _ := sqlFiles.ReadFile(name)
		files[i] = sqlFile{name, string(text)}
	}
	return files
}

// Queries returns the built-in cross-file rules.
func Queries() ([]Query, error) {
	var queries []Query
	for _, file := range readSQL("sql/*/*.sql") {
		query, err := parseQuery(file.name, file.text)
		if err != nil {
			return nil, err
		}
		queries = append(queries, query)
	}
	return queries, nil
}

var privateObject = regexp.MustCompile(`^CREATE (TABLE|VIEW) (_\w+)`)

// SharedTables returns the statements that remake the tables which each family's rules and names share.
func SharedTables() (string, error) {
	var drops, script strings.Builder
	for _, file := range readSQL("sql/*/tables/*.sql") {
		for line := range strings.Lines(file.text) {
			if made := privateObject.FindStringSubmatch(line); made != nil {
				drops.WriteString("DROP " + made[1] + " IF EXISTS " + made[2] + ";\n")
			}
		}
		script.WriteString("\n-- needs:\n" + file.text) // a need ends with its file
	}
	return drops.String() + script.String(), nil
}

var answerFiles = sync.OnceValue(func() []sqlFile { return readSQL("sql/*/names/*.sql") })

// Answers returns the SELECTs with which the families answer one of the store's questions, such as "titles".
func Answers(topic string) []string {
	var selects []string
	for _, file := range answerFiles() {
		if about, _, _ := strings.Cut(strings.TrimSuffix(path.Base(file.name), ".sql"), "-"); about == topic {
			selects = append(selects, file.text)
		}
	}
	return selects
}
