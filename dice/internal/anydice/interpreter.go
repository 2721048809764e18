// Package anydice runs programs in the language of anydice.com, exactly.
//
// It follows what AnyDice means to do, cut-offs included, and leaves out its known
// bugs. Notes say where either makes a difference.
package anydice

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Interpreter holds the variables, functions and settings of one session.
type Interpreter struct {
	state
	variableSlots, phraseSlots map[string]int
	sums                       uint64 // how many have been made
	// plain turns off the cache, and makes calls run for every roll. Tests compare the two ways.
	plain bool
}

// state is what a program changes if it runs to its end.
type state struct {
	variables []binding   // by slot
	functions []*function // by slot
	settings  settings
	defined   map[string]origin
	changes   int // how many definitions have been made
}

// origin is the statement that last gave something its meaning.
type origin struct {
	name      string
	statement source.Span
	order     int
}

// New returns an interpreter that has only the library.
func New() *Interpreter {
	in := &Interpreter{variableSlots: map[string]int{}, phraseSlots: map[string]int{}}
	in.state = state{
		variables: make([]binding, builtinSlots),
		functions: slices.Clone(library()),
		settings:  settings{explodeDepth: 2, functionDepth: 10},
		defined:   map[string]origin{},
	}
	for slot, f := range in.functions {
		in.phraseSlots[f.phrase.text] = slot
	}
	return in
}

// Outcome is what a program has done.
type Outcome struct {
	// Report compares the outputs. If there are none it says what was defined, or is nil.
	Report *report.Report
	// Defines says whether the program has given anything a meaning.
	Defines bool
	// Spell is set if there were outputs. It spells one in alea's language, or returns "" if it cannot.
	// WithDice has it throw the dice that were kept or chosen from, and not just one die with their total.
	Spell func(output int, withDice bool) string
}

// Run runs a program that is not a command. One that fails changes nothing.
func (in *Interpreter) Run(b *budget.Budget, p *Program) (outcome Outcome, stopped *fault.Fault) {
	in.variables = assignSlots(p.variables, in.variableSlots, in.variables)
	in.functions = assignSlots(p.phrases, in.phraseSlots, in.functions)
	m := &machine{state: in.state, interpreter: in, budget: b, at: &p.Span}
	m.variables, m.functions, m.defined = slices.Clone(m.variables), slices.Clone(m.functions), maps.Clone(m.defined)
	b.Evict = m.cache.empty
	stopped = fault.Catch(func() {
		b.Poll()
		p.body.execute(m)
		outcome = m.outcome()
	})
	if stopped != nil {
		m.locate(stopped)
		return Outcome{}, stopped
	}
	in.state = m.state
	return outcome, nil
}

// assignSlots gives each name its slot, and returns the contents of the slots with room for new ones.
func assignSlots[T any](names map[string]*name, slots map[string]int, contents []T) []T {
	for _, text := range slices.Sorted(maps.Keys(names)) {
		if _, known := slots[text]; !known {
			slots[text] = len(contents)
			contents = append(contents, *new(T))
		}
		names[text].slot = slots[text]
	}
	return contents
}

func (m *machine) outcome() Outcome {
	outcome := Outcome{Defines: m.changes > m.interpreter.changes}
	switch {
	case len(m.outputs) > 0:
		outcome.Report = m.comparison()
	case outcome.Defines:
		outcome.Report = m.confirmation()
	}
	if outputs, made := m.outputs, m.made; len(outputs) > 0 {
		outcome.Spell = func(output int, withDice bool) string {
			if withDice {
				return spellForAlea(outputs[output].die, made)
			}
			return spellForAlea(outputs[output].die, nil)
		}
	}
	return outcome
}

// confirmation names what a program without outputs has defined.
func (m *machine) confirmation() *report.Report {
	var names []string
	for _, d := range m.definitionsAfter(m.interpreter.changes) {
		names = append(names, d.Name)
	}
	label := strings.Join(names, ", ")
	return &report.Report{Kind: report.Defined, Items: 1, Results: []report.Result{{Label: label, Item: label}}, Notes: m.notes.all()}
}

// locate gives a fault its place, if the engine raised it, and the calls that led there.
func (m *machine) locate(f *fault.Fault) {
	if f.Span.File == nil {
		f.Span = *m.at
	}
	for _, c := range slices.Backward(m.calls) {
		f.Calls = append(f.Calls, c.span)
	}
}

// define records a definition. A later one with the same key replaces it.
func (s *state) define(key, name string, statement source.Span) {
	s.changes++
	s.defined[key] = origin{name, statement, s.changes}
}

// Definition is a variable, a function's heading in brackets or a setting in quotes, and the statement that last gave it its meaning.
type Definition struct{ Name, Source string }

// Definitions returns what programs have defined, in the order in which they last did.
func (in *Interpreter) Definitions() []Definition { return in.definitionsAfter(0) }

func (s *state) definitionsAfter(changes int) (definitions []Definition) {
	inOrder := slices.SortedFunc(maps.Values(s.defined), func(a, b origin) int { return cmp.Compare(a.order, b.order) })
	for _, o := range inOrder {
		if o.order > changes {
			definitions = append(definitions, Definition{o.name, o.statement.Text()})
		}
	}
	return definitions
}
