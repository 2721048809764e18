package unbounded

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
)

// geometric is how often a fair coin shows heads before tails, followed to a depth.
func geometric(b *budget.Budget, depth int) *dist.Dist {
	return dist.Explosions(b, big.NewInt(1), big.NewInt(1), 1, depth)
}

// heads covers geometric.
var heads = growth.Whole(growth.Geometric(0, 1/math.Ln2))

func follow(f func(value.Value) value.Value, judge func(*Look, *dist.Dist) (value.Value, Quality)) (answer value.Value, depths []int) {
	b := budget.Unlimited()
	answer = Until(b, b.Try, Digits, func(l *Look) (value.Value, Quality) {
		depths = append(depths, l.Depth)
		d := dist.Map(b, geometric(b, l.Depth), f)
		l.Watch(d)
		return judge(l, d)
	})
	return answer, depths
}

func mean(size growth.Size) func(*Look, *dist.Dist) (value.Value, Quality) {
	return func(l *Look, d *dist.Dist) (value.Value, Quality) {
		l.Growth = func() growth.Size { return size }
		moments, quality, _ := l.Moments(d)
		if l.Unbounded {
			panic(fault.Mistakef("no bound"))
		}
		return moments.Mean, quality
	}
}

func checkDigits(t *testing.T, got value.Value, want *big.Rat) {
	t.Helper()
	if got.IsExact() || !got.Holds(Digits) || !got.Span().Overlaps(value.Rat(want).Span()) {
		t.Errorf("got %v, want bounds around %v that hold", got, want)
	}
}

func TestAFarTestIsFollowedUntilItIsExact(t *testing.T) {
	got, depths := follow(func(v value.Value) value.Value { return value.Compare(value.GreaterOrEqual, v, value.Int(300)) }, (*Look).Chance)
	if want := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), 300)); !got.IsExact() || got.Rat().Cmp(want) != 0 {
		t.Errorf("got %v at the depths %v", got, depths)
	}
}

func TestATestThatNoDepthDecidesGetsItsDigits(t *testing.T) {
	got, depths := follow(func(v value.Value) value.Value {
		return value.Compare(value.Equal, value.Mod(v, value.Int(2)), value.Int(0))
	}, (*Look).Chance)
	checkDigits(t, got, big.NewRat(2, 3))
	if last := depths[len(depths)-1]; last > 64 {
		t.Errorf("it went on to depth %d", last)
	}
}

func TestAMeanLiesWithinItsBounds(t *testing.T) {
	got, _ := follow(func(v value.Value) value.Value { return value.Mul(v, v) }, mean(heads.Times(heads)))
	checkDigits(t, got, big.NewRat(3, 1))
}

func TestARareHugeOutcomeIsNotMissed(t *testing.T) {
	huge := value.Pow(value.Int(2), value.Int(200))
	got, _ := follow(func(v value.Value) value.Value {
		if v.IsOpen() {
			return v.Blur()
		}
		if v == value.Int(199) {
			return huge
		}
		return value.Int(1)
	}, mean(growth.Of(huge)))
	checkDigits(t, got, value.Sub(value.Int(2), value.Div(value.Int(1), huge)).Rat())
}

func TestAnInfiniteMeanIsRefused(t *testing.T) {
	two := growth.Of(value.Int(2))
	stopped := fault.Catch(func() {
		follow(func(v value.Value) value.Value { return value.Pow(value.Int(2), v) }, mean(two.Power(two.Inverse(), heads)))
	})
	if stopped == nil || !strings.Contains(stopped.Message, "no bound") {
		t.Errorf("got %v", stopped)
	}
}

func TestAPassableAnswerStandsIfABetterOneCostsTooMuch(t *testing.T) {
	b := budget.Unlimited()
	got := Until(b, b.Try, Digits, func(l *Look) (int, Quality) {
		if l.Depth > 16 {
			b.Expect(AmpleWork)
		}
		return l.Depth, Passable
	})
	if got != 16 {
		t.Errorf("got the answer of depth %d, want 16", got)
	}
}
