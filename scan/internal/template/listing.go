package template

import (
	"strconv"
	"strings"

	"corpusscan/internal/lazy"
	"corpusscan/scan/internal/decode"
	"corpusscan/scan/internal/template/syntax"
)

// refuseMemberAfterRest catches a listing that takes empty brackets for "of unknown length".
func refuseMemberAfterRest(definition *syntax.Type) {
	rest := ""
	for _, s := range flatten(nil, definition.Body) {
		d, isField := s.(*syntax.Declaration)
		switch {
		case !isField || d.Local || d.Attributes != nil || definition.Form == syntax.Union:
			rest = ""
		case rest != "":
			panic(d.Errorf("%s follows %s[], which takes all remaining bytes: "+
				"give that a length, or write strz for text that ends in a NUL", d.Name, rest))
		case len(d.Dimensions) > 0 && d.Dimensions[0] == nil:
			rest = d.Name
		}
	}
}

var sizeComment = lazy.Regexp(`(?i)\b(?:size(?:of)?(?:\(\w+\))?\b[\s:=]*(?:is )?(0x[\da-f]+|[\da-f]+h|\d+)\b` +
	`|(0x[\da-f]+|[\da-f]+h|\d+) bytes\b)`)

func (c *compiler) checkSizeComment(definition *syntax.Type) {
	match := sizeComment().FindStringSubmatch(definition.Remark)
	if match == nil {
		return
	}
	stated := strings.ToLower(match[1] + match[2])
	asHex, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimPrefix(stated, "0x"), "h"), 16, 64)
	claim := asHex
	if decimal, err := strconv.ParseInt(stated, 10, 64); err == nil {
		claim = decimal
	}
	size, fixed := c.fixedSize(c.resolve(definition), false)
	if err != nil || !fixed || size == claim {
		return
	}
	warning := definition.Errorf("the comment gives %s a size of %s, but its members take %s",
		definition.Name, stated, decode.ByteCount(size))
	if size == asHex {
		warning.Cause += ", which is " + stated + " in hexadecimal"
	}
	c.program.Warnings = append(c.program.Warnings, warning)
}
