package lang

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

const maxResults = 10_000

// listCells lists the items in loop order.
func (s *showing) listCells(outermost *eval.Scope) {
	s.checkLoops(outermost)
	s.addCells(s.Loops, outermost, nil)
	if len(s.cells) == 0 {
		last := s.Loops[len(s.Loops)-1]
		if last.IsFilter() {
			panic(fault.Mistakef("nothing passes this test, so there is nothing to show").At(resolve.Place(last.List)).Hintf("loosen it, or loop over more values"))
		}
		panic(fault.Mistakef("this list is empty, so there is nothing to show").At(resolve.Place(last.List)).Hintf("a range runs upwards, as in 1..6"))
	}
}

// checkLoops refuses a loop whose variables reach nothing.
func (s *showing) checkLoops(outermost *eval.Scope) {
	var readers []resolve.Node
	for _, item := range s.Items {
		readers = append(append(readers, item.Value), item.Label...)
	}
	isRead := func(v *resolve.Variable) bool {
		s.Budget.Charge(10 * len(readers))
		return slices.ContainsFunc(readers, func(n resolve.Node) bool { return n.Info().Reads(v) })
	}
	for _, loop := range slices.Backward(s.Loops) {
		if !s.Written.Roll && !loop.IsFilter() && !slices.ContainsFunc(loop.Variables, isRead) {
			s.refuseGluedDice(loop)
			panic(fault.Mistakef("nothing here uses %s, and a for variable does not reach into functions or names", loop.Variables[0].Name).At(loop.NameSpan).
				Hintf("pass it as an argument: def f(%[1]s) = …, then f(%[1]s) for %[1]s in …", loop.Variables[0].Name))
		}
		readers = append(readers, loop.List)
	}
	for _, loop := range s.Loops {
		for _, v := range loop.Variables {
			for _, n := range readers {
				s.NoteHidden(v, n, outermost)
			}
		}
	}
}

// shownVariables returns those of a loop that each result has a setting for.
func shownVariables(loop resolve.Clause) []*resolve.Variable {
	return slices.DeleteFunc(slices.Clone(loop.Variables), func(v *resolve.Variable) bool { return loop.Unpack && v.Name == "_" })
}

func (s *showing) addCells(loops []resolve.Clause, scope *eval.Scope, settings []report.Setting) {
	switch {
	case len(loops) == 0:
		for i := range s.Items {
			s.cells = append(s.cells, cell{&s.Items[i], scope, settings})
		}
		if len(s.cells) > maxResults {
			panic(fault.New(fault.Limit, "this statement has more results than the limit of 10,000").Hintf("loop over fewer values"))
		}
	case !loops[0].IsFilter():
		s.addElements(loops, scope, settings)
	case s.passes(loops[0].List, scope):
		s.addCells(loops[1:], scope, settings)
	}
}

// addElements is addCells for each element of the first loop's list.
func (s *showing) addElements(loops []resolve.Clause, outer *eval.Scope, settings []report.Setting) {
	elements, shown := s.StatementElements(loops[0], outer), shownVariables(loops[0])
	scopes, values := make([]*eval.Scope, len(elements)), make([][]value.Value, len(shown))
	for at, element := range elements {
		s.Budget.Charge(200 + 20*len(settings))
		parts, ok := s.Parts(loops[0], element)
		if !ok {
			panic(fault.Mistakef("a statement's for cannot take apart a list that rolls").At(loops[0].NameSpan).
				Hintf(`write its parts in place, as in for [name, x] in [["sword", 2d6], ["axe", d12]]`))
		}
		scopes[at] = outer
		for i, v := range loops[0].Variables {
			scopes[at] = scopes[at].With(v, parts[i].Binding)
			if k := slices.Index(shown, v); k >= 0 {
				values[k] = append(values[k], s.Setting(parts[i]))
			}
		}
	}
	known := make([][]value.Value, len(shown))
	for k := range shown {
		known[k] = report.KnownAmong(values[k])
	}
	for at, scope := range scopes {
		own := slices.Clip(settings)
		for k, v := range shown {
			own = append(own, report.Setting{Name: v.Name, Value: values[k][at], Known: known[k][at]})
		}
		s.addCells(loops[1:], scope, own)
	}
}

// passes evaluates a loop's if.
func (s *showing) passes(condition resolve.Node, scope *eval.Scope) bool {
	chance := s.Chance(func() lazy.Result { return s.Condition(condition, scope) })
	if !chance.IsWhole() {
		panic(fault.Mistakef("the if of a statement's for must be certain, and this rolls").At(resolve.Place(condition)).
			Hintf("ask about the roll, as in if mean(x) > 5 or if P(x > 5) >= 50%%"))
	}
	return chance == certainty
}

// refuseGluedDice explains nd6 and dn, which are names of their own and so do not read the loop's n.
func (s *showing) refuseGluedDice(loop resolve.Clause) {
	var variables []string
	for _, written := range s.Written.Loops {
		variables = append(variables, written.Names()...)
	}
	for _, name := range s.Globals {
		for at, letter := range name {
			if letter != 'd' && letter != 'D' {
				continue
			}
			count, sides := name[:at], name[at+1:]
			if !slices.ContainsFunc(loop.Variables, func(v *resolve.Variable) bool { return v.Name == count || v.Name == sides }) {
				continue
			}
			if slices.Contains(variables, sides) {
				sides = " " + sides
			} else if sides != "F" && strings.IndexAny(sides, "0123456789") != 0 {
				continue
			}
			if count == "" || slices.Contains(variables, count) {
				panic(fault.Mistakef("%s is one name, so nothing here uses %s", name, loop.Variables[0].Name).At(loop.NameSpan).
					Hintf("leave a space between a name and the d: %s", strings.TrimSpace(count+" d"+sides)))
			}
		}
	}
}
