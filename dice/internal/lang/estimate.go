package lang

import (
	"math"
	"slices"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Estimate plays a statement for about half a second, and may be called while Execute is at work on it.
// It returns what the plays show, or nil if there are none or they fail, and how to ask for that.
//
// Trial plays decide how many there is time for. They do not count, since stopping by the clock would favour short plays.
func (in *Interpreter) Estimate(b *budget.Budget, s syntax.Statement) (shown *report.Report, spelling string) {
	const fewest, trialWork, trialTime, playTime = 100, 3e8, 40 * time.Millisecond, 500 * time.Millisecond
	written, isShow := s.(*syntax.Show)
	if !isShow || written.Roll || in.Method == Simulate || in.names.Simulates(resolve.Items(written, in.names).Globals) {
		return nil, ""
	}
	own := *in
	own.names = in.names.Fork()
	if in.seeded != nil {
		own.seeded = new(*in.seeded)
	}
	play := func(plays int, allowance float64) (shown *report.Report) {
		m := own.machine(b)
		m.Plays = plays
		defer m.ForgetCode()
		m.TryQuietly(allowance, func() { shown = own.begin(m, resolve.Items(written, own.names)).results() })
		if shown == nil || !slices.ContainsFunc(shown.Results, func(r report.Result) bool { return r.Plays > 0 }) {
			return nil
		}
		return shown
	}
	plays := fewest
	for allowance := trialWork; plays < eval.DefaultPlays; plays, allowance = 10*plays, math.MaxFloat64 {
		start := time.Now()
		if play(plays, allowance) == nil {
			return nil, ""
		}
		if took := time.Since(start); took > trialTime {
			room := max(float64(plays)*playTime.Seconds()/took.Seconds(), fewest)
			unit := math.Pow10(int(math.Log10(room)))
			plays = min(int(math.Floor(room/unit)*unit), eval.DefaultPlays)
			break
		}
	}
	return play(plays, math.MaxFloat64), in.simulated(written)
}

// simulated spells a statement so that it is played.
func (in *Interpreter) simulated(s *syntax.Show) string {
	const longest = 50
	item := s.Items[0].Value
	text := syntax.OneLine(item.Span())
	call, isCall := item.(*syntax.Call)
	switch {
	case len(s.Items) > 1 || len(s.Loops) > 0 || len(text) > longest:
	case !slices.ContainsFunc(resolve.Items(s, in.names).Globals, in.names.IsQuestion):
		return "simulate(" + text + ")"
	case isCall && len(call.Arguments) == 1 && in.names.IsQuestion(call.Function.Span().Text()):
		inside := source.Span{File: item.Span().File, Start: call.Function.Span().End, End: item.Span().End}
		return call.Function.Span().Text() + "(simulate" + syntax.OneLine(inside) + ")"
	}
	return ":set method simulate"
}
