package lang

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// plainGrammar makes expressions without dice. In a rule, N is a number, C a condition, L a list, D dice or a list, T a test,
// F a function, R a record and A anything. Now and then a part is of the wrong kind, since mistakes and notes must be the same too.
var plainGrammar = map[byte][]string{
	'N': {"x", "y", "x", "y", "0", "1", "3", "7", "k", "p", "2147483647", "|", "(N + N - N)", "(N * N * N)", "(N // N)", "(N % N)", "(-N)", "(+N)", "(N * 2 // 3 % 5)",
		"min(N, N)", "max(N, N, N)", "max(L)", "min(L)", "abs(N)", "sign(N)", "clamp(N, N, 9)", "len(D)", "sum(D)", "L[N]", "L[-1]", "r.a", "(r.a + r.a)", "{a: N, b: A}.a",
		"(if C then N else if C then N else N)", "(let x = N, y = x + 1 in N)", "(let [x, y] = L in N)", "(C + C)", "half(N)", "down(N % 5)",
		"(N / N)", "(N ^ (N % 4))", "floor(N / 2)", "ceil(N / 3)", "round(N / 4)", "R.a", "count(D, T)", "(p cs(T))", "product(D)", "largest_set(D)", "longest_run(D)", "highest(D)",
		"index(L, T)", "argmax(L, F)", "argmin(D, F)", "iterate(N, F, 3)", "reduce(L, N, (y, x) -> N)", "steps(N % 9, x -> x + 2, x -> x > 9)", "until(N % 9, x -> x + 3, x -> x > 7)",
		"fold(D, 0, (x, y, k) -> N)", "twice(F, N)", "scaled(N)", "scaled(by: N, n: N)", "(let x = N given C in N)"},
	'C': {"true", "false", "(x > y)", "|", "(N < N)", "(N == N)", "(N != N)", "(N <= N < N)", "(C and C)", "(C or C or C)", "(not C)", "(N >= 100%)", "(if C then C else C)",
		"(A == A)", "(L != L)", "(R == R)", "any(D, T)", "all(D, T)", "contains(D, T)", "any([C, C])"},
	'L': {"l", "table", "[x, y]", "|", "[N, N]", "[N, N, N]", "[A, A]", "[]", "(if C then L else L)", "[L, L][N]", "[N: 2]", "(N % 3..4)", "[1..2: N % 3, N]", "(L)[N..]", "(L)[L]", "(L + L)", "(L * N)",
		"[N for x in L]", "[A for x in L if C for y in [N, p]]", "[N for [x, y] in zip(L, L)]", "[N: x % 3 for x in L]", "concat(L, L)", "reverse(L)", "enumerate(L)", "sort(D)", "sort(L, F)",
		"ascending(D)", "descending(D)", "sets(D)", "subsets(D)", "map(L, F)", "filter(L, T)", "unique(L)", "cancel(L, D)", "(L with {[N]: A})"},
	'D': {"p", "l", "pair", "z", "|", "L", "pool(D, A)", "highest(D, N % 4)", "lowest(D, 2)", "(p dl1)", "(p min(N))", "map(D, F)", "filter(D, T)", "unique(D)", "cancel(D, D)", "repeat(N % 3, A)"},
	'T': {"1", ">= 2", "x", "|", "N", "(< N)", "L", "(x -> C)", "A"},
	'F': {"half", "abs", "|", "(x -> N)", "(y -> A)"},
	'R': {"r", "|", "{a: N}", "{b: A, a: N}", "(R with {a: N})", "({a: 1, b: L} with {b[0]: N, a: N})", "(R + R)", "(if C then R else R)"},
	'A': {"r", "z", `"word"`, "pair", "1/2", "|", "N", "C", "L", "D", "R", "{a: A}", "(if C then A else A)", "(let x = A in A)"},
}

func plainExpression(random *rand.Rand, kind byte, depth int) string {
	if random.IntN(40) == 0 {
		kind = 'A'
	}
	rules := plainGrammar[kind]
	rule := "|"
	for rule == "|" {
		rule = rules[random.IntN(len(rules))]
		if depth <= 0 && strings.ContainsAny(rule, "NCLADTFR") {
			rule = "|"
		}
	}
	var text strings.Builder
	for _, c := range []byte(rule) {
		if plainGrammar[c] != nil {
			text.WriteString(plainExpression(random, c, depth-1))
		} else {
			text.WriteByte(c)
		}
	}
	return text.String()
}

func TestCompiledCodeDoesWhatTheWalkDoes(t *testing.T) {
	const definitions = "k = 2\ntable = [4, -1, 0]\npair = pool(1, 2)\ndef half(n) = n // 2\ndef down(n) = if n <= 0 then 0 else k + down(n - 1)\n" +
		"def twice(f, n) = f(f(n))\ndef scaled(let n, by = n + 1) = n * by\n"
	settings := []string{
		"let x = d{-3, 0, 1}, y = d{1, 2}, p = 2d2, l = [x, 5], r = {a: y, b: 1}, z = 0 in %s",
		"let x = d{true, 2^31, -2^63}, y = d{-1, 1/2}, p = pool(), l = [y], r = {a: d2}, z = 2d{[0, 1], [1, 1]} in %s",
		"def f(x, y, l, let p = d3, r = {a: 4}, z = ranked(\"b\", [\"word\", \"b\"])) = %s\nf(-7, 2, [1, 2])",
		"def f(x, y, l, p, r, z) = %s\n[f(i, 3, [0, i], 2, {a: i}, sqrt(2)) for i in 0..2]",
	}
	var all []string
	for _, edge := range []string{
		"x * 2147483647 * 2147483647 * 7", "r.a + r.a", `[z, "word"][1] < [z, "b"][1]`, "clamp(x, 7, y)", "[e for e in (if x > y then z else z)]", "len([p, x])",
	} {
		for _, setting := range settings {
			all = append(all, definitions+fmt.Sprintf(setting, edge))
		}
	}
	for seed := *firstSeed; seed < *firstSeed+uint64(4**programs); seed++ {
		expression := plainExpression(rand.New(rand.NewPCG(seed, 5)), "NNCLADR"[seed%7], 3)
		all = append(all, definitions+fmt.Sprintf(settings[seed%4], expression))
	}
	compiled := 0
	for _, program := range all {
		got, work := allThatItSays(program, false)
		want, walked := allThatItSays(program, true)
		if got != want {
			t.Errorf("%s\ngives\n%s\nand without compiling\n%s", program, got, want)
		}
		if work != walked {
			compiled++
		}
	}
	if compiled < *programs {
		t.Errorf("code was compiled in only %d programs", compiled)
	}
}

func allThatItSays(program string, noCompiling bool) (said string, work float64) {
	in, b := New(), defaultBudget()
	in.shortcuts.NoCompiling = noCompiling
	shown, stopped := execute(in, func() *budget.Budget { return b }, program)
	if stopped != nil {
		return fmt.Sprintln(stopped.Message, stopped.Hint, stopped.Span.Start), b.Spent()
	}
	last := shown[len(shown)-1]
	said = fmt.Sprintln(answerOf(last.Results[0]), last.Notes)
	if v := last.Results[0].Value; v != nil {
		said += v.String()
	}
	return said, b.Spent()
}
