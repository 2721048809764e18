package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// sum is a constant plus multiples of numeric rolls. It has a range and moments
// before it has a table, and all its dice are multiplied out together.
type sum struct {
	*addends
	shift   value.Value
	shifted *dist.Dist
}

// addends are shared by sums that differ in their constant.
type addends struct {
	terms  []addend
	traits Traits
	listed *dist.Dist
}

type addend struct {
	dist.Term
	scale value.Value
}

var zero, one = value.Int(0), value.Int(1)

func (*sum) Describe() string              { return "a total" }
func (s *sum) Traits() Traits              { return s.traits }
func (s *sum) Total(*budget.Budget) Result { return Of(s) }

func (s *sum) Outcomes(b *budget.Budget) *dist.Dist {
	if s.listed == nil {
		terms := make([]dist.Term, len(s.terms))
		for i, t := range s.terms {
			terms[i] = t.scaled(b)
		}
		s.listed = dist.Sum(b, terms...)
	}
	if s.shift == zero {
		return s.listed
	}
	if s.shifted == nil {
		s.shifted = dist.Affine(b, s.listed, one, s.shift)
	}
	return s.shifted
}

func (t addend) scaled(b *budget.Budget) dist.Term {
	// Scaling one die is cheaper than scaling its sum, unless that spoils a fast path.
	if _, small := t.scale.Int64(); !small || len(t.Dist.Open()) > 0 {
		t.Term = dist.Term{Dist: dist.Sum(b, t.Term), N: 1}
	}
	if t.scale != one || t.Dist.HasTruths() {
		t.Dist = dist.Affine(b, t.Dist, t.scale, zero)
	}
	return t.Term
}

func (s *sum) Moments(b *budget.Budget) (dist.Moments, bool) {
	all := dist.Moments{Mean: s.shift}
	for _, t := range s.terms {
		each, known := t.Dist.Moments(b)
		if !known {
			return all, false
		}
		scaled := dist.Moments{Mean: value.Mul(each.Mean, t.scale), Variance: value.Mul(each.Variance, value.Mul(t.scale, t.scale))}
		all = all.Plus(scaled.Times(value.Int(int64(t.N))))
	}
	return all, true
}

func (s *sum) Extreme(side value.Relation) (value.Value, bool) {
	total := s.shift
	for _, t := range s.terms {
		own := side
		if t.scale.Rat().Sign() < 0 {
			own ^= value.NotEqual
		}
		v, known := t.Dist.Extreme(own)
		if !known {
			return total, false
		}
		total = value.Add(total, value.Mul(value.Mul(v, t.scale), value.Int(int64(t.N))))
	}
	return total, true
}

// HasFractions reports whether a total is known to have an outcome that is an exact fraction, or is a held quotient.
func (r Result) HasFractions(b *budget.Budget) bool {
	isFraction := func(v value.Value) bool { return v.Kind() == value.RatKind && !v.IsWhole() }
	hasFractionalStep := func(d *dist.Dist, scale value.Value) bool {
		for v := range d.Settled() {
			b.Charge(v.Cost())
			if v.IsExact() && isFraction(value.Mul(value.Sub(v, d.First()), scale)) {
				return true
			}
		}
		return false
	}
	switch f := r.form.(type) {
	case nil:
		return isFraction(r.value)
	case Table:
		return isFraction(f.First()) || f.IsNumeric() && hasFractionalStep(f.Dist, one)
	case *heldTotal:
		return f.expr.IsApplied(Quotient)
	case *deferred:
		return f.hasFractions
	case *sum:
		first := f.shift
		for _, t := range f.terms {
			if hasFractionalStep(t.Dist, t.scale) {
				return true
			}
			first = value.Add(first, value.Mul(value.Mul(t.Dist.First(), t.scale), value.Int(int64(t.N))))
		}
		return isFraction(first)
	}
	return false
}
