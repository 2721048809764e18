package anydice

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// runIn runs text without commands, and returns the report of its outputs, if it has any.
func runIn(in *Interpreter, b *budget.Budget, text string) (*report.Report, *fault.Fault) {
	programs, f := Parse(&source.File{Text: text})
	if f != nil || len(programs) != 1 || programs[0].Command != nil {
		return nil, f
	}
	outcome, f := in.Run(b, programs[0])
	if f != nil || outcome.Report == nil || outcome.Report.Kind == report.Defined {
		return nil, f
	}
	return outcome.Report, nil
}

// way is whether shortcuts are taken.
type way bool

const quickly, plainly way = false, true

func run(text string, w way) (*report.Report, *fault.Fault) {
	in := New()
	in.plain = bool(w)
	return runIn(in, budget.New(context.Background(), budget.Limits{Timeout: time.Minute}), text)
}

// chances spells the outputs of a report, one a line, as "1: 1/2, 2: 1/2".
func chances(r *report.Report) string {
	var lines []string
	for _, result := range r.Results {
		var rows []string
		switch {
		case result.Value != nil:
			rows = append(rows, result.Value.Plain()+": 1")
		case !result.Odds.Empty:
			for outcome, weight := range result.Odds.Table.Settled() {
				rows = append(rows, fmt.Sprintf("%s: %s", outcome.Plain(), new(big.Rat).SetFrac(weight, result.Odds.Table.Total()).RatString()))
			}
		}
		lines = append(lines, strings.Join(rows, ", "))
	}
	return strings.Join(lines, "\n")
}

func mustRun(t *testing.T, text string, w way) *report.Report {
	t.Helper()
	r, f := run(text, w)
	if f != nil {
		t.Fatalf("%s\n%s", text, f.Message)
	}
	return r
}

func isLarge(r report.Result) bool {
	return r.Odds != nil && !r.Odds.Empty && (r.Odds.Table == nil || r.Odds.Table.Size() > 300)
}
