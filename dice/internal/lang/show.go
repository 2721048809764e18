package lang

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/measure"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/sample"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// showing is a statement that shows or rolls, under way.
type showing struct {
	*eval.Machine
	*resolve.Show
	cells []cell
	choosing
}

// cell is one item at one setting of the loop variables.
type cell struct {
	item     *resolve.Item
	scope    *eval.Scope
	settings []report.Setting
}

// begin lists the cells of a statement.
func (in *Interpreter) begin(m *eval.Machine, show *resolve.Show) *showing {
	s := &showing{Machine: m, Show: show, choosing: choosing{method: in.Method}}
	scope := in.names.Scope(s.Program)
	m.Begin(scope, s.Loops, s.Expressions()...)
	s.listCells(scope)
	return s
}

func (in *Interpreter) show(m *eval.Machine, written *syntax.Show) *report.Report {
	s := in.begin(m, resolve.Items(written, in.names))
	title := s.title()
	var shown *report.Report
	if written.Roll {
		shown = in.roll(s)
	} else {
		shown = s.results()
	}
	shown.Title, shown.Inputs = title, in.inputsOf(s.Globals)
	if s.exactWork > 0 {
		shown.Exactly = in.exactly(written, s.exactWork)
	}
	var order map[string]int
	for _, r := range shown.Results {
		if r.Odds != nil && r.Odds.Table != nil && !r.Odds.Table.IsNumeric() {
			if order == nil {
				order = in.textOrder(written, s.Globals)
			}
			r.Odds.TextOrder = order
		}
	}
	if len(s.Items) == 1 && len(s.Loops) == 0 {
		in.defineLast(m, s.Show)
	}
	return shown
}

func (in *Interpreter) defineLast(m *eval.Machine, s *resolve.Show) {
	in.names.Define(in.names.Prepare(m.Budget, lastResult, resolve.Expression{Program: s.Program, Root: s.Items[0].Value}, s.Written))
}

// exactly returns a way to show a statement again later, with the names as they are now, and without solving it in decimals.
func (in *Interpreter) exactly(written *syntax.Show, work float64) func(*budget.Budget) *report.Report {
	names := in.names.Fork()
	return func(b *budget.Budget) *report.Report {
		const caution = 10 // Expect goes by a machine far faster than most, and the estimate is from below
		if fault.Catch(func() { b.Expect(caution * work) }) != nil {
			return nil
		}
		own := Interpreter{Open: in.Open, Method: counting, names: names.Fork(), shortcuts: in.shortcuts}
		shown, stopped := own.Execute(b, written)
		if stopped != nil && stopped.Kind == fault.Interrupted {
			panic(stopped)
		}
		return shown
	}
}

func (s *showing) total(c cell) lazy.Result {
	if odds := s.solved[cellKey{c.item, c.scope}]; odds != nil {
		return s.InDecimals(odds)
	}
	return s.Shown(c.item.Value, c.scope)
}

// results works out each cell.
func (s *showing) results() *report.Report {
	results := make([]report.Result, len(s.cells))
	for i, c := range s.cells {
		s.Blame(c.item.Value)
		r := s.result(c)
		r.Label, r.For = s.label(c), s.settings(c)
		if r.Odds != nil {
			r.Elements = elements(c.item.Value)
		}
		r.Words = syntax.InWords(c.item.Value.Info().Written)
		r.Statistic = s.QuestionAsked(c.item.Value, c.scope)
		results[i] = r
	}
	if s.Blame(nil); s.solved != nil {
		s.Digits = decimal.Digits + 1
	}
	shown := report.New(s.itemNames(results), s.axes(), results)
	// Approximate outcomes may be too close to compare.
	s.TryQuietly(unbounded.AmpleWork, func() { shown.Pairs = report.PairsOf(s.Budget, shown, s.duel) })
	return shown
}

// result counts a cell, unless it is a sample.
func (s *showing) result(c cell) (r report.Result) {
	var seen *dist.Dist
	sampling := func(w eval.Want) { seen = s.Sampled(c.item.Value, c.scope, w, func() { r = s.solvedOrCounted(c) }) }
	if s.Plays == 0 {
		sampling(eval.AsTotal)
	} else if s.needsHands(c, func() { sampling(eval.AsTotal) }) {
		sampling(eval.AsPool)
	}
	if seen == nil {
		if r.Value != nil {
			r.Plays = r.Value.Plays()
		} else if r.Odds != nil && r.Odds.Table != nil && max(r.Odds.Table.First().Plays(), r.Odds.Table.Last().Plays()) > 0 {
			panic(eval.MixesSample().At(resolve.Place(c.item.Value)))
		}
		return r
	}
	if seen.IsNumeric() && sample.IsThin(s.Budget, seen) {
		s.Noted = s.Noted.With(advice.ThinSample())
	}
	return report.SampleOf(s.Budget, seen)
}

func (s *showing) solvedOrCounted(c cell) (r report.Result) {
	odds := s.solving(c, func() { r = s.counted(c) })
	if odds == nil {
		return r
	}
	eval.Put(&s.solved, cellKey{c.item, c.scope}, odds)
	return report.SolvedOf(s.Budget, odds)
}

// counted works out a cell's total or, since words have none, the hands that they make.
func (s *showing) counted(c cell) (r report.Result) {
	size := func() growth.Size { return measure.Growth(s.Machine, c.item.Value, c.scope) }
	if !s.needsHands(c, func() { r = present(s.Machine, func() lazy.Result { return s.total(c) }, size) }) {
		return r
	}
	r = present(s.Machine, func() lazy.Result { return s.outcome(c, eval.AsPool) }, size)
	if r.Value != nil {
		r.Value = new(asHand(*r.Value))
	} else if odds := r.Odds; odds != nil && odds.Table != nil && odds.Other == nil {
		odds.Table = dist.Map(s.Budget, odds.Table, asHand).WithCounted(odds.Table.Counted())
	}
	return r
}

// needsHands runs work that adds up a cell's dice, and reports whether it failed on dice that are words.
func (s *showing) needsHands(c cell, work func()) bool {
	stopped := s.Catch(work)
	if stopped == nil {
		return false
	}
	areWords := false
	if stopped.Kind == fault.Mistake {
		s.TryQuietly(unbounded.AmpleWork, func() { areWords = s.areWords(s.Walk(c.item.Value, c.scope, eval.AsPool)) })
	}
	if !areWords {
		panic(stopped)
	}
	return true
}

// asHand turns the sorted list of some words back into a pool, which is shown by its contents.
func asHand(words value.Value) value.Value {
	if words.Kind() != value.ListKind {
		return words
	}
	return value.PoolOf(words.Items(), value.Value{})
}

// duel returns the chance that one cell stands in a relation to another.
func (s *showing) duel(r value.Relation, a, b int) value.Value {
	return s.Chance(func() lazy.Result { return lazy.Compare(s.Budget, r, s.total(s.cells[a]), s.total(s.cells[b])) })
}
