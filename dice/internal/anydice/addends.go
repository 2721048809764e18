package anydice

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// A :n parameter need not be rolled to be added. In result: ROLL + BONUS its whole die can stand
// for it, if nothing has been asked of it, and ROLL + BONUS >= AC asks only on which side of a
// number it lies. Both hold only where nothing else in the expression can read the parameter.

// addend is a parameter that an expression adds or subtracts.
type addend struct {
	place *expression // where it stands in the tree
	*variable
	negative bool
}

// usage is how much the function being read has named and called, so far.
type usage struct{ mentions, calls int }

func (p *parser) usage() usage {
	if p.function == nil {
		return usage{}
	}
	return usage{len(p.mentions), len(p.function.calls)}
}

// addendsOf returns those addends of an expression that have been read just once since some point.
func (p *parser) addendsOf(e *expression, since usage) []addend {
	const mostMentions = 100
	if p.function == nil || len(p.function.calls) > since.calls || len(p.mentions)-since.mentions > mostMentions {
		return nil
	}
	return slices.DeleteFunc(addends(e, false), func(a addend) bool {
		mentions := p.mentions[since.mentions:]
		first := slices.Index(mentions, a.name)
		return first < 0 || slices.Contains(mentions[first+1:], a.name)
	})
}

func addends(place *expression, negative bool) (found []addend) {
	switch e := (*place).(type) {
	case *variable:
		return []addend{{place, e, negative}}
	case *chain:
		// The operators of a chain get looser, so any that apply to the whole are at its end.
		for i := len(e.links) - 1; i >= 0; i-- {
			l := &e.links[i]
			if l.operator != plus && l.operator != minus {
				return found
			}
			found = append(found, addends(&l.operand, negative != (l.operator == minus))...)
		}
		return append(found, addends(&e.first, negative)...)
	}
	return nil
}

// wholeDie is an addend of a result.
type wholeDie struct{ *variable }

func (e wholeDie) evaluate(m *machine) datum {
	b := &m.variables[e.name.slot]
	if b.status == undecided && b.held.isUntouched() {
		return dieDatum(b.held.die)
	}
	return e.variable.evaluate(m)
}

// threshold is a comparison with addends on either side.
type threshold struct {
	left       expression
	comparison link
	addends    [2][]addend // of the left and of the right
}

// comparison returns the expression that compares left by a link.
func (p *parser) comparison(left expression, l link, since usage) (expression, bool) {
	e := &threshold{left: left, comparison: l}
	e.addends = [2][]addend{p.addendsOf(&e.left, since), p.addendsOf(&e.comparison.operand, since)}
	return e, len(e.addends[0])+len(e.addends[1]) > 0
}

func (e *threshold) evaluate(m *machine) datum {
	var open *addend
	side, faces := 0, 1
	for i := range e.addends {
		for j := range e.addends[i] {
			a := &e.addends[i][j]
			if b := &m.variables[a.name.slot]; b.status == undecided && b.held.facesLeft() > faces {
				open, side, faces = a, i, b.held.facesLeft()
			}
		}
	}
	if open == nil {
		x := e.left.evaluate(m)
		return m.apply(&e.comparison, x, e.comparison.operand.evaluate(m))
	}

	// The sides are worked out with 0 for the parameter that has the most faces left.
	b := &m.variables[open.name.slot]
	b.datum, b.status = datum{}, passed
	sides := [2]datum{e.left.evaluate(m), e.comparison.operand.evaluate(m)}
	b.status = undecided
	if !sides[0].isNumber() || !sides[1].isNumber() {
		addition := link{span: e.comparison.span, operator: plus}
		if open.negative {
			addition.operator = minus
		}
		sides[side] = m.apply(&addition, sides[side], b.decide())
		return m.apply(&e.comparison, sides[0], sides[1])
	}
	relation, bound := e.comparison.relation, value.Sub(sides[1-side].number, sides[side].number)
	if open.negative {
		bound = value.Neg(bound)
	}
	if open.negative != (side == 1) {
		relation = mirrored(relation)
	}
	return intDatum(b.held.count(relation, bound))
}
