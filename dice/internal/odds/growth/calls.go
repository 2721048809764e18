package growth

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// Way is one way in which a call can go. Its result is then at most Fixed plus some multiples of the results of calls.
type Way struct {
	Chance, Fixed float64
	Calls         []int
	Factors       []float64
}

// OfCalls covers the result of any of some calls that lead to each other, and proves that they return.
//
// It looks for numbers that the p-norm of each call's ways does not pass, if those of the calls that they make do
// not. By Minkowski's inequality and induction, those bound the norms. Each call counts as 1 at least, so their number is finite too.
func OfCalls(b *budget.Budget, calls [][]Way) Bound {
	const workForEach = 4e8
	for _, p := range []float64{8, 4, 2.5, 1.5, 1.1} {
		norms, start := make([]float64, len(calls)), b.Spent()
		normOf := func(call int, spare float64) (sum float64) {
			b.Charge(80 * len(calls[call]))
			for _, way := range calls[call] {
				most := spare * (1 + way.Fixed)
				for i, callee := range way.Calls {
					most += max(way.Factors[i], 1) * norms[callee]
				}
				sum += way.Chance * math.Pow(most, p)
			}
			return math.Pow(sum, 1/p)
		}
		for b.Spent()-start < workForEach && slices.Max(norms) < 1e30 {
			for call := range slices.Backward(calls) {
				norms[call] = normOf(call, 2)
			}
			holds := true
			for call := 0; holds && call < len(calls); call++ {
				holds = normOf(call, 1) < norms[call]*(1-1e-12)
			}
			if holds {
				return OfNorm(slices.Max(norms), p)
			}
		}
	}
	return None
}
