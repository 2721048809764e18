package report

import (
	"cmp"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Listing is any result as weighted outcomes, so that a chance or a fixed value
// can stand in one table with a distribution.
type Listing struct {
	Outcomes     iter.Seq2[value.Value, *big.Int] // ascending
	Total        *big.Int
	Counted      bool // Total is the number of equally likely rolls
	Approximate  bool
	Plays        int // of a sample
	Below, Above *Remainder
	Other        *big.Int

	digits    int
	slack     *big.Int
	textOrder map[string]int
	surveyed  *survey
}

// Listing returns the outcomes of r, or nil if they are too many to tabulate.
func (r *Result) Listing() *Listing {
	switch {
	case r.Chance != nil:
		yes := RatioOf(*r.Chance)
		return &Listing{Total: yes.Den, Approximate: yes.Approximate, slack: yes.Slack, Plays: r.Plays, Outcomes: possible(
			dist.Entry{Outcome: value.Bool(false), Weight: yes.Complement().Num},
			dist.Entry{Outcome: value.Bool(true), Weight: yes.Num})}
	case r.Value != nil:
		one := big.NewInt(1)
		return &Listing{Total: one, Outcomes: possible(dist.Entry{Outcome: *r.Value, Weight: one})}
	case r.Odds == nil || r.Odds.Table == nil:
		return nil
	}
	o := r.Odds
	l := &Listing{
		Outcomes: o.Table.Settled(), Total: o.Table.Total(), Approximate: o.Approximate, Plays: r.Plays,
		Below: o.Below, Above: o.Above, Other: o.Other, textOrder: o.TextOrder, digits: o.Digits, slack: o.Slack,
	}
	l.Counted = o.Table.Counted() && !l.Approximate && !l.HasRemainder()
	return l
}

// Stats returns the statistics of r. A chance counts as 1 or 0.
func (r *Result) Stats() Stats {
	switch v := r.Value; {
	case r.Odds != nil:
		return r.Odds.Stats
	case r.Chance != nil:
		return Stats{Mean: r.Chance}
	case v != nil && v.IsEstimate():
		return Stats{Mean: v}
	case v != nil && v.IsNumber():
		zero := value.Int(0)
		return Stats{Min: v, Max: v, Mean: v, Variance: &zero, SD: &zero, Median: v, Mode: v}
	}
	return Stats{}
}

func possible(entries ...dist.Entry) iter.Seq2[value.Value, *big.Int] {
	return func(yield func(value.Value, *big.Int) bool) {
		for _, e := range entries {
			if e.Weight.Sign() != 0 && !yield(e.Outcome, e.Weight) {
				return
			}
		}
	}
}

// Chance returns a weight over the total.
func (l *Listing) Chance(weight *big.Int) Ratio {
	return Ratio{Num: weight, Den: l.Total, Approximate: l.Approximate, Plays: l.Plays, Slack: l.slack, digits: l.digits}
}

// SpanChance is Chance for a span of numbers, in which any of the Other outcomes could lie.
func (l *Listing) SpanChance(weight *big.Int) Ratio {
	r := l.Chance(weight)
	if l.Other != nil {
		r.Slack = new(big.Int).Add(l.Other, cmp.Or(l.slack, new(big.Int)))
	}
	return r
}

// HasRemainder reports whether some outcomes are not listed.
func (l *Listing) HasRemainder() bool { return l.Below != nil || l.Above != nil || l.Other != nil }

// Unlisted returns the weight of all that is not listed.
func (l *Listing) Unlisted() *big.Int {
	sum := new(big.Int)
	for _, side := range []*Remainder{l.Below, l.Above} {
		if side != nil {
			sum.Add(sum, side.Weight)
		}
	}
	if l.Other != nil {
		sum.Add(sum, l.Other)
	}
	return sum
}

// Len returns the number of listed outcomes.
func (l *Listing) Len(b *budget.Budget) int { return l.survey(b).count }

// Numeric reports whether all outcomes lie on one line, so that "at least" has a meaning.
func (l *Listing) Numeric(b *budget.Budget) bool {
	s := l.survey(b)
	return s.count > 0 && s.last.IsNumber() && (l.Other == nil || l.Approximate)
}

// InOrderOfMention is Outcomes, with text as the program first mentions it.
func (l *Listing) InOrderOfMention(b *budget.Budget) iter.Seq2[value.Value, *big.Int] {
	if len(l.textOrder) == 0 || l.Numeric(b) || l.Scale(b) != nil {
		return l.Outcomes
	}
	entries := l.entries(b)
	slices.SortFunc(entries, func(x, y dist.Entry) int {
		b.Charge(outcomeWork)
		return compareMentions(l.textOrder, x.Outcome, y.Outcome)
	})
	return possible(entries...)
}

func (l *Listing) entries(b *budget.Budget) []dist.Entry {
	const entryBytes = 32
	b.Reserve(entryBytes * float64(l.Len(b)))
	entries := make([]dist.Entry, 0, l.Len(b))
	for outcome, weight := range l.Outcomes {
		b.Charge(outcomeWork)
		entries = append(entries, dist.Entry{Outcome: outcome, Weight: weight})
	}
	return entries
}

// compareMentions is value.Order, except that plain text which the program mentions comes first, in that order.
func compareMentions(ranks map[string]int, x, y value.Value) int {
	if x.Kind() != value.TextKind || y.Kind() != value.TextKind || x.IsRank() || y.IsRank() {
		return value.Order(x, y)
	}
	rank := func(v value.Value) int {
		if r, ok := ranks[v.Text()]; ok {
			return r
		}
		return math.MaxInt
	}
	return cmp.Or(cmp.Compare(rank(x), rank(y)), value.Order(x, y))
}

// ListingByName is Listing for people, who know a card that is a record by its name. Hands of the same names are one outcome.
func (r *Result) ListingByName(b *budget.Budget) *Listing {
	if r.Odds == nil || r.Odds.Table == nil || r.Odds.Table.Last().Kind() != value.PoolKind {
		return r.Listing()
	}
	odds := *r.Odds
	odds.Table = dist.Map(b, odds.Table, func(hand value.Value) value.Value {
		if hand.Kind() != value.PoolKind {
			return KnownAs(hand)
		}
		names := make([]value.Value, len(hand.Items()))
		for i, card := range hand.Items() {
			names[i] = KnownAs(card)
		}
		return value.PoolOf(value.Sorted(b, names), value.Value{})
	}).WithCounted(odds.Table.Counted())
	return (&Result{Odds: &odds, Plays: r.Plays}).Listing()
}
