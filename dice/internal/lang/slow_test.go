package lang

import (
	"context"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// tiring is a context that runs out after so much work, as a timeout would after so much time.
type tiring struct {
	context.Context
	budget *budget.Budget
	work   float64
	said   string
}

func (c *tiring) Err() error {
	if c.budget.Spent() < c.work {
		return nil
	}
	c.said += c.budget.WhySlow()
	panic(&fault.Fault{Kind: fault.Limit, Message: "too slow", Hint: "wait longer", IsGeneral: true})
}

func TestSlowWorkIsNamed(t *testing.T) {
	for _, c := range []struct{ program, site, doing, advice string }{
		{"1 + (let p = 9d9 in len(subsets(p)))", "(let p = 9d9 in len(subsets(p)))", "about 24310 cases", "fix only what"},
		{"let n = d2 in n + iterate([0, 0], s -> s + [d9, d9], 99)[0]", "iterate([0, 0], s -> s + [d9, d9], 99)", "states", "keep in the state"},
		{"def f(a, b) = if a == 0 then b else let x = d9 in f(a - 1, 9 * b + x)\nd6 + f(30, 0)", "f(30, 0)", "different calls", "pass on only"},
		{"def f(hp) = if hp <= 0 then 0 else 1 + f(hp - d{0, 1})\nd6 + f(10)", "f(10)", "different calls", "(let hp)"},
		{"def f() = if d3 == 1 then f() * f() + 1 else 2\nd6 + f()", "f()", "come back", "stop at a limit"},
		{"d6 + (let p = ascending(20d20) in p[0] * p[5] * p[9] * p[13] % 1000)", "(let p = ascending(20d20) in p[0] * p[5] * p[9] * p[13] % 1000)", "many questions", "one thing at a time"},
		{"d6 + sort([a - b for [a, b] in zip(descending(4d10), descending(4d10))])[0]", "sort([a - b for [a, b] in zip(descending(4d10), descending(4d10))])", "pairs of rolls", "go straight"},
		{"mean(steps([0, 0, 0], s -> s + d{[1, 0, 0], [0, 1, 0], [0, 0, 1]}, s -> min(s) > 0))", "steps([0, 0, 0], s -> s + d{[1, 0, 0], [0, 1, 0], [0, 0, 1]}, s -> min(s) > 0)", "states", "min(n, 3)"},
		{"iterate([0, 0], s -> s + [d9, d9], 999)", "iterate([0, 0], s -> s + [d9, d9], 999)", "it has come to", "keep in the state"},
		{"mean(let p = 3d6 in len(subsets(p)) + n) for n in 1..9000", "", "", ""},
	} {
		ctx := &tiring{Context: t.Context(), work: 1e7}
		in := New()
		if in.Method = counting; c.doing == "it has come to" {
			in.Method, ctx.work = Decimal, 2e7
		}
		_, stopped := execute(in, func() *budget.Budget {
			ctx.budget = budget.New(ctx, defaultLimits)
			return ctx.budget
		}, c.program)
		switch {
		case stopped == nil:
			t.Errorf("%s is not slow", c.program)
		case c.site == "":
			if stopped.Hint != "wait longer" || ctx.said != "" {
				t.Errorf("%s blames one of many tasks: %s", c.program, stopped.Hint)
			}
		case stopped.Span.Text() != c.site || !strings.Contains(stopped.Message, c.doing) || !strings.Contains(stopped.Hint, c.advice) || !strings.HasSuffix(stopped.Hint, "wait longer"):
			t.Errorf("%s\nstops at %s: %s\n%s", c.program, stopped.Span.Text(), stopped.Message, stopped.Hint)
		case !strings.Contains(ctx.said, c.doing) || !strings.Contains(ctx.said, c.advice):
			t.Errorf("%s\nsays meanwhile: %s", c.program, ctx.said)
		}
	}
}
