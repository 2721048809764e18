// Package pool answers questions about handfuls of dice without listing their rolls.
//
// A Pool stays symbolic (so many of this die, keep these ranks) until Ask or Terms
// puts a question to it. Pools are immutable.
package pool

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// unlimited stands for a number of dice that has no bound.
const unlimited = min(1<<50, math.MaxInt/4)

type kind uint8

// Each kind uses the fields that it names, and no others.
const (
	fixedKind     kind = iota // the dice of rolled
	diceKind                  // n of die
	explodingKind             // n of die, each after any number of boom, to that depth
	dealKind                  // n cards of rolled, after the held hands in parts
	listedKind                // die is a distribution of rolled pools
	heldKind                  // the roll of source
	unionKind                 // all dice of parts
	ranksKind                 // of parts[0], from one end (fromLow), skip some and take n
	shareKind                 // the dice of parts[share] among such ranks of all parts, which orders sort; see shares
	filterKind                // the dice of parts[0] for which table is true
	uniqueKind                // one die of each face of parts[0]
	cancelKind                // parts[0] less parts[1]
	mappedKind                // table of each die of parts[0]; only outermost, or held and in an outermost union
)

// Pool is some dice, not yet rolled.
type Pool struct {
	kind         kind
	fewest, most int         // bounds on the number of dice
	zero         value.Value // the total of no dice: 0, or a list or record of zeros

	parts       []*Pool
	rolled      value.Value
	die, boom   *dist.Dist
	n, depth    int
	skip, share int
	fromLow     bool
	table       *faceMap
	orders      []*faceMap
	source      *Source

	faces *value.Index // nil until asked for
}

// Fixed returns dice that have been rolled: v is a pool value.
func Fixed(v value.Value) *Pool {
	n := len(v.Items())
	if !v.IsOpen() {
		return &Pool{kind: fixedKind, rolled: v, fewest: n, most: n, zero: v.Zero()}
	}
	// Open dice have no certain order, so they go the way of unrolled ones.
	parts := make([]*Pool, n)
	for i, die := range v.Items() {
		parts[i] = Dice(dist.Constant(die), 1)
	}
	return &Pool{kind: unionKind, parts: parts, fewest: n, most: n, zero: v.Zero()}
}

// Of returns the items as rolled dice.
func Of(b *budget.Budget, items []value.Value) *Pool {
	return Fixed(value.NewPool(b, slices.Clone(items)))
}

func zeroOf(items []value.Value) value.Value {
	if len(items) == 0 {
		return value.Int(0)
	}
	return items[0].Zero()
}

// with returns some of the same dice, rolled and in ascending order.
func (p *Pool) with(dice []value.Value) *Pool { return Fixed(value.PoolOf(dice, p.zero)) }

// Dice returns n independent rolls of die.
func Dice(die *dist.Dist, n int) *Pool {
	if n > 1 {
		die.NeedOneScale()
	}
	p := &Pool{kind: diceKind, die: die, n: n, fewest: n, most: n, zero: die.First().Zero()}
	if n == 0 {
		return p.with(nil)
	}
	return p
}

// Exploding returns n dice and one more for each that shows a face of boom.
// The totals of stop and boom are their shares of one die; depth is that of dist.Explode.
func Exploding(stop, boom *dist.Dist, n, depth int) *Pool {
	p := Dice(stop, n)
	if n > 0 {
		p.kind, p.boom, p.depth, p.most = explodingKind, boom, depth, unlimited
	}
	return p
}

// Rolled returns the dice of a pool in which nothing is left to chance.
func (p *Pool) Rolled() (value.Value, bool) { return p.rolled, p.kind == fixedKind }

// Zero returns the total of none of p's dice.
func (p *Pool) Zero() value.Value { return p.zero }

// WithZero returns p with that total for no dice, which a map cannot tell once none is left.
func (p *Pool) WithZero(zero value.Value) *Pool {
	changed := *p
	changed.zero = zero
	if p.kind == fixedKind {
		return changed.with(p.rolled.Items())
	}
	return &changed
}

// IsOpen reports whether p depends on how deep unbounded dice were followed.
func (p *Pool) IsOpen() bool {
	return p.kind == explodingKind || p.rolled.IsOpen() || p.die != nil && len(p.die.Open()) > 0 ||
		p.table.isOpen() ||
		p.kind == heldKind && p.unheld().IsOpen() || slices.ContainsFunc(p.parts, (*Pool).IsOpen)
}

// MayBeEmpty reports whether p is not sure to have a die.
func (p *Pool) MayBeEmpty() bool { return p.fewest == 0 }

// Size returns the number of dice, if it is certain.
func (p *Pool) Size() (int, bool) { return p.most, p.fewest == p.most }

// Union returns all dice of the parts.
func Union(b *budget.Budget, parts ...*Pool) *Pool {
	if len(parts) == 1 {
		return parts[0]
	}
	union := &Pool{kind: unionKind}
	var rolled []value.Value
	places := map[*dist.Dist]int{}
	for _, outer := range aligned(b, parts) {
		if !outer.IsHeld() {
			outer = unmapped(b, outer)
		}
		union.fewest, union.most = min(union.fewest+outer.fewest, unlimited), min(union.most+outer.most, unlimited)
		budget.Dice(float64(union.fewest))
		if outer.zero.Kind() != value.IntKind && outer.zero.Width() >= union.zero.Width() {
			union.zero = outer.zero
		}
		inner := outer.parts
		if outer.kind != unionKind {
			inner = []*Pool{outer}
		}
		for _, part := range inner {
			b.Charge(100)
			at, seen := places[part.die]
			switch {
			case part.kind == fixedKind:
				budget.Elements(float64(len(rolled) + part.most))
				rolled = append(rolled, part.rolled.Items()...)
				b.Charge(50 * part.most)
			case part.kind == diceKind && seen:
				union.parts[at] = Dice(part.die, union.parts[at].n+part.n)
			case part.kind == diceKind:
				places[part.die] = len(union.parts)
				fallthrough
			default:
				union.parts = append(union.parts, part)
			}
		}
	}
	if len(rolled) > 0 || len(union.parts) == 0 {
		union.parts = append(union.parts, union.with(value.Sorted(b, rolled)))
	}
	if len(union.parts) == 1 {
		return union.parts[0]
	}
	return union
}

// Unique returns one die of each face shown.
func Unique(b *budget.Budget, p *Pool) *Pool {
	p = unmapped(b, p)
	if p.kind == fixedKind {
		tellApart(b, p)
		var dice []value.Value
		for face := range groups(p.rolled.Items()) {
			dice = append(dice, face)
		}
		return p.with(dice)
	}
	return &Pool{kind: uniqueKind, parts: []*Pool{p}, fewest: min(p.fewest, 1), most: p.most, zero: p.zero}
}

// Cancel returns p less one equal die for each die of q.
func Cancel(b *budget.Budget, p, q *Pool) *Pool {
	both := aligned(b, []*Pool{p, q})
	p, q = unmapped(b, both[0]), unmapped(b, both[1])
	if p.kind == fixedKind && q.kind == fixedKind {
		tellApart(b, p, q)
		var left []value.Value
		for face, copies := range sideBySide(p, q) {
			left = append(left, slices.Repeat([]value.Value{face}, max(copies[0].count-copies[1].count, 0))...)
		}
		slices.Reverse(left)
		return p.with(left)
	}
	return &Pool{kind: cancelKind, parts: []*Pool{p, q}, fewest: max(p.fewest-q.most, 0), most: p.most, zero: p.zero}
}

// listed returns p as the list of its rolls: the last resort, which suits any question.
func listed(b *budget.Budget, p *Pool) *Pool {
	rolls := Rolls(b, p)
	if v, fixed := rolls.Fixed(); fixed && v.Kind() == value.PoolKind {
		return Fixed(v)
	}
	return &Pool{kind: listedKind, die: rolls, fewest: p.fewest, most: p.most, zero: p.zero}
}

// direction is a set of the orders in which faces can be taken.
type direction uint8

const (
	descending direction = 1 << iota
	ascending
)

func (p *Pool) directions() direction {
	possible := descending | ascending
	for _, part := range p.parts {
		possible &= part.directions()
	}
	if p.kind == heldKind {
		return p.unheld().directions()
	}
	if p.kind != ranksKind && p.kind != shareKind {
		return possible
	}
	switch _, sized := p.parts[0].Size(); {
	case sized && p.kind == ranksKind:
		return possible
	case p.fromLow:
		return possible & ascending
	}
	return possible & descending
}
