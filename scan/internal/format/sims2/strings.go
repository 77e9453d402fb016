package sims2

import (
	"bytes"
	"cmp"

	"corpusscan/rules"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/format/sims2/resource"
	"corpusscan/scan/internal/format/sims2/scene"
)

// The formats of a string list.
const (
	stringsWithLanguages = 0xFFFD
	stringsWithNotes     = 0xFFFE
	stringsPlain         = 0xFFFF
)

const usEnglish = 1

// leadingTexts are the first strings of one language: a name, a description and, for a sim, a surname.
type leadingTexts struct {
	language uint8
	count    int
	texts    [3][]byte
	seen     [256]bool // by language
}

// offer keeps the strings of the first language that gives a name. The game lists US English first.
func (l *leadingTexts) offer(language uint8, text []byte) {
	starts := l.count == 0 && !l.seen[language] && len(text) > 0
	continues := l.count > 0 && l.count < len(l.texts) && language == l.language
	if starts || continues {
		l.language, l.texts[l.count] = language, text
		l.count++
	}
	l.seen[language] = true
}

func (l *leadingTexts) name() []byte    { return l.texts[0] }
func (l *leadingTexts) surname() []byte { return l.texts[2] }

// stringList reads a STR# or a TTAs. In a neighborhood's main package, a STR# names the family with its instance.
// In a download made with Body Shop, the first is its tooltip.
func stringList(d *decode.Cursor, r resource.Entry) {
	const lastFamily, tooltip, bodyShopGroups = 0x7FFF, 1, 0x5F
	namesFamily := r.Package.Main && r.Instance <= lastFamily
	leading := texts(d, namesFamily || d.Env.Detailed)
	if namesFamily || r.Instance == tooltip && r.Group>>24 == bodyShopGroups {
		textFact(d, "title", leading.name())
	}
	if namesModels(r) {
		modelNames(d, r)
	}
}

func namesModels(r resource.Entry) bool {
	const typeStringList, modelNamesInstance, typeObjectDefinition = 0x53545223, 0x85, 0x4F424A44
	return r.Type == typeStringList && r.Instance == modelNamesInstance && r.Package.File.Holds(typeObjectDefinition)
}

// modelNames makes references of the strings that were read, as far as their language first changes.
func modelNames(d *decode.Cursor, r resource.Entry) {
	references := scene.ReferencesOf(d, r)
	var first *decode.Field
	for i, fields := 0, d.Fields(); i < len(fields); i++ {
		f := &fields[i]
		if d.NodeOf(f).Name == "language" {
			first = cmp.Or(first, f)
			if f.Value != first.Value {
				break
			}
		} else if d.NodeOf(f).Name == "text" {
			references.AddNameAt(decode.Spot(i), scene.TypeModel, d.TextOf(f))
		}
	}
	references.Record("")
}

// catalogText reads a CTSS, which names an object, a sim or a neighborhood.
func catalogText(d *decode.Cursor, _ resource.Entry) {
	leading := texts(d, true)
	textFact(d, "title", leading.name())
	textFact(d, "surname", leading.surname())
}

// texts reads a list of strings. Most of a neighborhood's strings are translations of its scripts' labels, so
// unless every language is wanted, those after the first are one field.
func texts(d *decode.Cursor, everyLanguage bool) (leading leadingTexts) {
	d.Leftover(rules.Note)
	resource.FileName(d)
	format := uint32(d.U16("format"))
	if known := (resource.Versions{First: stringsWithLanguages, Last: stringsPlain}); !known.Holds(format) {
		known.Check(d, "string format", format)
		d.Stop()
	}
	d.MarkHex("format", format)
	count, translations := uint32(d.U16("count")), 0
	if format == stringsPlain {
		return plainStrings(d, count)
	}
	if format == stringsWithLanguages && !everyLanguage {
		count, translations = firstLanguage(d.Peek(d.Left()), count)
	}
	leading = readStrings(d, format, count)
	if translations > 0 {
		d.Skip("translations", int64(translations))
	}
	return leading
}

// plainStrings reads format 0xFFFF. The Sims 1 has bare strings under that number, and one Sims 2 library gives it
// languages and notes, so either may fit.
func plainStrings(d *decode.Cursor, count uint32) (leading leadingTexts) {
	d.Doubt()
	d.Try(
		func(d *decode.Cursor) { leading = readStrings(d, stringsWithLanguages, count) },
		func(d *decode.Cursor) { leading = readStrings(d, stringsPlain, count) },
	)
	return leading
}

func readStrings(d *decode.Cursor, format, count uint32) (leading leadingTexts) {
	d.List("strings", count, func(d *decode.Cursor) {
		language := uint8(usEnglish)
		if format == stringsWithLanguages {
			language = d.U8("language")
		}
		leading.offer(language, d.Strz("text"))
		if format != stringsPlain {
			d.Strz("note")
		}
	})
	return leading
}

// firstLanguage returns how many of count strings come before the language first changes, and the size of the
// rest. If the data does not hold count strings it returns count, so that reading them finds the fault.
func firstLanguage(data []byte, count uint32) (strings uint32, restSize int) {
	position, restStart := 0, 0
	for i := range count {
		if position == len(data) {
			return count, 0
		}
		inFirst := strings == i && data[position] == data[0]
		position++
		for range 2 { // the text and its note
			if position < len(data) && data[position] == 0 { // as most notes are
				position++
				continue
			}
			length := bytes.IndexByte(data[position:], 0)
			if length < 0 {
				return count, 0
			}
			position += length + 1
		}
		if inFirst {
			strings, restStart = i+1, position
		}
	}
	return strings, position - restStart
}

// textFact records text that people will read as a name, unless it is blank.
func textFact(d *decode.Cursor, name string, text []byte) {
	const longest = 120
	text = bytes.TrimSpace(text[:min(len(text), longest)])
	if len(text) > 0 {
		d.TextFact(name, string(bytes.ToValidUTF8(text, []byte("\uFFFD"))))
	}
}
