package recursion

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

func ratio(over, under int64) value.Value { return value.Rat(big.NewRat(over, under)) }

func contains(bounds, exact value.Value) bool { return bounds.Span().Overlaps(exact.Span()) }

func TestBallsHoldTheExactResult(t *testing.T) {
	random := rand.New(rand.NewPCG(31, 32))
	for range 300 {
		exact, rough := value.Int(1), ball{hi: 1}
		for range 8 {
			v := value.Pow(ratio(random.Int64N(2001)-1000, 1+random.Int64N(1000)), value.Int(1+random.Int64N(8)))
			if random.IntN(2) == 0 {
				exact, rough = value.Add(exact, v), rough.plus(ballOf(v))
			} else {
				exact, rough = value.Mul(exact, v), rough.times(ballOf(v))
			}
		}
		if got := rough.value(); !contains(got, exact) || exact != value.Int(0) && !got.Holds(20) {
			t.Fatalf("%v does not hold %v", rough, exact)
		}
	}
}

// randomFormula weighs its calls at under 1 in all, so it has one solution.
func randomFormula(random *rand.Rand, calls, depth int) value.Value {
	if depth == 0 {
		return value.Add(ratio(random.Int64N(9)-4, 3), value.Mul(ratio(random.Int64N(19)-9, 10), value.Awaited(random.IntN(calls))))
	}
	x, y := randomFormula(random, calls, depth-1), randomFormula(random, calls, depth-1)
	return []value.Value{value.Max(x, y), value.Min(x, y), value.Div(value.Add(x, y), value.Int(2))}[random.IntN(3)]
}

func TestExactSolutionsMeetTheirFormulasAndLieWithinTheSweeps(t *testing.T) {
	random, b := rand.New(rand.NewPCG(33, 34)), budget.Unlimited()
	for range 150 {
		formulas := make([]value.Value, 1+random.IntN(6))
		for i := range formulas {
			formulas[i] = randomFormula(random, len(formulas), random.IntN(4))
		}
		values, _ := solveFormulas(b, formulas, 0)
		rough := newEstimate(b, flatten(b, formulas, 0, ballOf))
		if values == nil || !rough.sweep(patience{sweeps: leastSweeps}) || !rough.bound(patience{sweeps: leastSweeps}) {
			t.Fatal("no solution was found")
		}
		n := numbers{Group: &Group{Budget: b}}
		for call, formula := range formulas {
			if got := n.evaluate(formula, values); !got.IsExact() || value.Order(got, values(call)) != 0 {
				t.Fatalf("a formula gives %v at %v", got, values(call))
			}
			if x := rough.values[call]; !contains(x.value(), values(call)) || x.radius > 1e-20 {
				t.Fatalf("%v does not hold %v", x, values(call))
			}
		}
	}
}

func TestWeightThatDoesNotDieOutIsBlamed(t *testing.T) {
	x, y, root := value.Awaited(0), value.Awaited(1), value.Sqrt(value.Int(2))
	half := func(v value.Value) value.Value { return value.Div(v, value.Int(2)) }
	for _, payoff := range []value.Value{value.Int(1), root} {
		for _, second := range []value.Value{value.Max(y, payoff), value.Sub(payoff, y), value.Add(payoff, value.Add(y, y))} {
			if values, cycle := solveFormulas(budget.Unlimited(), []value.Value{half(value.Min(half(x), y)), second}, 0); values != nil || !slices.Equal(cycle, []int{1}) {
				t.Errorf("with the payoff %v, the calls %v are blamed", payoff, cycle)
			}
		}
	}
}

// groupOf makes a group from one rule for all its bodies.
func groupOf(calls, depth int, run func(call int, assume func(int) *dist.Dist) *dist.Dist) *Group {
	g := &Group{Budget: budget.Unlimited(), Depth: depth, Run: run, Rerun: run, Attempt: func(work func()) bool { work(); return true }}
	for call := range calls {
		g.Bodies = append(g.Bodies, run(call, func(callee int) *dist.Dist { return dist.Constant(value.Awaited(callee)) }))
	}
	return g
}

// randomRolls makes a group whose bodies stop, or apply join to a small number and one call.
func randomRolls(random *rand.Rand, join func(a, b value.Value) value.Value) *Group {
	calls, seed := 1+random.IntN(3), random.Uint64()
	return groupOf(calls, 24, func(call int, assume func(int) *dist.Dist) *dist.Dist {
		own, b := rand.New(rand.NewPCG(seed, uint64(call))), budget.Unlimited()
		mixer := dist.NewMixer(b)
		mixer.Add(big.NewInt(3+own.Int64N(3)), dist.Uniform(b, 0, own.Int64N(3)))
		for i, callee := range []int{(call + 1) % calls, own.IntN(calls)} {
			amount := value.Int(own.Int64N(3) + int64(1-i))
			mixer.Add(one, dist.Map(b, assume(callee), func(v value.Value) value.Value { return join(amount, v) }))
		}
		return mixer.Dist(false)
	})
}

// checkWithin checks that each settled chance of exact is at least that of followed, and no further above it than what that leaves unknown.
func checkWithin(t *testing.T, exact, followed *dist.Dist) {
	t.Helper()
	least := map[value.Value]*big.Rat{}
	for v, weight := range followed.Settled() {
		least[v] = new(big.Rat).SetFrac(weight, followed.Total())
	}
	unknown := new(big.Rat).SetFrac(followed.OpenWeight(), followed.Total())
	if new(big.Int).Lsh(exact.OpenWeight(), 20).Cmp(exact.Total()) > 0 || unknown.Cmp(big.NewRat(1, 1<<20)) > 0 {
		t.Fatal("too much is left open to compare")
	}
	for v, weight := range exact.Settled() {
		above := new(big.Rat).SetFrac(weight, exact.Total())
		if least[v] != nil {
			above.Sub(above, least[v])
		}
		if above.Sign() < 0 || above.Cmp(unknown) > 0 {
			t.Fatalf("the chance of %v is %v above what following gives, which leaves %v", v, above, unknown)
		}
	}
}

func TestEachMethodAgreesWithFollowing(t *testing.T) {
	random := rand.New(rand.NewPCG(35, 36))
	for range 30 {
		g := randomRolls(random, value.Add)
		followed, _ := g.follow(0, true)
		a := g.asAdded()
		if !a.fitsBodies() || a.asSeries(g.Budget) == nil {
			t.Fatal("the sums miss the methods under test")
		}
		a.solve()
		checkWithin(t, a.table(g.Budget, 0), followed[0])
		checkWithin(t, a.unrolled(g.Budget, 0), followed[0])

		g = randomRolls(random, func(a, b value.Value) value.Value { return value.Mod(value.Sub(a, b), value.Int(4)) })
		followed, _ = g.follow(0, true)
		checkWithin(t, g.solveFinite()[0], followed[0])
	}
}
