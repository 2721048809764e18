// Package linear solves the sparse systems of play that comes back, exactly.
package linear

import (
	"container/heap"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// Equation says that its terms add up to Constant.
type Equation struct {
	Constant big.Int
	terms    []entry  // by unknown
	divisor  *big.Int // the last pivot that it was combined with; nil for none
}

type entry struct {
	unknown int
	factor  *big.Int
}

func (e *Equation) find(unknown int) (at int, found bool) {
	return slices.BinarySearchFunc(e.terms, unknown, func(t entry, unknown int) int { return t.unknown - unknown })
}

// Factor returns the coefficient of an unknown, for the caller to change. It starts at 0.
func (e *Equation) Factor(unknown int) *big.Int {
	at, found := e.find(unknown)
	if !found {
		e.terms = slices.Insert(e.terms, at, entry{unknown, new(big.Int)})
	}
	return e.terms[at].factor
}

// Solve uses up the equations, and returns the unknowns as numerators over one positive denominator.
//
// It is Bareiss's elimination: each entry stays a minor of the matrix, so every division is exact.
// Unknown i is eliminated by equation i, and the pivots are principal minors. They are all positive
// where the unknowns are weighted sums of each other whose weight dies out. If one is not, Solve fails.
func Solve(b *budget.Budget, equations []Equation) (numerators []big.Int, denominator *big.Int, ok bool) {
	s := newSystem(b, equations)
	var order []int
	for len(order) < len(equations) {
		k := s.cheapest()
		if !s.eliminate(k) {
			return nil, nil, false
		}
		order = append(order, k)
	}
	numerators = make([]big.Int, len(equations))
	for _, k := range slices.Backward(order) {
		e := &equations[k]
		b.Charge(2 * poly.MulCost(&e.Constant, s.pivot))
		s.product.Mul(&e.Constant, s.pivot)
		for _, t := range e.terms {
			b.Charge(poly.MulCost(t.factor, &numerators[t.unknown]))
			s.product.Sub(&s.product, s.other.Mul(t.factor, &numerators[t.unknown])) // its own is still 0
		}
		numerators[k].QuoRem(&s.product, e.Factor(k), &s.rest)
	}
	return numerators, new(big.Int).Set(s.pivot), true
}

// system is the equations part of the way through elimination.
type system struct {
	budget    *budget.Budget
	equations []Equation
	users     [][]int // by unknown: the other equations that have it, spent ones too
	uses      []int   // how many of those are not spent
	spent     []bool
	waiting   candidates
	pivot     *big.Int // the latest

	product, other, rest big.Int
	merged               []entry
}

func newSystem(b *budget.Budget, equations []Equation) *system {
	n := len(equations)
	s := &system{budget: b, equations: equations, users: make([][]int, n), uses: make([]int, n), spent: make([]bool, n)}
	for i := range equations {
		equations[i].Factor(i)
		b.Charge(20 * len(equations[i].terms))
		for _, t := range equations[i].terms {
			if t.unknown != i {
				s.use(i, t.unknown)
			}
		}
	}
	for i := range equations {
		s.offer(i)
	}
	return s
}

func (s *system) use(equation, unknown int) {
	s.users[unknown] = append(s.users[unknown], equation)
	s.uses[unknown]++
}

// fill bounds the terms that eliminating an unknown adds. Taking the least first, as Markowitz did, keeps equations short.
func (s *system) fill(k int) int64 { return int64(s.uses[k]) * int64(len(s.equations[k].terms)-1) }

func (s *system) offer(k int) { heap.Push(&s.waiting, candidate{s.fill(k), k}) }

func (s *system) cheapest() int {
	for {
		s.budget.Charge(50)
		c := s.waiting[0]
		heap.Pop(&s.waiting)
		if !s.spent[c.unknown] && c.fill == s.fill(c.unknown) {
			return c.unknown
		}
	}
}

var zero big.Int

// eliminate takes unknown k out of the equations that are not spent. One that lacks it
// would only be rescaled, and that is put off until it is used.
func (s *system) eliminate(k int) bool {
	e := &s.equations[k]
	if e.divisor != s.pivot {
		for _, t := range e.terms {
			s.combine(t.factor, &zero, &zero, e.divisor)
		}
		s.combine(&e.Constant, &zero, &zero, e.divisor)
	}
	s.pivot, s.spent[k] = e.Factor(k), true
	if s.pivot.Sign() <= 0 {
		return false
	}
	for _, i := range s.users[k] {
		if !s.spent[i] {
			s.subtract(i, k)
			s.offer(i)
		}
	}
	for _, t := range e.terms {
		s.uses[t.unknown]--
		s.offer(t.unknown)
	}
	s.users[k] = nil
	return true
}

// subtract takes from equation i the multiple of equation k that cancels unknown k.
func (s *system) subtract(i, k int) {
	e, above := &s.equations[i], s.equations[k].terms
	multiple, own := e.Factor(k), e.terms
	s.merged = s.merged[:0]
	for len(own)+len(above) > 0 {
		var t entry
		if len(above) == 0 || len(own) > 0 && own[0].unknown <= above[0].unknown {
			t, own = own[0], own[1:]
		} else {
			t = entry{above[0].unknown, new(big.Int)}
			s.use(i, t.unknown)
		}
		taken := &zero
		if len(above) > 0 && above[0].unknown == t.unknown {
			taken, above = above[0].factor, above[1:]
		}
		if t.unknown != k {
			s.combine(t.factor, taken, multiple, e.divisor)
			s.merged = append(s.merged, t)
		}
	}
	s.combine(&e.Constant, &s.equations[k].Constant, multiple, e.divisor)
	e.terms, e.divisor = append(e.terms[:0], s.merged...), s.pivot
}

// combine sets x to (x·pivot − y·multiple)/divisor.
func (s *system) combine(x, y, multiple, divisor *big.Int) {
	s.budget.Charge(40 + 2*poly.MulCost(x, s.pivot) + 2*poly.MulCost(y, multiple))
	s.product.Mul(x, s.pivot)
	s.product.Sub(&s.product, s.other.Mul(y, multiple))
	if divisor == nil {
		x.Set(&s.product)
	} else {
		x.QuoRem(&s.product, divisor, &s.rest)
	}
}

// candidate is an unknown with its fill at the time that it was offered.
type candidate struct {
	fill    int64
	unknown int
}

// candidates is a heap.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }

func (c candidates) Less(i, j int) bool {
	return c[i].fill < c[j].fill || c[i].fill == c[j].fill && c[i].unknown < c[j].unknown
}

// Pop returns nothing, since cheapest has looked already.
func (c *candidates) Pop() any {
	*c = (*c)[:len(*c)-1]
	return nil
}
