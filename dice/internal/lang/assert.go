package lang

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/sample"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

var certainty = value.Int(1)

// assert checks every step of its loops, and names all that fail.
func (in *Interpreter) assert(m *eval.Machine, written *syntax.Assert) {
	s := in.begin(m, resolve.Assertion(written, in.names))
	var failing []cell
	var firstChance value.Value
	for _, c := range s.cells {
		var chance value.Value
		if seen := s.Sampled(c.item.Value, c.scope, eval.AsTotal, func() {
			exact := func() { chance = s.Chance(func() lazy.Result { return s.Condition(c.item.Value, c.scope) }) }
			if odds := s.solving(c, exact); odds != nil {
				s.YesNo(lazy.FromTable(odds.Dist), c.item.Value)
				chance = *report.SolvedOf(s.Budget, odds).Chance
			}
		}); seen != nil {
			if s.YesNo(lazy.FromTable(seen), c.item.Value).Is(value.Bool(true)) {
				panic(fault.Mistakef("this held in all %s plays, but a sample cannot show that it always does", source.Thousands(sample.Plays(seen))).
					At(resolve.Place(c.item.Value)).Hintf("assert its chance instead: assert P(%s) > 99.9%%", resolve.Brief(c.item.Value)))
			}
			chance = sample.Truth(seen)
		}
		if chance != certainty {
			if failing = append(failing, c); len(failing) == 1 {
				firstChance = chance
			}
		}
	}
	if failing == nil {
		return
	}
	failed := fault.New(fault.Assertion, "assertion failed").At(written.Condition.Span())
	var steps []string
	for _, c := range failing {
		why := written.Why
		if c.item.Label != nil {
			s.TryQuietly(unbounded.AmpleWork, func() { why = s.spell(c.item.Label, c) })
		}
		if why == written.Why && c.settings != nil {
			why = strings.TrimSpace(why + " at " + spellSettings(c))
		}
		steps = append(steps, why)
	}
	if why := strings.Join(steps, "; "); why != "" {
		failed.Message += ": " + source.Shorten(why, 2000)
	}
	lines := explainFailure(m, failing[0].item.Value, failing[0].scope, firstChance)
	if len(s.Loops) > 0 {
		lines = slices.Insert(lines, 0, fmt.Sprintf("%d of %d steps fail, first at %s", len(failing), len(s.cells), spellSettings(failing[0])))
	}
	panic(failed.Hintf("%s", strings.Join(lines, "\n")))
}

func explainFailure(m *eval.Machine, condition resolve.Node, scope *eval.Scope, chance value.Value) []string {
	var lines []string
	if chance.IsEstimate() {
		return []string{"it holds only with a chance of " + chance.String()}
	}
	if failing := value.Sub(certainty, chance); !failing.IsExact() && failing.Span().Lo.Sign() <= 0 {
		lines = append(lines, "no roll was found for which it fails, but unbounded dice leave that open; cap them, as in min(d6!, 100)")
	} else if value.Order(failing, value.Rat(big.NewRat(1, 1e6))) < 0 {
		lines = append(lines, "it fails with a chance of "+spellNumber(failing))
	} else if chance != value.Int(0) {
		lines = append(lines, "it holds only with a chance of "+spellNumber(chance))
	}
	m.TryQuietly(unbounded.AmpleWork, func() { lines = append(lines, sides(m, condition, scope)...) })
	if len(lines) == 0 {
		lines = append(lines, "it never holds")
	}
	for _, n := range m.Notes() {
		lines = append(lines, "note: "+n.Text)
	}
	return lines
}

// sides says what each side of a comparison comes to; of several joined by and, the first that can fail.
func sides(m *eval.Machine, condition resolve.Node, scope *eval.Scope) (lines []string) {
	switch e := condition.(type) {
	case *resolve.Logic:
		for _, operand := range e.Operands {
			if m.Condition(operand, scope).Is(value.Bool(true)) {
				continue
			}
			lines = append(lines, sides(m, operand, scope)...)
			if !e.Or || len(lines) > 8 {
				break
			}
		}
	case *resolve.Comparison:
		for i, operand := range e.Operands[:min(len(e.Operands), 8)] {
			place := "middle"
			if i == 0 {
				place = "left"
			} else if i == len(e.Operands)-1 {
				place = "right"
			}
			var summary report.Result
			summarize(m.Budget, m.Total(operand, scope), &summary)
			line := fmt.Sprintf("%-7s %s", place+":", resolve.Brief(operand))
			if side := spellSide(summary); side == resolve.Brief(operand) || strings.HasPrefix(side, resolve.Brief(operand)+" (") {
				line += strings.TrimPrefix(side, resolve.Brief(operand))
			} else {
				line += " is " + side
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func spellSide(r report.Result) string {
	switch {
	case r.Value != nil:
		return spellNumber(*r.Value)
	case r.Chance != nil && r.Chance.IsWhole():
		return value.Bool(*r.Chance == certainty).String()
	case r.Odds != nil && r.Odds.Stats.Min != nil && r.Odds.Stats.Max != nil:
		return "a roll from " + r.Odds.Stats.Min.Brief() + " to " + r.Odds.Stats.Max.Brief()
	}
	return "a roll"
}

// spellNumber gives a fraction with its decimal, or only that if it is long.
func spellNumber(v value.Value) string {
	if v.Kind() != value.RatKind {
		return v.Brief()
	}
	decimal := value.Approx(v.Rat(), v.Rat()).String()
	if exact := v.Brief(); strings.HasSuffix(exact, "…") {
		return decimal
	} else if v.IsWhole() {
		return exact
	}
	return v.Brief() + " (" + strings.TrimPrefix(decimal, "≈") + ")"
}
