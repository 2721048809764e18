package value

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// An estimate is a number from a sample. It is an approximate number whose bounds lie about five standard errors out, so that
// only a wider gap decides a comparison. It also carries its 95% interval, and arithmetic works on both.
type estimate struct {
	plays  int
	likely Value // approximate or exact, with the bounds of that interval
}

// Estimated returns the estimate mid, with its 95% interval and the wider one that decides comparisons.
func Estimated(mid *big.Rat, plays int, likely, sure [2]*big.Rat) Value {
	v := approx(sure[0], mid, sure[1])
	v.box.span.estimate = &estimate{plays, approx(likely[0], mid, likely[1])}
	return v
}

// IsEstimate reports whether v is a number from a sample.
func (v Value) IsEstimate() bool { return v.Kind() == ApproxKind && v.box.span.estimate != nil }

// Interval returns the 95% interval of an estimate.
func (v Value) Interval() (low, high *big.Rat) {
	s := v.box.span.estimate.likely.Span()
	return s.Lo, s.Hi
}

// Plays returns the fewest plays that an estimate in v rests on, or 0 if it holds none.
func (v Value) Plays() (plays int) {
	if v.IsEstimate() {
		return v.box.span.estimate.plays
	}
	if v.Kind() >= ListKind && v.traits()&hasApprox != 0 {
		for _, item := range v.box.items {
			plays = fewerPlays(plays, item.Plays())
		}
	}
	return plays
}

func fewerPlays(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// estimating reports whether an operation on two numbers makes an estimate.
func estimating(a, b Value) bool {
	return (a.IsEstimate() || b.IsEstimate()) && max(a.Kind(), b.Kind()) < OpenKind
}

// estimated applies an operation to the middles of two numbers, and to each kind of interval.
func estimated(op func(a, b Value) Value, a, b Value) Value {
	parts := func(v Value) [3]Value {
		if !v.IsEstimate() {
			return [...]Value{v, v, v}
		}
		return [...]Value{Rat(v.box.rat), v.box.span.estimate.likely, approx(v.box.span.Lo, v.box.rat, v.box.span.Hi)}
	}
	x, y := parts(a), parts(b)
	sure, likely := op(x[2], y[2]).Span(), op(x[1], y[1]).Span()
	return Estimated(op(x[0], y[0]).Rat(), fewerPlays(a.Plays(), b.Plays()), [...]*big.Rat{likely.Lo, likely.Hi}, [...]*big.Rat{sure.Lo, sure.Hi})
}

// tooClose refuses to tell two numbers apart, of which one is an estimate.
func tooClose(a, b Value) *fault.Fault {
	var reach float64
	for _, v := range []Value{a, b} {
		width, _ := new(big.Rat).Sub(v.Span().Hi, v.Span().Lo).Float64()
		reach += width / 2
	}
	gap, _ := new(big.Rat).Sub(a.Rat(), b.Rat()).Float64()
	plays := fewerPlays(a.Plays(), b.Plays())
	stopped := fault.Mistakef("%s and %s are too close to call on %s plays", a.Brief(), b.Brief(), source.Thousands(plays))
	const margin, mostPlays = 1.5, 1e10
	if needed := margin * float64(plays) * reach * reach / (gap * gap); needed < mostPlays {
		unit := math.Pow10(int(math.Log10(needed)))
		return stopped.Hintf("if the gap is real, about %.0f plays would settle it: simulate(…, %.0[1]f)", math.Ceil(needed/unit)*unit)
	}
	return stopped.Hintf("they may be equal, which no number of plays would settle; allow a margin: abs(a - b) < 0.1")
}

// SpellEstimate spells a number and how far out it may be, with only the digits that mean something.
func SpellEstimate(mid, low, high *big.Rat, unit string) string {
	below, _ := new(big.Rat).Sub(mid, low).Float64()
	above, _ := new(big.Rat).Sub(high, mid).Float64()
	reach := max(below, above)
	if reach == 0 {
		return strings.TrimSuffix(strings.TrimRight(mid.FloatString(6), "0"), ".") + unit + " ± 0" + unit
	}
	// One digit says how far, but a 1 alone could be out by half.
	places := -int(math.Floor(math.Log10(reach / 1.5)))
	if center, _ := mid.Float64(); places > 12 || places < -12 {
		return fmt.Sprintf("%.*e%s ± %.0e%[3]s", min(max(int(math.Log10(math.Abs(center)/reach+1)), 0), 15), center, unit, reach)
	}
	places = max(places, 0)
	return mid.FloatString(places) + unit + " ± " + strconv.FormatFloat(reach, 'f', places, 64) + unit
}
