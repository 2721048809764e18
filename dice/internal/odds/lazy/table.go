package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Table is a roll whose outcomes have been listed. They may be rolled pools.
type Table struct{ *dist.Dist }

// FromTable returns a distribution as a result.
func FromTable(d *dist.Dist) Result {
	if v, ok := d.Fixed(); ok {
		return Fixed(v)
	}
	return Of(Table{d})
}

func (Table) Describe() string { return "a total" }

func (t Table) Traits() Traits {
	if t.IsSimple() {
		return Varies
	}
	if len(t.Open()) > 0 {
		return Varies | Open | traitsOf(t.First())
	}
	return Varies | traitsOf(t.First())
}

func (t Table) Outcomes(*budget.Budget) *dist.Dist { return t.Dist }

func (t Table) Total(b *budget.Budget) Result {
	if !t.HasPools() {
		return Of(t)
	}
	return FromTable(t.Totals(b))
}

func (t Table) Cases(b *budget.Budget, f func(Result) Result) Result {
	return EachOutcome(b, t.Dist, func(v value.Value) Result { return f(Fixed(v)) })
}

// EachOutcome goes on with f for each outcome, and mixes what it returns.
func EachOutcome(b *budget.Budget, d *dist.Dist, f func(value.Value) Result) Result {
	if v, ok := d.Fixed(); ok {
		return f(v)
	}
	x := Mixer{budget: b}
	for v, weight := range d.All() {
		x.Add(weight, f(v))
	}
	return x.Result(d.Counted())
}

// Bind rolls r's total once, and goes on with f.
func (r Result) Bind(b *budget.Budget, f func(value.Value) Result) Result {
	r = r.Total(b)
	if r.form == nil {
		return f(r.value)
	}
	return EachOutcome(b, r.form.Outcomes(b), f)
}

// BindCount rolls r once, as a number of things.
func (r Result) BindCount(b *budget.Budget, what string, f func(n int) Result) Result {
	return r.Bind(b, func(v value.Value) Result {
		if n, ok := Count(v, what); ok {
			return f(n)
		}
		return Fixed(v.Blur())
	})
}
