package lang

import (
	"context"
	"math/big"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// defaultLimits are those of a session.
var defaultLimits = budget.Limits{Timeout: 60e9, Memory: 2 << 30}

// execute returns what a program shows, apart from its definitions, up to its first fault.
func execute(in *Interpreter, newBudget func() *budget.Budget, program string) (shown []*report.Report, stopped *fault.Fault) {
	statements, unparsed := syntax.Parse(&source.File{Text: program})
	for _, s := range statements {
		if _, isCommand := s.(*syntax.Command); isCommand {
			continue
		}
		r, stopped := in.Execute(newBudget(), s)
		if stopped != nil {
			return shown, stopped
		} else if r != nil && r.Kind != report.Defined {
			shown = append(shown, r)
		}
	}
	return shown, unparsed
}

func defaultBudget() *budget.Budget { return budget.New(context.Background(), defaultLimits) }

func mustRun(t testing.TB, in *Interpreter, program string) []*report.Report {
	t.Helper()
	shown, stopped := execute(in, defaultBudget, program)
	if stopped != nil {
		t.Fatalf("%s\n%s\n%s", source.Shorten(strings.TrimPrefix(program, prelude), 1000), stopped.Message, stopped.Hint)
	}
	return shown
}

func lastResultOf(t testing.TB, program string) report.Result {
	t.Helper()
	return lastResultIn(t, New(), program)
}

func lastResultIn(t testing.TB, in *Interpreter, program string) report.Result {
	t.Helper()
	shown := mustRun(t, in, program)
	return shown[len(shown)-1].Results[0]
}

// spelled writes true and false as numbers, as the brute-force evaluator does.
func spelled(v value.Value) string {
	return strings.NewReplacer("true", "1", "false", "0").Replace(v.String())
}

// chancesOf returns the chance of each listed outcome.
func chancesOf(r report.Result) map[string]*big.Rat {
	chances := map[string]*big.Rat{}
	add := func(v value.Value, chance *big.Rat) {
		if earlier := chances[spelled(v)]; earlier != nil {
			chance = new(big.Rat).Add(chance, earlier)
		}
		if chance.Sign() != 0 {
			chances[spelled(v)] = chance
		}
	}
	switch {
	case r.Chance != nil:
		add(value.Int(1), r.Chance.Rat())
		add(value.Int(0), value.Sub(certainty, *r.Chance).Rat())
	case r.Value != nil:
		add(*r.Value, big.NewRat(1, 1))
	default:
		for v, weight := range r.Odds.Table.Settled() {
			add(v, new(big.Rat).SetFrac(weight, r.Odds.Table.Total()))
		}
	}
	return chances
}
