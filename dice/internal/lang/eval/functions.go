package eval

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// closure is a user's function with the names that it sees.
type closure struct {
	*resolve.Lambda
	code
	function lazy.Function
}

func newClosure(c code) *closure {
	f := &closure{Lambda: c.node.(*resolve.Lambda), code: c}
	f.function.Callee = f
	return f
}

func (f *closure) result() lazy.Result { return lazy.Of(&f.function) }

// Closure returns the text of a user's function and what that sees, and nil for anything else.
func Closure(function lazy.Result) (*resolve.Lambda, *Scope) {
	if f, ok := function.Callee().(*closure); ok {
		return f.Lambda, f.scope
	}
	return nil, nil
}

// CheckArguments is the one place where a call's arguments are counted.
func CheckArguments(callee lazy.Callee, given int) {
	var fewest, most int
	switch f := callee.(type) {
	case *closure:
		fewest, most = f.Required(), len(f.Parameters)
	case *Builtin:
		fewest, most = f.Fewest, f.Most
	}
	if given < fewest || given > most {
		panic(resolve.WrongCount(callee.Describe(), callee.Usage(), given))
	}
}

// callee evaluates the function of a call.
func (m *Machine) callee(n resolve.Node, s *Scope) lazy.Callee {
	global, isGlobal := n.(*resolve.Global)
	if isGlobal {
		if f := s.globals.calleeAt(global.Slot); f != nil {
			return f
		}
	}
	r := m.Eval(n, s)
	if r.Callee() != nil {
		return r.Callee()
	}
	name := resolve.Brief(n)
	stopped := fault.Mistakef("%s is %s, not a function", name, r.Describe()).At(resolve.Place(n))
	if m.session.builtin(name) != nil {
		panic(stopped.Hintf("your own %s hides the built-in one; give yours another name", name))
	}
	panic(stopped.Hintf("write * to multiply, or def name(x) = … to define a function"))
}

func (m *Machine) call(n *resolve.Call, s *Scope, w Want) lazy.Result {
	callee := m.callee(n.Function, s)
	f, isClosure := callee.(*closure)
	if !isClosure {
		if n.Named != nil {
			panic(fault.Mistakef("only your own functions take named arguments").At(n.Named[0].Span).Hintf("it is called as %s", callee.Usage()))
		}
		CheckArguments(callee, len(n.Arguments))
		return m.callBuiltin(callee.(*Builtin), w, n.Arguments, s, nil)
	}
	parameters := make([]Scope, len(f.Parameters))
	var rolls []unfixed
	for i, argument := range m.arranged(f, n, s) {
		if p := f.Parameters[i]; argument == nil {
			parameters[i].result = omitted
		} else if !p.Let {
			m.bindArgument(&parameters[i].Binding, argument, s)
		} else if r := m.letArgument(p, argument, s); needsFixing(r) {
			rolls = append(rolls, unfixed{p.Variable, r})
		} else {
			parameters[i].Binding = m.bindFixed(r)
		}
	}
	if rolls == nil {
		return m.callWith(f, parameters, w)
	}
	return m.callFixing(f, parameters, rolls, w)
}

// callFixing calls a function in each case of the rolls that its let parameters are given.
func (m *Machine) callFixing(f *closure, parameters []Scope, rolls []unfixed, w Want) lazy.Result {
	return m.fixAll(rolls, func(fixed []Binding) lazy.Result {
		own := slices.Clone(parameters)
		for i, u := range rolls {
			own[slices.IndexFunc(f.Parameters, func(p resolve.Parameter) bool { return p.Variable == u.variable })].Binding = fixed[i]
		}
		return m.leavingLet(m.callWith(f, own, w))
	})
}

// callWith calls a function whose arguments may be held.
func (m *Machine) callWith(f *closure, parameters []Scope, w Want) lazy.Result {
	if f.Def == "" {
		return m.invoke(f, parameters, w)
	}
	call := &defCall{m, f, parameters, w}
	if m.holding != nil && call.MayRecurse() {
		m.reveal(parameters)
	}
	return m.table.Once(call)
}

// Apply calls a function, which a built-in was given, on a fixed value.
func (m *Machine) Apply(function lazy.Result, w Want, v value.Value) lazy.Result {
	return m.ApplyTo(function, w, lazy.Fixed(v))
}

// ApplyTo is Apply for any arguments that do not vary.
func (m *Machine) ApplyTo(function lazy.Result, w Want, arguments ...lazy.Result) lazy.Result {
	return m.OutcomeOf(m.apply(function, w, written, arguments...), w)
}

// apply keeps no memo, since built-ins do not ask the same thing twice.
func (m *Machine) apply(function lazy.Result, w Want, from origin, arguments ...lazy.Result) lazy.Result {
	CheckArguments(function.Callee(), len(arguments))
	m.Budget.Charge(100)
	f, isClosure := function.Callee().(*closure)
	if !isClosure {
		builtin := function.Callee().(*Builtin)
		if builtin.IsQuestion && from == rolledList {
			m.noteRolledList(builtin.Name, "its elements")
		}
		r := m.callBuiltin(builtin, w, nil, nil, slices.Clone(arguments))
		if w == AsTotal {
			return r.Shallow(m.Budget)
		}
		return r
	}
	parameters := make([]Scope, len(f.Parameters))
	var rolls []unfixed
	for i := range parameters {
		if parameters[i].result = omitted; i < len(arguments) {
			parameters[i].Binding = bindResult(arguments[i]).from(from)
			if f.Parameters[i].Let && needsFixing(arguments[i]) {
				rolls = append(rolls, unfixed{f.Parameters[i].Variable, arguments[i]})
			}
		}
	}
	if rolls != nil {
		return m.callFixing(f, parameters, rolls, w)
	}
	return m.invoke(f, parameters, w)
}

// OutcomeOf rolls the fields of what a function has returned.
func (m *Machine) OutcomeOf(r lazy.Result, w Want) lazy.Result {
	if w == AsTotal && r.Has(lazy.Unrolled) {
		return m.RollFields(r, w).Total(m.Budget)
	}
	return m.RollFields(r, w)
}

// ApplyToElement calls a function on an element of a list, which is rolled first but for the fields of its
// records. Its total is passed on likewise. WasRolled says that the element is one outcome of a roll already.
func (m *Machine) ApplyToElement(function, element lazy.Result, wasRolled bool) lazy.Result {
	from := written
	if wasRolled || element.Has(lazy.Varies) {
		from = rolledList
	}
	if element.Has(lazy.Varies) {
		return element.Settled(m.Budget, func(settled lazy.Result) lazy.Result { return m.apply(function, AsTotal, from, settled) })
	}
	return m.apply(function, AsTotal, from, element)
}

// enclose makes a scope of each parameter, up to the first that is omitted. It returns the innermost, and how many there are.
func (f *closure) enclose(parameters []Scope) (*Scope, int) {
	s := f.scope
	for i := range parameters {
		p := &parameters[i]
		if p.result == omitted {
			return s, i
		}
		p.variable, p.parent, p.globals = f.Parameters[i].Variable, s, s.globals
		s = p
	}
	return s, len(parameters)
}

// invoke evaluates f's body. Each of the parameters has its Binding, and becomes a scope.
func (m *Machine) invoke(f *closure, parameters []Scope, w Want) lazy.Result {
	m.Nesting++
	if m.Nesting > advice.MostCalls {
		panic(advice.TooDeep())
	}
	s, given := f.enclose(parameters)
	if given < len(parameters) {
		r := m.withDefault(f, parameters, given, s, w)
		m.Nesting--
		return r
	}
	via := m.via
	if m.IsReal && f.Def != "" {
		m.via = spellCall(f, parameters)
	}
	m.frames = append(m.frames, m.at)
	r := m.evalAs(f.Body, s, w)
	m.frames, m.via = m.frames[:len(m.frames)-1], via
	m.Nesting--
	return r
}

// spellCall shows a call with the values of its arguments.
func spellCall(f *closure, parameters []Scope) string {
	spelled := make([]string, len(parameters))
	for i, p := range parameters {
		switch v, isFixed := p.result.Value(); {
		case p.recipe != nil:
			spelled[i] = resolve.Brief(p.recipe.node)
		case isFixed && v.Kind() == value.PoolKind && len(v.Items()) == 1:
			spelled[i] = v.Items()[0].Brief() // brackets would read as a dropped die
		case isFixed:
			spelled[i] = v.Brief()
		default:
			spelled[i] = f.Parameters[i].Name
		}
	}
	return f.Def + "(" + strings.Join(spelled, ", ") + ")"
}
