package held

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// formula is an expression and the same as a function of three rolls.
type formula struct {
	Expr
	at func(rolls [3]int64) int64
}

func randomFormula(w *World, random *rand.Rand, rolls []Expr, depth int) formula {
	if place := random.IntN(len(rolls) + 1); depth == 0 && place < len(rolls) {
		return formula{rolls[place], func(r [3]int64) int64 { return r[place] }}
	} else if n := random.Int64N(5) - 2; depth == 0 {
		return formula{Const(value.Int(n)), func([3]int64) int64 { return n }}
	}
	x, y := randomFormula(w, random, rolls, random.IntN(depth)), randomFormula(w, random, rolls, depth-1)
	difference := w.Sum(x.Expr, w.Multiply(y.Expr, Const(value.Int(-1))))
	switch random.IntN(6) {
	case 0:
		return formula{w.Sum(x.Expr, y.Expr), func(r [3]int64) int64 { return x.at(r) + y.at(r) }}
	case 1:
		return formula{w.Multiply(x.Expr, y.Expr), func(r [3]int64) int64 { return x.at(r) * y.at(r) }}
	case 2:
		return formula{w.Extreme(false, x.Expr, y.Expr), func(r [3]int64) int64 { return max(x.at(r), y.at(r)) }}
	case 3:
		return formula{difference, func(r [3]int64) int64 { return x.at(r) - y.at(r) }}
	}
	either := w.Connect(true, w.Compare(value.Less, x.Expr, y.Expr), w.Compare(value.Equal, difference, Const(value.Int(2))))
	return formula{w.If(either, difference, Expr{}), func(r [3]int64) int64 {
		if margin := x.at(r) - y.at(r); margin < 0 || margin == 2 {
			return margin
		}
		return 0
	}}
}

// The runs exclude each other and cover every roll, so their odds mix to those of listing.
func TestRunsAddUpToListing(t *testing.T) {
	random, b := rand.New(rand.NewPCG(3, 4)), budget.Unlimited()
	for trial := range 400 {
		w := New(b, &Cache{}, 0)
		w.ExpectCases(1e9)
		rolls := make([]Expr, 2+trial%2)
		for i := range rolls {
			rolls[i] = w.Fix(w.Roll(dist.Uniform(b, 1, 4)))
		}
		asked, result := randomFormula(w, random, rolls, trial%3), randomFormula(w, random, rolls, 3)
		missing := map[[2]int64]*big.Rat{}
		add := func(key [2]int64, chance *big.Rat) {
			missing[key] = chance.Add(chance, cmp.Or(missing[key], new(big.Rat)))
		}
		for i := range int64(64) {
			r := [3]int64{1 + i%4, 1 + i/4%4, 1 + i/16}
			add([2]int64{asked.at(r), result.at(r)}, big.NewRat(-1, 64))
		}
		for more := true; more; _, more = w.Next() {
			answer, _ := w.Force(asked.Expr).Int64()
			odds := w.Odds(result.Expr)
			for v, weight := range odds.All() {
				n, _ := v.Int64()
				chance := new(big.Rat).SetFrac(weight, odds.Total())
				add([2]int64{answer, n}, chance.Mul(chance, w.Chance()))
			}
		}
		for key, gap := range missing {
			if gap.Sign() != 0 {
				t.Fatalf("trial %d: the chance of %v is out by %v", trial, key, gap)
			}
		}
	}
}

func TestEqualExpressionsAreOne(t *testing.T) {
	b := budget.Unlimited()
	w := New(b, &Cache{}, 0)
	own := w.Roll(dist.Uniform(b, 1, 6))
	x, y, two := w.Fix(own), w.Fix(own), Const(value.Int(2))
	if w.Sum(w.Sum(x, two), y) != w.Sum(two, w.Sum(y, x)) || w.Compare(value.Less, x, Const(value.Int(7))) != yes {
		t.Error("an expression is not in its simplest form")
	}
	if first := w.Use(own); x == y || w.Use(x) != x || first == w.Use(own) {
		t.Error("a held roll must stay the same, and any other be new at each use")
	}
}
