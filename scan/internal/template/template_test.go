package template

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/shape"
)

// A reading is what a template made of a record.
type reading struct {
	decode.Outcome
	// fields holds "path=value" for each value, joined by spaces. A comment follows its field in angle brackets.
	fields string
	// findings holds "severity rule field: message".
	findings []string
}

func mustCompile(t testing.TB, file, source string) *Template {
	t.Helper()
	template, err := compile(file, source, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return template
}

func read(template *Template, data string) reading {
	return readFrom(template, decode.InMemory([]byte(data)), decode.Env{Path: "saves/Slot 1.dat", Detailed: true})
}

func readFrom(template *Template, source decode.Source, env decode.Env) (r reading) {
	var d decode.Cursor
	d.Reset(source, decode.NewLayout(), env)
	template.Decode(&d)
	d.Finish(&r.Outcome)
	r.fields = spellFields(&d)
	for _, f := range r.Findings {
		r.findings = append(r.findings, strings.TrimSpace(fmt.Sprintf("%s %s %s", f.Severity, f.Rule, f.Field))+": "+f.Message)
	}
	return r
}

func spellFields(d *decode.Cursor) string {
	const most = 200
	comments := maps.Collect(d.Comments())
	var parts []string
	for i, f := range d.Fields()[:min(most, len(d.Fields()))] {
		part := ""
		if !d.KindOf(&f).Class.IsGroup() {
			part = "=" + spellValue(d, &f)
		}
		if comment := comments[decode.Spot(i)]; comment != "" {
			part += "<" + comment + ">"
		}
		if part != "" {
			parts = append(parts, d.PathOf(decode.Spot(i))+part)
		}
	}
	return strings.Join(parts, " ")
}

func spellValue(d *decode.Cursor, f *decode.Field) string {
	switch kind := d.KindOf(f); kind.Class {
	case decode.Text:
		return strconv.Quote(string(d.TextOf(f)))
	case decode.Array:
		data, _ := d.Source().Read(f.Offset, f.Size)
		var numbers []string
		for number := range slices.Chunk(data, int(kind.Element.Size)) {
			numbers = append(numbers, shape.Number(kind.Element, kind.Element.Decode(number, f.BigEndian())).String())
		}
		return strings.Join(numbers, ",")
	}
	return shape.Of(d, f).String()
}

// wantFindings takes the beginning of each finding.
func (r reading) wantFindings(t *testing.T, want ...string) {
	t.Helper()
	if !slices.EqualFunc(r.findings, want, strings.HasPrefix) {
		t.Errorf("findings:\n  %s\nwant:\n  %s", strings.Join(r.findings, "\n  "), strings.Join(want, "\n  "))
	}
}

// A fit is a template, a record that it reads to the last byte, and the fields that it gives.
type fit struct{ name, source, data, fields string }

func testFits(t *testing.T, file string, fits []fit) {
	for _, c := range fits {
		t.Run(c.name, func(t *testing.T) {
			template := mustCompile(t, file, c.source)
			r := read(template, c.data)
			if r.fields != c.fields || template.Warnings != nil {
				t.Errorf("got  %s %q\nwant %s", r.fields, template.Warnings, c.fields)
			}
			r.wantFindings(t)
		})
	}
}
