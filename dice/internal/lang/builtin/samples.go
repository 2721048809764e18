package builtin

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/sample"
)

func sampleBuiltins() []eval.Builtin {
	return []eval.Builtin{
		row("simulate(x, plays)", 1, 2, simulate, "Plays x 100,000 times, or as often as is given. Every figure from what was seen has ±, its 95% interval.",
			"mean(simulate(steps(0, x -> x + d6, x -> x >= 100)))", "simulate(2d6, 500) vs 2d6"),
	}
}

const mostPlays = min(1e11, math.MaxInt/2)

func simulate(c *eval.Call) lazy.Result {
	if c.Len() == 1 {
		return c.Simulate(eval.DefaultPlays)
	}
	var count value.Value
	c.Exactly(func() {
		count = c.FixedPart(c.Node(1), c.Scope(), "the number of plays", "write simulate(x, 10000), with no dice such as %s there")
	})
	if plays, isWhole := count.Int64(); isWhole && plays > 0 && plays <= mostPlays {
		return c.Simulate(int(plays))
	}
	panic(c.At(1, fault.Mistakef("the number of plays is a whole number from 1 to %s, not %s", source.Thousands(mostPlays), count.Brief()).Hintf("write simulate(x, 10000)")))
}

// estimators answer each question on a sample.
func estimators() map[string]func(*eval.Call, *dist.Dist) value.Value {
	variance := func(c *eval.Call, seen *dist.Dist) value.Value {
		needNumbers(c, seen)
		return sample.Variance(c.Budget, seen)
	}
	return map[string]func(*eval.Call, *dist.Dist) value.Value{
		"P": func(c *eval.Call, seen *dist.Dist) value.Value {
			c.YesNo(lazy.FromTable(seen), c.Node(0))
			return sample.Truth(seen)
		},
		"mean":     meanOfSample,
		"variance": variance,
		"sd":       func(c *eval.Call, seen *dist.Dist) value.Value { return value.Sqrt(variance(c, seen)) },
		"median":   func(c *eval.Call, seen *dist.Dist) value.Value { return quantileOfSample(c, seen, 0.5) },
		"quantile": func(c *eval.Call, seen *dist.Dist) value.Value {
			q, _ := needShare(c, c.FixedPart(c.Node(1), c.Scope(), "q", "write quantile(x, 90%%), with no dice such as %s there")).Float64()
			return quantileOfSample(c, seen, q)
		},
		"covariance": func(c *eval.Call, seen *dist.Dist) value.Value {
			return sample.Covariance(c.Budget, needPairs(c, seen))
		},
		"correlation": func(c *eval.Call, seen *dist.Dist) value.Value {
			r, varies := sample.Correlation(c.Budget, needPairs(c, seen))
			if !varies {
				panic(neverVaries(c))
			}
			return r
		},
		"mode": func(c *eval.Call, seen *dist.Dist) value.Value {
			mode, isSure := sample.Mode(seen)
			needPlays(c, seen, isSure)
			return mode
		},
		"entropy": func(c *eval.Call, seen *dist.Dist) value.Value {
			bits, isSure := sample.Entropy(c.Budget, seen)
			needPlays(c, seen, isSure)
			return bits
		},
		"outcomes": func(c *eval.Call, _ *dist.Dist) value.Value {
			panic(c.At(0, fault.Mistakef("a sample has only the outcomes that were seen, and others may be possible").Hintf("show the sample itself for those, or ask outcomes of the roll")))
		},
	}
}

func needPlays(c *eval.Call, seen *dist.Dist, areEnough bool) {
	if !areEnough {
		panic(c.At(0, fault.Mistakef("%s plays are too few to tell the %s", source.Thousands(sample.Plays(seen)), c.Builtin.Name).
			Hintf("try more, as in simulate(…, %d), though no number of plays settles a tie", 100*sample.Plays(seen))))
	}
}

func needPairs(c *eval.Call, seen *dist.Dist) *dist.Dist {
	for v := range seen.All() {
		if v.Kind() != seen.First().Kind() || v.Kind() < value.ListKind || len(v.Items()) != 2 || !v.Items()[0].IsNumber() || !v.Items()[1].IsNumber() {
			panic(noPair(c))
		}
	}
	return seen
}

func quantileOfSample(c *eval.Call, seen *dist.Dist, q float64) value.Value {
	if seen = seen.AsShown(c.Budget); !seen.Last().IsRank() {
		needNumbers(c, seen)
	}
	v, isSure := sample.Quantile(seen, q)
	needPlays(c, seen, isSure)
	return v
}

// meanOfSample goes part by part, as mean does.
func meanOfSample(c *eval.Call, seen *dist.Dist) value.Value {
	shape := seen.First()
	if shape.Kind() < value.ListKind {
		needNumbers(c, seen)
		if sample.IsThin(c.Budget, seen) {
			c.Noted = c.Noted.With(advice.ThinSample())
		}
		return sample.Mean(c.Budget, seen)
	}
	means := make([]value.Value, len(shape.Items()))
	for i := range means {
		means[i] = meanOfSample(c, sample.Map(c.Budget, seen, func(v value.Value) value.Value { return part{c: c}.itemOf(v, shape, i) }))
	}
	if shape.Kind() == value.RecordKind {
		return value.Record(shape.Fields(), means)
	}
	return value.List(means)
}
