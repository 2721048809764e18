package report

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Scale returns the scale of a listing of ranks, and otherwise nil.
func (l *Listing) Scale(b *budget.Budget) *value.Scale { return l.survey(b).last.Scale() }

// foldRanks gives a row to every rank, possible or not, if one scale that fits holds all the outcomes.
// Plain text counts as the rank that is spelled like it.
func (f *Folded) foldRanks(b *budget.Budget, listings []*Listing, rows int) bool {
	var scale *value.Scale
	for _, l := range listings {
		if own := l.Scale(b); scale == nil {
			scale = own
		} else if own != nil && !own.Same(scale) {
			return false
		}
	}
	if scale == nil || len(scale.Ranks()) > rows {
		return false
	}
	places := map[string]int{}
	for place, rank := range scale.Ranks() {
		places[rank.Text()] = place
	}
	ranked := &Folded{Ranked: true, Rows: rowsOf(b, scale.Ranks()), Full: len(places)}
	ranked.makeCells(b, listings)
	for column, l := range listings {
		for outcome, weight := range l.Outcomes {
			if outcome.Kind() != value.TextKind {
				return false
			}
			place, onScale := places[outcome.Text()]
			if !onScale {
				return false
			}
			ranked.Rows[place].Cells[column].Exactly.Num = weight
		}
		ranked.accumulateRanks(b, column, l)
	}
	*f = *ranked
	return true
}

// accumulateRanks sums from each end, since what an approximate listing leaves out could belong to any rank.
func (f *Folded) accumulateRanks(b *budget.Budget, column int, l *Listing) {
	atMost, atLeast, last := new(big.Int), new(big.Int), len(f.Rows)-1
	for i := range f.Rows {
		b.Charge(10*outcomeWork + 2*len(l.Total.Bits()))
		low, high := &f.Rows[i].Cells[column], &f.Rows[last-i].Cells[column]
		atMost, atLeast = new(big.Int).Add(atMost, low.Exactly.Num), new(big.Int).Add(atLeast, high.Exactly.Num)
		low.AtMost, high.AtLeast = l.SpanChance(atMost), l.SpanChance(atLeast)
		low.Partial = l.HasRemainder() && low.Exactly.Num.Sign() == 0
	}
	certain := Ratio{Num: l.Total, Den: l.Total}
	f.Rows[0].Cells[column].AtLeast, f.Rows[last].Cells[column].AtMost = certain, certain
}
