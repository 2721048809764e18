package report

import (
	"math/big"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

func die(sides int64) *dist.Dist { return dist.Uniform(budget.Unlimited(), 1, sides) }

func TestResultOf(t *testing.T) {
	b := budget.Unlimited()
	s := ResultOf(b, die(6)).Odds.Stats
	got := value.List([]value.Value{*s.Min, *s.Max, *s.Mean, *s.Variance, *s.SD, *s.Median, *s.Mode}).String()
	if want := "[1, 6, 7/2, 35/12, ≈1.70782512766, 7/2, 1]"; got != want {
		t.Errorf("the statistics of a d6 are %s, want %s", got, want)
	}
	if r := ResultOf(b, die(1)); r.Value == nil || *r.Value != value.Int(1) {
		t.Errorf("a d1 is %+v, want the value 1", r)
	}
	yesNo := dist.Compare(b, value.Greater, die(6), dist.Constant(value.Int(4)))
	if r := ResultOf(b, yesNo); r.Chance == nil || r.Chance.Rat().Cmp(big.NewRat(1, 3)) != 0 {
		t.Errorf("d6 > 4 is %+v, want the chance 1/3", r)
	}
	if odds := OddsOf(b, yesNo); odds.Table != yesNo || odds.Stats.Mean.String() != "1/3" {
		t.Errorf("the odds of d6 > 4 are %+v", odds)
	}
}

func TestKindOfNewReport(t *testing.T) {
	b := budget.Unlimited()
	fixed, rolled, loop := ResultOf(b, die(1)), ResultOf(b, die(6)), []Axis{{Name: "n"}}
	for i, c := range []struct {
		axes    []Axis
		results []Result
		want    Kind
	}{
		{nil, []Result{fixed}, Single},
		{nil, []Result{fixed, fixed}, Comparison},
		{loop, []Result{fixed}, Sweep},
		{loop, []Result{rolled}, Single},
		{loop, []Result{fixed, rolled}, Comparison},
	} {
		if got := New([]string{"x"}, c.axes, c.results).Kind; got != c.want {
			t.Errorf("case %d has the kind %d, want %d", i, got, c.want)
		}
	}
}

func TestPairsOf(t *testing.T) {
	b := budget.Unlimited()
	r := New([]string{"d6", "d4"}, nil, []Result{ResultOf(b, die(6)), ResultOf(b, die(4))})
	pairs := PairsOf(b, r, nil)
	if len(pairs) != 1 || value.List([]value.Value{pairs[0].Greater, pairs[0].Equal, pairs[0].Less}).String() != "[7/12, 1/6, 1/4]" {
		t.Errorf("d6 against d4 gives %v", pairs)
	}
	r.Results[1] = Result{Odds: OddsOf(b, nil)}
	if pairs := PairsOf(b, r, nil); pairs != nil {
		t.Errorf("a die without faces has the pairs %v", pairs)
	}
}
