// Package sample estimates from what was seen in some plays. A sample is a table whose weights count them.
package sample

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Plays returns how many a sample has.
func Plays(seen *dist.Dist) int { return int(seen.Total().Int64()) }

// Chance estimates one from so many of the plays.
func Chance(count, plays int) value.Value {
	interval := func(z float64) [2]*big.Rat {
		low, high := bounds(float64(count), float64(plays), z)
		return [...]*big.Rat{exact(low), exact(high)}
	}
	return value.Chance(value.Estimated(big.NewRat(int64(count), int64(plays)), plays, interval(likely), interval(sure)))
}

// Truth estimates the chance of true.
func Truth(seen *dist.Dist) value.Value {
	count := 0
	for v, weight := range seen.All() {
		if v.IsTrue() {
			count += int(weight.Int64())
		}
	}
	return Chance(count, Plays(seen))
}

// seriesOf takes a number from each outcome, less that of the first, so that floats keep their differences.
func seriesOf(b *budget.Budget, seen *dist.Dist, number func(value.Value) value.Value) series {
	s, first := series{plays: Plays(seen)}, value.Rat(number(seen.First()).Rat())
	for v, weight := range seen.All() {
		b.Charge(200 + v.Cost())
		x, _ := value.Sub(value.Rat(number(v).Rat()), first).Rat().Float64()
		s.numbers, s.counts = append(s.numbers, x), append(s.counts, float64(weight.Int64()))
	}
	return s
}

func itself(v value.Value) value.Value { return v }

// Mean estimates that of some numbers.
func Mean(b *budget.Budget, seen *dist.Dist) value.Value {
	if seen.IsYesNo() {
		return value.Add(Truth(seen), value.Int(0))
	}
	s := seriesOf(b, seen, itself)
	return s.around(new(big.Rat).Add(seen.First().Rat(), exact(s.mean())), 0)
}

// IsThin reports whether a handful of plays make most of the spread of some numbers, so that others like them may be unseen.
func IsThin(b *budget.Budget, seen *dist.Dist) bool {
	const handful = 5
	centred := seriesOf(b, seen, itself).centred()
	squares := centred.times(centred)
	places := make([]int, len(squares.numbers))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(i, j int) int { return cmp.Compare(squares.numbers[j], squares.numbers[i]) })
	left, share := float64(handful), 0.0
	for _, i := range places {
		taken := min(left, squares.counts[i])
		left, share = left-taken, share+taken*squares.numbers[i]
	}
	return !seen.IsYesNo() && share > squares.mean()*float64(squares.plays)/2
}

// spread estimates the mean product of the distances of two series from their means.
func spread(x, y series) value.Value {
	products, n := x.centred().times(y.centred()), float64(x.plays)
	// Taking the means from the same plays costs about one of them.
	bias := math.Sqrt(x.centred().times(x.centred()).mean()*y.centred().times(y.centred()).mean()) * likely * likely / n
	// Squares have long tails, so one more play like the farthest is allowed for.
	bias += max(slices.Max(products.numbers), -slices.Min(products.numbers)) / n
	return products.around(exact(products.mean()*n/max(n-1, 1)), bias)
}

// Variance estimates that of some numbers.
func Variance(b *budget.Budget, seen *dist.Dist) value.Value {
	s := seriesOf(b, seen, itself)
	return value.Max(spread(s, s), value.Int(0))
}

func pairOf(b *budget.Budget, seen *dist.Dist) (x, y series) {
	return seriesOf(b, seen, func(pair value.Value) value.Value { return pair.Items()[0] }), seriesOf(b, seen, func(pair value.Value) value.Value { return pair.Items()[1] })
}

// Covariance estimates that of some pairs of numbers.
func Covariance(b *budget.Budget, seen *dist.Dist) value.Value { return spread(pairOf(b, seen)) }

// Correlation estimates that of some pairs, from how much each play moves it. It fails if a number has never varied.
func Correlation(b *budget.Budget, seen *dist.Dist) (value.Value, bool) {
	x, y := pairOf(b, seen)
	standard := func(s series) series {
		s = s.centred()
		sd := math.Sqrt(s.times(s).mean())
		return s.mapped(func(i int) float64 { return s.numbers[i] / sd })
	}
	if slices.Min(x.numbers) == slices.Max(x.numbers) || slices.Min(y.numbers) == slices.Max(y.numbers) {
		return value.Value{}, false
	}
	x, y = standard(x), standard(y)
	r := x.times(y).mean()
	influence := x.mapped(func(i int) float64 { u, v := x.numbers[i], y.numbers[i]; return u*v - r*(u*u+v*v)/2 })
	return influence.around(exact(r), 1/float64(x.plays)), true
}

// Entropy estimates that of any outcomes, with the correction of Miller and Madow. It fails if much may lie unseen.
func Entropy(b *budget.Budget, seen *dist.Dist) (value.Value, bool) {
	s, once := seriesOf(b, seen, func(value.Value) value.Value { return value.Value{} }), 0.0
	n := float64(s.plays)
	for _, count := range s.counts {
		if count == 1 {
			once++
		}
	}
	bits := s.mapped(func(i int) float64 { return math.Log2(n / s.counts[i]) })
	missed := float64(len(s.counts)-1) / (2 * n * math.Ln2)
	return bits.around(exact(bits.mean()+missed), missed+(once+2)/n*math.Log2(n+1)), once <= n/100
}

// outcomeAt returns the least outcome whose at-most share reaches q.
func outcomeAt(seen *dist.Dist, q float64) (found value.Value) {
	left := q * float64(Plays(seen))
	for v, weight := range seen.All() {
		if found, left = v.AsNumber(), left-float64(weight.Int64()); left <= 0 {
			break
		}
	}
	return found
}

// Quantile estimates one of some numbers, or gives that of some ranks. It fails for a rank that is in doubt, and for a share
// so near an end that it may lie beyond all that was seen.
func Quantile(seen *dist.Dist, q float64) (value.Value, bool) {
	n := float64(Plays(seen))
	ends := func(z float64) (low, high value.Value) {
		below, above := bounds(q*n, n, z)
		return outcomeAt(seen, below), outcomeAt(seen, above)
	}
	low, high := ends(likely)
	least, most := ends(sure)
	if !seen.IsNumeric() {
		return least, least.Identical(most)
	}
	const fewest = 4 // plays beyond it, of which none is seen about one time in fifty
	return value.Estimated(outcomeAt(seen, q).Rat(), Plays(seen), [...]*big.Rat{low.Rat(), high.Rat()}, [...]*big.Rat{least.Rat(), most.Rat()}), min(q, 1-q)*n >= fewest
}

// Mode returns the commonest outcome, and whether it is surely the likeliest.
func Mode(seen *dist.Dist) (mode value.Value, isSure bool) {
	var most, next float64
	for v, weight := range seen.All() {
		if count := float64(weight.Int64()); count > most {
			mode, most, next = v, count, most
		} else {
			next = max(next, count)
		}
	}
	return mode, most-next > sure*math.Sqrt(most+next)
}

// Map returns the sample of a function of each outcome. Its weights still count plays.
func Map(b *budget.Budget, seen *dist.Dist, f func(value.Value) value.Value) *dist.Dist {
	mapped := dist.NewBuilder(b)
	for v, count := range seen.All() {
		mapped.Add(f(v), count)
	}
	return mapped.Dist()
}
