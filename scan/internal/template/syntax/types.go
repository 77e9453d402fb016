package syntax

import (
	"corpusscan/internal/lazy"
)

func (p *parser) isType(name string) bool {
	t := p.program.Types[name]
	return t != nil && t.Form != Undefined || p.IsBuiltIn(name)
}

// typeNamed returns the type that a name stands for here. One that is not yet defined may still be, further down.
func (p *parser) typeNamed(name *token) *Type {
	t := p.program.Types[name.text]
	if t == nil {
		t = (&Type{Pos: name.Pos, Name: name.text})
		if p.IsBuiltIn(name.text) {
			t.Form = BuiltIn
		}
		p.program.Types[name.text] = t
	}
	return t
}

// define gives a name its meaning from here on, and for the mentions that came before any definition.
func (p *parser) define(definition Type) *Type {
	definition.Conditional = p.editor && p.inBranch
	if !definition.Conditional {
		return p.assign(definition)
	}
	t := &definition
	p.definitions = append(p.definitions, &Definition{Pos: t.Pos, Type: t})
	varying := Type{Pos: t.Pos, Form: Varying, Name: t.Name, Alternatives: []*Type{t}}
	switch before := p.program.Types[t.Name]; {
	case before == nil || before.Form == Undefined || p.definedIn[t.Name] != p.body:
		p.assign(varying)
	case before.Form == Varying:
		before.Alternatives = append(before.Alternatives, t)
	default:
		varying.Alternatives = []*Type{before, t}
		p.assign(varying)
	}
	return t
}

func (p *parser) assign(definition Type) *Type {
	t := p.program.Types[definition.Name]
	if t == nil || t.Form != Undefined {
		t = new(Type)
	}
	*t = definition
	if t.Name != "" {
		p.program.Types[t.Name], p.definedIn[t.Name] = t, p.body
	}
	return t
}

// qualifiedName drops the namespaces before a name.
func (p *parser) qualifiedName() *token {
	name := p.name()
	for p.accept("::") {
		name = p.name()
	}
	return name
}

// typeSpecifier parses a type, and reports whether its body stood here.
func (p *parser) typeSpecifier() (t *Type, defined bool) {
	defer p.restore(p.deeper())
	switch keyword := p.current(); {
	case p.accept("struct"):
		return p.structType(keyword, Struct)
	case p.accept("union"):
		return p.structType(keyword, Union)
	case p.accept("enum"):
		return p.enumType(keyword.Pos)
	case p.accept("unsigned"):
		t = p.integerType()
		if name, ok := unsignedNames[t.Name]; ok {
			t = &Type{Pos: keyword.Pos, Form: BuiltIn, Name: name}
		}
		return t, false
	case p.accept("signed") || keyword.is("long") || keyword.is("short"):
		return p.integerType(), false
	}
	return p.typeNamed(p.qualifiedName()), false
}

var unsignedNames = map[string]string{
	"char": "u8", "byte": "u8", "int8": "u8", "CHAR": "u8", "BYTE": "u8", "short": "u16", "int16": "u16", "SHORT": "u16", "INT16": "u16",
	"int": "u32", "long": "u32", "int32": "u32", "INT": "u32", "LONG": "u32", "INT32": "u32",
	"int64": "u64", "quad": "u64", "__int64": "u64", "QUAD": "u64", "INT64": "u64",
}

// integerType parses what follows signed or unsigned: C's names of several words, or nothing for int.
func (p *parser) integerType() *Type {
	name := token{Pos: p.current().Pos, text: "int"}
	if p.IsBuiltIn(p.current().text) {
		name = *p.advance()
	}
	if name.is("long") && p.accept("long") {
		name.text = "int64"
	}
	if p.peek(1).kind == word {
		p.accept("int")
	}
	return p.typeNamed(&name)
}

func (p *parser) structType(keyword *token, form Form) (*Type, bool) {
	at := keyword.Pos
	definition := Type{Pos: at, Form: form}
	if p.current().kind == word {
		tag := p.qualifiedName()
		if next := p.current(); !next.is("{") && !next.is("(") && !p.startsBase() {
			return p.typeNamed(tag), false
		}
		definition.Name = tag.text
	}
	if p.current().is(":") {
		panic(p.current().Errorf("a struct cannot inherit: make the base its first member"))
	}
	if p.current().is("(") {
		definition.Parameters = p.parameters()
	}
	if definition.Name != "" && p.current().is(";") { // it is only announced
		return p.typeNamed(&token{Pos: at, text: definition.Name}), false
	}
	t := p.define(definition)
	t.Body = p.ownBody()
	closing := p.peek(-1)
	t.Pack = int64(keyword.pack)
	if closing.pack == 1 {
		t.Pack = 1
	}
	t.Remark = closing.beside
	if ellipsis().MatchString(closing.above) {
		t.Body = append(t.Body, &Ellipsis{closing.Pos})
	}
	if t.Name != "" {
		p.listStruct(t)
	}
	return t, true
}

// startsBase tells the ": type" after a tag from a bitfield's width.
func (p *parser) startsBase() bool { return p.current().is(":") && p.peek(1).kind == word }

var ellipsis = lazy.Regexp(`^/[/*][\s\pZ]*(\.\.\.|…)`)

func (p *parser) listStruct(t *Type) {
	if p.body == 0 {
		p.program.Structs = append(p.program.Structs, t)
	}
}

func (p *parser) enumType(at Pos) (*Type, bool) {
	definition := Type{Pos: at, Form: Enum}
	if p.peek(1).kind == word {
		p.accept("class")
	}
	definition.Base = p.enumBase()
	if p.current().kind == word {
		tag := p.qualifiedName()
		if next := p.current(); !next.is("{") && !next.is("<") && !p.startsBase() {
			return p.typeNamed(tag), false
		}
		if !p.editor || unsignedNames[tag.text] == "" { // "enum int { A, B };" leaves int what it is
			definition.Name = tag.text
		}
	}
	if definition.Base == nil {
		definition.Base = p.enumBase()
	}
	p.expect("{")
	t := p.define(definition)
	p.program.Enums = append(p.program.Enums, t)
	for !p.current().is("}") {
		constant := Enumerator{Name: p.name().text}
		if p.accept("=") {
			constant.Value = p.choice()
		}
		p.attributes()
		t.Constants, p.enumOf[constant.Name] = append(t.Constants, constant), t
		if !p.accept(",") {
			break
		}
	}
	p.expect("}")
	return t, true
}

// enumBase parses the editor's <type> or the ": type" of C++, if either is there.
func (p *parser) enumBase() (base *Type) {
	switch {
	case p.accept("<"):
		base, _ = p.typeSpecifier()
		p.expect(">")
	case p.accept(":"):
		base, _ = p.typeSpecifier()
	}
	return base
}
