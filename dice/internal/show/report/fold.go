package report

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// RowKind says which outcomes a row holds.
type RowKind uint8

const (
	One      RowKind = iota // Low, which equals High
	Range                   // from Low to High
	UpTo                    // from Low to just under High
	LessThan                // everything less than High
	MoreThan                // everything more than Low
	OrMore                  // Low and everything more
	Others                  // everything that has no row of its own
)

// Row is one line of a folded table.
type Row struct {
	Kind      RowKind
	Low, High value.Value
	Cells     []Cell // one per listing
}

// IsTail reports whether the row gathers what the others leave.
func (r *Row) IsTail() bool { return r.Kind >= LessThan }

// Cell is the chance of one row in one listing. AtLeast and AtMost include the
// whole row, and are set in a numeric or ranked table only.
type Cell struct {
	Exactly, AtLeast, AtMost Ratio
	// Partial is set where the row reaches past what the listing lists, so that
	// the chances may be out by as much as its remainder.
	Partial bool
}

// Folded is one or more listings over the same few rows. No weight is lost:
// each listing's cells add up to its total.
type Folded struct {
	Rows    []Row
	Numeric bool
	Ranked  bool        // the rows are a whole scale
	Stride  uint64      // the gaps between outcomes are multiples of it; 0 unless all are integers
	Grouped bool        // rows span a Width of totals
	Width   value.Value // of a group
	Trimmed bool        // a tail holds outcomes that the listings have in full
	Full    int         // enough rows to list everything
}

// minRows leaves room for two tails, and for a range on each side of zero.
const minRows = 4

// Fold fits listings into that many rows, leaving every outcome its own if it can.
func Fold(b *budget.Budget, listings []*Listing, rows int) *Folded {
	return fold(b, listings, rows, false)
}

// FoldForChart is Fold, but also trims long tails that would be too flat to see.
func FoldForChart(b *budget.Budget, listings []*Listing, rows int) *Folded {
	return fold(b, listings, rows, true)
}

func fold(b *budget.Budget, listings []*Listing, rows int, forChart bool) *Folded {
	rows = max(rows, minRows)
	f := &Folded{Numeric: !slices.ContainsFunc(listings, func(l *Listing) bool { return !l.Numeric(b) })}
	if !f.Numeric {
		if !f.foldRanks(b, listings, rows) {
			f.foldCategories(b, listings, rows)
		}
		return f
	}
	f.planNumbers(b, listings, rows, forChart)
	f.makeCells(b, listings)
	for column, l := range listings {
		f.fillNumbers(b, column, l)
	}
	f.Rows = slices.DeleteFunc(f.Rows, func(r Row) bool {
		return !slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Exactly.Num.Sign() != 0 })
	})
	return f
}

func (f *Folded) makeCells(b *budget.Budget, listings []*Listing) {
	const cellBytes = 200
	for _, l := range listings {
		b.Reserve(float64(len(f.Rows)) * (cellBytes + 3*float64(l.Total.BitLen())/8))
	}
	for i := range f.Rows {
		b.Charge(cellBytes * len(listings))
		f.Rows[i].Cells = make([]Cell, len(listings))
		for column, l := range listings {
			f.Rows[i].Cells[column].Exactly = l.Chance(new(big.Int))
		}
	}
}

// fillNumbers adds each weight to its row, except those of the last, which is what remains of the total.
func (f *Folded) fillNumbers(b *budget.Budget, column int, l *Listing) {
	last := len(f.Rows) - 1
	at, sum := 0, f.Rows[0].Cells[column].Exactly.Num
	if l.Below != nil {
		sum.Set(l.Below.Weight)
	}
	words := len(l.Total.Bits())
	within := int64(math.MinInt64) // integers below it need no look at the row
	var small uint                 // the row's weight, where the total is one word
	for outcome, weight := range l.Outcomes {
		if n, isSmall := outcome.Int64(); !isSmall || n >= within {
			b.Charge(outcome.Cost())
			for at < last && f.Rows[at].endsBefore(outcome) {
				sum.Add(sum, new(big.Int).SetUint64(uint64(small)))
				at++
				sum, small = f.Rows[at].Cells[column].Exactly.Num, 0
			}
			if high, isSmall := f.Rows[at].High.Int64(); isSmall {
				within = high
			}
		}
		if at == last {
			break
		}
		b.Charge(outcomeWork + words)
		if words == 1 {
			small += uint(weight.Bits()[0])
		} else {
			sum.Add(sum, weight)
		}
	}
	sum.Add(sum, new(big.Int).SetUint64(uint64(small)))
	f.accumulate(b, column, l)
}

// accumulate works out a column's cumulative chances, and its last row.
func (f *Folded) accumulate(b *budget.Budget, column int, l *Listing) {
	last, words := len(f.Rows)-1, len(l.Total.Bits())

	atLeast := l.Total
	for i := range f.Rows {
		b.Charge(10*outcomeWork + 2*words)
		cell := &f.Rows[i].Cells[column]
		if i == last {
			cell.Exactly.Num = atLeast
		}
		if i == last || f.Rows[i].Kind != One {
			cell.Exactly = l.SpanChance(cell.Exactly.Num)
		}
		cell.AtLeast = l.SpanChance(atLeast)
		atLeast = new(big.Int).Sub(atLeast, cell.Exactly.Num)
		cell.AtMost = l.SpanChance(atLeast).Complement()
		cell.Partial = f.Rows[i].reachesPast(l) || l.Other != nil
	}
	// These two cover everything, so they are certain however rough the weights.
	f.Rows[0].Cells[column].AtLeast.Approximate = false
	f.Rows[last].Cells[column].AtMost.Approximate = false
}

func (r *Row) endsBefore(outcome value.Value) bool {
	order := value.Order(outcome, r.High)
	return order > 0 || order == 0 && (r.Kind == UpTo || r.Kind == LessThan)
}

// reachesPast reports whether an end of the row lies inside a remainder. Both ends of a tail are its bound.
func (r *Row) reachesPast(l *Listing) bool {
	return l.Below != nil && value.Order(r.Low, l.Below.Bound) < 0 ||
		l.Above != nil && value.Order(r.High, l.Above.Bound) > 0
}
