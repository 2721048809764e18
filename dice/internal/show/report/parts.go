package report

import (
	"cmp"
	"math/big"
	"slices"
	"sort"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Part is one place in the lists, or one field of the records, that a roll gives.
type Part struct {
	Name  string
	Place int
	// Odds has the weights that the roll's table lists, and so leaves out any remainder.
	Odds *dist.Dist
}

const mostParts = 64

// Parts splits a result whose outcomes are lists of one length, or records with the same fields, of numbers or text.
// It returns nil for any other.
func (r *Result) Parts(b *budget.Budget) []Part {
	if r.Odds == nil || r.Odds.Table == nil {
		return nil
	}
	first := r.Odds.Table.First()
	if first.Kind() != value.ListKind && first.Kind() != value.RecordKind || len(first.Items()) > mostParts {
		return nil
	}
	builders := make([]*dist.Builder, len(first.Items()))
	for i := range builders {
		builders[i] = dist.NewBuilder(b)
	}
	for outcome, weight := range r.Odds.Table.Settled() {
		b.Charge(outcome.Cost())
		if outcome.Kind() != first.Kind() || len(outcome.Items()) != len(builders) ||
			first.Kind() == value.RecordKind && !first.Fields().Same(outcome.Fields()) {
			return nil
		}
		for i, item := range outcome.Items() {
			if !item.IsNumber() && item.Kind() != value.TextKind || item.Kind() == value.ApproxKind {
				return nil
			}
			builders[i].Add(item, weight)
		}
	}
	parts := make([]Part, len(builders))
	for i, builder := range builders {
		parts[i] = Part{Name: r.partName(first, i), Place: i, Odds: builder.Dist()}
	}
	return parts
}

func (r *Result) partName(outcome value.Value, place int) string {
	switch width := len(outcome.Items()); {
	case outcome.Kind() == value.RecordKind:
		return outcome.Fields().Names()[place]
	case len(r.Elements) == width && len(slices.Compact(slices.Sorted(slices.Values(r.Elements)))) == width:
		return r.Elements[place]
	case width == 2:
		return [...]string{"first", "second"}[place]
	}
	return "[" + strconv.Itoa(place) + "]"
}

// Varies reports whether the part has more than one outcome.
func (p Part) Varies() bool { return p.Odds.Size() > 1 }

// Cross is the chances of two parts together.
type Cross struct {
	Rows, Columns *Folded   // the margins: each part by itself
	Cells         [][]Ratio // by row
}

// CrossOf tabulates two parts of the outcomes of l, in at most that many rows and columns.
func CrossOf(b *budget.Budget, l *Listing, down, across Part, rows, columns int) *Cross {
	margin := func(p Part, room int) *Folded {
		own := &Listing{Outcomes: p.Odds.Settled(), Total: p.Odds.Total(), textOrder: l.textOrder}
		return Fold(b, []*Listing{own}, room)
	}
	c := &Cross{Rows: margin(down, rows), Columns: margin(across, columns)}
	// A remainder could lie in any cell.
	chance := func(weight *big.Int) Ratio {
		if l.HasRemainder() {
			r := l.SpanChance(weight)
			r.Approximate, r.Slack = true, new(big.Int).Add(l.Unlisted(), cmp.Or(l.slack, new(big.Int)))
			return r
		}
		return l.Chance(weight)
	}
	const cellBytes = 100
	b.Reserve(float64(len(c.Rows.Rows)) * float64(len(c.Columns.Rows)) * cellBytes)
	for range c.Rows.Rows {
		b.Charge(cellBytes * len(c.Columns.Rows))
		cells := make([]Ratio, len(c.Columns.Rows))
		for i := range cells {
			cells[i] = chance(new(big.Int))
		}
		c.Cells = append(c.Cells, cells)
	}
	rowOf, columnOf := c.Rows.finder(), c.Columns.finder()
	for outcome, weight := range l.Outcomes {
		b.Charge(10*outcome.Cost() + len(weight.Bits()))
		sum := c.Cells[rowOf(outcome.Items()[down.Place])][columnOf(outcome.Items()[across.Place])].Num
		sum.Add(sum, weight)
	}
	for _, row := range slices.Concat(c.Rows.Rows, c.Columns.Rows) {
		row.Cells[0].Exactly = chance(row.Cells[0].Exactly.Num)
	}
	return c
}

// finder returns a function that gives the row of any outcome that was folded.
func (f *Folded) finder() func(value.Value) int {
	last := len(f.Rows) - 1
	if f.Numeric {
		return func(v value.Value) int {
			return sort.Search(last, func(i int) bool { return !f.Rows[i].endsBefore(v) })
		}
	}
	rows := map[string]int{}
	for i, row := range f.Rows {
		if !row.IsTail() {
			rows[row.Low.String()] = i
		}
	}
	return func(v value.Value) int {
		if i, listed := rows[v.String()]; listed {
			return i
		}
		return last
	}
}
