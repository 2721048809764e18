package builtin

import (
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// A part is a number, list or record within the roll that a question is asked about.
type part struct {
	c    *eval.Call
	pick func(whole lazy.Result) lazy.Result
	seen lazy.Result // at the first depth
	size func(whole growth.Size) growth.Size
}

// ask puts a question to the part. Only one that unbounded dice leave open needs the roll worked out again.
func (p part) ask(judge eval.Judge[value.Value]) value.Value {
	if !p.seen.Has(lazy.Open) {
		answer, _ := judge(p.seen, &unbounded.Look{Budget: p.c.Budget, Depth: p.c.Depth()})
		return answer
	}
	return p.c.Question(func(whole lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		look.Growth = func() growth.Size { return p.size(p.c.GrowthOf(0)) }
		return judge(p.pick(whole), look)
	}).Rolled()
}

// within returns the part that a function picks from this one. Key is its name among the parts of a growth.Size.
func (p part) within(key string, pick func(lazy.Result) lazy.Result) part {
	size := func(whole growth.Size) growth.Size { return p.size(whole).Part(key) }
	return part{p.c, func(whole lazy.Result) lazy.Result { return pick(p.pick(whole)) }, pick(p.seen), size}
}

func wholeOf(c *eval.Call, seen lazy.Result) part {
	return part{c, func(whole lazy.Result) lazy.Result { return whole }, seen, func(whole growth.Size) growth.Size { return whole }}
}

// shapeOf returns a list or record with the parts that r's outcomes have, if they have any.
func shapeOf(b *budget.Budget, r lazy.Result) (shape value.Value, ok bool) {
	switch f := r.Form().(type) {
	case lazy.Summary:
		if _, listed := f.(lazy.Table); !listed {
			return shape, false
		}
	case *lazy.List:
		return value.List(make([]value.Value, len(f.Items))), true
	case *lazy.Record:
		return value.Record(f.Fields, make([]value.Value, len(f.Items))), true
	}
	shape = r.Table(b).First()
	return shape, shape.Kind() == value.ListKind || shape.Kind() == value.RecordKind
}

// inner returns the element or field at a place of the shape.
func (p part) inner(shape value.Value, place int) part {
	key := strconv.Itoa(place)
	if shape.Kind() == value.RecordKind {
		key = shape.Fields().Names()[place]
	}
	return p.within(key, func(r lazy.Result) lazy.Result {
		switch f := r.Form().(type) {
		case *lazy.List:
			return f.Items[place]
		case *lazy.Record:
			return f.Items[place]
		}
		return r.Map(p.c.Budget, func(v value.Value) value.Value { return p.itemOf(v, shape, place) })
	})
}

func (p part) itemOf(v, shape value.Value, place int) value.Value {
	switch {
	case v.IsUnknown():
		return v.Blur()
	case v.Kind() != shape.Kind() || len(v.Items()) != len(shape.Items()) || v.Kind() == value.RecordKind && !v.Fields().Same(shape.Fields()):
		panic(p.c.At(0, fault.Mistakef("%s goes part by part, and this can be %s or %s", p.c.Builtin.Name, shape.Describe(), v.Describe()).
			Hintf("give every outcome the same parts")))
	}
	return v.Items()[place]
}

// mean is that of a number, or that of each part of a list or record.
func mean(c *eval.Call) lazy.Result {
	var compound *part
	answer := c.Question(func(r lazy.Result, look *unbounded.Look) (value.Value, unbounded.Quality) {
		c.RefuseSifted(0, r)
		// The mean of a fixed list is more likely meant to be that of its elements.
		if shape, ok := shapeOf(c.Budget, r); ok && (!r.IsFixed() || shape.Kind() == value.RecordKind) {
			compound = new(wholeOf(c, r))
			return value.Value{}, unbounded.Exact
		}
		return judgeMoment(c, false)(r, look)
	})
	if compound == nil {
		return answer
	}
	return lazy.Fixed(compound.mean())
}

func (p part) mean() value.Value {
	if v, ok := p.seen.Value(); ok && !v.IsOpen() {
		return v.AsNumber()
	}
	shape, ok := shapeOf(p.c.Budget, p.seen)
	if !ok {
		return p.ask(judgeMoment(p.c, false))
	}
	means := make([]value.Value, len(shape.Items()))
	for i := range means {
		means[i] = p.inner(shape, i).mean()
	}
	if shape.Kind() == value.RecordKind {
		return value.Record(shape.Fields(), means)
	}
	return value.List(means)
}

// spreads returns the variances of the two numbers of a pair, and their covariance. The variance of x + y is theirs and twice that.
func spreads(c *eval.Call) (variances []value.Value, covariance value.Value) {
	var pair part
	c.Question(func(r lazy.Result, _ *unbounded.Look) (value.Value, unbounded.Quality) {
		pair = wholeOf(c, r)
		return value.Value{}, unbounded.Exact
	})
	shape, ok := shapeOf(c.Budget, pair.seen)
	if !ok || len(shape.Items()) != 2 {
		panic(noPair(c))
	}
	sum := pair.within("", func(r lazy.Result) lazy.Result {
		return r.Map(c.Budget, func(v value.Value) value.Value { return value.Add(pair.itemOf(v, shape, 0), pair.itemOf(v, shape, 1)) })
	})
	variance := judgeMoment(c, true)
	variances = []value.Value{pair.inner(shape, 0).ask(variance), pair.inner(shape, 1).ask(variance)}
	return variances, value.Div(value.Sub(sum.ask(variance), value.Add(variances[0], variances[1])), value.Int(2))
}

func noPair(c *eval.Call) *fault.Fault {
	return c.At(0, fault.Mistakef("%s needs an outcome with two numbers", c.Builtin.Name).Hintf("make both from one roll: %s(let r = d6 in [r, r + d6])", c.Builtin.Name))
}

func neverVaries(c *eval.Call) *fault.Fault {
	return c.At(0, fault.Mistakef("a number that never varies has no correlation").Hintf("roll inside the brackets: correlation(let r = d6 in [r, r + d6])"))
}

func covariance(c *eval.Call) lazy.Result {
	_, together := spreads(c)
	return lazy.Fixed(together)
}

func correlation(c *eval.Call) lazy.Result {
	variances, together := spreads(c)
	if slices.Contains(variances, value.Int(0)) {
		panic(neverVaries(c))
	}
	c.Budget.Charge(realCost)
	return lazy.Fixed(value.Div(together, value.Sqrt(value.Mul(variances[0], variances[1]))))
}
