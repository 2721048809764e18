package value

import (
	"math"
	"math/big"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

func fraction(num, den int64) Value { return Rat(big.NewRat(num, den)) }

func TestMachineIntegersAgreeWithBigOnesAtTheirEdges(t *testing.T) {
	edges := []int64{0, 1, -1, 2, -2, 7, -7, 1 << 31, 1 << 32, -1 << 32, 3037000500, math.MaxInt64 - 1, math.MaxInt64, math.MinInt64 + 1, math.MinInt64}
	for _, a := range edges {
		for _, b := range edges {
			x, y := big.NewRat(a, 1), big.NewRat(b, 1)
			check := func(name string, got Value, want *big.Rat) {
				if !got.Identical(Rat(want)) {
					t.Errorf("%d %s %d is %v, want %v", a, name, b, got, want)
				}
			}
			check("+", Add(Int(a), Int(b)), new(big.Rat).Add(x, y))
			check("-", Sub(Int(a), Int(b)), new(big.Rat).Sub(x, y))
			check("*", Mul(Int(a), Int(b)), new(big.Rat).Mul(x, y))
			if b == 0 {
				continue
			}
			quotient := new(big.Rat).Quo(x, y)
			floor := new(big.Rat).SetInt(new(big.Int).Div(quotient.Num(), quotient.Denom()))
			check("/", Div(Int(a), Int(b)), quotient)
			check("//", FloorDiv(Int(a), Int(b)), floor)
			check("%", Mod(Int(a), Int(b)), new(big.Rat).Sub(x, new(big.Rat).Mul(floor, y)))
		}
	}
}

func TestRealFunctionsAgreeWithFloats(t *testing.T) {
	for n := int64(1); n < 400; n += 7 {
		v, x := fraction(n, 10), float64(n)/10
		for name, pair := range map[string]struct {
			got  Value
			want float64
		}{
			"exp": {Exp(v), math.Exp(x)}, "exp of minus": {Exp(Neg(v)), math.Exp(-x)},
			"log": {Log(v), math.Log(x)}, "sqrt": {Sqrt(v), math.Sqrt(x)},
			"power": {Pow(v, fraction(-7, 3)), math.Pow(x, -7.0/3)}, "half to the": {Pow(fraction(1, 2), v), math.Pow(0.5, x)},
		} {
			if got, _ := pair.got.Rat().Float64(); math.Abs(got-pair.want) > 1e-13*math.Abs(pair.want) || !pair.got.Holds(50) {
				t.Errorf("%s %v is %v, want %v", name, x, pair.got, pair.want)
			}
		}
	}
}

func TestExactWherePossible(t *testing.T) {
	huge := Pow(Int(10), Int(400))
	for _, c := range []struct {
		got  Value
		want string
	}{
		{Sqrt(fraction(9, 4)), "3/2"}, {Div(Sqrt(huge), Pow(Int(10), Int(200))), "1"}, {LogBase(Int(1000), Int(10)), "3"},
		{LogBase(Int(8), fraction(1, 4)), "-3/2"}, {Pow(Int(27), fraction(2, 3)), "9"}, {Exp(Int(0)), "1"}, {Log(Int(1)), "0"},
		{Pow(Int(-1), huge), "1"}, {Sqrt(Int(2)), "≈1.41421356237"}, {LogBase(Int(1001), Int(10)), "≈3.00043407748"},
		{Log(huge), "≈921.034037198"}, {Log(Add(Int(1), Div(Int(1), huge))), "≈1.00000000000e-400"}, {Exp(Int(-1000)), "≈5.07595889755e-435"},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %v, want %s", c.got, c.want)
		}
	}
}

func TestBoundsDecideOrRefuse(t *testing.T) {
	two := Pow(Sqrt(Int(2)), Int(2))
	if !Compare(Less, two, fraction(2_000_000_001, 1e9)).IsTrue() {
		t.Error("a clear comparison was not decided")
	}
	for name, work := range map[string]func(){
		"==":       func() { Compare(Equal, two, Int(2)) },
		"floor":    func() { Floor(two) },
		"division": func() { Div(Int(1), Sub(two, Int(2))) },
	} {
		if stopped := fault.Catch(work); stopped == nil || stopped.Kind != fault.Mistake {
			t.Errorf("%s gave %v", name, stopped)
		}
	}
}

// Whatever is done to a tail must cover the same done to each number in it.
func TestATailCoversItsNumbers(t *testing.T) {
	operands := []Value{Int(-3), Int(2), Int(9), fraction(1, 2)}
	for name, op := range map[string]func(a, b Value) Value{
		"+": Add, "-": Sub, "*": Mul, "/": Div, "//": FloorDiv, "%": Mod, "max": Max, "min": Min,
		"abs of -": func(a, b Value) Value { return Abs(Sub(a, b)) },
		">=":       func(a, b Value) Value { return Compare(GreaterOrEqual, a, b) },
		"==":       func(a, b Value) Value { return Compare(Equal, a, b) },
	} {
		for _, other := range operands {
			for n := int64(5); n < 15; n++ {
				if !op(AtLeast(5), other).Span().Overlaps(op(Int(n), other).Span()) || !op(other, AtLeast(5)).Span().Overlaps(op(other, Int(n)).Span()) {
					t.Errorf("%s between %v and a tail leaves out %d", name, other, n)
				}
			}
		}
	}
}

func TestIndexTellsApartOnlyWhatDiffers(t *testing.T) {
	values := func() []Value {
		one := []Value{Int(1)}
		return []Value{
			Int(0), Int(1), Bool(true), Text("1"), Text(""), List(nil), List(one), PoolOf(one, Int(0)), List([]Value{List(one)}),
			fraction(1, 2), fraction(-1, 2), Pow(Int(2), Int(64)), Sqrt(Int(2)), AtLeast(1), AtLeast(2),
		}
	}
	var index Index
	for round := range 2 {
		for want, v := range values() {
			if id, isNew := index.Of(v); id != want || isNew != (round == 0) {
				t.Errorf("in round %d, %v has the number %d, want %d", round, v, id, want)
			}
		}
	}
}
