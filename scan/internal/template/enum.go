package template

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"corpusscan/internal/lazy"
	"corpusscan/rules"
	"corpusscan/scan/internal/template/syntax"
)

// An enumerator is one name of an enum: the last explicit value before it, if any, plus a distance.
type enumerator struct {
	syntax.Pos
	name     string
	enum     *syntax.Type
	base     syntax.Expr
	distance int64
	value    value
	pending  bool
}

// An enumeration holds the names of an enum's values.
type enumeration struct {
	names map[uint64]string
	// masks are the values other than zero, those of the most bits first.
	masks []uint64
}

func (c *compiler) listEnumerators() {
	for _, enum := range c.program.Enums {
		next := enumerator{Pos: enum.Pos, enum: enum}
		for _, constant := range enum.Constants {
			if constant.Value != nil {
				next.base, next.distance = constant.Value, 0
			}
			next.name = constant.Name
			e := new(next)
			c.enumerators[e.name], c.enums[enum] = append(c.enumerators[e.name], e), append(c.enums[enum], e)
			next.distance++
		}
	}
}

// enumerator returns the constant that a name means: the last before it, or else the first after it.
func (c *compiler) enumerator(x *syntax.Name) *enumerator {
	namesakes := c.enumerators[x.Name]
	if len(namesakes) == 0 {
		return nil
	}
	c.charge(x.Pos, len(namesakes))
	return namesakes[max(0, slices.IndexFunc(namesakes, func(e *enumerator) bool { return e.enum == x.Enum }))]
}

// enumConstant compiles the use of a constant. If several branches define it, the run decides which is meant.
func (c *compiler) enumConstant(e *enumerator) expression {
	typed := func(e *enumerator) value { return value{typ: c.resolve(e.enum), bits: c.valueOf(e).bits} }
	var enums []*syntax.Type
	var values []value
	for _, namesake := range c.enumerators[e.name] {
		if e.enum.Conditional && namesake.enum.Conditional {
			enums, values = append(enums, namesake.enum), append(values, typed(namesake))
		}
	}
	if len(enums) < 2 {
		return constant(typed(e))
	}
	return func(m *machine) value { return values[m.latest(e.name, enums)] }
}

// valueOf returns a constant as a plain integer.
func (c *compiler) valueOf(e *enumerator) value {
	if e.value.typ != nil {
		return e.value
	}
	if e.pending {
		panic(e.Errorf("the value of %s depends on itself", e.name))
	}
	defer func(before bool) { e.pending, c.inEnum = false, before }(c.inEnum)
	e.pending, c.inEnum = true, true
	n, ok := c.constantOf(e.base)
	if !ok && e.base != nil {
		panic(e.base.Where().Errorf("the value of %s is not a constant", e.name))
	}
	t := intType
	if e.enum.Base != nil && c.resolve(e.enum.Base).class == integer {
		t = c.resolve(e.enum.Base)
	}
	e.value = value{typ: t, bits: t.cut(uint64(n + e.distance))}
	return e.value
}

func (c *compiler) enumType(definition *syntax.Type) *dataType {
	t := *intType
	if definition.Base != nil {
		t = *c.resolve(definition.Base)
	}
	if t.class != integer {
		panic(definition.Errorf("an enum's type must be an integer, not %s", t.name))
	}
	t.name, t.character, t.clock, t.attributes = "enum "+definition.Name, false, nil, definition.Attributes
	if definition.Name == "" {
		t.name = "its enum"
	}
	t.enum = &enumeration{names: map[uint64]string{}}
	for _, e := range c.enums[definition] {
		n := t.cut(c.valueOf(e).bits)
		if t.enum.names[n] != "" {
			continue
		}
		t.enum.names[n] = e.name
		if n != 0 {
			t.enum.masks = append(t.enum.masks, n)
		}
	}
	slices.SortStableFunc(t.enum.masks, func(a, b uint64) int { return cmp.Compare(t.countBits(b), t.countBits(a)) })
	countsOn := slices.ContainsFunc(c.enums[definition], func(e *enumerator) bool { return e.distance > 0 })
	t.flags = namesFlags(definition.Name) || !countsOn && t.looksLikeFlags()
	return &t
}

// countBits leaves out those that only extend the sign.
func (t *dataType) countBits(n uint64) int { return bits.OnesCount64(n << (64 - 8*t.size)) }

func namesFlags(typeName string) bool { return strings.Contains(strings.ToLower(typeName), "flag") }

var namesNothing = lazy.Regexp(`(?i)none$|^no_?flag`)

// looksLikeFlags reports whether most values are single bits, and they do not merely count.
func (t *dataType) looksLikeFlags() bool {
	singles, highest := 0, uint64(0)
	for _, mask := range t.enum.masks {
		highest = max(highest, mask)
		if t.countBits(mask) == 1 {
			singles++
		}
	}
	if zero, hasZero := t.enum.names[0]; highest == 2 && hasZero && !namesNothing().MatchString(zero) {
		return false
	}
	others := len(t.enum.masks) - singles
	return singles >= 2 && 2*others < singles && (others == 0 || highest > uint64(len(t.enum.masks)))
}

// flagNames writes n as "A | B", and returns the bits that no constant accounts for.
func (m *machine) flagNames(e *enumeration, n uint64) (names string, unnamed uint64) {
	if name, known := e.names[n]; known {
		return name, 0
	}
	m.spend(int64(len(e.masks)))
	var used []uint64
	unnamed = n
	for _, mask := range e.masks {
		if n&mask == mask && unnamed&mask != 0 {
			used, unnamed = append(used, mask), unnamed&^mask
		}
	}
	slices.Sort(used)
	parts := make([]string, len(used))
	for i, mask := range used {
		parts[i] = e.names[mask]
	}
	return strings.Join(parts, " | "), unnamed
}

// enumName names the value that was just read, or reports that the enum does not.
func (m *machine) enumName(d *declaration, t *dataType, n uint64) string {
	if name, known := t.enum.names[n]; known {
		return name
	}
	if t.flags || d.flags {
		if names, unnamed := m.flagNames(t.enum, n); unnamed == 0 {
			return names
		}
	}
	found := string(m.format(value{typ: t, bits: n}))
	m.report(rules.TemplateEnum, rules.Warning, "%s is %s, which is not in %s", d.symbol.name, found, t.name).WantText(t.name, found)
	return ""
}

var enumFunctions = map[string]builtIn{
	"EnumToString": {1, 1, func(_ *machine, args []value) value {
		if args[0].typ.enum == nil {
			return textValue(nil)
		}
		return textValue([]byte(args[0].typ.enum.names[args[0].bits]))
	}},
	"EnumFlagsToString": {1, 1, func(m *machine, args []value) value {
		if args[0].typ.enum == nil {
			return textValue(nil)
		}
		names, _ := m.flagNames(args[0].typ.enum, args[0].bits)
		return textValue([]byte(names))
	}},
	"EnumStringToFlags": {1, 1, func(m *machine, args []value) value {
		var flags uint64
		for name := range strings.SplitSeq(string(m.text(args[0])), "|") {
			flags |= m.template.flags[strings.TrimSpace(name)]
		}
		return whole(int64(flags))
	}},
}

// constantsByName is what EnumStringToFlags looks in. It is made only for a template that calls that.
func (c *compiler) constantsByName() map[string]uint64 {
	if !c.called["EnumStringToFlags"] {
		return nil
	}
	byName := map[string]uint64{}
	for name, namesakes := range c.enumerators {
		_ = syntax.Try(func() { byName[name] = c.valueOf(namesakes[len(namesakes)-1]).bits }) // one that has no value is no flag
	}
	return byName
}
