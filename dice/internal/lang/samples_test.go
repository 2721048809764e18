package lang

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

func seeded(seed uint64, shortcuts eval.Shortcuts) *Interpreter {
	in := New()
	in.Seed(seed)
	in.shortcuts = shortcuts
	return in
}

// surprise is the Chernoff exponent of a share of some plays: one as far from its chance comes up less than once in e^surprise.
func surprise(share, chance float64, plays int) float64 {
	part := func(p, q float64) float64 {
		if p == 0 {
			return 0
		}
		return p * math.Log(p/q)
	}
	return float64(plays) * (part(share, chance) + part(1-share, 1-chance))
}

// agree fails if any outcome of a sample, or any run of its commonest, is seen far too often or too seldom.
func agree(t *testing.T, expression string, plays int, shortcuts eval.Shortcuts) {
	t.Helper()
	const tooSurprising = 18
	want := chancesOf(lastResultOf(t, prelude+expression))
	seen := chancesOf(lastResultIn(t, seeded(1, shortcuts), fmt.Sprintf("%ssimulate(%s, %d)", prelude, expression, plays)))
	float := func(r *big.Rat) (x float64) {
		if r != nil {
			x, _ = r.Float64()
		}
		return x
	}
	for _, outcomes := range []map[string]*big.Rat{want, seen} {
		for outcome := range outcomes {
			if share, chance := float(seen[outcome]), float(want[outcome]); surprise(share, chance, plays) > tooSurprising {
				t.Errorf("%s\nwith %+v, %s has the share %.4f and the chance %.4f", expression, shortcuts, outcome, share, chance)
			}
		}
	}
}

func TestSamplesAgreeWithTheOdds(t *testing.T) {
	for _, stream := range []uint64{2, 7} {
		eachSmallProgram(t, *programs/4, stream, func(t *testing.T, expression string, _ odds) {
			agree(t, expression, 20_000, eval.Shortcuts{})
			agree(t, expression, 3000, eval.Shortcuts{NoTables: true})
			agree(t, expression, 200, eval.Shortcuts{NoCompiling: true})
		})
	}
}

func TestEachKindOfDrawIsFair(t *testing.T) {
	for _, expression := range []string{
		"d7", "d{1: 1, 2: 1000, 3: 30}", "deal(1..6, 2) kh1", "shuffle([1, 2, 3, 4])", "min(2d6!, 20)", "3d4ro1 cs>=2", "d(1..9) advantage",
		"let a = d6, b = d6 given a > b in a", "count(20d3, <= d3)", "until({a: 3, b: 2}, s -> s with {a: s.a - d2 + 1, b: s.b - (d3 == 1)}, s -> s.a * s.b == 0)",
	} {
		agree(t, expression, 200_000, eval.Shortcuts{})
		agree(t, expression, 200_000, eval.Shortcuts{NoTables: true})
	}
}

func TestASeedGivesOneSampleOnAnyNumberOfCores(t *testing.T) {
	eachSmallProgram(t, *programs/8, 8, func(t *testing.T, expression string, _ odds) {
		sample := func(seed uint64, workers int) string {
			return answerOf(lastResultIn(t, seeded(seed, eval.Shortcuts{Workers: workers}), fmt.Sprintf("%ssimulate([%s, d50], 5000)", prelude, expression)))
		}
		if one := sample(1, 1); one != sample(1, 4) || one == sample(2, 1) {
			t.Errorf("%s: the sample must depend on the seed alone", expression)
		}
	})
}

func TestIntervalsHoldAsOftenAsTheySay(t *testing.T) {
	const trials = 400
	// Those of a chance are never too narrow, and so are wide where few plays decide.
	for question, most := range map[string]float64{
		"P(<d20 >= 8>)": 0.985, "P(<d1000 == 1>)": 1, "P(<d100 > 1>)": 1, "mean(<3d6>)": 0.985, "mean(<d6!>)": 0.985, "mean(<100 * (d200 == 1)>)": 1,
		"variance(<2d6>)": 0.99, "sd(<d6!>)": 0.99, "median(<d1001>)": 0.99, "quantile(<d1000>, 90%)": 0.99, "entropy(<2d4>)": 1,
		"correlation(<let a = d6 in [a, a + d6]>)": 0.99, "covariance(<let a = d6 in [a, a + d6]>)": 0.99, "2 * mean(<d6>) - mean(<d4>)": 1,
	} {
		spell := func(before, after string) string {
			return strings.NewReplacer("(<", "("+before, ">)", after+")", ">,", after+",").Replace(question)
		}
		want, held := lastResultOf(t, spell("", "")).Value.Rat(), 0.0
		for _, r := range mustRun(t, seeded(3, eval.Shortcuts{}), fmt.Sprint(spell("simulate(", ", 1000 + 0 * trial)"), " for trial in 1..", trials))[0].Results {
			if low, high := r.Value.Interval(); low.Cmp(want) <= 0 && want.Cmp(high) <= 0 {
				held++
			}
		}
		if held/trials < 0.92 || held/trials > most {
			t.Errorf("the interval of %s held %v times in %d", question, held, trials)
		}
	}
}

func TestAnEstimateChangesNothing(t *testing.T) {
	const definitions = "hit = d20 >= 11\n"
	in, untouched := seeded(1, eval.Shortcuts{}), seeded(1, eval.Shortcuts{})
	mustRun(t, in, definitions)
	for text, want := range map[string]string{"hit": "simulate(hit)", "P(hit)": "P(simulate(hit))", "1 - P(hit)": ":set method simulate", "roll hit": "", "P(simulate(hit))": ""} {
		statements, _ := syntax.Parse(&source.File{Text: text})
		shown, spelling := in.Estimate(defaultBudget(), statements[0])
		if spelling != want || (shown == nil) != (want == "") {
			t.Errorf("%s is played by %q", text, spelling)
		} else if shown != nil {
			if chance, _ := shown.Results[0].Number(); !chance.Span().Overlaps(value.Rat(big.NewRat(1, 2)).Span()) {
				t.Errorf("%s is estimated at %v", text, chance)
			}
		}
	}
	if got, want := lastResultIn(t, in, "simulate(d9, 50)"), lastResultIn(t, untouched, definitions+"simulate(d9, 50)"); answerOf(got) != answerOf(want) {
		t.Error("an estimate has used up the seeded stream")
	}
}
