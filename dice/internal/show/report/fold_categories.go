package report

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// foldCategories gives rows to the likeliest outcomes, since text and lists cannot be grouped.
func (f *Folded) foldCategories(b *budget.Budget, listings []*Listing, rows int) {
	outcomes := likeliest(b, listings, rows+1)
	hasRemainder := slices.ContainsFunc(listings, (*Listing).HasRemainder)
	if hasRemainder {
		f.Full++
	}
	f.Trimmed = len(outcomes)+f.Full > rows
	if f.Trimmed {
		outcomes = outcomes[:rows-1]
	}
	f.Rows = rowsOf(b, distinct(b, outcomes))
	listed := len(f.Rows)
	if f.Trimmed || hasRemainder {
		f.Rows = append(f.Rows, Row{Kind: Others})
	}
	f.makeCells(b, listings)
	for column, l := range listings {
		f.Full += l.Len(b)
		f.fillCategories(b, column, l, listed)
	}

	ranks := mentionsOf(listings)
	slices.SortFunc(f.Rows[:listed], func(x, y Row) int {
		b.Charge(x.Low.Cost())
		if x.Low.Kind() == value.RecordKind && y.Low.Kind() == value.RecordKind && x.Low.Fields().Same(y.Low.Fields()) {
			return slices.CompareFunc(x.Low.Items(), y.Low.Items(), value.Order) // as written, not alphabetically
		}
		return compareMentions(ranks, x.Low, y.Low)
	})
}

func (f *Folded) fillCategories(b *budget.Budget, column int, l *Listing, listed int) {
	others, at := new(big.Int).Set(l.Total), 0
	for outcome, weight := range l.Outcomes {
		b.Charge(outcome.Cost())
		for at < listed && value.Order(f.Rows[at].Low, outcome) < 0 {
			at++
		}
		if at < listed && value.Order(f.Rows[at].Low, outcome) == 0 {
			f.Rows[at].Cells[column].Exactly.Num = weight
			others.Sub(others, weight)
		}
	}
	for i := range f.Rows {
		cell := &f.Rows[i].Cells[column]
		if i == listed {
			cell.Exactly.Num = others
		}
		cell.Partial = l.HasRemainder() && cell.Exactly.Num.Sign() == 0
	}
}

// likeliest returns up to n distinct outcomes, likeliest first, and among equals lowest first.
func likeliest(b *budget.Budget, listings []*Listing, n int) []value.Value {
	type candidate struct {
		outcome value.Value
		chance  float64
	}
	var best []candidate
	toBeat := -1.0
	prune := func() {
		slices.SortFunc(best, func(x, y candidate) int {
			b.Charge(x.outcome.Cost())
			if x.chance != y.chance {
				return cmp.Compare(y.chance, x.chance)
			}
			return value.Order(x.outcome, y.outcome)
		})
		var seen value.Index
		best = slices.DeleteFunc(best, func(c candidate) bool {
			b.Charge(c.outcome.Cost())
			_, isNew := seen.Of(c.outcome)
			return !isNew
		})
		if len(best) >= n {
			best, toBeat = best[:n], best[n-1].chance
		}
	}
	for _, l := range listings {
		for outcome, weight := range l.Outcomes {
			b.Charge(outcomeWork)
			if chance := l.Chance(weight).Float(); chance > toBeat {
				best = append(best, candidate{outcome, chance})
				if len(best)/2 > n {
					prune()
				}
			}
		}
	}
	prune()
	outcomes := make([]value.Value, len(best))
	for i, c := range best {
		outcomes[i] = c.outcome
	}
	return outcomes
}

// mentionsOf ranks text by the first listing that knows it.
func mentionsOf(listings []*Listing) map[string]int {
	ranks := map[string]int{}
	for _, l := range slices.Backward(listings) {
		for text, rank := range l.textOrder {
			ranks[text] = rank
		}
	}
	return ranks
}
