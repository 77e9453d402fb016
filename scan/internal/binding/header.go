package binding

import (
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"corpusscan/internal/lazy"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/template/syntax"
)

// A header is what a template's opening comments say about the files that it reads.
type header struct {
	// masks are the patterns of its "File Mask:" line.
	masks []string
	// includes are the names of the files that it includes, without their folders and in lower case.
	includes []string
	// signatures are the alternatives of its "ID Bytes:" line.
	signatures [][]signatureByte
}

type signatureByte struct {
	offset int64
	value  byte
}

var (
	maskLine      = lazy.Regexp(`(?im)^[\s/*]*File Masks?:(.*)$`)
	signatureLine = lazy.Regexp(`(?im)^[\s/*]*ID Bytes:(.*)$`)
	includeLine   = lazy.Regexp(`(?m)^\s*#\s*include\s*["<](?:.*[/\\])??([^/\\">\n]+)[">]`)
	// signaturePart is a skip such as [+4], or bytes in hexadecimal.
	signaturePart = lazy.Regexp(`\[\s*\+\s*(\w+)\s*\]|\b(?:0x)?((?:[[:xdigit:]]{2})+)\b`)
)

// readHeader reads only the header, so the file need not be a whole template.
func readHeader(path string) (header, error) {
	source, err := syntax.ReadFile(path)
	return parseHeader(source), err
}

func parseHeader(source string) header {
	h := header{masks: headerValues(maskLine(), source, ",; ")}
	for _, mask := range h.masks {
		// People write ".dat" and "DAT" for *.dat.
		if extension := strings.TrimPrefix(mask, "."); extension != "" && !strings.ContainsAny(extension, `*?./\`) {
			h.masks = append(h.masks, "*."+extension)
		}
	}
	for _, alternative := range headerValues(signatureLine(), source, ",") {
		if signature := parseSignature(alternative); signature != nil {
			h.signatures = append(h.signatures, signature)
		}
	}
	for _, include := range includeLine().FindAllStringSubmatch(source, -1) {
		h.includes = append(h.includes, strings.ToLower(include[1]))
	}
	return h
}

func headerValues(line *regexp.Regexp, source, separators string) []string {
	match := line.FindStringSubmatch(source)
	if match == nil {
		return nil
	}
	values, _, _ := strings.Cut(match[1], "//")
	return strings.FieldsFunc(values, func(r rune) bool { return r == '\t' || strings.ContainsRune(separators, r) })
}

func parseSignature(text string) (signature []signatureByte) {
	offset := int64(0)
	for _, part := range signaturePart().FindAllStringSubmatch(text, -1) {
		// The pattern matched one of the two, and the other is empty.
		skip, _ := strconv.ParseInt(part[1], 0, 32)
		values, _ := hex.DecodeString(part[2])
		offset += skip
		for _, value := range values {
			signature = append(signature, signatureByte{offset, value})
			offset++
		}
	}
	return signature
}

// isEmpty reports whether the header binds the template to nothing.
func (h header) isEmpty() bool { return len(h.masks) == 0 && len(h.signatures) == 0 }

// acceptsBytes reports whether a record has one of the header's ID bytes, or the header names none.
func (h header) acceptsBytes(source decode.Source) bool {
	return len(h.signatures) == 0 || slices.ContainsFunc(h.signatures, func(signature []signatureByte) bool {
		return !slices.ContainsFunc(signature, func(want signatureByte) bool {
			got, err := source.Read(want.offset, 1)
			return err != nil || len(got) == 0 || got[0] != want.value
		})
	})
}
