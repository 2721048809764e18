package anydice

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

var (
	programs = flag.Int("programs", 600, "how many programs to generate")
	seed     = flag.Uint64("seed", 1, "the seed of the first generated program")
)

// generator writes programs whose functions count, rank, add and compare their
// parameters, call each other, and read and write their callers' variables.
type generator struct {
	*rand.Rand
	function int // the one being written
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) small() string { return fmt.Sprint(g.IntN(7) - 1) }

func (g generator) die() string {
	return g.pick("d2", "d3", "d4", "d{1, 1, 4}", "d{-1, 0, 0, 2}", "(d2 + d2)", "(d3 - 2)", "3", "{1, 2}")
}

func (g generator) pool() string {
	return g.pick("1d4", "2d3", "3d3", "3d4", "4d2", "5d3", "3d{0, 2, 2, 5}", "2d(d2 + 1)", "-2d3", "0d3", "{3, 1, 2}", "2")
}

func (g generator) relation() string { return g.pick("=", "!=", "<", "<=", ">", ">=") }

func (g generator) number(depth int) string {
	if depth == 0 {
		return g.pick("A", "B", "A", "B", "X", "Y", g.small(), g.small())
	}
	x, y := g.number(g.IntN(depth)), g.number(g.IntN(depth))
	switch g.IntN(14) {
	case 0, 1, 2:
		return x + g.pick(" + ", " - ") + y
	case 3:
		return fmt.Sprintf("(%s %s %s)", x, g.pick("+", "-", "*", "/", "&", "|"), y)
	case 4, 5, 6:
		return fmt.Sprintf("(%s %s %s)", x, g.relation(), y)
	case 7:
		return fmt.Sprintf("(R %s %s)", g.relation(), x)
	case 8:
		return fmt.Sprintf("(%s %s R)", x, g.relation())
	case 9, 10:
		return g.pick("1", "2", "3", "(#R)", "(#R - 1)", "{1, 2}", "{1, 3, 3}", "("+x+")") + "@" + g.pick("R", "R", "[sort {R}]")
	case 11:
		return fmt.Sprintf("[count {%s, %s..%s} in R]", x, g.small(), g.small())
	case 12:
		return g.pick("[R contains "+x+"]", "[highest of "+x+" and "+y+"]", "(R + 0)", "1@[reverse R]", "[peek]")
	}
	return fmt.Sprintf("[ask R about %s]", x)
}

func (g generator) result() string {
	switch x := g.number(2); g.IntN(12) {
	case 0:
		return g.pick("d{}", "R", x+" + d{}", x+" - d2", "("+x+" > d3)", "("+x+" = {1, 2})")
	case 1, 2:
		return x + " + " + g.call(g.IntN(g.function+1), g.pick("A", "B", "d2", "1"), g.pick("R", "R", "2d2", "1"), g.pick("B", "d2", "2"))
	case 3:
		return x + " + [glance d2]"
	default:
		return x
	}
}

func (g generator) call(function int, a, r, b string) string {
	return fmt.Sprintf("[%c (%s) (%s) (%s)]", 'p'+function, a, r, b)
}

func (g generator) statement(depth int) string {
	switch g.IntN(4 + 4*min(depth, 1)) {
	case 0, 1:
		return g.pick("X", "Y", "A", "B") + ": " + g.number(2)
	case 2, 3:
		return fmt.Sprintf("if %s { result: %s }", g.number(2), g.result())
	case 4, 5:
		return fmt.Sprintf("if %s { %s } else { %s }", g.number(2), g.statement(depth-1), g.statement(depth-1))
	case 6:
		return fmt.Sprintf("if %s { %s }", g.number(2), g.statement(depth-1))
	}
	return fmt.Sprintf("loop Y over %s { %s }", g.pick("R", "{1..#R}", "{}"), g.statement(depth-1))
}

func (g generator) program() string {
	lines := []string{
		`X: 1 Y: 2 set "maximum function depth" to 4`,
		g.pick("", "", `set "position order" to "lowest first"`),
		"function: peek { result: X + A }",
		"function: glance N:n { if N > 1 { Y: Y + 1 } result: N * (1@R) + Y - B }",
		"function: ask S:s about N:n { result: S >= N }",
	}
	for g.function = range 2 {
		lines = append(lines, fmt.Sprintf("function: %c A:n R:s B:n {", 'p'+g.function))
		for range g.IntN(4) {
			lines = append(lines, "  "+g.statement(2))
		}
		if g.IntN(10) > 0 {
			lines = append(lines, "  result: "+g.result())
		}
		lines = append(lines, "}")
	}
	// The same call must not be remembered across a change in what it reads.
	call := "output " + g.call(1, g.die(), g.pool(), g.die())
	change := g.pick("X: 3", "Y: 0", `set "position order" to "lowest first"`, "function: peek { result: 2 }")
	return strings.Join(append(lines, call, change, call), "\n")
}

func TestShortcutsChangeNoAnswer(t *testing.T) {
	const mostWork = 3e6
	compared := 0
	for n := range uint64(*programs) {
		text := generator{Rand: rand.New(rand.NewPCG(*seed+n, 0))}.program()
		in, b := New(), budget.Unlimited()
		in.plain = true
		var want *report.Report
		b.Try(mostWork, func() { want, _ = runIn(in, b, text) })
		if want == nil {
			continue // too slow, or a deep call's empty die has reached an if
		}
		compared++
		got := mustRun(t, text, quickly)
		if chances(got) != chances(want) {
			t.Fatalf("seed %d:\n%s\ngot\n%s\nwant\n%s", *seed+n, text, chances(got), chances(want))
		}
	}
	if compared < *programs*2/3 {
		t.Errorf("only %d of %d programs could be compared", compared, *programs)
	}
}

// TestRollsHaveTheirWeights checks the plain way itself, by going through every roll of every die.
func TestRollsHaveTheirWeights(t *testing.T) {
	faces := []int{1, 1, 2, 4, 4, 4, 7}
	for dice := 1; dice <= 4; dice++ {
		ways, total := map[int]int64{}, int64(0)
		var visit func(rolled []int)
		visit = func(rolled []int) {
			if len(rolled) < dice {
				for _, face := range faces {
					visit(append(slices.Clip(rolled), face))
				}
				return
			}
			digits := 0
			for _, face := range slices.Backward(slices.Sorted(slices.Values(rolled))) {
				digits = 10*digits + face
			}
			ways[digits]++
			total++
		}
		visit(nil)
		var rows []string
		for digits := range 10_000 {
			if ways[digits] > 0 {
				rows = append(rows, fmt.Sprintf("%d: %s", digits, big.NewRat(ways[digits], total).RatString()))
			}
		}
		text := fmt.Sprintf("function: spell R:s { N: 0 loop F over R { N: 10 * N + F } result: N } output [spell %dd{1:2, 2, 4:3, 7}]", dice)
		for _, w := range []way{quickly, plainly} {
			if got, want := chances(mustRun(t, text, w)), strings.Join(rows, ", "); got != want {
				t.Errorf("%d dice: got %s, want %s", dice, got, want)
			}
		}
	}
}

// longhand does what the library and the operators do, one roll at a time.
const longhand = `
function: best N:n of A:s B:s C:s { result: {1..N}@[sort {A, B, C}] }
function: worst N:n of A:s B:s C:s { result: {1..N}@[reverse [sort {A, B, C}]] }
function: centre N:n of R:s { if N >= #R { result: R } result: {(#R - N) / 2 + 1..(#R - N) / 2 + N}@R }
function: pick P:s from R:s { result: P@R }
function: tally V:s among R:s { T: 0 loop X over V { T: T + (R = X) } result: T }
function: has R:s face N:n { result: (R = N) > 0 }
function: larger A:n B:n { if A > B { result: A } result: B }
function: smaller A:n B:n { if A < B { result: A } result: B }
function: total R:s { result: R + 0 }
function: again N:n on D:d left K:n { if N = [maximum of D] & K > 0 { result: N + [again D on D left K - 1] } result: N }
function: repeat N:n of D:d { T: 0 loop I over {1..N} { T: T + D } loop I over {N..-1} { T: T - D } result: T }
`

func TestLibraryAndOperatorsAgainstLonghand(t *testing.T) {
	pairs := [][2]string{
		{"[highest N of X]", "[best N of X {} {}]"}, {"[lowest N of X]", "[worst N of X {} {}]"},
		{"[highest N of X and Y]", "[best N of X Y {}]"}, {"[lowest N of X and Y]", "[worst N of X Y {}]"},
		{"[highest N of X and Y and 2]", "[best N of X Y 2]"}, {"[lowest N of X and Y and d2]", "[worst N of X Y (d2)]"},
		{"[highest d3 of X]", "[best d3 of X {} {}]"}, {"[middle N of X]", "[centre N of X]"},
		{"[count {1, N, N, 3} in X]", "[tally {1, N, N, 3} among X]"}, {"[count Y in X]", "[tally Y among X]"},
		{"[X contains N]", "[has X face N]"}, {"[X contains Y]", "[has X face Y]"},
		{"[highest of X and Y]", "[larger X Y]"}, {"[lowest of X and Y]", "[smaller X Y]"},
		{"[sort X]", "[total X]"}, {"[reverse X]", "[total X]"}, {"X", "[total X]"},
		{"[explode X]", "[again X on X left 2]"}, {"YdX", "[repeat Y of X]"}, {"(N - 2)d(X + 0)", "[repeat N - 2 of X]"},
	}
	var operations, positions [][2]string
	definitions := longhand
	for i, operator := range strings.Fields("+ - * / ^ & | = != < <= > >=") {
		word := string(rune('e' + i))
		definitions += fmt.Sprintf("function: %s A:n B:n { R: A %s B result: R }\n", word, operator)
		right := "Y"
		if operator == "^" {
			right = "[absolute Y]"
		}
		operations = append(operations, [2]string{"X " + operator + " " + right, "[" + word + " X " + right + "]"})
	}
	for _, where := range []string{"N", "{1..N}", "{N..4}", "{1, N}", "{N, 9, 3, 3}"} {
		positions = append(positions, [2]string{where + "@X", "[pick " + where + " from X]"})
	}
	random := generator{Rand: rand.New(rand.NewPCG(1, 0))}
	dice := []string{"d4", "2d3", "4d3", "5d2", "3d{-2, 0, 0, 5}", "-3d3", "2d(d2 + d3)", "(2d2 - 3)", "3d1"}
	for round := range 24 {
		start := fmt.Sprintf("%s N: %d X: %s Y: %s\n", definitions, random.IntN(6), random.pick(dice...), random.pick(dice...))
		chosen := slices.Concat(pairs, operations, positions)
		if round%2 == 1 {
			start, chosen = start+`set "position order" to "lowest first"`+"\n", positions
		}
		for _, pair := range chosen {
			got, want := chances(mustRun(t, start+"output "+pair[0], quickly)), chances(mustRun(t, start+"output "+pair[1], plainly))
			if got != want {
				t.Fatalf("%soutput %s\ngot  %s\nwant %s", start[len(definitions):], pair[0], got, want)
			}
		}
	}
}

// TestLargePoolsAreNotListed gives each program far less work than its rolls would take.
func TestLargePoolsAreNotListed(t *testing.T) {
	for _, text := range []string{
		"function: f R:s { result: (R >= 8) + (R = 10) - (R = 1) } output [f 20d10]",
		"function: f A:s B:s { result: (1@A > 1@B) + (2@A > 2@B) } output [f 30d6 30d6]",
		"function: f R:s { result: 1@R - (#R)@R } output [f 40d12]",
		"function: f R:s { result: [count {11..20, 20} in R] } output [f 30d20]",
		"function: f A:n B:n C:n D:n E:n { result: (A > 40) + (B + 5 >= 70) + (30 < C) + D - E } output [f (d100) (d100) (d100) (d100) (d100)]",
		"function: f N:n { if N > 4 { result: 1 + [f d6] } result: 0 } set \"maximum function depth\" to 40 output [f d6]",
	} {
		b := budget.Unlimited()
		var r *report.Report
		b.Try(2e7, func() { r, _ = runIn(New(), b, text) })
		if r == nil {
			t.Errorf("%s takes too much work", text)
		}
	}
}
