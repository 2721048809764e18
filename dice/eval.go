package dice

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Eval runs a program in a new session with the default options, and returns the odds of
// the last thing that it shows, which must be a single result. Errors are of type [*Error].
func Eval(ctx context.Context, src string) (*Distribution, error) {
	s, err := New(Options{})
	if err != nil {
		return nil, err
	}
	if err := s.Run(ctx, "", src, nil); err != nil {
		return nil, err
	}
	if s.last == nil || s.last.report.Kind != report.Single {
		return nil, errorFrom(ctx, fault.Mistakef("the program does not end in a single result").
			Hintf("end it with one expression, without vs, for or roll"))
	}
	if err := s.last.findFractions(ctx); err != nil {
		return nil, err
	}
	return &Distribution{s.last.report.Results[0], s.last.Notes()}, nil
}

// Distribution gives each outcome of a roll its chance. A yes/no question has the outcomes
// false and true, and a fixed value is one certain outcome. It is safe for concurrent use.
type Distribution struct {
	result report.Result
	notes  []string
}

// Notes returns warnings that the program may not mean what it says, such as a name that is rolled twice.
func (d *Distribution) Notes() []string { return slices.Clone(d.notes) }

// All yields the outcomes that can happen, in ascending order, with their chances, which the caller may keep.
// The chances add up to 1 less the [Distribution.Remainder].
func (d *Distribution) All() iter.Seq2[Value, *big.Rat] {
	return func(yield func(Value, *big.Rat) bool) {
		switch r := d.result; {
		case r.Value != nil:
			yield(Value{*r.Value}, big.NewRat(1, 1))
		case r.Chance != nil:
			yes := new(big.Rat).Set(r.Chance.Rat())
			no := new(big.Rat).Sub(big.NewRat(1, 1), yes)
			if no.Sign() > 0 && !yield(Value{value.Bool(false)}, no) {
				return
			}
			if yes.Sign() > 0 {
				yield(Value{value.Bool(true)}, yes)
			}
		case r.Odds.Table != nil:
			for outcome, weight := range r.Odds.Table.Settled() {
				if !yield(Value{outcome}, new(big.Rat).SetFrac(weight, r.Odds.Table.Total())) {
					return
				}
			}
		}
	}
}

// Remainder returns the chance of the outcomes that All leaves out. It is 0 for ordinary
// dice, tiny for dice that explode without limit, and 1 for a sum too large to tabulate.
func (d *Distribution) Remainder() *big.Rat {
	odds := d.result.Odds
	switch {
	case odds == nil:
		return new(big.Rat)
	case odds.Table == nil:
		return big.NewRat(1, 1)
	}
	unlisted := new(big.Int).Set(odds.Table.Total())
	for _, weight := range odds.Table.Settled() {
		unlisted.Sub(unlisted, weight)
	}
	return new(big.Rat).SetFrac(unlisted, odds.Table.Total())
}

// Plays returns how many plays the distribution rests on, if it is a sample or a figure from one, and else 0.
// The chances of a sample are the shares that were seen.
func (d *Distribution) Plays() int { return d.result.Plays }

// Exact reports whether the chances are exact. If not, they are right to twelve digits, or to nine if their fractions are beyond the limits, or come from some [Distribution.Plays].
func (d *Distribution) Exact() bool {
	r := d.result
	return (r.Chance == nil || r.Chance.IsExact()) && (r.Odds == nil || !r.Odds.Approximate)
}

// Stats summarise numeric outcomes. Each is nil where it does not exist or is not
// known, as with text outcomes or the maximum of exploding dice.
type Stats struct{ Min, Max, Mean, Variance, SD, Median, Mode *Value }

// Stats returns the statistics. Of a yes/no question it gives only the mean, which is the chance of true.
func (d *Distribution) Stats() Stats {
	switch r := d.result; {
	case r.Chance != nil:
		return Stats{Mean: public(r.Chance)}
	case r.Odds != nil:
		s := r.Odds.Stats
		return Stats{public(s.Min), public(s.Max), public(s.Mean), public(s.Variance), public(s.SD), public(s.Median), public(s.Mode)}
	case r.Value.IsNumber():
		only := r.Value
		return Stats{public(only), public(only), public(only), new(Value), new(Value), public(only), public(only)}
	}
	return Stats{}
}

// Value is an outcome or a statistic: a number, true or false, text, a rank, a list or a record. The zero Value is 0.
type Value struct{ inner value.Value }

func public(v *value.Value) *Value {
	if v == nil {
		return nil
	}
	return &Value{*v}
}

// String spells v as alea shows it: 7/12, ≈2.41522945770, true, miss, [1, 2] or {hits: 2}.
func (v Value) String() string { return v.inner.Plain() }

// Rat returns a number, or 1 or 0 for true or false, which the caller may keep. It returns nil for any other value.
func (v Value) Rat() *big.Rat {
	if !v.inner.IsNumber() {
		return nil
	}
	return new(big.Rat).Set(v.inner.Rat())
}

// Exact reports whether v is anything but an approximate number, such as most square roots, or a list or record that holds one.
func (v Value) Exact() bool {
	if kind := v.inner.Kind(); kind != value.ListKind && kind != value.RecordKind {
		return kind != value.ApproxKind
	}
	return !slices.ContainsFunc(v.inner.Items(), func(item value.Value) bool { return !Value{item}.Exact() })
}

// Interval returns the 95% interval of a number that is estimated from a sample, and nils for any other value.
func (v Value) Interval() (low, high *big.Rat) {
	if !v.inner.IsEstimate() {
		return nil, nil
	}
	low, high = v.inner.Interval()
	return new(big.Rat).Set(low), new(big.Rat).Set(high)
}

// Fields yields the names and values of a record's fields, in the order written, and nothing for any
// other value. In a list of records, a field that rolls is the text of its source.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.inner.Kind() != value.RecordKind {
			return
		}
		for i, name := range v.inner.Fields().Names() {
			if !yield(name, Value{v.inner.Items()[i]}) {
				return
			}
		}
	}
}

// Rank returns the place of a rank on its scale, from 0 for the lowest, and whether v is a rank.
func (v Value) Rank() (place int, ok bool) {
	if !v.inner.IsRank() {
		return 0, false
	}
	return v.inner.Place(), true
}

// Items returns the elements of a list, and nil for any other value.
func (v Value) Items() []Value {
	if v.inner.Kind() != value.ListKind {
		return nil
	}
	items := make([]Value, len(v.inner.Items()))
	for i, item := range v.inner.Items() {
		items[i] = Value{item}
	}
	return items
}
