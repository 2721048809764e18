package report

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// A chart shows up to this many outcomes whole, however flat their tails.
const chartedWhole = 31

// numberPlan chooses the rows for numeric listings.
type numberPlan struct {
	survey
	budget               *budget.Budget
	listings             []*Listing
	rows                 int
	openBelow, openAbove bool // some listing has a remainder there
}

// planNumbers tries, in order: every outcome; all but the tails; groups of totals.
func (f *Folded) planNumbers(b *budget.Budget, listings []*Listing, rows int, forChart bool) {
	p := numberPlan{survey: surveyAll(b, listings), budget: b, listings: listings, rows: rows}
	for _, l := range listings {
		p.openBelow, p.openAbove = p.openBelow || l.Below != nil, p.openAbove || l.Above != nil
	}
	if p.integers {
		f.Stride = max(p.stride, 1)
	}

	windows := []window{{p.first, p.last}, p.worthTrimming(p.wide), p.worthTrimming(p.tight)}
	grouping := windows[1]
	if forChart && (p.count > chartedWhole || p.openBelow || p.openAbove) {
		windows, grouping = windows[2:], windows[2]
	}
	for _, w := range windows {
		f.Rows = p.singleRows(w)
		if f.Rows != nil {
			break
		}
	}
	if f.Rows == nil {
		f.Grouped = true
		f.Rows, f.Width = p.groupedRows(grouping)
	}

	low, top := f.Rows[0].Low, f.Rows[len(f.Rows)-1]
	cutBelow, cutAbove := value.Order(low, p.first) > 0, top.endsBefore(p.last)
	f.Trimmed = cutBelow || cutAbove
	if cutBelow || p.openBelow {
		f.Rows = slices.Insert(f.Rows, 0, Row{Kind: LessThan, Low: low, High: low})
	}
	if cutAbove || p.openAbove {
		tail := Row{Kind: MoreThan, Low: top.High, High: top.High}
		if top.Kind == UpTo {
			tail.Kind = OrMore
		}
		f.Rows = append(f.Rows, tail)
	}
	f.Full = p.mostOutcomes() + p.tails(window{p.first, p.last})
}

// mostOutcomes bounds the size of the union, without building it.
func (p *numberPlan) mostOutcomes() (n int) {
	for _, l := range p.listings {
		n += l.Len(p.budget)
	}
	if p.integers {
		first, _ := p.first.Int64()
		last, _ := p.last.Int64()
		n = int(min(uint64(n-1), uint64(last-first)/max(p.stride, 1))) + 1
	}
	return n
}

// worthTrimming widens w to each end that is too near to be worth a tail, as with one large die.
func (p *numberPlan) worthTrimming(w window) window {
	const worthwhile = 0.04
	distance := func(from, to value.Value) *big.Rat {
		p.budget.Charge(from.Cost() + to.Cost())
		return new(big.Rat).Sub(to.Rat(), from.Rat())
	}
	least := distance(p.first, p.last)
	least.Mul(least, big.NewRat(100*worthwhile, 100))
	if distance(p.first, w.low).Cmp(least) < 0 {
		w.low = p.first
	}
	if distance(w.high, p.last).Cmp(least) < 0 {
		w.high = p.last
	}
	return w
}

// tails returns how many rows it takes to hold what lies outside w.
func (p *numberPlan) tails(w window) (n int) {
	if p.openBelow || value.Order(w.low, p.first) > 0 {
		n++
	}
	if p.openAbove || value.Order(w.high, p.last) < 0 {
		n++
	}
	return n
}

// singleRows returns a row for each outcome in w, or nil if they are too many.
func (p *numberPlan) singleRows(w window) []Row {
	room := p.rows - p.tails(w)
	var outcomes []value.Value
	for _, l := range p.listings {
		full := len(outcomes) + room
		for outcome := range l.Outcomes {
			p.budget.Charge(outcome.Cost())
			if value.Order(outcome, w.low) < 0 {
				continue
			}
			if value.Order(outcome, w.high) > 0 {
				break
			}
			if len(outcomes) == full {
				return nil
			}
			outcomes = append(outcomes, outcome.AsNumber())
		}
	}
	outcomes = distinct(p.budget, outcomes)
	if len(outcomes) > room {
		return nil
	}
	return rowsOf(p.budget, outcomes)
}

func distinct(b *budget.Budget, outcomes []value.Value) []value.Value {
	order := func(x, y value.Value) int {
		b.Charge(x.Cost())
		return value.Order(x, y)
	}
	slices.SortFunc(outcomes, order)
	return slices.CompactFunc(outcomes, func(x, y value.Value) bool { return order(x, y) == 0 })
}

func rowsOf(b *budget.Budget, outcomes []value.Value) []Row {
	const rowBytes = 80
	b.Reserve(rowBytes * float64(len(outcomes)))
	rows := make([]Row, len(outcomes))
	for i, outcome := range outcomes {
		rows[i] = Row{Low: outcome, High: outcome}
	}
	return rows
}

// groupedRows covers w with ranges of one round width.
func (p *numberPlan) groupedRows(w window) ([]Row, value.Value) {
	start, width := p.grid(w)
	var rows []Row
	for end := w.high.Rat(); start.Cmp(end) <= 0; {
		next := new(big.Rat).Add(start, width)
		row := Row{Kind: UpTo, Low: value.Rat(start), High: value.Rat(next)}
		p.budget.Charge(row.High.Cost())
		if p.integers {
			row.Kind, row.High = Range, value.Rat(new(big.Rat).Sub(next, p.unit()))
		}
		// A range must not claim totals that cannot happen or that lie in a remainder.
		if p.integers || p.openBelow {
			row.Low = higher(row.Low, p.first.AsNumber())
		}
		if !row.endsBefore(p.last) {
			row.Kind, row.High = Range, p.last.AsNumber()
		}
		if value.Order(row.Low, row.High) == 0 {
			row.Kind = One
		}
		rows = append(rows, row)
		start = next
	}
	return rows, value.Rat(width)
}

// unit is what a width must be a multiple of, lest groups hold unequal numbers of outcomes.
func (p *numberPlan) unit() *big.Rat {
	if p.integers {
		return new(big.Rat).SetUint64(p.stride)
	}
	return big.NewRat(1, 1)
}

// grid returns the first edge and the least width, of 1, 2 or 5 times a power of ten, that fits.
func (p *numberPlan) grid(w window) (start, width *big.Rat) {
	low, high, unit := w.low.Rat(), w.high.Rat(), p.unit()
	room := big.NewRat(int64(p.rows-p.tails(w)), 1)
	rough := new(big.Rat).Sub(high, low)
	rough.Quo(rough, unit).Quo(rough, room)
	exponent := int64(math.Floor((value.Log2(rough.Num()) - value.Log2(rough.Denom())) / math.Log2(10)))
	if p.integers {
		exponent = max(exponent, 0)
	}
	for ; ; exponent++ {
		for _, factor := range []int64{1, 2, 5} {
			p.budget.Charge(w.low.Cost() + w.high.Cost())
			width = powerOfTen(exponent)
			width.Mul(width, unit).Mul(width, big.NewRat(factor, 1))
			start = roundDown(low, width)
			switch {
			case p.integers && value.Order(w.low, p.first) == 0:
				start = low // so that d1000 reads 1–20, 21–40, …
			case p.integers:
				start.Add(start, low).Sub(start, roundDown(low, unit))
			}
			end := new(big.Rat).Mul(room, width)
			if end.Add(end, start).Cmp(high) > 0 {
				return start, width
			}
		}
	}
}

func powerOfTen(exponent int64) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(max(exponent, -exponent)), nil))
	if exponent < 0 {
		return power.Inv(power)
	}
	return power
}

func roundDown(r, step *big.Rat) *big.Rat {
	steps := new(big.Int).Mul(r.Num(), step.Denom())
	steps.Div(steps, new(big.Int).Mul(r.Denom(), step.Num()))
	rounded := new(big.Rat).SetInt(steps)
	return rounded.Mul(rounded, step)
}
