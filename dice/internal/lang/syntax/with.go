package syntax

import "strings"

// startsWith reports whether the word with and a brace come next. Anywhere else the word is a name.
func (p *parser) startsWith() bool {
	at, _ := p.next()
	end, ok := p.is(at, "with")
	return ok && p.runeAt(p.anywhere(end)) == '{'
}

// with = "with" "{" [change {"," change}] "}"
// change = (word | "[" expression "]") {"." word | "[" expression "]"} ":" expression
//
// Each change is made to what the one before it has left.
func (p *parser) with(base Expr) Expr {
	word, _ := p.next()
	open := p.anywhere(word + len("with"))
	p.pos = open + 1
	var changes []*With
	var paths []string
	p.separated(open, "}", func() {
		start := p.anywhere(p.pos)
		change, path := p.change(start, start)
		for _, earlier := range paths {
			if isFields := !strings.Contains(path, "["); isFields && earlier == path {
				panic(p.mistake(start, start+len(path), "%s is given twice", path).Hintf("remove one of them"))
			}
		}
		changes, paths = append(changes, change), append(paths, path)
		p.nest()
	})
	whole := p.since(base.Span().Start)
	for _, change := range changes {
		change.at, change.Base, base = whole, base, change
	}
	return base
}

// change reads the rest of a path from a step on, and the value at its end. It also returns the path's text.
func (p *parser) change(start, step int) (change *With, path string) {
	change = &With{}
	switch {
	case p.take(step, "["):
		change.Position = p.enclosed(step, "]")
	case p.wordAt(step) != "":
		name := p.name(step)
		change.Key = Key{name.Name, name.span}
	default:
		panic(p.missingKey(step, "a part and a colon", "write s with {hp: 0}, s with {foes[i]: 0} or list with {[i]: 0}"))
	}
	p.nest()
	defer func() { p.depth-- }()
	old, next := &Name{p.since(start), OldPart}, p.pos
	switch {
	case p.startsField(next):
		next++
	case p.runeAt(next) != '[':
		path = p.text[start:p.pos]
		p.expect(":", start, "a change is a part, a colon and its new value: s with {hp: 0}")
		change.Value = p.expression()
		return change, path
	}
	inner, path := p.change(start, next)
	inner.at, inner.Base, change.Value = p.since(start), old, inner
	return change, path
}
