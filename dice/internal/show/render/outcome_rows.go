package render

import (
	"math"
	"math/big"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// outcomeRow is one outcome as JSON and CSV give it. The cumulative chances are set
// for numbers and ranks only, and all three last only until the next one.
type outcomeRow struct {
	outcome                  value.Value
	exactly, atLeast, atMost report.Ratio
}

func (r outcomeRow) isCumulative() bool { return r.atLeast.Num != nil }

// eachOutcome visits outcomes in the order in which they are listed.
func eachOutcome(b *budget.Budget, l *report.Listing, visit func(outcomeRow)) {
	ordered := l.Numeric(b) || l.Scale(b) != nil
	var atLeast, atMost big.Int
	if l.Below != nil {
		atMost.Set(l.Below.Weight)
	}
	for outcome, weight := range l.InOrderOfMention(b) {
		b.Charge(10*outcomeWork + outcome.Cost() + 20*len(l.Total.Bits()))
		r := outcomeRow{outcome: outcome, exactly: l.Chance(weight)}
		if ordered {
			r.atLeast = l.SpanChance(atLeast.Sub(l.Total, &atMost))
			r.atMost = l.SpanChance(atMost.Add(&atMost, weight))
		}
		visit(r)
	}
}

// reserveOutcomes refuses a listing whose text would not fit in memory, and otherwise makes room for it at once.
func reserveOutcomes(b *budget.Budget, out *strings.Builder, l *report.Listing, fractions, otherBytes int) {
	digits := float64(l.Total.BitLen())*math.Log10(2) + 1
	if l.Approximate {
		digits = 0
	}
	bytes := float64(l.Len(b)) * (2*digits*float64(fractions) + float64(otherBytes))
	b.Reserve(bytes)
	b.Expect(bytes)
	out.Grow(int(bytes))
}

// spellWhole is Value.String, metered, since a list can hold millions of elements.
func spellWhole(b *budget.Budget, out []byte, v value.Value) []byte {
	if v.Kind() != value.ListKind && v.Kind() != value.PoolKind {
		b.Charge(outcomeWork + v.Cost())
		return append(out, v.String()...)
	}
	out = append(out, '[')
	for i, item := range v.Items() {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = spellWhole(b, out, item)
	}
	return append(out, ']')
}
