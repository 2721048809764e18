package eval

import (
	"github.com/alea-dice/alea/dice/internal/form"
	"github.com/alea-dice/alea/dice/internal/note"
	"github.com/alea-dice/alea/dice/internal/plain"
	"github.com/alea-dice/alea/dice/internal/resolve"
	"github.com/alea-dice/alea/dice/internal/value"
)

// compiled is what package plain has made of a node.
type compiled struct {
	code  *plain.Code
	tried bool
}

// codeOf returns nil unless a node has been compiled. One that reads no variable is evaluated only once, and is not worth it.
func (m *Machine) codeOf(n resolve.Node, facts *resolve.Facts, l *linkage) *plain.Code {
	if facts.HasDice || len(facts.Locals) == 0 || m.roller != nil || m.shortcuts.NoCompiling {
		return nil
	}
	if l.compiled == nil || !l.compiled[facts.Number].tried {
		l.compile(n)
	}
	return l.compiled[facts.Number].code
}

func (l *linkage) compile(n resolve.Node) {
	if l.compiled == nil {
		l.compiled = make([]compiled, l.Nodes)
	}
	code := plain.Compile(n, func(call *resolve.Call) plain.Function {
		builtin, given := l.builtinOf(call), len(call.Arguments)
		if builtin == nil || call.Named != nil || given < builtin.Fewest || given > builtin.Most {
			return nil
		}
		return builtin.Plain
	})
	l.compiled[n.Info().Number] = compiled{code, true}
}

// runCode fails unless every name that the code reads stands for a value that needs no care.
func (m *Machine) runCode(code *plain.Code, locals []*resolve.Variable, s *Scope) (v value.Value, ok bool) {
	if len(m.frame.Slots) < code.Slots {
		m.frame = plain.Frame{Budget: m.Budget, Slots: make([]value.Value, 2*code.Slots)}
	}
	for i, variable := range locals {
		b := s.find(variable)
		v, isFixed := b.result.Value()
		if !isFixed || b.recipe != nil || b.origin == rolledFields || !plain.Suits(v) {
			return v, false
		}
		m.frame.Slots[i] = v
	}
	for i, slot := range code.Globals {
		v, ok := constantOf(s.globals.link(slot).definition)
		if !ok || !plain.Suits(v) {
			return v, false
		}
		m.frame.Slots[len(locals)+i] = v
	}
	return code.Run(&m.frame)
}

// constantOf returns the value of a definition, which may be nil, if that is at hand and using it leaves no trace.
func constantOf(d *Definition) (v value.Value, ok bool) {
	if d == nil || d.recipe == nil {
		return v, false
	}
	c := &d.recipe.asPool
	if !c.valid {
		return v, false
	}
	v, ok = c.result.Value()
	return v, ok && c.effects == 0 && c.notes == note.List{}
}

// callCode runs the body of a function as code, which is quicker than a memo.
func (m *Machine) callCode(f *closure, parameters []Scope) (r form.Result, ok bool) {
	facts := f.Body.Info()
	code := m.codeOf(f.Body, facts, f.scope.globals)
	if code == nil {
		return r, false
	}
	s, given := f.enclose(parameters)
	if given < len(parameters) {
		return r, false
	}
	v, ok := m.runCode(code, facts.Locals, s)
	return form.Fixed(v), ok
}
