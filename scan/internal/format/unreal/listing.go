package unreal

import (
	"fmt"
	"math"
	"strings"

	"corpusscan/scan/internal/decode"
)

// A listingLine is a token or a label, as `show` prints it. Only Env.Detailed keeps any.
type listingLine struct {
	offset, position int64
	depth            int
	op               string
	name             string
	operands         []decode.Spot
}

const noLine = -1

func (o *object) startLine(position int64, op byte) int {
	if !o.d.Env.Detailed {
		return noLine
	}
	return o.appendLine(listingLine{position: position, op: fmt.Sprintf("%02X", op), name: "?"})
}

func (o *object) startLabelLine() int {
	if !o.d.Env.Detailed {
		return noLine
	}
	return o.appendLine(listingLine{position: o.memoryPosition(), name: "label"})
}

func (o *object) appendLine(line listingLine) int {
	s := &o.script
	line.offset, line.depth = o.d.Pos(), s.depth
	s.lines = append(s.lines, line)
	return len(s.lines) - 1
}

// nameLine completes the newest line, whose op is the field at spot.
func (o *object) nameLine(t *token, spot decode.Spot) {
	if !o.d.OK() {
		return
	}
	line := len(o.script.lines) - 1
	o.script.lines[line].name = t.name
	if t == &nativeCall {
		o.addToLine(line, spot)
		o.d.Comment(nativeName(o.d.Fields()[spot].Value))
	} else {
		o.d.Comment(t.name)
	}
}

// addToLine adds the fields from first to the one read last.
func (o *object) addToLine(line int, first decode.Spot) {
	if line == noLine {
		return
	}
	l := &o.script.lines[line]
	for spot := first; spot <= o.d.Last(); spot++ {
		l.operands = append(l.operands, spot)
	}
}

func (o *object) printScript() {
	lines := o.script.lines
	if len(lines) == 0 {
		return
	}
	o.d.Printf("%-8s  %-6s  %-6s  op  token\n", "package", "record", "memory")
	for _, line := range lines {
		o.d.Printf("%08X  %-6s  %-6s  %2s  %s%s", o.row.data.Offset+line.offset,
			fmt.Sprintf("%04X", line.offset), fmt.Sprintf("%04X", line.position), line.op, strings.Repeat("  ", line.depth), line.name)
		for _, spot := range line.operands {
			o.d.Printf("%s", o.operandText(&o.d.Fields()[spot]))
		}
		o.d.Printf("\n")
	}
}

func (o *object) operandText(f *decode.Field) string {
	switch kind, field := o.d.KindOf(f), o.d.NodeOf(f).Name; {
	case kind.Class.IsGroup():
		return ""
	case kind == refKind:
		return " " + o.describe(ref(f.Value))
	case kind == nameKind:
		return " '" + string(o.d.TextOf(f)) + "'"
	case kind == decode.Strz:
		return fmt.Sprintf(" %q", fromLatin1(o.d.TextOf(f)))
	case kind.Class == decode.Text:
		return fmt.Sprintf(" %q", o.d.TextOf(f))
	case kind.Class == decode.Float:
		return fmt.Sprint(" ", float32(math.Float64frombits(f.Value)))
	case field == "target":
		return o.targetText(int64(f.Value))
	case field == "native":
		return strings.TrimRight(fmt.Sprint(" ", f.Value, " ", nativeName(f.Value)), " ")
	case field == "cast" && casts[f.Value] != "":
		return " " + casts[f.Value]
	case field == "int", field == "byte":
		return fmt.Sprint(" ", int64(f.Value))
	default:
		return fmt.Sprintf(" %s=%d", strings.TrimPrefix(field, "debug_"), int64(f.Value))
	}
}

func (o *object) targetText(target int64) string {
	if target != noTarget && o.script.whole && !o.script.isTokenStart(target) {
		return fmt.Sprintf(" -> %04X (no token starts there)", target)
	}
	return fmt.Sprintf(" -> %04X", target)
}
