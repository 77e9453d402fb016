package decode

import (
	"errors"
	"fmt"
	"strconv"

	"corpusscan/rules"
)

// A Finding is something wrong or unusual in a record. Its message says what was expected and what was found.
type Finding struct {
	Rule     rules.ID
	Severity rules.Severity
	// Field is the field's name in this record, and Pattern the same without list indexes.
	Field, Pattern string
	// Position is the offset in the record that the cursor was reading.
	Position         int64
	Expected, Actual string
	Message          string
	// Member is 1 + the index of the member that the finding is about, or 0 if it is about the record itself.
	// Related is the same for a second member that has a part in it.
	Member, Related int
	// Size is set if the finding is about so many bytes from Position: compressed ones that do not unpack, or zeros.
	// For zeros, Lost says what lay there.
	Size int64
	Lost string

	cursor *Cursor
	more   int // findings of the same rule that were dropped after this one
}

// Note reports something unusual that healthy files show, at the field read last.
// The methods of the result add to the finding, and must be called before the cursor is used again.
func (d *Cursor) Note(rule rules.ID, format string, args ...any) *Finding {
	return d.Report(rule, rules.Note, format, args...)
}

// Warn reports an inconsistency, or something that this tool does not know.
func (d *Cursor) Warn(rule rules.ID, format string, args ...any) *Finding {
	return d.Report(rule, rules.Warning, format, args...)
}

// Error reports proven damage that does not stop the reading.
func (d *Cursor) Error(rule rules.ID, format string, args ...any) *Finding {
	return d.Report(rule, rules.Error, format, args...)
}

// Fail reports proven damage and ends the frame.
func (d *Cursor) Fail(rule rules.ID, format string, args ...any) *Finding {
	if d.failed {
		return d.discard()
	}
	count := len(d.findings)
	f := d.Error(rule, format, args...)
	d.Stop()
	if len(d.findings) > count {
		d.failure = len(d.findings)
	}
	return f
}

// Stop ends the frame without a finding: the decoder has reported why, or something else has.
func (d *Cursor) Stop() {
	if !d.failed && d.stoppedAt == nil {
		d.stoppedAt = d.layout.nodes[d.previous]
	}
	d.failed = true
	d.alarms++
	d.updateLimit()
}

// Exceed reports that a limit was reached, and ends the record.
func (d *Cursor) Exceed(format string, args ...any) {
	d.Abort(rules.LimitExceeded, rules.Warning, fmt.Sprintf(format, args...))
}

// Overflow reports that a limit keeps members from being read. Unlike Report, it also speaks after a failure.
func (d *Cursor) Overflow(format string, args ...any) *Finding {
	d.findings = append(d.findings, Finding{Rule: rules.LimitExceeded, Severity: rules.Warning, Message: fmt.Sprintf(format, args...)})
	return &d.findings[len(d.findings)-1]
}

// Abort ends the record with a finding that is neither folded, capped nor blamed on a list.
func (d *Cursor) Abort(rule rules.ID, severity rules.Severity, message string) {
	if d.exhausted {
		return
	}
	d.findings = append(d.findings, Finding{Rule: rule, Severity: severity, Message: message, cursor: d})
	d.findings[len(d.findings)-1].At(d.Last())
	d.failure, d.exhausted = 0, true
	d.Stop()
}

// Report raises a finding at the field read last. After a failure it does nothing, since the values that led
// to it were not read from the record.
func (d *Cursor) Report(rule rules.ID, severity rules.Severity, format string, args ...any) *Finding {
	if d.failed {
		return d.discard()
	}
	if severity > rules.Note {
		d.alarms++
		if d.unknown != 0 {
			d.foldIntoUnknown(format, args...)
			return d.discard()
		}
	}
	if last := d.lastAllowed(rule); last != nil {
		last.more++
		return d.discard()
	}
	d.findings = append(d.findings, Finding{Rule: rule, Severity: min(severity, d.ceiling), Message: fmt.Sprintf(format, args...), cursor: d})
	return d.findings[len(d.findings)-1].At(d.Last())
}

// failAt fails at a field that could not be read, and so was never recorded.
func (d *Cursor) failAt(name string, kind *Kind, rule rules.ID, format string, args ...any) *Finding {
	if d.failed {
		return d.discard()
	}
	node := d.layout.child(d.node, name, kind)
	d.previous = int32(node.Index)
	f := d.Fail(rule, format, args...)
	f.Field, f.Pattern, f.Position = string(appendStep(d.layout.appendPath(nil, d.fields, d.group), name, kind, "")), node.Path, d.pos
	return f
}

// lastAllowed returns the rule's last finding if the rule has had its share.
func (d *Cursor) lastAllowed(rule rules.ID) *Finding {
	if len(d.findings) < MaxFindingsPerRule {
		return nil
	}
	count := 0
	for i := range d.findings {
		if d.findings[i].Rule == rule {
			count++
			if count == MaxFindingsPerRule {
				return &d.findings[i]
			}
		}
	}
	return nil
}

func (d *Cursor) discard() *Finding {
	d.discarded = Finding{}
	return &d.discarded
}

// UnknownVersion warns that the field read last names a layout that this tool does not know. The decoder goes on
// with the nearest one, or calls Stop. Later warnings and errors fold into this finding, which says whether it fitted.
func (d *Cursor) UnknownVersion(what, got, known string) *Finding {
	if d.unknown != 0 {
		return d.discard()
	}
	count := len(d.findings)
	f := d.Warn(rules.UnknownVersion, "%s %s is not known (known: %s)", what, got, known).WantText(known, got)
	if len(d.findings) > count {
		d.unknown = len(d.findings)
	}
	return f
}

func (d *Cursor) foldIntoUnknown(format string, args ...any) {
	if d.misfit == "" {
		d.misfit = fmt.Sprintf("at offset %d, ", d.pos) + fmt.Sprintf(format, args...)
	}
}

// Findings returns the record's findings so far. A decoder may still add to their messages.
func (d *Cursor) Findings() []Finding { return d.findings }

// Doubt keeps the record's findings below error, for a layout that is not known to be right.
func (d *Cursor) Doubt() { d.ceiling = rules.Warning }

// At points the finding to an earlier field.
func (f *Finding) At(spot Spot) *Finding {
	if f.cursor != nil && spot >= 0 && int(spot) < len(f.cursor.fields) {
		field := &f.cursor.fields[spot]
		f.Field, f.Pattern, f.Position = f.cursor.PathOf(spot), f.cursor.NodeOf(field).Path, field.Offset
	}
	return f
}

// Offset points the finding to bytes that belong to no field.
func (f *Finding) Offset(offset int64) *Finding {
	f.Field, f.Pattern, f.Position = "", "", offset
	return f
}

// Want gives the expected and the actual number.
func (f *Finding) Want(expected, actual int64) *Finding {
	return f.WantText(strconv.FormatInt(expected, 10), strconv.FormatInt(actual, 10))
}

// WantText gives the expected and the actual value.
func (f *Finding) WantText(expected, actual string) *Finding {
	f.Expected, f.Actual = expected, actual
	return f
}

// On files the finding under a member, by the index that Add returned. Its field and offset stay the container's.
func (f *Finding) On(member int) *Finding {
	f.Member = member + 1
	return f
}

// With names a second member that has a part in the finding.
func (f *Finding) With(member int) *Finding {
	f.Related = member + 1
	return f
}

// A Problem is an error that says which finding it should become.
type Problem struct {
	Rule     rules.ID
	Severity rules.Severity
	Message  string
}

func (p *Problem) Error() string { return p.Message }

// NewProblem returns a *Problem.
func NewProblem(rule rules.ID, severity rules.Severity, format string, args ...any) error {
	return &Problem{Rule: rule, Severity: severity, Message: fmt.Sprintf(format, args...)}
}

// AsProblem returns the Problem in err, or else err as a finding of the given rule.
func AsProblem(err error, rule rules.ID, severity rules.Severity) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	return &Problem{Rule: rule, Severity: severity, Message: err.Error()}
}

// Hex writes a 32-bit value as messages do.
func Hex(value uint32) string { return fmt.Sprintf("0x%08X", value) }

// ByteCount writes "1 byte" or "7 bytes".
func ByteCount(n int64) string {
	if n == 1 {
		return "1 byte"
	}
	return strconv.FormatInt(n, 10) + " bytes"
}
