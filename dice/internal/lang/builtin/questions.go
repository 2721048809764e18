package builtin

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

func questionBuiltins() []eval.Builtin {
	rows := []eval.Builtin{
		row("P(condition)", 1, 1, probability, "The chance that the condition holds, as a number.", "P(2d6 == 7) / P(2d6 == 2)"),
		row("mean(x)", 1, 1, mean, "The average of x in the long run; part by part, if it is a list or record that rolls.", "mean(4d6 drop lowest)", "mean([d6, d8])"),
		row("variance(x)", 1, 1, func(c *eval.Call) lazy.Result { return c.Question(judgeMoment(c, true)) }, "The mean squared distance of x from its mean.", "variance(3d6)"),
		row("sd(x)", 1, 1, deviation, "The standard deviation: the square root of the variance.", "sd(3d6)"),
		row("covariance(pair)", 1, 1, covariance, "How the two numbers of a list or record vary together: the mean product of their distances from their means.", "covariance(let a = d6, b = d6 in [a, a + b])"),
		row("correlation(pair)", 1, 1, correlation, "Pearson's correlation, from -1 to 1, between the two numbers of a list or record.", "correlation(let r = d6 in [r, r + d6])"),
		row("median(x)", 1, 1, median, "The middle outcome; the midpoint when exactly half lies on each side, or the lower of two ranks.", "median(3d6)"),
		row("mode(x)", 1, 1, mode, "The likeliest outcome; the lowest, if several tie.", "mode(4d6 drop lowest)"),
		row("quantile(x, q)", 2, 2, quantile, "The least outcome whose at-most chance reaches q.", "quantile(8d6, 90%)"),
		row("entropy(x)", 1, 1, entropy, "How much a roll of x tells you, in bits.", "entropy(2d6)"),
		row("outcomes(x)", 1, 1, outcomes, "The possible outcomes of x, as an ascending list.", "outcomes(d4 * d4)"),
	}
	for i := range rows {
		rows[i].IsQuestion = true
	}
	return rows
}

// tableQuestion is for an answer that is either certain or not yet known.
func tableQuestion(c *eval.Call, ordered bool, answer func(*dist.Dist) (value.Value, bool)) lazy.Result {
	return c.Question(func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		d := r.Table(c.Budget).AsShown(c.Budget)
		if ordered && !d.Last().IsRank() {
			needNumbers(c, d)
		}
		if v, certain := answer(d); certain {
			return v, unbounded.Exact
		}
		look.Watch(d)
		return value.Value{}, unbounded.Unsettled
	})
}

// distinct returns a table in which each row is one outcome.
func distinct(c *eval.Call, r lazy.Result) *dist.Dist {
	d := r.Table(c.Budget).AsShown(c.Budget)
	if v, ok := d.Blurred(); ok {
		value.NeedSharp(v, c.Builtin.Name)
	}
	return d
}

func needNumbers(c *eval.Call, d *dist.Dist) {
	if d.IsNumeric() {
		return
	}
	value.NeedNoCell(d.Last())
	stopped := c.At(0, fault.Mistakef("%s needs numbers, and this can be %s", c.Builtin.Name, d.Last().Describe()))
	if d.Last().Kind() == value.RecordKind {
		panic(stopped.Hintf("take one field, as in %s(x.field)", c.Builtin.Name))
	}
	if d.Last().Kind() == value.TextKind {
		panic(stopped.Hintf("write P(x == %s) for its chance", d.Last().Brief()))
	}
	panic(stopped.Hintf("write %s(d(list)) to range over a list's elements, %[1]s(sum(list)) for their total, or %[1]s(x[0]) for one of them", c.Builtin.Name))
}

func probability(c *eval.Call) lazy.Result {
	return c.Question(func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		d := c.YesNo(r, c.Node(0)).Table(c.Budget)
		look.Watch(d)
		chance, quality := look.Chance(d)
		return value.Chance(chance), quality
	})
}

func judgeMoment(c *eval.Call, variance bool) eval.Judge[value.Value] {
	return func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		moments, known := r.Moments(c.Budget)
		ofMean, ofVariance := unbounded.Exact, unbounded.Exact
		if !known {
			d := r.Table(c.Budget)
			needNumbers(c, d)
			look.Watch(d)
			moments, ofMean, ofVariance = look.Moments(d)
		}
		if look.Unbounded || variance && look.NoVariance {
			panic(unproven(c))
		}
		if variance {
			return moments.Variance, ofVariance
		}
		return moments.Mean, ofMean
	}
}

func unproven(c *eval.Call) *fault.Fault {
	roll := "…"
	if c.Node(0) != nil && len(resolve.Place(c.Node(0)).Text()) < 30 {
		roll = resolve.Brief(c.Node(0))
	}
	return c.At(0, fault.Mistakef("this roll has no maximum, and no bound was found on what its rarest outcomes add to %s(…), which may be infinite", c.Builtin.Name).
		Hintf("cap the roll, as in %s(clamp(%s, -10^6, 10^6)), or its dice, as in min(d6!, 100);\nor give a game or a recursion a last turn", c.Builtin.Name, roll))
}

func deviation(c *eval.Call) lazy.Result {
	c.Budget.Charge(realCost)
	// The bounds of an approximate variance may reach below 0.
	return c.Question(judgeMoment(c, true)).Map(c.Budget, func(variance value.Value) value.Value { return value.Sqrt(value.Max(variance, value.Int(0))) })
}

func median(c *eval.Call) lazy.Result {
	return tableQuestion(c, true, func(d *dist.Dist) (value.Value, bool) {
		if d.Last().IsRank() {
			return d.Quantile(c.Budget, big.NewRat(1, 2))
		}
		return d.Median(c.Budget)
	})
}

func mode(c *eval.Call) lazy.Result {
	return tableQuestion(c, false, func(d *dist.Dist) (value.Value, bool) { return distinct(c, lazy.FromTable(d)).Mode(c.Budget) })
}

func quantile(c *eval.Call) lazy.Result {
	return c.Total(1).Bind(c.Budget, func(q value.Value) lazy.Result {
		if q.IsOpen() {
			return lazy.Fixed(q.Blur())
		}
		share := needShare(c, q)
		return tableQuestion(c, true, func(d *dist.Dist) (value.Value, bool) { return d.Quantile(c.Budget, share) })
	})
}

func needShare(c *eval.Call, q value.Value) *big.Rat {
	if !q.IsExact() || q.Rat().Sign() < 0 || q.Rat().Cmp(big.NewRat(1, 1)) > 0 {
		panic(c.At(1, fault.Mistakef("q is an exact chance from 0 to 1, not %s", q.Brief()).Hintf("write quantile(x, 0.9) or quantile(x, 90%%)")))
	}
	return q.Rat()
}

func entropy(c *eval.Call) lazy.Result {
	return c.Question(func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		d := distinct(c, r)
		if v, ok := d.Fixed(); ok && !v.IsOpen() {
			return value.Int(0), unbounded.Exact
		}
		look.Watch(d)
		bits, quality := look.Entropy(d)
		if look.Unbounded {
			panic(unproven(c))
		}
		return bits, quality
	})
}

func outcomes(c *eval.Call) lazy.Result {
	return c.Question(func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		d := distinct(c, r)
		if len(d.Open()) == 0 {
			var list []value.Value
			for v := range d.Settled() {
				c.Budget.Charge(20)
				list = append(list, v)
			}
			return value.List(list), unbounded.Exact
		}
		if !look.Watch(d) && !c.ReadsOpen() {
			panic(c.At(0, fault.Mistakef("the outcomes of an unbounded roll cannot all be listed").Hintf("cap it: outcomes(min(d6!, 30))")))
		}
		return value.Value{}, unbounded.Unsettled
	})
}
