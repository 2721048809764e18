// Package recursion solves calls that lead back to each other.
//
// Such a call means what playing it out means: the limit, as more and more returns are allowed.
// The caller finds a strongly connected set of calls, and evaluates each body once with
// a formula (see value.Awaited) for each call of the set. What becomes of the formulas picks the method:
//
//   - numbers.go: the calls are numbers, made of means, sums, multiples, least and greatest.
//   - added.go: they are rolls, and a call that comes back is returned as it is, added to or multiplied.
//     Their tables come from series.go or unroll.go, and their means from moments.go.
//   - finite.go: they are rolls with few outcomes, of which anything is asked, once.
//   - follow.go: anything else, approximately.
package recursion

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Group is calls that each lead to all the others. Here they are numbered from 0; in formulas, from First.
type Group struct {
	Budget *budget.Budget
	Depth  int // a roll without an end to its outcomes is followed until about 2^-Depth is left
	First  int
	Bodies []*dist.Dist // what each came to

	// Run evaluates a body again, with assume giving the result of each call of the group that
	// it makes. It may meet calls that the formulas hid, which it numbers on from the last.
	Run func(call int, assume func(call int) *dist.Dist) *dist.Dist
	// Rerun is Run, except that any other call is evaluated in place and does not join the group.
	Rerun func(call int, assume func(call int) *dist.Dist) *dist.Dist
	// AsksOfFixed is set if some question has read a variable that holds a formula. That may be one roll of the call, and not all.
	AsksOfFixed bool
	// Attempt reports whether work, which may call Run, was free of mistakes.
	Attempt func(work func()) bool
}

// Answer is the result of a call. Its table is made when asked for.
type Answer struct {
	Table   func(*budget.Budget) *dist.Dist
	Moments *dist.Moments // set if they are known, and far cheaper than the table
	// Deepens says whether a greater depth may give a better table.
	Deepens bool
}

// Solution gives the answer of a call. At least one has an answer; the others are to be evaluated afresh.
type Solution struct {
	Has    func(call int) bool
	Answer func(call int) Answer
}

// Reason is why a group has no solution.
type Reason uint8

const (
	Endless   Reason = iota // the calls never return
	Lingering               // the chance that they have not returned stops shrinking
	Ambiguous               // they are numbers, and have no value or several
	Opaque                  // nothing can be said of a call until the same call has returned
)

// Failure says what is wrong with a group.
type Failure struct {
	Reason Reason
	Cycle  []int // calls that each lead to the next, and the last to the first; nil if any such calls will do

	// For Lingering, the chance that is still going after so many returns.
	Returns int
	Chance  float64
}

// Solve returns a solution, or else a failure.
func (g *Group) Solve() (Solution, *Failure) {
	if numbers := g.asNumbers(); numbers != nil {
		return numbers.solve()
	}
	if rolls := g.asAdded(); rolls != nil {
		if call := rolls.trapped(); call >= 0 {
			return Solution{}, &Failure{Reason: Endless, Cycle: cycleFrom(call, func(i int) int { return rolls.links[i][0].call })}
		}
		if rolls.fitsBodies() {
			return g.withGrowth(rolls.solve()), nil
		}
	}
	// A call at one outcome may fail a given, which all its outcomes together would not.
	var tables []*dist.Dist
	g.Attempt(func() { tables = g.solveFinite() })
	if tables != nil {
		return solutionOf(tables), nil
	}
	tables, failure := g.follow(0, true)
	if failure != nil {
		return Solution{}, failure
	}
	return g.withGrowth(solutionOf(tables)), nil
}

// Oldest returns the least call in the formulas. If that is under First, the group is part of a larger one.
func (g *Group) Oldest() int {
	oldest := g.First
	for _, body := range g.Bodies {
		for _, e := range body.Open() {
			if e.Outcome.IsFormula() {
				g.Budget.Charge(e.Outcome.Steps())
				oldest = min(oldest, e.Outcome.OldestCall())
			}
		}
	}
	return oldest
}

// visit calls enter with each step of a formula, and goes on to its operands if that returns true.
func visit(b *budget.Budget, v value.Value, enter func(step value.Value) bool) {
	if !v.IsFormula() || !enter(v) {
		return
	}
	b.Charge(10)
	for _, operand := range v.Items() {
		visit(b, operand, enter)
	}
}

// solutionOf answers the calls that have a table.
func solutionOf(tables []*dist.Dist) Solution {
	return Solution{
		Has: func(call int) bool { return call < len(tables) && tables[call] != nil },
		Answer: func(call int) Answer {
			return Answer{Table: func(*budget.Budget) *dist.Dist { return tables[call] }, Deepens: len(tables[call].Open()) > 0}
		},
	}
}

// cycleFrom follows next until it comes round. Where next gives -1, the path so far has to do.
func cycleFrom(call int, next func(int) int) []int {
	var path []int
	places := map[int]int{}
	for ; call >= 0; call = next(call) {
		if at, seen := places[call]; seen {
			path = path[at:]
			break
		}
		places[call], path = len(path), append(path, call)
	}
	first := slices.Index(path, slices.Min(path))
	return slices.Concat(path[first:], path[:first])
}

// waiting is the result of a call of which nothing is known yet.
var waiting = dist.Constant(value.Circular())

func isWaiting(v value.Value) bool { return v.Doubt().Circular }
