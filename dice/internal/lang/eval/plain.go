package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/plain"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// compiled is what package plain has made of a node.
type compiled struct {
	code *plain.Code
	// If the node calls a def, key may work out the wholesKey of its arguments.
	key    *plain.Code
	callee *linkage
	tried  bool
}

var notCompiled compiled

// compiledOf leaves out a node that reads no variable, which is evaluated only once.
func (m *Machine) compiledOf(n resolve.Node, facts *resolve.Facts, l *linkage) *compiled {
	if facts.HasDice || len(facts.Locals) == 0 || m.roller != nil || m.scales != nil || m.shortcuts.NoCompiling {
		return &notCompiled
	}
	if l.compiled == nil || !l.compiled[facts.Number].tried {
		l.compile(n)
	}
	return &l.compiled[facts.Number]
}

func (l *linkage) compile(n resolve.Node) {
	if l.compiled == nil {
		l.compiled = make([]compiled, l.Nodes)
	}
	c := &l.compiled[n.Info().Number]
	c.code, c.tried = plain.Compile(n, l.plainFunction), true
	if f := l.defCalledBy(n); f != nil {
		c.callee = f.scope.globals
		c.key = plain.Compile(n, func(call *resolve.Call) plain.Function {
			if call == n {
				return func(_ *budget.Budget, arguments []value.Value) (value.Value, bool) {
					key, ok := value.Pack(arguments)
					return value.Int(int64(key)), ok
				}
			}
			return l.plainFunction(call)
		})
	}
}

func (l *linkage) plainFunction(call *resolve.Call) plain.Function {
	builtin, given := l.builtinOf(call), len(call.Arguments)
	if builtin == nil || call.Named != nil || given < builtin.Fewest || given > builtin.Most {
		return nil
	}
	return builtin.Plain
}

// defCalledBy returns nil unless n calls a def, with each argument in its place.
func (l *linkage) defCalledBy(n resolve.Node) *closure {
	call, isCall := n.(*resolve.Call)
	if !isCall || call.Named != nil || call.Equated != nil {
		return nil
	}
	name, isGlobal := call.Function.(*resolve.Global)
	if !isGlobal {
		return nil
	}
	f, isDef := l.calleeAt(name.Slot).(*closure)
	if !isDef || len(f.Parameters) != len(call.Arguments) {
		return nil
	}
	return f
}

// run returns what the walk would, if code comes to it or to a call that has been made before.
func (m *Machine) run(c *compiled, locals []*resolve.Variable, s *Scope, w Want) (r lazy.Result, ok bool) {
	if c.code != nil {
		v, ok := m.runCode(c.code, locals, s)
		return lazy.Fixed(v), ok
	}
	calls := m.byWholes[c.callee]
	if calls == nil || m.originMatters {
		return r, false
	}
	packed, ok := m.runCode(c.key, locals, s)
	if !ok {
		return r, false
	}
	key, _ := packed.Int64()
	entry := calls.find(m.withMode(uint64(key), w))
	if entry == nil || entry.place != 0 || !m.isFresh(&entry.cached) {
		return r, false
	}
	return m.recall(&entry.cached), true
}

// runCode fails unless every name that the code reads stands for a value that needs no care.
func (m *Machine) runCode(code *plain.Code, locals []*resolve.Variable, s *Scope) (v value.Value, ok bool) {
	if len(m.codeFrame.Slots) < code.Slots {
		m.codeFrame = plain.Frame{Budget: m.Budget, Slots: make([]value.Value, 2*code.Slots)}
	}
	for i, variable := range locals {
		b := s.find(variable)
		v, isFixed := b.result.Value()
		if !isFixed || b.recipe != nil || b.origin == rolledFields || !plain.Suits(v) {
			return v, false
		}
		m.codeFrame.Slots[i] = v
	}
	for i, slot := range code.Globals {
		v, ok := constantOf(s.globals.link(slot).definition)
		if !ok || !plain.Suits(v) {
			return v, false
		}
		m.codeFrame.Slots[len(locals)+i] = v
	}
	return code.Run(&m.codeFrame)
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
	return v, ok && d.recipe.ranking == "" && c.effects == 0 && c.notes == note.List{}
}

// callCode runs the body of a function as code, which is quicker than a memo.
func (m *Machine) callCode(f *closure, parameters []Scope) (r lazy.Result, ok bool) {
	facts := f.Body.Info()
	code := m.compiledOf(f.Body, facts, f.scope.globals).code
	if code == nil {
		return r, false
	}
	s, given := f.enclose(parameters)
	if given < len(parameters) {
		return r, false
	}
	v, ok := m.runCode(code, facts.Locals, s)
	return lazy.Fixed(v), ok
}
