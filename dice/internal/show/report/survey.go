package report

import (
	"math/bits"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// outcomeWork is the budget charged for visiting one outcome.
const outcomeWork = 20

// A display may fold a tail that has less than one of these chances. The second
// serves where it spares a table from grouping, and for charts, where less is invisible.
const (
	thinTail  = 1e-4
	thickTail = 1e-3
)

// window is the outcomes from low to high.
type window struct{ low, high value.Value }

// survey is what one pass over the leading bits of the weights tells of a listing.
type survey struct {
	count       int
	first, last value.Value
	integers    bool   // every outcome fits int64
	stride      uint64 // the greatest common divisor of the gaps between integers
	wide, tight window // all but the thin tails, and all but the thick ones
}

func (l *Listing) survey(b *budget.Budget) *survey {
	if l.surveyed != nil {
		return l.surveyed
	}
	s := &survey{integers: true}
	marks := []struct {
		atMost  float64
		outcome *value.Value
	}{{thinTail, &s.wide.low}, {thickTail, &s.tight.low}, {1 - thickTail, &s.tight.high}, {1 - thinTail, &s.wide.high}}

	total, atMost := magnitudeOf(l.Total), 0.0
	if l.Below != nil {
		atMost = l.Chance(l.Below.Weight).Float()
	}
	shortest := len(l.Total.Bits()) - 128/bits.UintSize
	var previous int64
	for outcome, weight := range l.Outcomes {
		b.Charge(outcomeWork)
		n, small := outcome.Int64()
		switch {
		case !small:
			s.integers = false
		case s.count > 0 && s.stride != 1:
			s.stride = value.WordGCD(s.stride, uint64(n-previous))
		}
		if s.count == 0 {
			s.first = outcome
		}
		s.count, s.last, previous = s.count+1, outcome, n
		// A weight this much shorter than the total is negligible, and is not even read.
		if len(marks) == 0 || len(weight.Bits()) < shortest {
			continue
		}
		atMost += magnitudeOf(weight).over(total).float()
		for ; len(marks) > 0 && atMost >= marks[0].atMost; marks = marks[1:] {
			*marks[0].outcome = outcome
		}
	}
	for _, mark := range marks {
		*mark.outcome = s.last
	}
	l.surveyed = s
	return s
}

// surveyAll describes the union of numeric listings. Its count is that of the longest.
func surveyAll(b *budget.Budget, listings []*Listing) survey {
	all := *listings[0].survey(b)
	origin, _ := all.first.Int64()
	for _, l := range listings[1:] {
		s := l.survey(b)
		first, _ := s.first.Int64()
		all.count = max(all.count, s.count)
		all.integers = all.integers && s.integers
		all.stride = value.WordGCD(value.WordGCD(all.stride, s.stride), uint64(max(first, origin)-min(first, origin)))
		all.first, all.last = lower(all.first, s.first), higher(all.last, s.last)
		all.wide, all.tight = all.wide.join(s.wide), all.tight.join(s.tight)
	}
	return all
}

func (w window) join(other window) window {
	return window{lower(w.low, other.low), higher(w.high, other.high)}
}

func lower(x, y value.Value) value.Value {
	if value.Order(y, x) < 0 {
		return y
	}
	return x
}

func higher(x, y value.Value) value.Value {
	if value.Order(y, x) > 0 {
		return y
	}
	return x
}
