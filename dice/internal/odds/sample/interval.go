package sample

import (
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// How many standard errors out the two intervals of an estimate lie.
const likely, sure = 1.959964, 5

// Interval returns the 95% interval of a chance, of which that share was seen in so many plays.
func Interval(share float64, plays int) (low, high float64) {
	return bounds(share*float64(plays), float64(plays), likely)
}

// bounds is the interval of Clopper and Pearson, which holds near 0 and 1, for x successes of n. Neither need be whole.
func bounds(x, n, z float64) (low, high float64) { return lowBound(x, n, z), highBound(x, n, z) }

func highBound(x, n, z float64) float64 {
	if n-x < 1e-9 {
		return 1
	}
	return betaQuantile(x+1, n-x, z, x/n, 1)
}

func lowBound(x, n, z float64) float64 {
	if x < 1e-9 {
		return 0
	}
	// What has been seen is possible.
	return max(betaQuantile(x, n-x+1, -z, 0, x/n), 1e-7*x/n)
}

// betaQuantile finds, between two chances, the one that lies z standard errors up a beta distribution, by Paulson's cube roots.
func betaQuantile(a, b, z, low, high float64) float64 {
	for range 70 {
		p := (low + high) / 2
		u, v := math.Cbrt(b*p), math.Cbrt(a*(1-p))
		if (1-1/(9*b))*u-(1-1/(9*a))*v < z*math.Sqrt(u*u/(9*b)+v*v/(9*a)) {
			low = p
		} else {
			high = p
		}
	}
	return (low + high) / 2
}

// series is a number for each outcome of a sample, and how often each came up.
type series struct {
	numbers, counts []float64
	plays           int
}

// mapped returns the series of a function of each place.
func (s series) mapped(f func(place int) float64) series {
	numbers := make([]float64, len(s.numbers))
	for i := range numbers {
		numbers[i] = f(i)
	}
	return series{numbers, s.counts, s.plays}
}

func (s series) mean() (mean float64) {
	for i, x := range s.numbers {
		mean += x * s.counts[i] / float64(s.plays)
	}
	return mean
}

func (s series) centred() series {
	mean := s.mean()
	return s.mapped(func(i int) float64 { return s.numbers[i] - mean })
}

func (s series) times(t series) series {
	return s.mapped(func(i int) float64 { return s.numbers[i] * t.numbers[i] })
}

// reach returns how far below and above the mean its interval goes.
//
// The mean is taken as a share of the range seen, and given the interval of a chance with as many plays as would leave it
// the same variance (Korn and Graubard, 1998). So a mean that rests on rare plays is treated as their chance is.
func (s series) reach(z, unit float64) (below, above float64) {
	least, most, n := slices.Min(s.numbers), slices.Max(s.numbers), float64(s.plays)
	if least == most {
		unseen := unit * highBound(0, n, z)
		return unseen, unseen
	}
	if len(s.numbers) > 2 { // Student's correction
		z *= math.Sqrt(n/(n-1)) * (1 + (z*z+1)/(4*(n-1)))
	}
	shares := s.mapped(func(i int) float64 { return (s.numbers[i] - least) / (most - least) })
	p, centred := shares.mean(), shares.centred()
	effective := n * p * (1 - p) / centred.times(centred).mean()
	low, high := bounds(p*effective, effective, z)
	return (p - low) * (most - least), (high - p) * (most - least)
}

// around returns an estimate with the intervals of the series' mean, each widened by so much.
func (s series) around(mid *big.Rat, bias float64) value.Value {
	size, _ := mid.Float64()
	interval := func(z float64) [2]*big.Rat {
		below, above := s.reach(z, max(math.Abs(size), 1))
		return [...]*big.Rat{new(big.Rat).Sub(mid, exact(below+bias)), new(big.Rat).Add(mid, exact(above+bias))}
	}
	return value.Estimated(mid, s.plays, interval(likely), interval(sure))
}

func exact(x float64) *big.Rat {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		panic(fault.New(fault.Limit, "these numbers are too large to estimate from").Hintf("use smaller numbers, or work with their logarithms"))
	}
	return new(big.Rat).SetFloat64(x)
}
