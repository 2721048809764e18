package syntax

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// startsInput reports whether a name and = stand at an offset. Anywhere else input is a name.
func (p *parser) startsInput(at int) bool {
	name := p.wordAt(at)
	_, assigns := p.is(p.onLine(at+len(name)), "=")
	return name != "" && assigns && (p.modifierAt(at) == "" || !awaitsTest(name) || !p.defined["input"])
}

// input = "input" name "=" expression ["in" expression] ["as" label]
func (p *parser) input(at int) *Input {
	s := &Input{}
	if s.Name = p.newName(at); s.Name == "_" {
		panic(p.mistake(at, p.pos, "_ is always the last result").Hintf("choose another name"))
	}
	p.take(p.onLine(p.pos), "=")
	if s.Value = p.expression(); p.accept("in") {
		s.Choices = p.expression()
	}
	if p.accept("as") {
		s.Label = p.label()
	}
	return s
}

// adviseOnInput shows the form of an input, if a statement that has something left over was meant as one.
func (p *parser) adviseOnInput(s Statement, stopped *fault.Fault) *fault.Fault {
	if _, isInput := s.(*Input); isInput || s.Span().Text() == "input" && !p.defined["input"] {
		stopped.Hintf("write its default, then any choices and label: input level = 5 in 1..20 as \"Level\"\nfor steps, write in range(0, 100, 5)")
	}
	return stopped
}

// Choice returns the expression for one of the choices. One that is written in place keeps its dice.
func (s *Input) Choice(place int) Expr {
	list, isInPlace := s.Choices.(*List)
	if isInPlace && list.Repeats == nil && !slices.ContainsFunc(list.Elements, func(e Expr) bool { _, isRange := e.(*Range); return isRange }) {
		return list.Elements[place]
	}
	where := at{s.Choices.Span()}
	return &Index{at: where, List: s.Choices, Position: &Literal{at: where, Value: value.Int(int64(place))}}
}

// Giving returns the assignment of a value. Its text is the input with another default, so that saved definitions keep both.
func (s *Input) Giving(e Expr, spelled string) *Assignment {
	whole, old := s.span, s.Value.Span()
	text := whole.File.Text[whole.Start:old.Start] + spelled + whole.File.Text[old.End:whole.End]
	return &Assignment{statement{source.Span{File: &source.File{Name: whole.File.Name, Text: text}, End: len(text)}, s.texts}, s.Name, e}
}

// Listing returns a statement whose loops go through the default and then any choices, and whose title is the label.
func (s *Input) Listing() *Show {
	show := &Show{Title: s.Label, Loops: []Clause{{Name: "its default", List: &List{at: at{s.Value.Span()}, Elements: []Expr{s.Value}}}}}
	if s.Choices != nil {
		show.Loops = append(show.Loops, Clause{Name: "its choice", List: s.Choices, NameSpan: s.Choices.Span()})
	}
	return show
}
