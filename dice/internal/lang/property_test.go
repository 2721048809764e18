package lang

import (
	"flag"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

var (
	programs  = flag.Int("programs", 600, "how many generated programs to check against brute force")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated program")
)

// bruteForce returns nil if the program takes more than so many steps.
func bruteForce(t *testing.T, program string, steps int) (want odds) {
	t.Helper()
	statements, stopped := syntax.Parse(&source.File{Text: program})
	if stopped != nil {
		t.Fatalf("%s\n%s", program, stopped.Message)
	}
	bruteSteps = steps
	if stopped := fault.Catch(func() { want = bruteProgram(statements) }); stopped != nil && stopped != tooLarge {
		t.Fatalf("%s\n%s", program, stopped.Message)
	}
	return want
}

// checkAgainst compares the engine with brute force: exactly, or within what brute force gave up on.
func checkAgainst(t *testing.T, program string, want odds) {
	t.Helper()
	for _, holding := range []eval.When{eval.ByCost, eval.Always} {
		in := New()
		in.shortcuts.Holding = holding
		checkChances(t, program, chancesOf(lastResultIn(t, in, program)), want, false)
	}
}

func checkChances(t *testing.T, program string, got map[string]*big.Rat, want odds, approximate bool) {
	t.Helper()
	lost, margin := new(big.Rat).Sub(big.NewRat(1, 1), want.mass()), new(big.Rat)
	if lost.Sign() > 0 || approximate {
		margin = big.NewRat(1, 1e12)
	}
	keys := maps.Clone(got)
	for key := range want {
		keys[key] = nil
	}
	for key := range keys {
		excess := new(big.Rat)
		if got[key] != nil {
			excess.Set(got[key])
		}
		if w, ok := want[key]; ok {
			excess.Sub(excess, w.chance)
		}
		if new(big.Rat).Neg(excess).Cmp(margin) > 0 || excess.Cmp(new(big.Rat).Add(lost, margin)) > 0 {
			t.Fatalf("%s\ngives %s the chance %v; brute force gives %v and leaves %v open", strings.TrimPrefix(program, prelude), key, got[key], want[key].chance, lost)
		}
	}
}

func checkGenerated(t *testing.T, count int, unbounded bool) {
	checked := 0
	for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), unbounded: unbounded}
		program := g.program()
		if want := bruteForce(t, program, 10_000); want != nil {
			t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) { checkAgainst(t, program, want) })
			checked++
		}
	}
	if checked < count/2 {
		t.Errorf("only %d of %d programs were small enough to check", checked, count)
	}
}

func TestGeneratedProgramsMatchBruteForce(t *testing.T) { checkGenerated(t, *programs, false) }

func TestUnboundedProgramsLieWithinBruteForce(t *testing.T) { checkGenerated(t, *programs/5, true) }

// chiSquareLimit is the value that a fair roll passes once in a million, by Wilson and Hilferty's formula.
func chiSquareLimit(degrees float64) float64 {
	return degrees * math.Pow(1-2/(9*degrees)+4.75*math.Sqrt(2/(9*degrees)), 3)
}

// chiSquare returns the statistic and its limit, with rare outcomes taken together.
func chiSquare(seen map[string]int, chances map[string]*big.Rat, rolls int) (statistic, limit float64) {
	restSeen, restExpected, degrees := float64(rolls), float64(rolls), 0.0
	for key, chance := range chances {
		p, _ := chance.Float64()
		if expected := p * float64(rolls); expected >= 10 {
			statistic += math.Pow(float64(seen[key])-expected, 2) / expected
			restSeen, restExpected, degrees = restSeen-float64(seen[key]), restExpected-expected, degrees+1
		}
	}
	return statistic + math.Pow(restSeen-restExpected, 2)/max(restExpected, 3), chiSquareLimit(max(degrees, 1))
}

func rollsOf(t *testing.T, definitions, expression string, seed uint64) (seen map[string]int, rolls int) {
	t.Helper()
	in := New()
	in.Seed(seed)
	seen = map[string]int{}
	for _, r := range mustRun(t, in, definitions+"roll ("+expression+") for _ in 1..600")[0].Rolls {
		seen[spelled(r.Value)]++
		rolls++
	}
	return seen, rolls
}

func checkRolls(t *testing.T, definitions, expression string, seed uint64) {
	t.Helper()
	seen, rolls := rollsOf(t, definitions, expression, seed)
	chances := chancesOf(lastResultOf(t, definitions+expression))
	for key := range seen {
		if chances[key] == nil {
			t.Fatalf("%s rolled %s, which cannot happen", expression, key)
		}
	}
	if statistic, limit := chiSquare(seen, chances, rolls); statistic > limit {
		t.Fatalf("%s: chi-square is %.1f, over %.1f; rolled %v", expression, statistic, limit, seen)
	}
}

func TestEveryKindOfDieAndPoolRollsFairly(t *testing.T) {
	for i, expression := range []string{
		"d6", "d%", "4dF", "d{1, 1, 2}", "d{0: 4, 1: 0.5}", "d{1..3: 2, 9}", "d([2, 3, 3])", "d{2d6}", "d{2d4}!", "d{d4!, 0}",
		"d{0: 2^70, 1: 2^71}", `d{"a", "b", "b"}`, "2d{[0, 1], [1, 0], [1, 1]}", "(d4)d6", "3d6ro1", "3d6rr<=2", "d6ro1ro2", "2d6!", "d6ro1!",
		"3d4!!kh1", "3d4!kh2", "4d6dl1", "5d6dl1dh1", "3d6min3", "5d10!(>= 9)cs>=8", "d20 advantage", "(2d6 + d4) dis", "{2d6, d12}kh1",
		"highest(pool(d4, d6, d8), 2)", "filter(4d6, x -> x > d6)", "map(3d6, x -> if x == 1 then d6 else x)", "unique(4d4)", "cancel(3d6, 2d6)",
		"sets(deal([r for r in 1..5 for s in 1..4], 5))", "highest(repeat(3, 2d4))", "let a = d6, b = d6 given a + b >= 9 in a",
		"fold(3d6, 0, (s, f, c) -> s + c * d2)", "iterate(0, x -> x + d2, 3)", "until(2, x -> x + d{-1, 1}, x -> x == 0 or x == 5)",
		"steps(2d4, p -> map(p, x -> if x == 4 then 4 else d4), p -> count(p, 4) == 2)", "twice(d4)", "both(3d4)", "[x + x for x in [d2, d3]]",
		"2d3! once", "2d3!! depth 2 kh1", "[d2: 2]", "{a: d3, b: {c: 2d2}}", "2d{{}, {a: 1}, {b: 1}}", "d([{a: d2}, {a: d4}])", "fixed({x: d3, p: 2d2})",
		`bands(2d3, "low", 4, "high")`, "sum([{a: d2}, {a: d3}])",
	} {
		checkRolls(t, prelude, expression, uint64(i))
	}
}

func TestGeneratedProgramsRollFairly(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+uint64(*programs/25); seed++ {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 1))}
		if program := g.program(); bruteForce(t, program, 2000) != nil {
			checkRolls(t, prelude, program[len(prelude):], seed)
		}
	}
}

func TestChiSquareCatchesALoadedDie(t *testing.T) {
	seen, rolls := rollsOf(t, "", "d6ro1", 1)
	if statistic, limit := chiSquare(seen, chancesOf(lastResultOf(t, "d6")), rolls); statistic <= limit {
		t.Errorf("chi-square is %.1f, within %.1f", statistic, limit)
	}
}
