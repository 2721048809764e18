package lang

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/budget"
	"github.com/alea-dice/alea/dice/internal/dist"
	"github.com/alea-dice/alea/dice/internal/eval"
	"github.com/alea-dice/alea/dice/internal/fault"
	"github.com/alea-dice/alea/dice/internal/form"
	"github.com/alea-dice/alea/dice/internal/growth"
	"github.com/alea-dice/alea/dice/internal/report"
	"github.com/alea-dice/alea/dice/internal/settle"
	"github.com/alea-dice/alea/dice/internal/value"
)

// present settles a roll into a chance, a value or a table. Where subtraction has
// eaten the digits of an approximate value, it starts again with more.
func present(m *eval.Machine, roll func() form.Result, size func() growth.Size) report.Result {
	for {
		r := eval.Settle(m, roll, func(r form.Result, look *settle.Look) (report.Result, settle.Quality) {
			look.Growth = size
			return judge(m, r, look)
		})
		if r.Value == nil {
			return r
		}
		if shown, ok := report.Presentable(*r.Value); ok {
			return report.Result{Value: &shown}
		}
		if !m.MoreDigits() {
			panic(fault.Mistakef("this approximate value has lost its digits in a subtraction").Hintf("rearrange it, or keep to exact numbers"))
		}
	}
}

func judge(m *eval.Machine, r form.Result, look *settle.Look) (report.Result, settle.Quality) {
	var d *dist.Dist
	if _, hasSummary := r.Moments(m.Budget); !hasSummary || r.IsFixed() || r.IsProduct() {
		d = r.Table(m.Budget)
	} else if !m.Try(math.MaxFloat64, func() { d = r.Table(m.Budget) }) {
		m.Budget.Poll() // running out of time is not a matter of size
		var summary report.Result
		summarize(m.Budget, r, &summary)
		return summary, settle.Exact
	}
	d = d.AsShown(m.Budget)
	look.Watch(d)
	if d.IsYesNo() && (len(d.Open()) == 0 || !d.First().IsUnknown()) {
		chance, quality := look.Chance(d)
		return report.Result{Chance: &chance}, quality
	}
	if v, ok := d.Fixed(); ok && !v.IsOpen() {
		return report.Result{Value: &v}, settle.Exact
	}
	odds, quality := judgeRows(look, d)
	if d.IsNumeric() && !fillStats(&odds.Stats, r, d, look) && look.Depth < deepestForStats {
		quality = min(quality, settle.Passable)
	}
	return report.Result{Odds: odds}, quality
}

func judgeRows(look *settle.Look, d *dist.Dist) (*report.Odds, settle.Quality) {
	listing := d.List(look.Budget)
	odds := &report.Odds{Table: listing.Table, Approximate: !listing.Exact, Other: listing.Other}
	if e := listing.Below; e != nil {
		odds.Below = &report.Remainder{Bound: e.Outcome, Weight: e.Weight}
	}
	if e := listing.Above; e != nil {
		odds.Above = &report.Remainder{Bound: e.Outcome, Weight: e.Weight}
	}
	switch doubt, _ := d.Doubt(); {
	case len(d.Open()) == 0:
		return odds, settle.Exact
	case listing.Holds && (listing.Exact || doubt.Vague || !look.CanReach(listing.Shortfall)):
		return odds, settle.Holds
	case listing.Holds:
		return odds, settle.Passable // a greater depth would make the rows exact
	}
	return odds, settle.Unsettled
}

// deepestForStats is how deep a table goes for the sake of its mean and variance, which may not exist.
const deepestForStats = 256

// fillStats leaves out what is not certain, and reports whether the moments are in, or never will be.
func fillStats(stats *report.Stats, r form.Result, d *dist.Dist, look *settle.Look) bool {
	moments, known := r.Moments(look.Budget)
	ofMean, ofVariance := settle.Exact, settle.Exact
	if !known {
		moments, ofMean, ofVariance = look.Moments(d)
	}
	stats.SetMoments(moments, ofMean >= settle.Holds, ofVariance >= settle.Holds)
	stats.SetLandmarks(look.Budget, d)
	return look.Unbounded || stats.Mean != nil && (stats.Variance != nil || look.NoVariance)
}

// summarize says what is known of a roll without a deeper look, and without a table if it has none yet.
func summarize(b *budget.Budget, r form.Result, summary *report.Result) {
	if r.Has(form.Callable) {
		return
	}
	r = r.Total(b)
	numbers, isLazy := r.Form().(form.Summary)
	if !isLazy {
		d := r.Table(b).AsShown(b)
		_, isFixed := d.Fixed()
		if !d.IsNumeric() || d.IsYesNo() || isFixed {
			summarizeTable(b, d, summary)
			return
		}
		numbers = d
	}
	moments, known := numbers.Moments(b)
	if !known {
		return
	}
	summary.Odds = &report.Odds{}
	summary.Odds.Stats.SetMoments(moments, true, true)
	if least, known := numbers.Extreme(value.Less); known {
		summary.Odds.Stats.Min = &least
	}
	if greatest, known := numbers.Extreme(value.Greater); known {
		summary.Odds.Stats.Max = &greatest
	}
}

// summarizeTable is for a roll that has no statistics to give.
func summarizeTable(b *budget.Budget, d *dist.Dist, summary *report.Result) {
	if len(d.Open()) > 0 {
		return
	}
	whole := report.ResultOf(b, d)
	summary.Chance, summary.Odds = whole.Chance, whole.Odds
	if whole.Value == nil {
		return
	}
	if shown, ok := report.Presentable(*whole.Value); ok {
		summary.Value = &shown
	}
}
