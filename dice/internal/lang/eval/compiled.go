package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/compile"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// compiling is how the walk runs compiled code in its place.
type compiling struct {
	program *compile.Program // nil until wanted
	linked  []*linkage       // those that have code of it
	inputs  []value.Value
}

// compiled is what has been made of a node.
type compiled struct {
	code    *compile.Code
	visits  int
	isTried bool
}

// ForgetCode drops all compiled code. It must be called when the statement ends.
func (m *Machine) ForgetCode() {
	for _, l := range m.linked {
		l.compiled = nil
	}
	m.program, m.linked = nil, nil
}

// codeFor returns nil unless a node has code that is worth running.
func (m *Machine) codeFor(n resolve.Node, facts *resolve.Facts, l *linkage) *compile.Code {
	if l.compiled == nil {
		l.compiled, m.linked = make([]compiled, l.Nodes), append(m.linked, l)
	}
	c := &l.compiled[facts.Number]
	if !c.isTried {
		// Only a call or a loop can pay for compiling at once.
		const visitsFirst = 8
		_, isLoop := n.(*resolve.Comprehension)
		if c.visits++; c.visits < visitsFirst && !facts.HasCall && !isLoop {
			return nil
		}
		if m.program == nil {
			m.program = compile.New(m.Budget, host{m})
		}
		program := m.program
		if c.isTried = true; m.isWorthCompiling(n, l) {
			c.code = program.Compile(n, l)
		}
		if m.program != program {
			return nil // it has been evicted meanwhile
		}
	}
	if c.code == nil || c.code.IsFutile() {
		return nil
	}
	return c.code
}

// isWorthCompiling leaves out a node that only picks a part of a variable, and a loop that may earn a note for hiding a name.
func (m *Machine) isWorthCompiling(n resolve.Node, l *linkage) bool {
	isWorth, hides := false, false
	resolve.Visit(n, func(n resolve.Node) {
		m.Budget.Charge(10)
		switch n := n.(type) {
		case *resolve.Local, *resolve.Global, *resolve.Literal, *resolve.Field, *resolve.Index:
			return
		case *resolve.Comprehension:
			for _, clause := range n.Clauses {
				hides = hides || m.Nesting == 0 && slices.ContainsFunc(clause.Variables, func(v *resolve.Variable) bool { return l.names.Lookup(v.Name) != nil })
			}
		}
		isWorth = true
	})
	return isWorth && !hides
}

// runCompiled fails unless the node cannot roll, and every variable that it reads is a value that needs no care.
func (m *Machine) runCompiled(n resolve.Node, facts *resolve.Facts, s *Scope, w Want) (v value.Value, ok bool) {
	if facts.HasDice || facts.Number == 0 || m.IsReal || m.evaluated != nil && m.evaluated.scope == s || m.shortcuts.NoCompiling || m.Nesting > advice.MostCalls-compile.MostDepth {
		return v, false
	}
	code := m.codeFor(n, facts, s.globals)
	if code == nil {
		return v, false
	}
	hasRolled := false
	m.inputs = m.inputs[:0]
	for _, variable := range facts.Locals {
		b := s.find(variable)
		v, isFixed := b.Value()
		if !isFixed || b.origin == rolledFields || !compile.Suits(v) {
			return v, false
		}
		m.inputs, hasRolled = append(m.inputs, v), hasRolled || b.origin == rolled
	}
	program := m.program
	v, ok = program.Run(code, m.inputs, hasRolled)
	if program.IsBloated() {
		m.ForgetCode()
	}
	if !ok || v.Kind() != value.PoolKind || w == AsPool {
		return v, ok
	}
	// These add up their dice when only the total is wanted.
	switch n := n.(type) {
	case *resolve.Call:
		if s.globals.builtinOf(n) != nil {
			return v, true
		}
	case *resolve.If, *resolve.Let:
	default:
		return v, true
	}
	if slices.ContainsFunc(v.Items(), func(die value.Value) bool { return !die.IsExact() }) {
		return v, false
	}
	return v.Total(m.Budget), true
}

func (l *linkage) Builtin(slot int) compile.Builtin {
	if b, ok := l.calleeAt(slot).(*Builtin); ok {
		return compile.Builtin{Name: b.Name, Fewest: b.Fewest, Most: b.Most, IsQuestion: b.IsQuestion}
	}
	return compile.Builtin{}
}
