package lang

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/roller"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// roll rolls each cell for real.
func (in *Interpreter) roll(s *showing) *report.Report {
	shown := &report.Report{Kind: report.Rolled, Items: len(s.Items)}
	dice := roller.New(s.Budget, in.seeded)
	allowance := 4 * unbounded.QuickWork   // for the exact odds of all cells
	dealsHands := map[*resolve.Item]bool{} // which later cells cannot find out once the allowance is spent
	for _, c := range s.cells {
		// The exact odds, where they are quick, refuse the same mistakes whatever the dice show.
		var odds lazy.Result
		before := s.Budget.Spent()
		s.Blame(c.item.Value)
		want, quick, ofHands := eval.AsTotal, false, false
		findOdds := func() {
			quick = allowance > 0 && s.Try(unbounded.QuickWork, func() {
				r := s.Walk(c.item.Value, c.scope, want)
				ofHands = s.areWords(r)
				odds = lazy.FromTable(s.outcomeOf(r, c).Table(s.Budget).AsShown(s.Budget))
			})
		}
		if dealsHands[c.item] || s.needsHands(c, findOdds) { // a call or a branch would add them up on the way
			want, dealsHands[c.item] = eval.AsPool, true
			findOdds()
		}
		allowance -= s.Budget.Spent() - before

		var rolled value.Value
		dice.Forget(0)
		isHand := false
		s.Rolling(dice, func() {
			r := s.Walk(c.item.Value, c.scope, want)
			isHand, rolled = s.areWords(r), s.outcomeOf(r, c).Rolled()
		})

		if quick && rolled.NeedsAligning() {
			rolled = rolled.AlignedWith(s.Budget, odds.Outcomes(s.Budget).Last())
		}
		span := resolve.Place(c.item.Value)
		r := report.Roll{Label: s.label(c), Source: syntax.OneLine(span), For: s.settings(c), Value: rolled, Terms: terms(s.Budget, dice, span)}
		if isHand {
			r.Value = asHand(rolled)
		} else if rolled.Kind() == value.BoolKind {
			r.Reasons = dice.Reasons()
		}
		before = s.Budget.Spent()
		if !quick {
			allowance -= unbounded.QuickWork
		} else if len(r.Terms) > 0 && isHand == ofHands { // the odds of hands say nothing of a total
			s.TryQuietly(unbounded.QuickWork, func() { r.Chance = s.chanceOfRoll(c, want, odds, rolled) })
		}
		allowance -= s.Budget.Spent() - before
		shown.Rolls = append(shown.Rolls, r)
	}
	s.Blame(nil)
	return shown
}

// outcome returns a cell's total, or the faces themselves if they are words, which have none.
func (s *showing) outcome(c cell, want eval.Want) lazy.Result {
	return s.outcomeOf(s.Walk(c.item.Value, c.scope, want), c)
}

func (s *showing) outcomeOf(r lazy.Result, c cell) lazy.Result {
	if s.areWords(r) {
		return r.Sorted(s.Budget, false)
	}
	return s.AddUp(r, c.item.Value)
}

// areWords reports whether r can be several dice, some with text on them.
func (s *showing) areWords(r lazy.Result) (found bool) {
	if _, isDice := r.Form().(*lazy.Dice); isDice || !r.Has(lazy.Plural) {
		return s.isHand(r)
	}
	r.Cases(s.Budget, func(part lazy.Result) lazy.Result {
		found = found || s.isHand(part)
		return lazy.Result{}
	})
	return found
}

func (s *showing) isHand(r lazy.Result) bool {
	var faces []value.Value
	if dice, ok := r.Form().(*lazy.Dice); ok {
		if size, known := dice.Pool.Size(); !known || size > 1 {
			faces = pool.Faces(s.Budget, dice.Pool)
		}
	} else if v, ok := r.Value(); ok && v.Kind() == value.PoolKind && len(v.Items()) > 1 {
		faces = v.Items()
	}
	return slices.ContainsFunc(faces, value.Value.IsWorded)
}

// chanceOfRoll returns the chance of a number or more, and of any other value itself.
func (s *showing) chanceOfRoll(c cell, want eval.Want, odds lazy.Result, rolled value.Value) *value.Value {
	matches := func(v value.Value) value.Value {
		switch {
		case v.IsOpen() && (v.IsUnknown() || v.Kind() == rolled.Kind()):
			return value.Compare(value.Equal, v, rolled)
		case !v.IsNumber() || !rolled.IsNumber():
			return value.Bool(value.Order(v, rolled) == 0)
		case rolled.Kind() == value.BoolKind:
			return value.Compare(value.Equal, v, rolled)
		}
		return value.Compare(value.GreaterOrEqual, v, rolled)
	}
	return new(s.Chance(func() lazy.Result {
		if s.Depth() > unbounded.FirstDepth {
			odds = s.outcome(c, want)
		}
		return odds.Map(s.Budget, matches)
	}))
}

// terms reports what was thrown for the item at a span.
func terms(b *budget.Budget, dice *roller.Roller, item source.Span) []report.Term {
	terms := make([]report.Term, len(dice.Terms))
	oneLine := syntax.OneLine(item) == item.Text()
	for i, thrown := range dice.Terms {
		b.Charge(100 + thrown.Span.End - thrown.Span.Start)
		t := report.Term{Source: syntax.OneLine(thrown.Span), Via: thrown.Via, Sides: int64(thrown.Sides), Dice: thrown.Dice, Score: thrown.Score}
		if count, _, listed := strings.Cut(t.Source, "{"); listed && thrown.Span.File.Generated {
			t.Source = count + "{…}"
		}
		if thrown.Repeats.File != nil {
			b.Charge(thrown.Repeats.End - thrown.Repeats.Start)
			t.Repeats = syntax.OneLine(thrown.Repeats)
		}
		switch upTo := item.To(thrown.Span); {
		case !item.Contains(thrown.Span) && t.Via == "":
			t.Via = syntax.Brief(item)
		case !item.Contains(thrown.Span):
		case oneLine:
			t.Via, t.End = "", upTo.End-upTo.Start
		default:
			b.Charge(10 * (upTo.End - upTo.Start))
			t.Via, t.End = "", len(syntax.OneLine(upTo))
		}
		terms[i] = t
	}
	return terms
}
