// Package held fixes rolls without listing them.
//
// A program can tell two rolls apart only by what it asks about them. What it computes from the answers stays an
// expression, and only where it needs a value, to choose a branch or a number of dice, does it get one. It is then
// run again for each other value that could have come, given the values so far. So the runs are the leaves of a tree of
// questions, each asking only what its own branch asks, and at its end each expression is solved given the answers.
package held

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// World is the rolls that one let holds, and the answers that the present run has been given.
type World struct {
	algebra
	cache *Cache
	depth int

	sources int
	asked   map[string]Expr // by the key of the query
	path    []question
	answers map[*node]value.Value // those of the path
	lost    []Case
	meter   meter

	// The detours that end a run: if none of its rolls is settled, or if the rolls had better be listed.
	Unsettled, GiveUp *fault.Fault
}

// question is a fork in the tree.
type question struct {
	asked   *node
	answers []answer
	at      int // the answer that is being given
	fact    fact
	isNews  bool // the answer did not follow from those before
}

type answer struct {
	value  value.Value
	chance *big.Rat // of the whole path up to here
}

// Case is a value and its chance.
type Case struct {
	Value  value.Value
	Chance *big.Rat
}

// fact is a condition that the rolls of this run meet.
type fact struct {
	condition Expr
	pinned    *leaf // set if it says no more than that this leaf, which is never open, has that value
	value     value.Value
}

// New returns a world that holds nothing yet. Depth is how many worlds it works within.
func New(b *budget.Budget, cache *Cache, depth int) *World {
	return &World{
		algebra: newAlgebra(b, new(int)), cache: cache, depth: depth, meter: meter{start: b.Spent()},
		asked: map[string]Expr{}, answers: map[*node]value.Value{},
		Unsettled: fault.New(fault.Detour, "no roll is settled"), GiveUp: fault.New(fault.Detour, "listing is better"),
	}
}

// Hold returns p with all that it leaves to chance held.
func (w *World) Hold(p *pool.Pool) *pool.Pool {
	return pool.Hold(p, func(s *pool.Source) {
		w.sources++
		s.ID, s.Holder = w.sources, w
	})
}

// ExpectCases says that listing the rolls would take at least so many cases.
func (w *World) ExpectCases(cases float64) { w.meter.cases = max(w.meter.cases, cases) }

// Depth returns how many worlds this one works within.
func (w *World) Depth() int { return w.depth }

// HasOpenAnswer reports whether this run has been given an answer that lies beyond the depth followed.
func (w *World) HasOpenAnswer() bool {
	return slices.ContainsFunc(w.path, func(q question) bool { return q.answers[q.at].value.IsOpen() })
}

// Answer returns the answer to a query in this run.
func (w *World) Answer(_ *budget.Budget, q pool.Query) value.Value {
	if q.IsWholeRoll() && w.sources == 1 {
		panic(w.GiveUp)
	}
	return w.Force(w.Ask(q))
}

// Known returns the value of a constant, or of an expression that this run has asked about.
func (w *World) Known(x Expr) (value.Value, bool) {
	if x.node == nil {
		return x.value, true
	}
	v, known := w.answers[x.node]
	return v, known
}

// Force returns the value, in this run, of an expression without dice of its own.
func (w *World) Force(x Expr) value.Value {
	if v, known := w.Known(x); known {
		return v
	}
	simple := w.withAnswers(x)
	if l := w.worthKnowing(simple); l != nil {
		w.Force(Expr{node: l.node})
		simple = w.withAnswers(x)
	}
	if v, known := w.Known(simple); known {
		return v
	}
	if w.depth < w.cache.speculating {
		panic(NeedsAnswer)
	}
	lost := len(w.lost)
	q := question{asked: simple.node, answers: w.possibleAnswers(w.solve(simple))}
	q.isNews = len(q.answers) > 1 || len(w.lost) > lost
	if len(q.answers) == 0 {
		panic(w.Unsettled)
	}
	w.path = append(w.path, q)
	return w.give()
}

// NeedsAnswer is the detour that ends a speculation.
var NeedsAnswer = fault.New(fault.Detour, "this needs an answer")

// Speculate runs work, during which no world up to that depth gives a new answer.
func (c *Cache) Speculate(depth int, work func()) {
	outer := c.speculating
	defer func() { c.speculating = outer }()
	c.speculating = depth + 1
	work()
}

// withAnswers puts into x the leaves whose values are known.
func (w *World) withAnswers(x Expr) Expr {
	r := rewriter{algebra: &w.algebra, replace: func(l *leaf) Expr {
		if v, known := w.answers[l.node]; known {
			return Const(v)
		}
		return Expr{node: l.node}
	}}
	for _, q := range w.path {
		if q.asked.leaf != nil {
			r.mask |= q.asked.mask
		}
	}
	return r.rewrite(x)
}

// worthKnowing returns the one leaf of x if it has been asked about so often that its value would save questions.
func (w *World) worthKnowing(x Expr) *leaf {
	const often = 3
	leaves, asked := x.allLeaves(), 0
	if len(leaves) != 1 || x.is(leafOp) || x.IsOpen() {
		return nil
	}
	for _, q := range w.path {
		if slices.Equal(Expr{node: q.asked}.allLeaves(), leaves) {
			asked++
		}
	}
	if asked < often {
		return nil
	}
	return leaves[0]
}

// possibleAnswers parts a distribution into answers that exclude each other, and counts the rest as lost.
// An unbounded roll's tail takes in the settled values that it overlaps, so that later questions can tell who belongs to it.
func (w *World) possibleAnswers(d *dist.Dist) (answers []answer) {
	sofar := w.Chance()
	chanceOf := func(weight *big.Int) *big.Rat {
		w.budget.Charge(1000 + 50*len(d.Total().Bits())*len(d.Total().Bits()))
		chance := new(big.Rat).SetFrac(weight, d.Total())
		return chance.Mul(chance, sofar)
	}
	var tails []answer
	for _, e := range d.Open() {
		overlaps := func(tail answer) bool { return tail.value.Span().Overlaps(e.Outcome.Span()) }
		if isTail(e.Outcome) && !slices.ContainsFunc(tails, overlaps) {
			tails = append(tails, answer{e.Outcome, chanceOf(e.Weight)})
		} else {
			w.lost = append(w.lost, Case{e.Outcome.Blur(), chanceOf(e.Weight)})
		}
	}
	for v, weight := range d.Settled() {
		at := slices.IndexFunc(tails, func(tail answer) bool { return v.IsNumber() && tail.value.Span().Overlaps(v.Span()) })
		if at >= 0 {
			tails[at].chance.Add(tails[at].chance, chanceOf(weight))
		} else {
			answers = append(answers, answer{v, chanceOf(weight)})
		}
	}
	return append(answers, tails...)
}

func isTail(v value.Value) bool {
	if v.Kind() != value.OpenKind {
		return false
	}
	span := v.Span()
	return span.Shape == value.Numeric && !span.Vague && (span.Lo == nil) != (span.Hi == nil)
}

// give makes the last question's present answer hold, and returns it.
func (w *World) give() value.Value {
	q := &w.path[len(w.path)-1]
	x, v := Expr{node: q.asked}, q.answers[q.at].value
	w.answers[q.asked] = v
	q.fact = fact{}
	switch {
	case v.IsOpen() && v.Span().Lo != nil:
		q.fact.condition = w.Compare(value.GreaterOrEqual, x, Const(value.Rat(v.Span().Lo)))
	case v.IsOpen():
		q.fact.condition = w.Compare(value.LessOrEqual, x, Const(value.Rat(v.Span().Hi)))
	case v.IsExact() && x.Shape() != Other:
		q.fact.condition = w.Compare(value.Equal, x, Const(v))
	default:
		q.fact.condition = w.Apply(identical, x, Const(v))
	}
	if x.is(leafOp) && !x.IsOpen() {
		q.fact.pinned, q.fact.value = q.asked.leaf, v
	}
	return v
}

// identical tells outcomes apart as a table does.
var identical = &Operator{Name: "identical", Shape: YesNo, Apply: func(x, y value.Value) value.Value {
	if x.IsOpen() {
		return value.Undecided(x.Blur().Doubt())
	}
	return value.Bool(value.Order(x, y) == 0)
}}

// Chance returns that of the answers that this run has been given.
func (w *World) Chance() *big.Rat {
	if len(w.path) == 0 {
		return big.NewRat(1, 1)
	}
	last := w.path[len(w.path)-1]
	return last.answers[last.at].chance
}

// Asked returns how many answers this run has been given.
func (w *World) Asked() int { return len(w.path) }

// Next moves on to the next run, if there is one, and returns how many answers stay as they were.
func (w *World) Next() (kept int, more bool) {
	w.checkRun()
	for ; len(w.path) > 0; w.path = w.path[:len(w.path)-1] {
		q := &w.path[len(w.path)-1]
		q.at++
		if q.at < len(q.answers) {
			w.give()
			return len(w.path) - 1, true
		}
		delete(w.answers, q.asked)
	}
	return 0, false
}

// Lost returns the cases that no run has covered, since their rolls lie beyond the depth followed.
func (w *World) Lost() []Case { return w.lost }

// Knows reports whether any answer so far says something about those sources.
func (w *World) Knows(sources []*pool.Source) bool {
	return slices.ContainsFunc(w.path, func(q question) bool {
		return slices.ContainsFunc(Expr{node: q.asked}.allLeaves(), func(l *leaf) bool {
			return slices.ContainsFunc(l.sources, func(s *pool.Source) bool { return slices.Contains(sources, s) })
		})
	})
}

// Odds returns the distribution of x given the answers so far. The run must then end, since it could learn more of x.
func (w *World) Odds(x Expr) *dist.Dist { return w.solve(w.withAnswers(x)) }

// OwnOdds returns the distribution of x over its own dice, after asking for all that it needs of the held ones.
func (w *World) OwnOdds(x Expr) *dist.Dist {
	if !x.Varies() {
		return dist.Constant(w.Force(x))
	}
	return w.solve(w.forceHeld(x, map[*node]Expr{}))
}

func (w *World) forceHeld(x Expr, done map[*node]Expr) Expr {
	n := x.node
	switch forced, known := done[n]; {
	case known:
		return forced
	case n == nil || n.op == failedOp:
		return x
	case !n.private:
		return Const(w.Force(x))
	case n.leaf != nil && n.leaf.table != nil:
		return x
	case n.leaf != nil:
		done[n] = w.Roll(n.leaf.query.Odds(w.budget))
		return done[n]
	}
	args := slices.Clone(n.args)
	if n.op >= sumOp && n.op <= minOp {
		// What the held arguments come to together is one question, with fewer answers.
		held := slices.DeleteFunc(slices.Clone(args), Expr.Varies)
		args = slices.DeleteFunc(args, func(arg Expr) bool { return !arg.Varies() })
		if len(held) > 0 {
			args = append(args, w.make(n.rule, held...))
		}
	}
	for i := range args {
		args[i] = w.forceHeld(args[i], done)
		if n.op == ifOp && args[0].node == nil {
			return w.forceHeld(w.make(n.rule, args...), done)
		}
	}
	done[n] = w.make(n.rule, args...)
	return done[n]
}
