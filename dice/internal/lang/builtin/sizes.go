package builtin

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// sizeRule covers the result of a built-in, given what covers its arguments.
type sizeRule = func(arguments []growth.Size) growth.Size

// sizeRules gives the rule of the built-ins that each key names. Nothing is proven of the others.
func sizeRules() map[string]sizeRule {
	one := growth.AtMost(1)
	first := func(a []growth.Size) growth.Size { return growth.Together(a[0]) }
	either := func(a []growth.Size) growth.Size {
		all := first(a)
		for _, next := range a[1:] {
			all = all.Or(next)
		}
		if len(a) == 1 {
			return all
		}
		return growth.Together(all)
	}
	real := func(up, down growth.Bound) growth.Size {
		return growth.Size{Up: up, Down: down, Count: one, HasFractions: true}
	}
	least := func(a []growth.Size) growth.Size {
		all := either(a)
		for _, next := range a {
			all.Up = all.Up.Lesser(next.Up)
		}
		return all
	}
	greatest := func(a []growth.Size) growth.Size {
		all := either(a)
		for _, next := range a {
			all.Down = all.Down.Lesser(next.Down)
		}
		return all
	}
	return map[string]sizeRule{
		"highest lowest filter unique cancel sum deal argmin argmax": first,
		"min":                    least,
		"max":                    greatest,
		"clamp":                  func(a []growth.Size) growth.Size { return least([]growth.Size{greatest(a[:2]), a[2]}) },
		"advantage disadvantage": func(a []growth.Size) growth.Size { return a[0].Or(a[0]) },
		"ascending descending sort reverse shuffle": func(a []growth.Size) growth.Size { return a[0].AsList() },
		"pool":       func(a []growth.Size) growth.Size { return growth.Together(a...) },
		"concat zip": func(a []growth.Size) growth.Size { return growth.Together(a...).AsList() },
		"len count index largest_set longest_run": func(a []growth.Size) growth.Size { return growth.Whole(a[0].Count) },
		"sets":             func(a []growth.Size) growth.Size { return growth.YesNo.Repeated(a[0].Count).AsList() },
		"contains any all": func([]growth.Size) growth.Size { return growth.YesNo },
		"bands ranked":     func(a []growth.Size) growth.Size { return growth.Size{Count: a[0].Count, IsCompound: a[0].IsCompound} },
		"sign":             func([]growth.Size) growth.Size { return growth.YesNo.Or(growth.YesNo.Negated()) },
		"P":                func([]growth.Size) growth.Size { return real(one, growth.Bound{}) },
		"sqrt":             func(a []growth.Size) growth.Size { return real(a[0].Up.Plus(one), growth.Bound{}) },
		"repeat":           func(a []growth.Size) growth.Size { return a[1].Repeated(a[0].Up) },
		"map":              func(a []growth.Size) growth.Size { return listLike(a[0], called(a[1], first(a)).Repeated(a[0].Count)) },
		"reduce": func(a []growth.Size) growth.Size {
			step := func(state []growth.Size) growth.Size { return called(a[2], state[0], first(a)) }
			return afterSteps(a[1], growth.Size{Call: step}, a[0].Count)
		},
		"iterate": func(a []growth.Size) growth.Size { return afterSteps(a[0], a[1], a[2].Up) },
		"mean": func(a []growth.Size) growth.Size { // by Jensen's inequality
			size := first(a)
			size.HasFractions = true
			return size
		},
		"abs": func(a []growth.Size) growth.Size {
			return growth.Size{Up: a[0].Abs(), Count: one, HasFractions: a[0].HasFractions}
		},
		"floor ceil round": func(a []growth.Size) growth.Size {
			if len(a) == 2 { // at most twice as far from 0
				return a[0].Times(real(growth.AtMost(2), growth.Bound{}))
			}
			return a[0].Rounded()
		},
		"exp": func(a []growth.Size) growth.Size {
			e := real(growth.AtMost(math.E), growth.Bound{})
			return e.Power(real(one, growth.Bound{}), a[0])
		},
		"log": func(a []growth.Size) growth.Size {
			if len(a) == 2 && a[1].HasFractions {
				return growth.Unknown
			}
			return real(a[0].Up, a[0].Inverse().Up).Times(real(growth.AtMost(1/math.Ln2), growth.Bound{}))
		},
	}
}

func listLike(original, size growth.Size) growth.Size {
	size.IsCompound = size.IsCompound || original.IsCompound
	return size
}

func called(function growth.Size, arguments ...growth.Size) growth.Size {
	if function.Call == nil {
		return growth.Unknown
	}
	return function.Call(arguments)
}

// afterSteps covers a state after any number of steps up to a bound.
func afterSteps(state, step growth.Size, steps growth.Bound) growth.Size {
	most, isBounded := steps.Most()
	if !isBounded || most > 10_000 {
		return state.After(called(step, state.AsCarried()), steps)
	}
	all := state
	for range int(most) {
		state = called(step, state)
		all = all.Or(state)
	}
	return all
}
