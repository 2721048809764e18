package lang

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// present settles a roll into a chance, a value or a table. Where subtraction has
// eaten the digits of an approximate value, it starts again with more.
func present(m *eval.Machine, roll func() lazy.Result, size func() growth.Size) report.Result {
	for {
		r := eval.Settle(m, roll, func(r lazy.Result, look *unbounded.Look) (report.Result, unbounded.Quality) {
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

func judge(m *eval.Machine, r lazy.Result, look *unbounded.Look) (report.Result, unbounded.Quality) {
	var d *dist.Dist
	if _, hasSummary := r.Moments(m.Budget); !hasSummary || r.IsFixed() || r.IsProduct() {
		d = r.Table(m.Budget)
	} else if !m.Try(math.MaxFloat64, func() { d = r.Table(m.Budget) }) {
		m.Budget.Poll() // running out of time is not a matter of size
		var summary report.Result
		summarize(m.Budget, r, &summary)
		return summary, unbounded.Exact
	}
	d = d.AsShown(m.Budget)
	look.Watch(d)
	if d.IsYesNo() && (len(d.Open()) == 0 || !d.First().IsUnknown()) {
		chance, quality := look.Chance(d)
		return report.Result{Chance: &chance}, quality
	}
	if v, ok := d.Fixed(); ok && !v.IsOpen() {
		return report.Result{Value: &v}, unbounded.Exact
	}
	odds, quality := judgeRows(look, d)
	if d.IsNumeric() && !fillStats(&odds.Stats, r, d, look) && look.Depth < deepestForStats {
		quality = min(quality, unbounded.Passable)
	}
	return report.Result{Odds: odds}, quality
}

func judgeRows(look *unbounded.Look, d *dist.Dist) (*report.Odds, unbounded.Quality) {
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
		return odds, unbounded.Exact
	case listing.Holds && (listing.Exact || doubt.Vague || !look.CanReach(listing.Shortfall)):
		return odds, unbounded.Holds
	case listing.Holds:
		return odds, unbounded.Passable // a greater depth would make the rows exact
	}
	return odds, unbounded.Unsettled
}

// deepestForStats is how deep a table goes for the sake of its mean and variance, which may not exist.
const deepestForStats = 256

// fillStats leaves out what is not certain, and reports whether the moments are in, or never will be.
func fillStats(stats *report.Stats, r lazy.Result, d *dist.Dist, look *unbounded.Look) bool {
	moments, known := r.Moments(look.Budget)
	ofMean, ofVariance := unbounded.Exact, unbounded.Exact
	if !known {
		moments, ofMean, ofVariance = look.Moments(d)
	}
	stats.SetMoments(moments, ofMean >= unbounded.Holds, ofVariance >= unbounded.Holds)
	stats.SetLandmarks(look.Budget, d)
	return look.Unbounded || stats.Mean != nil && (stats.Variance != nil || look.NoVariance)
}

// summarize says what is known of a roll without a deeper look, and without a table if it has none yet.
func summarize(b *budget.Budget, r lazy.Result, summary *report.Result) {
	if r.Has(lazy.Callable) {
		return
	}
	r = r.Total(b)
	numbers, isLazy := r.Form().(lazy.Summary)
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
