package builtin

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

func foldBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("fold(p, …, start, step)", 3, many, fold,
			"Goes through the faces shown, highest first, with state = step(state, face, count in each pool…).",
			"fold(5d6, 0, (best, face, n) -> if n >= 2 then max(best, face) else best)"),
	}
}

// foldStep is a fold's function. It must not keep counts.
type foldStep func(state, face value.Value, counts []value.Value) lazy.Result

// stepRolls stops a face-by-face walk whose step turns out to roll dice.
var stepRolls = fault.New(fault.Detour, "the step of this fold rolls")

func fold(c *eval.Call) lazy.Result {
	m, operands := c.Machine, make([]lazy.Result, c.Len()-2)
	for i := range operands {
		operands[i] = c.Pool(i)
	}
	start, function := c.Total(len(operands)), c.Function(len(operands)+1)
	eval.CheckArguments(function.Callee(), 2+len(operands))
	arguments := make([]lazy.Result, 2+len(operands))
	step := func(state, face value.Value, counts []value.Value) lazy.Result {
		arguments[0], arguments[1] = lazy.Fixed(state), lazy.Fixed(face)
		for i, count := range counts {
			arguments[2+i] = lazy.Fixed(count)
		}
		return m.ApplyTo(function, eval.AsTotal, arguments...)
	}
	rule := pool.Fold{Key: m.FunctionKey(function), Step: func(state, face value.Value, counts []value.Value) value.Value {
		next, certain := step(state, face, counts).Certain(m.Budget)
		if !certain {
			panic(stepRolls)
		}
		return next
	}}
	if f, _ := eval.Closure(function); f != nil {
		rule.IgnoresFace = len(f.Parameters) == len(arguments) && !f.Body.Info().Reads(f.Parameters[1].Variable)
	}
	return start.Bind(m.Budget, func(start value.Value) lazy.Result {
		rule.Start = start
		return lazy.EachPools(m.Budget, operands, func(pools []*pool.Pool) (r lazy.Result) {
			if m.Attempt(stepRolls, func() { r = lazy.FromTable(pool.Ask(m.Budget, rule.Question(), pools...)) }) {
				return r
			}
			return rollingFold(m.Budget, pools, start, step)
		})
	})
}

// rollingFold lists the rolls, and carries a distribution of states through each.
func rollingFold(b *budget.Budget, pools []*pool.Pool, start value.Value, step foldStep) lazy.Result {
	rolls := make([]lazy.Result, len(pools))
	for i, p := range pools {
		rolls[i] = lazy.FromTable(pool.Rolls(b, p))
	}
	return lazy.EachPools(b, rolls, func(rolled []*pool.Pool) lazy.Result {
		if slices.ContainsFunc(rolled, (*pool.Pool).IsOpen) {
			return lazy.Fixed(value.Unknown(value.Doubt{Vague: true}))
		}
		states := lazy.Fixed(start)
		pool.Ask(b, pool.Fold{Step: func(unused, face value.Value, counts []value.Value) value.Value {
			states = states.Bind(b, func(state value.Value) lazy.Result { return step(state, face, counts) })
			return unused
		}}.Question(), rolled...)
		return states
	})
}

// measureFold covers a fold over dice with only so many faces, however many dice there are.
func measureFold(c *eval.Call) growth.Size {
	var dice growth.Size
	counts, faces := make([]growth.Size, c.Len()-2), 0
	for i := range counts {
		own, ok := c.Pool(i).Form().(*lazy.Dice)
		if !ok || slices.ContainsFunc(pool.Faces(c.Budget, own.Pool), value.Value.IsOpen) {
			return growth.Unknown
		}
		for _, face := range pool.Faces(c.Budget, own.Pool) {
			dice, faces = dice.Or(growth.Of(face)), faces+1
		}
		counts[i] = growth.Whole(c.GrowthOf(i).Count)
	}
	step := c.GrowthOf(len(counts) + 1)
	return afterSteps(c.GrowthOf(len(counts)), growth.Size{Call: func(state []growth.Size) growth.Size {
		return called(step, slices.Concat(state, []growth.Size{dice}, counts)...)
	}}, growth.AtMost(float64(faces)))
}
