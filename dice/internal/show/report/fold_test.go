package report

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// side returns -1, 0 or 1 as an outcome lies below, in or above what the row's label claims.
func side(row Row, outcome value.Value) int {
	low, high := value.Order(outcome, row.Low), value.Order(outcome, row.High)
	switch {
	case row.Kind != LessThan && low < 0, row.Kind == MoreThan && low == 0:
		return -1
	case row.Kind == MoreThan, row.Kind == OrMore:
		return 0
	case high > 0, high == 0 && (row.Kind == UpTo || row.Kind == LessThan):
		return 1
	}
	return 0
}

func TestEveryCellHoldsWhatItsRowClaims(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		listings := rapid.SliceOfN(numericListings(), 1, 3).Draw(t, "listings")
		limit := rapid.IntRange(minRows, 70).Draw(t, "rows")
		f := fold(budget.Unlimited(), listings, limit, rapid.Bool().Draw(t, "for chart"))
		if len(f.Rows) > limit {
			t.Fatalf("%d rows, want at most %d", len(f.Rows), limit)
		}
		for column, l := range listings {
			sum := new(big.Int)
			for _, row := range f.Rows {
				cell := row.Cells[column]
				for name, pair := range map[string][2]*big.Int{
					"exactly":  {cell.Exactly.Num, weightWhere(l, func(v value.Value) bool { return side(row, v) == 0 })},
					"at least": {cell.AtLeast.Num, weightWhere(l, func(v value.Value) bool { return side(row, v) >= 0 })},
					"at most":  {cell.AtMost.Num, weightWhere(l, func(v value.Value) bool { return side(row, v) <= 0 })},
				} {
					if pair[0].Cmp(pair[1]) != 0 {
						t.Fatalf("row %d from %v to %v: %s is %v, want %v", row.Kind, row.Low, row.High, name, pair[0], pair[1])
					}
				}
				sum.Add(sum, cell.Exactly.Num)
			}
			if sum.Cmp(l.Total) != 0 {
				t.Fatalf("the rows add up to %v of %v", sum, l.Total)
			}
		}
		if whole := Fold(budget.Unlimited(), listings, f.Full); whole.Grouped || whole.Trimmed {
			t.Fatalf("%d rows do not list everything", f.Full)
		}
	})
}

func TestFoldingChoosesReadableRows(t *testing.T) {
	b := budget.Unlimited()
	evens := dist.Affine(b, dist.Uniform(b, 1, 200), value.Int(2), value.Int(0))
	for _, test := range []struct {
		name             string
		listing          *Listing
		grouped, trimmed bool
		low, high        int64 // of the first row that is not a tail
	}{
		{"3d6 fits", sumOf(3, 6), false, false, 3, 3},
		{"20d6 loses only its tails", sumOf(20, 6), false, true, 42, 42},
		{"100d6 is grouped from a round total", sumOf(100, 6), true, true, 285, 289},
		{"one large die is grouped from its first face", listingOf(dist.Uniform(b, 1, 100000)), true, false, 1, 2000},
		{"groups hold equal numbers of even totals", listingOf(evens), true, false, 2, 10},
	} {
		f := Fold(b, []*Listing{test.listing}, 60)
		first := f.Rows[slices.IndexFunc(f.Rows, func(r Row) bool { return !r.IsTail() })]
		if f.Grouped != test.grouped || f.Trimmed != test.trimmed || first.Low != value.Int(test.low) || first.High != value.Int(test.high) {
			t.Errorf("%s: grouped %v, trimmed %v, first row %v to %v", test.name, f.Grouped, f.Trimmed, first.Low, first.High)
		}
	}
}

// halving lists 1 to n with the chances 1/2, 1/4, …, and leaves the rest beyond n.
func halving(n int) *Listing {
	weights := make([]int64, n)
	for i := range weights {
		weights[i] = 1 << (n - 1 - i)
	}
	l := weighted(1, weights...)
	l.Total, l.Above = big.NewInt(1<<n), &Remainder{value.Int(int64(n)), big.NewInt(1)}
	return l
}

func TestTheLastRowTakesInTheRemainder(t *testing.T) {
	for rows, bound := range map[int]int64{60: 41, 20: 14} {
		f := Fold(budget.Unlimited(), []*Listing{halving(41)}, rows)
		last := f.Rows[len(f.Rows)-1]
		cell := last.Cells[0]
		if last.Kind != MoreThan || last.Low != value.Int(bound) || cell.Exactly.Float() != math.Pow(2, -float64(bound)) || cell.Partial {
			t.Errorf("in %d rows the last is %+v, want more than %d", rows, last, bound)
		}
	}
}

func TestCellsInsideARemainderArePartial(t *testing.T) {
	f := Fold(budget.Unlimited(), []*Listing{halving(41), weighted(41, 1, 1)}, 60)
	for _, row := range f.Rows {
		if want := value.Order(row.High, value.Int(41)) > 0; row.Cells[0].Partial != want || row.Cells[1].Partial {
			t.Errorf("row %v: partial %v and %v, want %v and false", row.High, row.Cells[0].Partial, row.Cells[1].Partial, want)
		}
	}
}

func TestTextKeepsTheLikeliestInOrderOfMention(t *testing.T) {
	b := dist.NewBuilder(budget.Unlimited())
	odds := &Odds{TextOrder: map[string]int{}}
	for rank, name := range []string{"miss", "fumble", "hit", "graze", "critical"} {
		b.Add(value.Text(name), big.NewInt([]int64{30, 1, 50, 2, 5}[rank]))
		odds.TextOrder[name] = rank
	}
	odds.Table = b.Dist()
	f := Fold(budget.Unlimited(), []*Listing{(&Result{Odds: odds}).Listing()}, 4)
	var names []string
	for _, row := range f.Rows[:3] {
		names = append(names, row.Low.Text())
	}
	if others := f.Rows[3]; !slices.Equal(names, []string{"miss", "hit", "critical"}) || others.Kind != Others || others.Cells[0].Exactly.Num.Int64() != 3 {
		t.Errorf("got %v and then %+v", names, others)
	}
}

func TestFloatReadsLeadingBitsOfAnySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shift := rapid.UintRange(0, 5000).Draw(t, "shift")
		num := new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(t, "num")), shift+rapid.UintRange(0, 200).Draw(t, "more"))
		den := new(big.Int).Lsh(big.NewInt(rapid.Int64Min(1).Draw(t, "den")), shift)
		want, _ := new(big.Rat).SetFrac(num, den).Float64()
		if got := (Ratio{Num: num, Den: den}).Float(); math.Abs(got-want) > 1e-14*math.Abs(want) {
			t.Fatalf("got %g, want %g", got, want)
		}
	})
}
