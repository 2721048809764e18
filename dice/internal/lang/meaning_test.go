package lang

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// mixer writes a let of several bindings, each of any kind, that read those before them.
type mixer struct {
	*rand.Rand
	kinds []byte // of the variables so far
}

// In a rule, N is a number, C a condition, W a word or rank, R a record, L a list of words, and M true, false or a number.
var mixedGrammar = map[byte][]string{
	'N': {"1", "d2", "d3", "(2d2 + 0)", "|", "(N + N)", "(R).x", "(R).y", "count(L, >= \"hit\")", "(M + 0)", "len(unique(L))", "(if C then N else N)", "sum(map(2d2, f -> marks(f + N))).x"},
	'C': {"d2 == 1", "true", "|", "N > 1", "W >= \"hit\"", "W == W", "R == R", "(C and C)", "(R).z", "test(M)", "contains(L, \"crit\")"},
	'W': {`"hit"`, `"miss"`, `d{"miss", "crit"}`, "grade(d4)", "|", "grade(N)", "(if C then W else W)", "max(W, W)", "highest(L)", "sort(L)[0]", "lowest(repeat(2, W))", "(R).w", "d(fixed)"},
	'R': {`{x: 1, w: "miss"}`, `d{{y: d2, w: "hit"}, {z: true, w: "crit"}}`, "|", "{x: N, w: W}", "{w: W, y: N, z: C}", "(if C then R else R)", "[R, R][d2 - 1]"},
	'L': {"fixed", "|", "[W, W]", "concat(L, [W])", "cancel(concat(L, [W]), [W])", "unique(L)", "(if C then L else L)", "map([d2, 3], grade)"},
	'M': {"d{true, 5}", "false", "|", "(C)", "(N + 4)", "(if C then M else M)"},
}

// Every word and record of a program is tied to these, so that each has a scale, and each field a record that has it.
const mixedPrelude = `fixed = ["crit", "miss"]
def grade(let n) = if n == 1 then "miss" else if n >= 4 then "crit" else bands(n, "miss", 2, "hit", 5, "crit")
def marks(let n) = if n > 2 then {x: 1} else {y: 1}
def test(let m) = if m > 1 then false else m
def word(w) = if false then grade(1) else w
def record(r) = if false then {x: 1, y: 1, z: true, w: grade(1)} else r
`

func (g *mixer) part(kind byte, depth int) string {
	if v := g.IntN(len(g.kinds) + 1); v < len(g.kinds) && g.kinds[v] == kind && g.IntN(4) > 0 {
		return "v" + strconv.Itoa(v)
	}
	rules := mixedGrammar[kind]
	bar := slices.Index(rules, "|")
	if depth > 0 && g.IntN(5) > 0 {
		rules = rules[bar+1:]
	} else {
		rules = rules[:bar]
	}
	var text strings.Builder
	for _, c := range []byte(rules[g.IntN(len(rules))]) {
		if mixedGrammar[c] == nil {
			text.WriteByte(c)
		} else {
			text.WriteString(g.part(c, depth-1))
		}
	}
	return map[byte]string{'W': "word", 'L': "word", 'R': "record"}[kind] + "(" + text.String() + ")"
}

// mixedLet returns the bindings of a let, and a body.
func mixedLet(seed uint64) (values []string, body string) {
	g := mixer{Rand: rand.New(rand.NewPCG(seed, 20))}
	for range 2 + g.IntN(3) {
		kind := "NCWWRRLM"[g.IntN(8)]
		values = append(values, g.part(kind, 2))
		g.kinds = append(g.kinds, kind)
	}
	return values, g.part("NCWM"[g.IntN(4)], 3)
}

func letOf(values []string, body string) string {
	bindings := make([]string, len(values))
	for i, v := range values {
		bindings[i] = fmt.Sprintf("v%d = %s", i, v)
	}
	return "let " + strings.Join(bindings, ", ") + " in " + body
}

// meaningOf spells a program's answer, or says that it is a mistake.
func meaningOf(t *testing.T, in *Interpreter, expression string) string {
	shown, stopped := execute(in, defaultBudget, mixedPrelude+expression)
	if stopped == nil {
		return answerOf(shown[0].Results[0])
	}
	if stopped.Kind != fault.Mistake {
		t.Fatalf("%s\n%s", expression, stopped.Message)
	}
	return "a mistake"
}

func TestAProgramMeansOneThing(t *testing.T) {
	count, answered := *programs/2, 0
	for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
		values, body := mixedLet(seed)
		written := letOf(values, body)
		want := meaningOf(t, New(), written)
		check := func(how, expression string, in *Interpreter) {
			if got := meaningOf(t, in, expression); got != want {
				t.Fatalf("seed %d: %s\n%s, as\n%s\nit gives\n%s\nand not\n%s", seed, written, how, expression, got, want)
			}
		}
		for _, holding := range []eval.When{eval.Always, eval.Never} {
			in := New()
			in.shortcuts.Holding = holding
			check("with other holding", written, in)
		}
		var all []string
		for i := range values {
			all = append(all, fmt.Sprint("v", i))
			check("with a variable read for nothing", letOf(values, fmt.Sprintf("if len([v%d]) == 1 then %s else %[2]s", i, body)), New())
		}
		check("with every variable read for nothing", letOf(values, fmt.Sprintf("if len([%s]) > 0 then %s else %[2]s", strings.Join(all, ", "), body)), New())
		check("with its body fixed", letOf(append(values, body), fmt.Sprint("v", len(values))), New())
		if last := len(values) - 1; want != "a mistake" && strings.Count(body, all[last]) == 1 && !strings.Contains(body, "->") && !strings.Contains(body, "repeat") {
			check("without the let of a roll that is used once", letOf(values[:last], strings.Replace(body, all[last], values[last], 1)), New())
		}
		if want != "a mistake" {
			answered++
			if seed%8 == 0 {
				checkRolls(t, mixedPrelude, written, seed)
			} else {
				mustRun(t, New(), mixedPrelude+"roll ("+written+") for _ in 1..8")
			}
		}
	}
	if answered < count/2 {
		t.Errorf("only %d of %d programs had an answer", answered, count)
	}
}

// TestBoundsHoldTheMean compares what a shallow look proves of a mean with what a deep one does.
func TestBoundsHoldTheMean(t *testing.T) {
	count, proven := *programs/4, 0
	for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 21)), unbounded: true, names: map[string][]string{}}
		expression := "abs(" + g.part("number", 2) + " * d3!)"
		in, b := New(), defaultBudget()
		mustRun(t, in, prelude)
		statements, _ := syntax.Parse(&source.File{Text: expression})
		e := resolve.Alone(statements[0].(*syntax.Show).Items[0].Value, in.names)
		m, scope := in.machine(b), in.names.Scope(e.Program)
		m.Begin(scope, nil, e.Root)
		var table *dist.Dist
		if !m.TryQuietly(unbounded.QuickWork, func() { table = m.Total(e.Root, scope).Table(b) }) || !table.IsNumeric() {
			continue
		}
		bound, rare, share := m.Growth(m, e.Root, scope).Up, new(big.Int), value.Int(0)
		var rows []dist.Entry
		for v, weight := range table.Settled() {
			rows = append(rows, dist.Entry{Outcome: v, Weight: weight})
		}
		for _, row := range slices.Backward(rows) {
			rare.Add(rare, row.Weight)
			share = value.Add(share, value.Mul(row.Outcome, value.Rat(new(big.Rat).SetFrac(row.Weight, table.Total()))))
			if most, ok := bound.Share(rare, table.Total()); ok && value.Order(share, value.Rat(most)) > 0 {
				t.Fatalf("%s: the outcomes from %v on add %v to the mean, and the bound is %v", expression, row.Outcome, share, most)
			}
		}
		if bound.IsKnown() {
			proven++
		}
	}
	if proven < count*2/3 {
		t.Errorf("only %d of %d programs had a bound", proven, count)
	}
}
