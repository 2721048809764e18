package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Record is one roll of a record whose fields are independent, and not all fixed. A field may be dice.
type Record struct {
	Fields *value.Fields
	Items  []Result
	traits Traits
	total  once
	listed *dist.Dist
}

// FromFields returns the record of some results, and keeps them.
func FromFields(fields *value.Fields, items []Result) Result {
	list := FromItems(items)
	if list.form == nil {
		return Fixed(value.Record(fields, list.value.Items()))
	}
	return Of(&Record{Fields: fields, Items: items, traits: list.Traits() &^ Plural})
}

func (*Record) Describe() string { return "a record" }
func (r *Record) Traits() Traits { return r.traits }

func (r *Record) Total(b *budget.Budget) Result {
	return r.total.get(func() Result {
		totals := make([]Result, len(r.Items))
		for i, item := range r.Items {
			totals[i] = item.Total(b)
		}
		if slices.Equal(totals, r.Items) {
			return Of(r)
		}
		return FromFields(r.Fields, totals)
	})
}

func (r *Record) Outcomes(b *budget.Budget) *dist.Dist {
	if r.listed == nil {
		fields := make([]*dist.Dist, len(r.Items))
		for i, item := range r.Items {
			fields[i] = item.Outcomes(b)
		}
		r.listed = dist.Map(b, dist.Lists(b, fields), func(list value.Value) value.Value { return value.Record(r.Fields, list.Items()) })
	}
	return r.listed
}

// EachPart replaces each result that a mixture is made of by f of it, without listing any. For anything else it is f(r).
// Recursion makes mixtures that share their parts, so each is visited once.
func (r Result) EachPart(b *budget.Budget, f func(Result) Result) Result {
	if _, mixed := r.form.(*mixture); !mixed {
		return f(r)
	}
	done := map[Form]Result{}
	var visit func(Result) Result
	visit = func(part Result) Result {
		x, mixed := part.form.(*mixture)
		if !mixed {
			return f(part)
		}
		if _, known := done[x]; !known {
			done[x] = x.each(b, visit)
		}
		return done[x]
	}
	return visit(r)
}

// Settled goes on with f in each case of r, once all is rolled but the fields of its Unrolled records.
func (r Result) Settled(b *budget.Budget, f func(Result) Result) Result {
	switch {
	case r.form == nil || r.Has(Unrolled) && !r.Has(Varies):
		return f(r)
	case !r.Has(Unrolled):
		return r.Bind(b, func(v value.Value) Result { return f(Fixed(v)) })
	}
	list, isList := r.form.(*List)
	if !isList {
		return r.EachPart(b, func(part Result) Result { return part.Settled(b, f) })
	}
	first := slices.IndexFunc(list.Items, func(item Result) bool { return item.Has(Varies) })
	return list.Items[first].Settled(b, func(item Result) Result {
		b.Charge(20 * len(list.Items))
		items := slices.Clone(list.Items)
		items[first] = item
		return FromItems(items).Settled(b, f)
	})
}
