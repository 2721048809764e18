package lang

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// sameOdds checks that two programs give the same exact table, and the same exact mean and variance.
func sameOdds(t *testing.T, program, other string) {
	t.Helper()
	want := lastResultOf(t, other)
	for _, noCaches := range []bool{false, true} {
		in := New()
		in.shortcuts.NoCaches = noCaches
		shown := mustRun(t, in, program)
		got := shown[len(shown)-1].Results[0]
		same := maps.EqualFunc(chancesOf(got), chancesOf(want), func(x, y *big.Rat) bool { return x.Cmp(y) == 0 })
		if got.Chance != nil && !got.Chance.IsExact() || got.Odds != nil && got.Odds.Approximate {
			t.Fatalf("%s\nis approximate", program)
		}
		if !same || momentsOf(got) != momentsOf(want) {
			t.Fatalf("%s\ngives %v, %s\nbut %s\ngives %v, %s", program, chancesOf(got), momentsOf(got), other, chancesOf(want), momentsOf(want))
		}
	}
}

func momentsOf(r report.Result) string {
	if r.Odds == nil || r.Odds.Stats.Mean == nil || r.Odds.Stats.Variance == nil {
		return ""
	}
	return r.Odds.Stats.Mean.String() + " " + r.Odds.Stats.Variance.String()
}

// randomMoves defines move(s), which from any state under size has a chance of going higher.
func randomMoves(random *rand.Rand, size int) string {
	text := "def move(s) ="
	for s := range size {
		faces := []string{fmt.Sprintf("%d: %d", s+1+random.IntN(2), 2+random.IntN(3))}
		for range 1 + random.IntN(2) {
			faces = append(faces, fmt.Sprintf("%d: 1", random.IntN(size+2)))
		}
		text += fmt.Sprintf(" if s == %d then d{%s} + 0 else", s, strings.Join(faces, ", "))
	}
	return text + " s\n"
}

func TestRecursionAgreesWithUntil(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 22))
	// Each rule joins a state to what follows it. The order does not matter, so until can apply it on the way in.
	rules := []struct{ join, none string }{
		{"REST", "0"}, {"max(STATE, REST)", "0"}, {"(STATE + REST) % 3", "0"}, {"min(5, STATE + REST)", "0"},
		{"-REST", "1"}, {"if STATE == 1 then -REST else REST", "1"}, {"abs(REST - 1)", "0"}, {"REST == (STATE > 0)", "true"},
	}
	for i := range 80 {
		size, rule := 1+random.IntN(4), rules[i%len(rules)]
		join := func(state, rest string) string {
			return strings.NewReplacer("STATE", state, "REST", rest).Replace(rule.join)
		}
		moves := randomMoves(random, size)
		sameOdds(t,
			moves+fmt.Sprintf("def f(let s) = if s >= %d then %s else %s\nf(0)", size, rule.none, join("s", "f(move(s))")),
			moves+fmt.Sprintf("until([0, %s], x -> [move(x[0]), %s], x -> x[0] >= %d)[1]", rule.none, join("x[0]", "x[1]"), size))
		sameOdds(t,
			moves+fmt.Sprintf("def f(let s) = if s >= %d then s else g(s)\ndef g(s) = f(move(s))\nf(0)", size),
			moves+fmt.Sprintf("until(0, move, s -> s >= %d)", size))
	}
}

func TestRecursionAgreesWithSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 24))
	for i := range 30 {
		size := 1 + random.IntN(4)
		moves := randomMoves(random, size)
		spelling := []struct{ rest, finish string }{
			{"1 + f(move(s))", "f(0)"}, {"1 + g(s)", "f(0)"}, {"f(move(s)) - 1", "0 - f(0)"}, {"1/2 + g(s)", "2 * f(0)"},
		}[i%4]
		program := moves + fmt.Sprintf("def f(let s) = if s >= %d then 0 else %s\ndef g(s) = f(move(s))\n", size, spelling.rest)
		length := fmt.Sprintf("steps(0, move, s -> s >= %d)", size)
		sameOdds(t, program+spelling.finish, moves+length)
		sameOdds(t, moves+fmt.Sprintf("def f(let s) = if s >= %d then 0 else 1 + mean(f(move(s)))\nf(0)", size), moves+"mean("+length+")")
	}
}

func TestRecursionAgreesWithExplodingDice(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 26))
	for i := range 30 {
		sides := 3 + random.IntN(8)
		from := sides - random.IntN(sides/3)
		own := fmt.Sprintf("def boom() = let r = d%d in if r >= %d then r + boom() else r\n", sides, from)
		use := []string{"DIE", "2d{DIE} - 1", "3d{DIE}kh2 >= 14", "DIE > 2d6", "min(DIE, 20)", "count(3d{DIE}, >= 9)"}[i%6]
		chain := fmt.Sprintf("def f() = if d3 > 1 then d2 else d%d! + 1 + f()\nf()", sides)
		if i < 3 {
			sameOdds(t, chain, fmt.Sprintf("d2 + sum(repeat(steps(0, s -> d3, s -> s > 1) - 1, d%d! + 1))", sides))
		}
		sameOdds(t, own+strings.ReplaceAll(use, "DIE", "boom()"), strings.ReplaceAll(use, "DIE", fmt.Sprintf("(d%d!!(>= %d))", sides, from)))
	}
}

// iterated applies a rule to each of n values until none moves.
func iterated(n int, rule func(i int, values []float64) float64) []float64 {
	values := make([]float64, n)
	for moved := true; moved; {
		moved = false
		for i := n - 1; i >= 0; i-- {
			next := rule(i, values)
			moved = moved || math.Abs(next-values[i]) > 1e-15
			values[i] = next
		}
	}
	return values
}

func checkValue(t *testing.T, program string, want float64, exact bool) {
	t.Helper()
	got := *lastResultOf(t, program).Value
	if f, _ := got.Rat().Float64(); math.Abs(f-want) > 1e-11 || got.IsExact() != exact && (exact || got.Kind() != value.IntKind) {
		t.Fatalf("%s\ngives %v, want %v, exact: %v", program, got, want, exact)
	}
}

func TestBestPlayAgreesWithValueIteration(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 28))
	type option struct{ gain, stop, sign, next, other int }
	for trial := range 120 {
		size, exact := 1+random.IntN(6), trial%3 > 0
		unit, unitText := 1.0, "1"
		if !exact {
			unit, unitText = math.Sqrt2, "sqrt(2)"
		}
		states, lesser, text := make([][]option, size), make([]bool, size), "def v(s) ="
		for s := range states {
			var spelled []string
			for range 2 + random.IntN(2) {
				o := option{1 + random.IntN(9), 1 + random.IntN(3), 1 - 2*random.IntN(2), random.IntN(size), random.IntN(size)}
				states[s] = append(states[s], o)
				spelled = append(spelled, fmt.Sprintf("mean(let r = d6 in if r <= %d then %d * %s else if r == 6 then max(v(%d), 1) else %d * v(%d))",
					o.stop, o.gain, unitText, o.other, o.sign, o.next))
			}
			lesser[s] = random.IntN(3) == 0
			text += fmt.Sprintf("\n if s == %d then %s(%s) else", s, map[bool]string{false: "max", true: "min"}[lesser[s]], strings.Join(spelled, ", "))
		}
		want := iterated(size, func(s int, v []float64) (best float64) {
			for k, o := range states[s] {
				worth := (float64(o.stop*o.gain)*unit + max(v[o.other], 1) + float64((5-o.stop)*o.sign)*v[o.next]) / 6
				if k == 0 || (worth < best) == lesser[s] {
					best = worth
				}
			}
			return best
		})
		asked := random.IntN(size)
		checkValue(t, text+fmt.Sprintf(" 0\nv(%d)", asked), want[asked], exact)
	}
}

const pig = `def win(me, you, t) = if me + t >= %d then %s else
  max(if t > 0 then 1 - win(you, me + t, 0) else 0,
      mean(let r = d3 in if r == 1 then 1 - win(you, me, 0) else win(me, you, t + r)))
win(0, 0, 0)`

func TestPigAgreesWithValueIteration(t *testing.T) {
	const goal = 12
	want := iterated(goal*goal*goal, func(i int, values []float64) float64 {
		win := func(me, you, t int) float64 {
			if me+t >= goal {
				return 1
			}
			return values[(me*goal+you)*goal+t]
		}
		me, you, t := i/goal/goal, i/goal%goal, i%goal
		roll := (1 - win(you, me, 0) + win(me, you, t+2) + win(me, you, t+3)) / 3
		if t == 0 || me+t >= goal {
			return roll
		}
		return max(roll, 1-win(you, me+t, 0))
	})
	checkValue(t, fmt.Sprintf(pig, goal, "1"), want[0], true)
	checkValue(t, fmt.Sprintf(pig, goal, "sqrt(2) / sqrt(2)"), want[0], false)
}

func TestRecursionIsRolledForReal(t *testing.T) {
	for i, definition := range []string{
		"def f() = let a = d4, b = d6 in if a == b then f() else a - b",
		"def f() = let r = d3 in if r == 3 then 3 + f() else r",
		"def f() = if d3 == 1 then true else not f()",
		"def f() = if d4 == 1 then f() + f() else d2",
		"def v() = P(d6 == 6) + v() / 2; def f() = d3 + 3 * v()",
	} {
		checkRolls(t, definition+"\n", "f()", uint64(i))
	}
}
