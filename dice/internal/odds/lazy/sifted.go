package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// sifted is what cancel or unique leaves of a list. It is the pool that is left for as long as its order plays no part.
type sifted struct {
	list   Result
	left   *pool.Pool
	sieve  Sieve
	listed *dist.Dist
}

// Sieve takes some dice out of a pool.
type Sieve struct {
	Left func(*budget.Budget, *pool.Pool) *pool.Pool
	// KeepsLast says which of the equal elements of a list stay.
	KeepsLast bool
}

// Sift applies a sieve to dice, which stay dice, or to a list, which stays a list in its order.
func (r Result) Sift(b *budget.Budget, sieve Sieve) Result {
	if v, ok := r.Value(); ok && v.Kind() == value.ListKind {
		return newSifted(b, r, sieve.Left(b, pool.Of(b, v.Items())), sieve)
	}
	switch f := r.form.(type) {
	case *sifted:
		if f.list.IsFixed() && f.sieve.KeepsLast == sieve.KeepsLast {
			return newSifted(b, f.list, sieve.Left(b, f.left), sieve)
		}
	case *List:
		return newSifted(b, r, sieve.Left(b, PoolOfTotals(b, f.Items)), sieve)
	case *mixture:
		return r.EachPart(b, func(part Result) Result { return part.Sift(b, sieve) })
	}
	if list, ok := r.form.(pooler); ok {
		if p, ok := list.asPool(b); ok {
			return newSifted(b, r, sieve.Left(b, p), sieve)
		}
	}
	if _, isTable := r.form.(Table); isTable || r.IsList() {
		return EachOutcome(b, r.Outcomes(b), func(v value.Value) Result { return Fixed(v).Sift(b, sieve) })
	}
	return r.EachPool(b, func(p *pool.Pool) Result { return FromPool(sieve.Left(b, p)) })
}

// IsList reports whether r is plainly a list, and not dice.
func (r Result) IsList() bool {
	switch f := r.form.(type) {
	case nil:
		return r.value.Kind() == value.ListKind
	case Table:
		return f.First().Kind() == value.ListKind
	case *mixture:
		return f.parts[0].result.IsList()
	case *sifted, *unordered, Deck:
		return true
	}
	return r.IsLazyList()
}

func newSifted(b *budget.Budget, list Result, left *pool.Pool, sieve Sieve) Result {
	if dice, ok := left.Rolled(); ok && list.IsFixed() {
		return Fixed(sieve.inOrder(b, list.value, dice))
	}
	return Of(&sifted{list: list, left: left, sieve: sieve})
}

// inOrder returns the elements of a list that some dice, which are left of it, stand for.
func (s Sieve) inOrder(b *budget.Budget, list, dice value.Value) value.Value {
	if list.IsOpen() || dice.IsOpen() {
		return value.List([]value.Value{list, dice}).Blur()
	}
	left, each := dice.Items(), slices.All(list.Items())
	if s.KeepsLast {
		each = slices.Backward(list.Items())
	}
	kept, taken := make([]value.Value, 0, len(left)), make([]int, len(left)+1)
	for _, item := range each {
		b.Charge(5 * item.Cost())
		first, _ := slices.BinarySearchFunc(left, item, value.Order)
		if next := first + taken[first]; next < len(left) && value.Order(left[next], item) == 0 {
			kept = append(kept, item)
			taken[first]++
		}
	}
	if s.KeepsLast {
		slices.Reverse(kept)
	}
	return value.List(kept)
}

func (*sifted) Describe() string                           { return "a list" }
func (s *sifted) Traits() Traits                           { return s.list.Traits() | (&Dice{Pool: s.left}).Traits() }
func (s *sifted) Total(*budget.Budget) Result              { return Of(s) }
func (s *sifted) asPool(*budget.Budget) (*pool.Pool, bool) { return s.left, true }
func (s *sifted) countCases(b *budget.Budget) float64      { return FromPool(s.left).CountCases(b) }

func (s *sifted) score(b *budget.Budget, score scoring) Result { return scorePool(b, s.left, score) }

func (s *sifted) Cases(b *budget.Budget, f func(Result) Result) Result {
	return Table{s.Outcomes(b)}.Cases(b, f)
}

func (s *sifted) Outcomes(b *budget.Budget) *dist.Dist {
	switch {
	case s.listed != nil:
	case s.list.IsFixed():
		s.listed = dist.Map(b, pool.Rolls(b, s.left), func(dice value.Value) value.Value { return s.sieve.inOrder(b, s.list.value, dice) })
	default:
		s.listed = FromTable(s.list.Outcomes(b)).Sift(b, s.sieve).Outcomes(b)
	}
	return s.listed
}

func (s *sifted) hold(h *Holding) renew {
	if !s.list.IsFixed() && (h.needsOrder == nil || !FromPool(s.left).RollsNumbers(h.budget)) {
		return nil
	}
	left := h.World.Hold(s.left)
	if s.list.IsFixed() {
		return func() Result { return newSifted(h.budget, s.list, left, s.sieve) }
	}
	return func() Result { return Of(&ranks{pools: []*pool.Pool{left}, needsOrder: h.needsOrder}) }
}
