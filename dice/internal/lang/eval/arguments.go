package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// omitted is what a parameter is bound to until invoke gives it its default.
var omitted = lazy.Of(&lazy.HalfComparison{})

// required returns how many parameters have no default. They come first.
func required(f *resolve.Lambda) int {
	n := len(f.Parameters)
	for n > 0 && f.Parameters[n-1].Default != nil {
		n--
	}
	return n
}

func placeOfParameter(f *resolve.Lambda, name string) int {
	return slices.IndexFunc(f.Parameters, func(p resolve.Parameter) bool { return p.Name == name })
}

// arranged returns a call's argument for each parameter, or nil for one that is to take its default.
func (m *Machine) arranged(f *closure, n *resolve.Call, s *Scope) []resolve.Node {
	if n.Equated != nil {
		m.checkEquated(f, n.Equated, s)
	}
	if n.Named == nil && len(n.Arguments) == len(f.Parameters) {
		return n.Arguments
	}
	positional := len(n.Arguments) - len(n.Named)
	if n.Named == nil || positional > len(f.Parameters) {
		CheckArguments(f, len(n.Arguments))
	}
	arguments := make([]resolve.Node, len(f.Parameters))
	copy(arguments, n.Arguments[:positional])
	for i, key := range n.Named {
		place := placeOfParameter(f.Lambda, key.Name)
		switch {
		case place < 0:
			panic(noSuchParameter(f, key.Name).At(key.Span))
		case place < positional:
			panic(fault.Mistakef("%s is given twice: by its place, and by its name", key.Name).At(key.Span).Hintf("it is called as %s", f.Usage()))
		}
		arguments[place] = n.Arguments[positional+i]
	}
	if missing := slices.Index(arguments[:required(f.Lambda)], nil); missing >= 0 {
		panic(fault.Mistakef("%s is given no %s", f.Describe(), f.Parameters[missing].Name).Hintf("it is called as %s", f.Usage()))
	}
	return arguments
}

func noSuchParameter(f *closure, name string) *fault.Fault {
	names := make([]string, len(f.Parameters))
	for i, p := range f.Parameters {
		names[i] = p.Name
	}
	stopped := fault.Mistakef("%s has no parameter %s", f.Describe(), name)
	if near := source.Suggest(name, names); near != "" {
		return stopped.Hintf("did you mean %s?", near)
	}
	return stopped.Hintf("it is called as %s", f.Usage())
}

// checkEquated looks at the bonus of attack(15, bonus = 7), which is a comparison.
func (m *Machine) checkEquated(f *closure, name resolve.Node, s *Scope) {
	word := resolve.Brief(name)
	if placeOfParameter(f.Lambda, resolve.NameOf(name)) < 0 {
		return
	}
	if global, ok := name.(*resolve.Global); ok && s.globals.link(global.Slot) == (link{}) {
		panic(fault.Mistakef("%s is not defined, and = in a call compares", word).At(resolve.Place(name)).Hintf("write %s: … to name an argument", word))
	}
	m.Note(note.Equated, "%s = … in a call compares, and gives true or false; write %[1]s: … to name an argument, or == to compare", word)
}

// withDefault is invoke where a parameter is omitted. Its default sees s, which holds those before it.
func (m *Machine) withDefault(f *closure, parameters []Scope, place int, s *Scope, w Want) lazy.Result {
	p := f.Parameters[place]
	next := func(b Binding) lazy.Result {
		own := slices.Clone(parameters)
		own[place].Binding = b
		return m.invoke(f, own, w)
	}
	if !p.Let {
		return next(m.Argument(p.Default, s))
	}
	r := m.letArgument(p, p.Default, s)
	if !needsFixing(r) {
		return next(m.bindFixed(r))
	}
	return m.fixAll([]unfixed{{p.Variable, r}}, func(fixed []Binding) lazy.Result { return m.leavingLet(next(fixed[0])) })
}

// letArgument evaluates what a let parameter is given.
func (m *Machine) letArgument(p resolve.Parameter, n resolve.Node, s *Scope) lazy.Result {
	r := m.evalAs(n, s, m.wantOf(p.Variable))
	if p.IsIndexed {
		m.refuseHand(r, n, s)
	}
	return r
}
