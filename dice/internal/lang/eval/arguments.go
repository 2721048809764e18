package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/note"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// omitted is what a parameter is bound to until invoke gives it its default.
var omitted = lazy.Of(&lazy.HalfComparison{})

// arranged returns a call's argument for each parameter, or nil for one that is to take its default.
func (m *Machine) arranged(f *closure, n *resolve.Call, s *Scope) []resolve.Node {
	if n.Equated != nil {
		m.checkEquated(f, n.Equated, s)
	}
	arguments, stopped := f.Arrange(n)
	if stopped != nil {
		panic(stopped)
	}
	return arguments
}

// checkEquated looks at the bonus of attack(15, bonus = 7), which is a comparison.
func (m *Machine) checkEquated(f *closure, name resolve.Node, s *Scope) {
	word := resolve.Brief(name)
	if f.PlaceOf(resolve.NameOf(name)) < 0 {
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
