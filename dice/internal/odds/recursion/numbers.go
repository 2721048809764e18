package recursion

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// numbers is a group in which calls come back as numbers. One that rolls takes part through its mean.
type numbers struct {
	*Group
	formulas []value.Value // by call: its value, or its mean
	rolls    []bool
	averages bool // some formula takes a mean
}

// asNumbers returns nil unless the group is of this kind.
func (g *Group) asNumbers() *numbers {
	n := &numbers{Group: g, formulas: make([]value.Value, len(g.Bodies)), rolls: make([]bool, len(g.Bodies))}
	for call, body := range g.Bodies {
		v, fixed := body.Fixed()
		n.formulas[call], n.rolls[call] = v, !fixed
		for _, e := range body.Open() {
			visit(g.Budget, e.Outcome, func(step value.Value) bool {
				n.averages = n.averages || step.Operation() == value.Averaged
				return !n.averages
			})
		}
	}
	// What is made of a roll is a roll.
	for spreading := slices.Contains(n.rolls, true); spreading; {
		spreading = false
		for call, v := range slices.Backward(n.formulas) {
			if !n.rolls[call] && n.isRoll(v) {
				n.rolls[call], spreading = true, true
			}
		}
	}
	if !n.averages && !slices.Contains(n.rolls, false) {
		return nil
	}
	for call, body := range g.Bodies {
		if _, fixed := body.Fixed(); !fixed {
			moments, known := body.Moments(g.Budget)
			if !known {
				return nil
			}
			n.formulas[call] = moments.Mean
		}
		if v := n.formulas[call]; !v.IsFormula() && v.Kind() >= value.OpenKind || v.IsFormula() && v.HasTail() || n.choosesAmongRolls(v) {
			return nil
		}
	}
	return n
}

// isRoll reports whether a formula has a call that rolls, outside any mean.
func (n *numbers) isRoll(v value.Value) (found bool) {
	visit(n.Budget, v, func(step value.Value) bool {
		found = found || step.Operation() == value.Returned && n.rolls[step.Call()-n.First]
		return step.Operation() != value.Averaged
	})
	return found
}

// choosesAmongRolls reports whether a formula takes the least or greatest of rolls, whose mean does not follow from theirs.
func (n *numbers) choosesAmongRolls(v value.Value) (found bool) {
	visit(n.Budget, v, func(step value.Value) bool {
		found = found || isChoice(step) && n.isRoll(step)
		return !found
	})
	return found
}

func (n *numbers) solve() (Solution, *Failure) {
	values, cycle := solveFormulas(n.Budget, n.formulas, n.First)
	if values == nil {
		return Solution{}, n.failure(cycle)
	}
	// A roll in which only numbers came back is known now. Any other has a smaller group to be solved in.
	tables, rolls := map[int]*dist.Dist{}, n.rolls
	for call, body := range n.Bodies {
		if rolls[call] && !body.IsUnbounded() && !slices.ContainsFunc(body.Open(), func(e dist.Entry) bool { return n.isRoll(e.Outcome) }) {
			tables[call] = dist.Map(n.Budget, body, func(v value.Value) value.Value { return n.evaluate(v, values) })
		}
	}
	if len(tables) == 0 && !slices.Contains(rolls, false) {
		return Solution{}, &Failure{Reason: Opaque}
	}
	solution := Solution{
		Has: func(call int) bool { return call < len(rolls) && (!rolls[call] || tables[call] != nil) },
		Answer: func(call int) Answer {
			return Answer{Table: func(*budget.Budget) *dist.Dist {
				if rolls[call] {
					return tables[call]
				}
				return dist.Constant(values(call))
			}}
		},
	}
	if n.AsksOfFixed && slices.Contains(rolls, true) && !n.fitsBodies(solution) {
		return Solution{}, &Failure{Reason: Opaque}
	}
	return solution, nil
}

// fitsBodies runs every body on the solution, and reports whether each gives its answer.
func (n *numbers) fitsBodies(solution Solution) bool {
	tables := make([]*dist.Dist, len(n.Bodies))
	for call := range tables {
		if solution.Has(call) {
			tables[call] = solution.Answer(call).Table(n.Budget)
		}
	}
	for call, table := range tables {
		if table == nil {
			continue
		}
		got := n.Rerun(call, func(call int) *dist.Dist { return orWaiting(tables, call) })
		if len(got.Open()) > 0 || !sameSettled(n.Budget, got, table) {
			return false
		}
	}
	return true
}

func (n *numbers) failure(cycle []int) *Failure {
	chooses := false
	for _, v := range n.formulas {
		visit(n.Budget, v, func(step value.Value) bool {
			chooses = chooses || isChoice(step)
			return !chooses
		})
	}
	if chooses || n.averages {
		return &Failure{Reason: Ambiguous, Cycle: cycle}
	}
	return &Failure{Reason: Endless, Cycle: cycle}
}

func (n *numbers) evaluate(v value.Value, values func(call int) value.Value) value.Value {
	if !v.IsFormula() {
		return v
	}
	if v.Operation() == value.Returned {
		return values(v.Call() - n.First)
	}
	left := n.evaluate(v.Items()[0], values)
	if v.Operation() == value.Averaged {
		return left
	}
	operators := [...]func(a, b value.Value) value.Value{value.Added: value.Add, value.Scaled: value.Mul, value.Greatest: value.Max, value.Least: value.Min}
	return value.Metered(n.Budget, operators[v.Operation()], left, n.evaluate(v.Items()[1], values))
}

func bitsOf(v value.Value) int {
	if v.Kind() != value.RatKind {
		return 0
	}
	return max(v.Rat().Num().BitLen(), v.Rat().Denom().BitLen())
}

const (
	// The fractions of one group go into those of the next, and so lengthen along a game. These
	// are the lengths, in bits, that are solved for in any group, in none, and in all of one together.
	alwaysExact, neverExact, exactBits = 256, 1 << 15, 1 << 16

	exactWork   = 3e9
	firstSweeps = 50
	sweepWork   = 4e6 // terms, after which sweeps of a small group are given up
	leastSweeps = 10_000
)

// solveFormulas returns the one value of each call at which it equals its formula, and at which the weight
// of the calls dies out under every choice that is best or tied. If there is none it returns a cycle to blame.
//
// Sweeps in floating point find the best choices. With those fixed the formulas are linear, and are solved
// exactly; the choices are then improved until none changes. If that is too much work, the sweeps are the answer.
func solveFormulas(b *budget.Budget, formulas []value.Value, first int) (values func(call int) value.Value, cycle []int) {
	rough := newEstimate(b, flatten(b, formulas, first, ballOf))
	mostSweeps := max(leastSweeps, sweepWork/rough.terms)
	var precise *exactSystem
	if isShortAndExact(b, formulas) {
		precise = newExactSystem(b, flatten(b, formulas, first, fractionOf))
	}
	for sweeps := firstSweeps; precise != nil; sweeps *= 10 {
		settled := !rough.system.hasChoices() || rough.sweep(patience{sweeps: min(sweeps, mostSweeps)})
		if !b.Try(exactWork, func() { values = precise.solve(rough.choices()) }) {
			break
		}
		if values != nil && !rough.hasRival(values, mostSweeps) {
			return values, nil
		}
		if values == nil && sweeps >= mostSweeps && !settled {
			break
		}
		if values != nil || settled {
			return nil, rough.blame(len(formulas))
		}
	}
	if p := (patience{sweeps: mostSweeps, lasts: true}); !rough.sweep(p) || !rough.bound(p) {
		if !rough.mayGoRound() {
			panic(fault.New(fault.Limit, "these calls come back to each other so often that solving them passes the limit on work").
				Hintf("make the cases in which they return likelier, or keep to exact numbers with short fractions"))
		}
		return nil, rough.blame(len(formulas))
	}
	found := rough.values
	values = func(call int) value.Value { return found[call].value() }
	if rough.hasRival(values, mostSweeps) {
		return nil, rough.blame(len(formulas))
	}
	return values, nil
}

func isShortAndExact(b *budget.Budget, formulas []value.Value) bool {
	longest, limit := 0, min(max(exactBits/len(formulas), alwaysExact), neverExact)
	measure := func(v value.Value) {
		if v.Kind() == value.ApproxKind {
			longest = math.MaxInt
		}
		longest = max(longest, bitsOf(v))
	}
	for _, v := range formulas {
		measure(v)
		visit(b, v, func(step value.Value) bool {
			for _, operand := range step.Items() {
				measure(operand)
			}
			return longest <= limit
		})
	}
	return longest <= limit
}
