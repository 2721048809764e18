package lang

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// evicting is a context that drops every cache whenever a budget looks at it.
type evicting struct {
	context.Context
	budget *budget.Budget
}

func (e *evicting) Err() error {
	if e.budget.Evict != nil {
		e.budget.Evict()
	}
	return nil
}

func evictingBudget() *budget.Budget {
	ctx := &evicting{Context: context.Background()}
	ctx.budget = budget.New(ctx, defaultLimits)
	return ctx.budget
}

// answerOf spells all that a result says, with whether it is exact.
func answerOf(r report.Result) string {
	chances := chancesOf(r)
	isExact := (r.Odds == nil || !r.Odds.Approximate) && (r.Chance == nil || r.Chance.IsExact())
	lines := []string{strconv.FormatBool(isExact)}
	for _, outcome := range slices.Sorted(maps.Keys(chances)) {
		if isExact {
			lines = append(lines, outcome+" "+chances[outcome].String())
		} else if digits := chances[outcome].FloatString(9); digits != "0.000000000" {
			lines = append(lines, outcome+" "+digits)
		}
	}
	return strings.Join(lines, "\n")
}

// eachSmallProgram visits generated expressions that brute force can do, each in a test of its own.
func eachSmallProgram(t *testing.T, count int, stream uint64, visit func(t *testing.T, expression string, want odds)) {
	for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, stream)), unbounded: stream == 2 && seed%4 == 0}
		program := g.program()
		if want := bruteForce(t, program, 3000); want != nil {
			t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) { visit(t, program[len(prelude):], want) })
		}
	}
}

func TestCachesAreInvisible(t *testing.T) {
	earlier := "named"
	eachSmallProgram(t, *programs/4, 2, func(t *testing.T, expression string, _ odds) {
		want := answerOf(lastResultOf(t, prelude+expression))
		check := func(how string, r report.Result) {
			if got := answerOf(r); got != want {
				t.Errorf("%s\n%s it gives\n%s\nand otherwise\n%s", expression, how, got, want)
			}
		}
		forgetful := New()
		forgetful.shortcuts = eval.Shortcuts{NoCaches: true, NoCompiling: true}
		check("without caches", lastResultIn(t, forgetful, prelude+expression))

		shown, stopped := execute(New(), evictingBudget, prelude+expression)
		if stopped != nil {
			t.Fatalf("%s\nwith eviction: %s", expression, stopped.Message)
		}
		check("with eviction", shown[0].Results[0])

		used := New()
		used.Seed(1)
		check("after other statements", lastResultIn(t, used, fmt.Sprintf("%s%s\nkept = %s\nroll kept\nmean(d6! %% 2 + named)\nkept", prelude, earlier, expression)))
		earlier = expression
	})
}

// A named roll keeps what has been worked out about it, none of which may outlive its being fixed.
func TestEarlierListingIsInvisible(t *testing.T) {
	const fixed = "let v = kept, w = d2 in if v == v then [v, w] else [v, 0]"
	check := func(t *testing.T, expression string) {
		answers := [2]string{}
		for i, earlier := range []string{"", "kept\n[kept]\n"} {
			in := New()
			in.shortcuts.Holding = eval.Always
			answers[i] = answerOf(lastResultIn(t, in, prelude+"kept = "+expression+"\n"+earlier+fixed))
		}
		if answers[0] != answers[1] {
			t.Errorf("once %s has been listed, fixing it gives\n%s\nand otherwise\n%s", expression, answers[1], answers[0])
		}
	}
	for _, expression := range []string{
		"descending(3d4)", "zip(ascending(2d3), ascending(2d4))", "[x + d2 for x in descending(2d3)]", "[x for x in descending(3d4) if x > 1]",
		"shuffle([1, 2, 3])", "unique([d2, d3, d2])", "{a: descending(2d3), b: d2}", "if d2 == 1 then descending(2d3) else [d2]",
	} {
		check(t, expression)
	}
	eachSmallProgram(t, *programs/4, 11, func(t *testing.T, expression string, _ odds) { check(t, expression) })
}

func TestEachElementGetsARollOfItsOwn(t *testing.T) {
	for i, call := range []string{"len(filter([r, r], x -> d2 == 1))", "sum(map([r, r], x -> d2))", "count([r, r], x -> d2 == 1)", "sum([d2 for x in [r, r]])"} {
		checkRolls(t, "r = {p: d2}\n", call, uint64(i))
	}
}

func TestEvictionKeepsRowsExact(t *testing.T) {
	const program = "(let p = 2d4! in repeat(1, p))kh1"
	shown, stopped := execute(New(), evictingBudget, program)
	if stopped != nil || shown[0].Results[0].Odds.Approximate {
		t.Errorf("%s has lost its fractions, or stopped with %v", program, stopped)
	}
}

// The list is so long that an eviction falls within its compiling.
func TestEvictionWhileCompiling(t *testing.T) {
	shown, stopped := execute(New(), evictingBudget, "def f(x) = x\nsum([f(2)"+strings.Repeat(", 1", 25_000)+"])")
	if stopped != nil {
		t.Fatal(stopped.Message)
	}
	if got := shown[0].Results[0].Value.String(); got != "25002" {
		t.Errorf("got %s", got)
	}
}

func TestLoopOrderIsInvisible(t *testing.T) {
	reversed := func(t *testing.T, definitions, item, first, second string) {
		one := mustRun(t, New(), fmt.Sprintf("%s%s for n in [%s, %s]", definitions, item, first, second))[0].Results
		other := mustRun(t, New(), fmt.Sprintf("%s%s for n in [%s, %s]", definitions, item, second, first))[0].Results
		if answerOf(one[0]) != answerOf(other[1]) || answerOf(one[1]) != answerOf(other[0]) {
			t.Errorf("%s depends on the order of its loop", item)
		}
	}
	reversed(t, "def g(cap) = until(0, x -> if d2 == 1 then -x - 1 else min(x + 1, cap), x -> x < 0)\n", "g(n) % 2 == 0", "50", "10^9")
	eachSmallProgram(t, *programs/10, 3, func(t *testing.T, expression string, _ odds) {
		reversed(t, prelude+"def f(n) = [n, "+expression+"]\n", "f(n)", "d2", "named")
	})
}

// An unbounded roll that falls like a finite die must give the same answers, to the digits that are promised.
func TestEqualOddsGiveEqualAnswers(t *testing.T) {
	swapped := 0
	for seed := *firstSeed; seed < *firstSeed+uint64(*programs/2); seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 4))}
		program := g.program()
		// Digits cannot say whether the answer to a question equals a number, which is an error and no wrong answer.
		if !strings.Contains(program, parity) || strings.Contains(program, "mean(") || strings.Contains(program, "P(") {
			continue
		}
		want := bruteForce(t, program, 2000)
		if want == nil {
			continue
		}
		swapped++
		program = strings.ReplaceAll(program, parity, "d{d6! % 2}")
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			for _, holding := range []eval.When{eval.ByCost, eval.Always} {
				in := New()
				in.shortcuts.Holding = holding
				checkChances(t, program, chancesOf(lastResultIn(t, in, program)), want, true)
			}
		})
	}
	if swapped < *programs/100 {
		t.Errorf("only %d programs had the die", swapped)
	}
}

func TestQuestionsOnUnboundedRollsMatchFiniteOnes(t *testing.T) {
	for _, template := range []string{
		"mean(let p = 3@ in highest(p) * 3 + count(p, 0))", "P(largest_set(4@) >= 3)", "mean(let a = @, b = @ given a + b >= 1 in a * d6)",
		"mean(let p = 5@ given highest(p) == 1 in p)", "variance(map(3d4, x -> x * @))", "mean(let x = @ in mean(x * d6 + @))",
		"mean(map(2d6!, x -> if x == 6 then @ else x))", "mean(highest(map(2d3!, x -> if x == 3 then 5 * @ else x)))",
	} {
		finite := lastResultOf(t, strings.ReplaceAll(template, "@", parity)).Value.Rat()
		unbounded := lastResultOf(t, strings.ReplaceAll(template, "@", "d{d6! % 2}")).Value.Rat()
		if finite.FloatString(10) != unbounded.FloatString(10) {
			t.Errorf("%s is %s, and %s with an unbounded roll", template, finite.FloatString(10), unbounded.FloatString(10))
		}
	}
}

// These are too large for brute force, and large enough to be followed face by face, so listing stands in for it.
func TestHoldingAgreesWithListing(t *testing.T) {
	for _, program := range []string{
		"let p = 7d8 in max(concat([f * count(p, f) for f in 1..8], [sum(a..b) for a in 1..6 for b in (a + 2)..8 if len(cancel(a..b, p)) == 0]))",
		"let s = descending(7d8) in s[0] * s[2] - s[3] * s[6] + max(s[1], 2 * s[4]) + largest_set(s)",
		"let p = 7d8 in if highest(p) == 8 then count(p, 1) * count(p, 2) * count(p, 3) + count(p, 4) * count(p, 5) else (count(p, 7))d2",
		"let p = 7d8 in (count(p, 8))d2 + count(p, 1) * count(p, 2) * count(p, 3) + count(p, 4) * count(p, 5)",
		"let a = descending(4d8), b = descending(4d8) in sum([a[i] > b[i] for i in 0..3])",
		"let a = d8, b = d8, c = d8, e = d10 given a + b >= c in max(a, b) * (c >= e) + min(c, e) // 2",
		"let p = 6d6 in if count(p, 6) == 0 then 0 else p // count(p, 6)",
		"let t = 3d8, u = 2d10 in if t > u then t - u else (u - t) // 2",
		"let t = 3d8, u = 2d10 in max(t, u + 2) - min(t, u) + (2 * t - u > u + 3)",
		"let t = 3d8, u = 2d10 in if t > u then t else u - t",
		"let t = 3d8, u = 2d10 in (2 * t > u) + max(t - u, 0)",
		"let a = descending(4d4), b = descending(3d6) in sum([[a[i] - b[i], a[i] > b[i], 2] for i in 0..2]) == sum([[x - y, x > y, 2] for [x, y] in zip(a, b)])",
		"let p = 5d6 in [count(p, >= d6), highest(p)]",
	} {
		holding, listing := New(), New()
		holding.shortcuts.Holding, listing.shortcuts.Holding = eval.Always, eval.Never
		if answerOf(lastResultIn(t, holding, program)) != answerOf(lastResultIn(t, listing, program)) {
			t.Errorf("holding changes %s", program)
		}
	}
}

func TestEveryBuiltinRollsAsItCounts(t *testing.T) {
	rolled := 0
	for i, row := range Builtins() {
		for _, example := range row.Examples {
			statements, _ := syntax.Parse(&source.File{Text: example})
			last, isShown := statements[len(statements)-1].(*syntax.Show)
			if row.Name == "read" || row.Name == "simulate" || !isShown || len(last.Items) > 1 || last.Loops != nil {
				continue
			}
			definitions, expression := example[:last.Span().Start], last.Items[0].Value.Span().Text()
			// The question in an example would hide the roll that it asks about.
			if inner, ok := strings.CutPrefix(expression, "mean("); ok && !row.IsQuestion && strings.HasSuffix(inner, ")") {
				expression = strings.TrimSuffix(inner, ")")
			}
			checkRolls(t, definitions, expression, uint64(i))
			rolled++
		}
	}
	if rolled < len(Builtins())-3 {
		t.Errorf("only %d examples of %d built-ins were rolled", rolled, len(Builtins()))
	}
}

func TestABuiltinThatReturnsOddsIsRolled(t *testing.T) {
	coin := []eval.Builtin{{Name: "coin", Run: func(c *eval.Call) lazy.Result { return lazy.FromTable(dist.Uniform(c.Budget, 3, 4)) }}}
	coin[0].Link()
	in := New()
	in.Seed(1)
	in.names = eval.NewNames(coin, func(name string) *eval.Builtin {
		if name == "coin" {
			return &coin[0]
		}
		return nil
	})
	seen := map[string]int{}
	for _, r := range mustRun(t, in, "two = coin() + coin()\nroll two for _ in 1..100")[0].Rolls {
		seen[r.Value.String()]++
	}
	if len(seen) != 3 || seen["6"]+seen["7"]+seen["8"] != 100 {
		t.Errorf("two coins rolled %v", seen)
	}
}

func TestCallsNestOnlyToTheLimit(t *testing.T) {
	const count = "def f(n) = if n == 0 then 0 else f(n - 1) + 1\n"
	if got := lastResultOf(t, count+"f(49999)").Value.String(); got != "49999" {
		t.Errorf("got %s", got)
	}
	if _, stopped := execute(New(), defaultBudget, count+"f(50000)"); stopped == nil || stopped.Kind != fault.Limit {
		t.Errorf("got %v, want the limit on calls", stopped)
	}
}

// Each pair is one rule, spelt so that it takes a shortcut and so that it lists its rolls.
func TestShortcutsOverListsAgreeWithListing(t *testing.T) {
	for _, pair := range [][2]string{
		{"let t = [4d6: 3] in argmax([5, 0, 7], i -> t[i % 3] // 2)", "let a = 4d6, b = 4d6, c = 4d6 in if c // 2 >= max(a // 2, b // 2) then 5 else if a // 2 >= b // 2 then 0 else 7"},
		{"let p = 9d4 in sum([(count(p, f) - 2)^2 / f for f in 1..4])", "let p = ascending(9d4) in fold(p, 0, (s, f, n) -> s + n * (n - 4) / f) + 25 / 3"},
		{"let r = [d4, d6, d8, d10] in r != [1, 2, 3, 4]", "d4 != 1 or d6 != 2 or d8 != 3 or d10 != 4"},
		{"descending(3d4) - descending(3d6)", "let a = descending(3d4), b = descending(3d6) in [a[0] - b[0], a[1] - b[1], a[2] - b[2]]"},
		{"let h = deal(1..12, 5) in count([[1, 2], [2, 3], [9, 4]], c -> all(c, x -> contains(h, x)))", "let h = deal(1..12, 5) in count(h, 2) * count(h, [1, 3]) + count(h, 9) * count(h, 4)"},
	} {
		sameOdds(t, pair[0], pair[1])
	}
	for _, relation := range []string{"<", "<=", "==", "!=", ">=", ">"} {
		for _, extreme := range []string{"min", "max"} {
			roll := extreme + "(descending(3d4) - descending(3d6))"
			sameOdds(t, roll+relation+" -1", "d{"+roll+"} + 0 "+relation+" -1")
		}
	}
}
