package lang

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

var certainty = value.Int(1)

func (in *Interpreter) assert(m *eval.Machine, s *syntax.Assert) {
	condition := resolve.Alone(s.Condition, in.names)
	scope := in.names.Scope(condition.Program)
	m.Begin(scope, nil, condition.Root)
	chance := m.Chance(func() lazy.Result { return m.Condition(condition.Root, scope) })
	if chance == certainty {
		return
	}
	var lines []string
	if failing := value.Sub(certainty, chance); !failing.IsExact() && failing.Span().Lo.Sign() <= 0 {
		lines = append(lines, "no roll was found for which it fails, but unbounded dice leave that open; cap them, as in min(d6!, 100)")
	} else if value.Order(failing, value.Rat(big.NewRat(1, 1e6))) < 0 {
		lines = append(lines, "it fails with a chance of "+spellNumber(failing))
	} else if chance != value.Int(0) {
		lines = append(lines, "it holds only with a chance of "+spellNumber(chance))
	}
	m.TryQuietly(unbounded.AmpleWork, func() { lines = append(lines, sides(m, condition.Root, scope)...) })
	if len(lines) == 0 {
		lines = append(lines, "it never holds")
	}
	for _, n := range m.Notes() {
		lines = append(lines, "note: "+n.Text)
	}
	failed := fault.New(fault.Assertion, "assertion failed").At(s.Condition.Span()).Hintf("%s", strings.Join(lines, "\n"))
	if s.Why != "" {
		failed.Message += ": " + s.Why
	}
	panic(failed)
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
