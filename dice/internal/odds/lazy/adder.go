package lazy

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/held"
)

// Adder builds a sum of totals.
type Adder struct {
	budget *budget.Budget
	shift  value.Value
	only   *addends // set while all the terms are those of one earlier sum
	terms  []addend
	places map[addend]int // by term with N = 0, once there are many
	alike  alike          // of the tables that come after the first few
	apart  []multiple     // what is held or deferred
}

type multiple struct {
	total Result
	scale value.Value
}

// fewTerms is how many terms are searched one by one.
const fewTerms = 8

// NewAdder returns the sum 0.
func NewAdder(b *budget.Budget) Adder { return Adder{budget: b} }

// Add adds a total, or takes it away if minus.
func (a *Adder) Add(r Result, minus bool) {
	sign := int64(1)
	if minus {
		sign = -1
	}
	if n, small := r.value.Int64(); r.form == nil && small && n > math.MinInt64 && a.shift.Kind() == value.IntKind {
		a.shift = value.Add(a.shift, value.Int(sign*n))
		return
	}
	a.addMultiple(r, value.Int(sign))
}

// addMultiple adds an exact multiple of a total.
func (a *Adder) addMultiple(r Result, scale value.Value) {
	switch f := r.form.(type) {
	case nil:
		if scale != one {
			r.value = value.Metered(a.budget, value.Mul, r.value, scale)
		}
		a.shift = value.Metered(a.budget, value.Add, a.shift, r.value)
	case *sum:
		a.addMultiple(Fixed(f.shift), scale)
		if a.only == nil && len(a.terms) == 0 && scale == one {
			a.only = f.addends
			return
		}
		for _, t := range f.terms {
			a.addTerm(addend{t.Term, value.Mul(t.scale, scale)})
		}
	default:
		if _, isDeferred := f.(*deferred); isDeferred || innermostWorld(r) != nil {
			a.apart = append(a.apart, multiple{r, scale})
		} else {
			a.addTable(r, scale)
		}
	}
}

func (a *Adder) addTable(r Result, scale value.Value) {
	a.addTerm(addend{dist.Term{Dist: r.Table(a.budget), N: 1}, scale})
}

func (a *Adder) addTerm(t addend) {
	if only := a.only; only != nil {
		a.only = nil
		for _, earlier := range only.terms {
			a.addTerm(earlier)
		}
	}
	a.budget.Charge(50)
	if len(a.terms) >= fewTerms {
		t.Dist = a.alike.first(a.budget, t.Dist)
	}
	key := addend{dist.Term{Dist: t.Dist}, t.scale}
	at, known := a.places[key]
	if !known {
		at = slices.IndexFunc(a.terms[:min(len(a.terms), fewTerms)], func(other addend) bool { return other.Dist == t.Dist && other.scale == t.scale })
	}
	if at >= 0 {
		budget.Dice(float64(a.terms[at].N) + float64(t.N))
		a.terms[at].N += t.N
		return
	}
	if len(a.terms) >= fewTerms {
		if a.places == nil {
			a.places = map[addend]int{}
		}
		a.places[key] = len(a.terms)
	}
	a.terms = append(a.terms, t)
}

// Result returns the sum.
func (a *Adder) Result() Result {
	if a.apart != nil {
		return a.withApart()
	}
	if a.only == nil && len(a.terms) == 0 {
		return Fixed(a.shift)
	}
	s := &sum{addends: a.only, shift: a.shift}
	isNumeric := a.shift.IsNumber() && !a.shift.IsOpen()
	if a.only == nil {
		s.addends = &addends{terms: a.terms, traits: Varies}
		for _, t := range a.terms {
			s.traits |= Table{t.Dist}.Traits() & Open
			isNumeric = isNumeric && t.Dist.IsNumeric()
		}
	}
	// Anything but numbers is listed at once, so that a mistake shows where it is made.
	if !isNumeric {
		return FromTable(s.Outcomes(a.budget))
	}
	return Of(s)
}

// withApart keeps the sum held or deferred, if its other terms allow that.
func (a *Adder) withApart() Result {
	apart := a.apart
	a.apart = nil
	totals := []Result{a.Result()}
	for _, m := range apart {
		totals = append(totals, m.total)
	}
	sum, ok := symbolic(a.budget, func(w *held.World, x []held.Expr) held.Expr {
		for i, m := range apart {
			x[1+i] = w.Multiply(x[1+i], held.Const(m.scale))
		}
		return w.Sum(x...)
	}, totals...)
	if !ok {
		sum, ok = deferAll(a.budget, totals[0], apart)
	}
	if ok {
		return sum
	}
	for _, m := range apart {
		a.addMultiple(FromTable(m.total.Table(a.budget)), m.scale)
	}
	return a.Result()
}

// fromTerms returns the total of a pool's terms. One die is its own total, whatever its faces.
func fromTerms(b *budget.Budget, terms []dist.Term) Result {
	if len(terms) == 1 && terms[0].N == 1 {
		return FromTable(terms[0].Dist)
	}
	a := NewAdder(b)
	for _, t := range terms {
		if v, ok := t.Dist.Fixed(); ok && v.Kind() != value.TextKind {
			a.addMultiple(Fixed(v), value.Int(int64(t.N)))
		} else {
			a.addTerm(addend{t, one})
		}
	}
	return a.Result()
}
