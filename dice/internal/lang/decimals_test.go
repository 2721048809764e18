package lang

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/compile"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/decimal"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// onGraph solves an expression on a graph of its states, however small that is.
func onGraph(t *testing.T, definitions, expression string, noFractions bool) (*decimal.Odds, *fault.Fault) {
	in := New()
	in.shortcuts = eval.Shortcuts{NoFractions: noFractions}
	mustRun(t, in, definitions)
	statements, _ := syntax.Parse(&source.File{Text: expression})
	s := in.begin(in.machine(defaultBudget()), resolve.Items(statements[0].(*syntax.Show), in.names))
	found, stopped := s.Solve(s.cells[0].item.Value, s.cells[0].scope, compile.Solving{})
	return found.Odds, stopped
}

func counted(t *testing.T, program string) report.Result {
	in := New()
	in.Method = counting
	return lastResultIn(t, in, program)
}

// checkBounds fails unless the graph's fractions are the walk's, and its decimals have nine digits of those. It reports whether the graph took the expression.
func checkBounds(t *testing.T, definitions, expression string) bool {
	t.Helper()
	want := counted(t, definitions+expression)
	for _, noFractions := range []bool{true, false} {
		odds, stopped := onGraph(t, definitions, expression, noFractions)
		if stopped != nil && stopped.Kind == fault.Detour {
			return false
		} else if stopped != nil && noFractions && strings.Contains(stopped.Message, "too close to tell") {
			continue // decimals cannot order two numbers that agree in all their digits
		} else if stopped != nil {
			t.Fatalf("%s%s\n%s", definitions, expression, stopped.Message)
		}
		if problem := outOfBounds(odds, want); problem != "" {
			t.Fatalf("%s%s\n%s", definitions, expression, problem)
		}
	}
	return true
}

func outOfBounds(odds *decimal.Odds, want report.Result) string {
	if got, isCertain := odds.Fixed(); isCertain && got.IsNumber() && !got.IsYesNo() {
		exact, _ := want.Number()
		// Where gains and losses cancel, a value near 0 has as many places as they do, but fewer digits.
		isSharp := got.IsExact() || got.Holds(decimal.Digits) || value.Sub(got, exact).IsNearZero(decimal.Digits+3)
		if !got.Span().Overlaps(exact.Span()) || !isSharp {
			return fmt.Sprintf("gives %v, want %v", got.Span(), exact)
		}
		return ""
	}
	if strings.Contains(odds.First().String()+odds.Last().String(), "≈") {
		return "" // a question inside has been left in decimals too, so the outcomes cannot be matched
	}
	if odds.Error > 1e-9 {
		return fmt.Sprint("has an error of ", odds.Error)
	}
	slack, got := new(big.Rat).SetFrac(odds.OpenWeight(), odds.Total()), chancesOf(report.Result{Odds: &report.Odds{Table: odds.Dist}})
	if odds.Slack != nil {
		slack.Add(slack, new(big.Rat).SetFrac(odds.Slack, odds.Total()))
	}
	for outcome, chance := range chancesOf(want) {
		miss, allowed := new(big.Rat).Set(chance), new(big.Rat).SetFloat64(odds.Error)
		if got[outcome] != nil {
			miss.Sub(miss, got[outcome])
		}
		if miss.Abs(miss).Cmp(allowed.Add(allowed.Mul(allowed, chance), slack)) > 0 {
			return fmt.Sprintf("gives %s the chance %v, want %v", outcome, got[outcome], chance)
		}
	}
	return ""
}

// lopsidedMoves is randomMoves whose weights differ by up to 10^12, which makes slow cycles and tiny chances. Some moves are alike, and so tie.
func lopsidedMoves(random *rand.Rand, name string, size int) string {
	weight := func() string { return []string{"1", "1", "2", "3", "10^3", "10^6", "10^12"}[random.IntN(7)] }
	text := "def " + name + "(s) ="
	for s := range size {
		faces := []string{fmt.Sprintf("%d: %s", s+1+random.IntN(2), []string{"1", "5"}[random.IntN(2)])}
		for range 1 + random.IntN(2) {
			faces = append(faces, fmt.Sprintf("%d: %s", max(s-random.IntN(2), 0)+random.IntN(3), weight()))
		}
		text += fmt.Sprintf(" if s == %d then d{%s} + 0 else", s, strings.Join(faces, ", "))
	}
	return text + " s\n"
}

func TestTheExactAnswerLiesWithinTheProvenBounds(t *testing.T) {
	const rules = `def over(s) = s >= size
def play(let s) = if over(s) then s else play(move(s))
def count_up(s) = {at: move(s.at), t: s.t + d6}
def worth(let s) = if s.at > 1 then 0 else 1/2 + mean(worth({at: s.at + d2, t: s.t + 1}))
def rounds(let s) = if over(s) then 0 else 1 + mean(rounds(move(s)))
def best(let s) = if over(s) then s == size else max(mean(best(move(s))), mean(best(other(s))), mean(best(move(s))))
def duel(let s, let n) = if over(s) or n == 0 then s - size else max(-mean(duel(move(s), n - 1)), -mean(duel(other(s), n - 1)))
`
	questions := []string{
		"until(0, move, over)", "play(0)", "P(play(0) == size)", "mean(steps(0, move, over))", "rounds(0)", "best(0)", "duel(0, 4)",
		"iterate(0, s -> other(move(s)), 5)", "reduce([1, 2, 3], 0, (s, x) -> move(s) + (d6 <= x))", "iterate(0, s -> iterate(s, move, d2), 3)",
		"until({a: 0, b: 0}, s -> {a: move(s.a), b: other(s.b)}, s -> over(s.a) or over(s.b)).a > 1",
		"mean(iterate({at: 0, total: 3}, s -> s with {at: move(s.at), total: s.total + s.at * d4}, 6).total)",
		"mean(let a = iterate({at: 0, t: 0}, count_up, 2) in 7 - 2 * iterate(a, count_up, 2).t)",
		"mean(let a = iterate({at: 0, t: 0}, count_up, 2) in reduce([a.t, a.t], 0, (x, y) -> y + d6))",
		"mean(iterate({at: 0, t: 0}, s -> s with {t: s.t + (if worth(s) > 100.5 then 100 else d6)}, 150).t)",
		"sum(sort([2, 0, 1], k -> -rounds(k) - k / 7 ) * [1, 10, 100])",
		"let s = play(0), r = d6 given s == size or r > 2 in r", "play(0) - until(1, other, over)",
		"iterate(0, s -> let p = (s + 2)d4 in move(min(count(p, 4), largest_set(p))), 3)", "until(0, s -> move(s) + (d4! > 5), over)",
	}
	tried, taken := 0, 0
	for seed := *firstSeed; seed < *firstSeed+uint64(*programs/20); seed++ {
		random := rand.New(rand.NewPCG(seed, 31))
		size := 1 + random.IntN(4)
		definitions := fmt.Sprintf("size = %d\n", size) + lopsidedMoves(random, "move", size) + lopsidedMoves(random, "other", size) + rules
		for _, question := range questions {
			if tried++; checkBounds(t, definitions, question) {
				taken++
			}
		}
	}
	if taken < tried*9/10 {
		t.Errorf("the graph took only %d of %d", taken, tried)
	}
}

func TestAnyRuleAsTheStepOfAGame(t *testing.T) {
	eachSmallProgram(t, *programs/4, 9, func(t *testing.T, expression string, _ odds) {
		checkBounds(t, prelude, fmt.Sprintf("iterate([0, 0], s -> [s[0] + 1, %s], 1)", expression))
	})
}

func TestAGraphKnowsWhetherItsGameEnds(t *testing.T) {
	if _, stopped := onGraph(t, "", "until(0, s -> if s == 7 then 7 else s + d3, s -> s > 9)", true); stopped == nil || !strings.Contains(stopped.Message, "never end") {
		t.Errorf("a trap gave %v", stopped)
	}
	if !checkBounds(t, "", "mean(steps(0, s -> d{0: 10^15, s + 1: 1}, s -> s == 3))") {
		t.Error("a slow game was left to the walk")
	}
}
