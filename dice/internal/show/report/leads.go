package report

import (
	"math"
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Lead is a stretch of targets, each of which one roll is likelier to reach than the other.
type Lead struct {
	First    bool // it is the first roll that leads
	From, To value.Value
}

// Race compares two rolls at every target.
type Race struct {
	Leads []Lead // ascending; the rolls are level at the targets that none covers
	// Partial is set when a remainder or an approximation hides some targets.
	Partial bool
}

// Crossings returns how often the lead changes hands.
func (r Race) Crossings() (n int) {
	for i := 1; i < len(r.Leads); i++ {
		if r.Leads[i].First != r.Leads[i-1].First {
			n++
		}
	}
	return n
}

// FirstNeverTrails reports whether the first roll is at least as good at every target.
func (r Race) FirstNeverTrails() bool {
	return len(r.Leads) == 0 || r.Leads[0].First && r.Crossings() == 0
}

// runner walks up a listing, keeping the weight on each side of the current target.
type runner struct {
	*Listing
	ahead           []dist.Entry
	under, reaching big.Int
}

func newRunner(b *budget.Budget, l *Listing) *runner {
	r := &runner{Listing: l, ahead: l.entries(b)}
	if l.Below != nil {
		r.under.Set(l.Below.Weight)
	}
	r.reaching.Sub(l.Total, &r.under)
	return r
}

func (r *runner) knows(target value.Value) bool {
	return (r.Below == nil || value.Order(target, r.Below.Bound) >= 0) &&
		(r.Above == nil || value.Order(target, r.Above.Bound) <= 0)
}

func (r *runner) pass(target value.Value) {
	if len(r.ahead) > 0 && value.Order(r.ahead[0].Outcome, target) == 0 {
		r.under.Add(&r.under, r.ahead[0].Weight)
		r.reaching.Sub(&r.reaching, r.ahead[0].Weight)
		r.ahead = r.ahead[1:]
	}
}

// RaceOf compares the chances that two numeric listings reach each of their outcomes.
func RaceOf(b *budget.Budget, first, second *Listing) Race {
	x, y := newRunner(b, first), newRunner(b, second)
	race := Race{Partial: x.Approximate || y.Approximate || x.Above != nil && y.Above != nil || x.Below != nil && y.Below != nil}
	words := len(x.Total.Bits()) + len(y.Total.Bits())
	previous := 0
	for len(x.ahead)+len(y.ahead) > 0 {
		var target value.Value
		if len(y.ahead) == 0 || len(x.ahead) > 0 && value.Order(x.ahead[0].Outcome, y.ahead[0].Outcome) < 0 {
			target = x.ahead[0].Outcome
		} else {
			target = y.ahead[0].Outcome
		}
		b.Charge(5*target.Cost() + 2*words)

		order := 0
		if x.knows(target) && y.knows(target) {
			order = compareReach(b, x, y)
		} else {
			race.Partial = true
		}
		switch {
		case order != 0 && order == previous:
			race.Leads[len(race.Leads)-1].To = target.AsNumber()
		case order != 0:
			race.Leads = append(race.Leads, Lead{order > 0, target.AsNumber(), target.AsNumber()})
		}
		previous = order
		x.pass(target)
		y.pass(target)
	}
	return race
}

// compareReach orders the chances of reaching the target. Leading bits nearly
// always decide, if taken from the smaller side, where nothing has cancelled.
func compareReach(b *budget.Budget, x, y *runner) int {
	p, q, sign := &x.reaching, &y.reaching, 1
	if x.under.Cmp(&x.reaching) < 0 {
		p, q, sign = &x.under, &y.under, -1
	}
	if p.Sign() == 0 || q.Sign() == 0 {
		return sign * (p.Sign() - q.Sign())
	}
	quotient := magnitudeOf(p).over(magnitudeOf(x.Total)).over(magnitudeOf(q).over(magnitudeOf(y.Total))).float()
	const tooClose = 1e-8
	switch {
	case x.Chance(p).Digits() < decimal.Digits || y.Chance(q).Digits() < decimal.Digits:
		return 0
	case math.Abs(quotient-1) > tooClose:
		return sign * int(math.Copysign(1, quotient-1))
	case x.Approximate || y.Approximate:
		return 0
	case x.Total.Cmp(y.Total) == 0:
		return sign * p.Cmp(q)
	}
	b.Charge(2 * len(x.Total.Bits()) * len(y.Total.Bits()))
	return sign * new(big.Int).Mul(p, y.Total).Cmp(new(big.Int).Mul(q, x.Total))
}
