package anydice

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// maxCallNesting keeps the stack within what Go allows on every platform. A call counts as callNesting brackets.
const (
	maxCallNesting = 150_000
	callNesting    = 4
)

func (c *call) evaluate(m *machine) datum {
	if len(m.calls) >= m.settings.functionDepth {
		m.cutOff = 1
		return dieDatum(emptyDie)
	}
	base := len(m.arguments)
	for _, argument := range c.arguments {
		d := argument.evaluate(m)
		m.arguments = append(m.arguments, d)
	}
	f := m.functions[c.phrase.slot]
	if f == nil {
		panic(m.undefinedFunction(c))
	}
	m.at = &c.span
	a := m.answer(c, f, m.arguments[base:])
	m.arguments = m.arguments[:base]
	if len(m.calls) == 0 {
		m.noteCutOff(f, a.cutOff)
	} else {
		m.cutOff += a.cutOff * (1 - m.cutOff)
	}
	return a.datum
}

// answer is the result of a call, and the chance that it came to a call that was too deep.
type answer struct {
	datum
	cutOff float64
}

// invoke runs a function: once, or once for each roll of the dice that its parameters take apart.
func (m *machine) invoke(c *call, f *function, arguments []datum) answer {
	expands := false
	for i, p := range f.parameters {
		arguments[i] = m.converted(arguments[i], p.kind)
		if p.takesApart(arguments[i]) && arguments[i].die.isEmpty() {
			return answer{datum: dieDatum(skippedCall)}
		}
		expands = expands || p.takesApart(arguments[i])
	}

	outer, outerCutOff := m.mark(), m.cutOff
	m.calls = append(m.calls, c)
	budget.SpareStack(len(m.calls))
	m.nesting += callNesting + f.nesting
	if m.nesting > maxCallNesting {
		panic(fault.New(fault.Limit, "calls nest %d deep here, which is the limit for these functions", len(m.calls)).
			Hintf("make sure that the recursion ends, or set a lower %q", functionDepth))
	}
	for _, local := range f.locals {
		m.saved = append(m.saved, m.variables[local.slot])
	}
	m.budget.Charge(50 + 10*len(f.locals))

	var a answer
	if expands {
		a = m.expand(f, arguments)
	} else {
		m.bind(f, arguments)
		a = m.runBody(f)
	}
	m.restore(f, outer.saved)
	m.unwind(outer)
	m.cutOff = outerCutOff
	return a
}

func (p parameter) takesApart(argument datum) bool {
	return argument.die != nil && (p.kind == numberKind || p.kind == sequenceKind)
}

// converted returns an argument as a parameter of some kind receives it, but leaves dice whole.
func (m *machine) converted(d datum, k kind) datum {
	switch {
	case k == dieKind, k == numberKind && d.sequence != nil:
		return dieDatum(m.asDie(d))
	case k == sequenceKind && d.isNumber():
		return sequenceDatum([]value.Value{d.number})
	}
	return d
}

func (m *machine) bind(f *function, arguments []datum) {
	for i, p := range f.parameters {
		if !p.repeated {
			b := &m.variables[p.name.slot]
			b.datum, b.status = arguments[i], passed
		}
	}
}

func (m *machine) runBody(f *function) answer {
	m.cutOff = 0
	if f.body.execute(m) {
		return answer{m.result, m.cutOff}
	}
	m.noteNoResult(f)
	return answer{dieDatum(emptyDie), m.cutOff}
}

// mark is how far the machine's stacks reach.
type mark struct{ saved, arguments, calls, nesting int }

func (m *machine) mark() mark { return mark{len(m.saved), len(m.arguments), len(m.calls), m.nesting} }

// unwind drops what has been put on the stacks since a mark.
func (m *machine) unwind(to mark) {
	m.saved, m.arguments, m.calls, m.nesting = m.saved[:to.saved], m.arguments[:to.arguments], m.calls[:to.calls], to.nesting
}

// restore gives the locals of a call the meanings that it saved from base on.
func (m *machine) restore(f *function, base int) {
	for i, local := range f.locals {
		m.variables[local.slot] = m.saved[base+i]
	}
}

// abandon ends the calls that have begun since a mark, and undoes their changes.
func (m *machine) abandon(to mark) {
	base := len(m.saved)
	for _, c := range slices.Backward(m.calls[to.calls:]) {
		f := m.functions[c.phrase.slot]
		base -= len(f.locals)
		m.restore(f, base)
	}
	m.unwind(to)
}
