package lazy

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// LimitedDie explodes at most Limit times, which is 1 or more, and its last roll counts as it falls.
// The totals of Stop and Boom are their shares of Whole. Stop is nil if every face explodes.
type LimitedDie struct {
	Whole, Stop, Boom *dist.Dist
	Limit             int
}

// Compounded returns the sum of one die's rolls.
func (d LimitedDie) Compounded(b *budget.Budget) *dist.Dist { return d.sum(b, nil) }

// sum works back from the last roll: a die either stops, or adds a die that may explode once less.
func (d LimitedDie) sum(b *budget.Budget, score scoring) *dist.Dist {
	scored := func(faces *dist.Dist) *dist.Dist {
		if score == nil {
			return faces
		}
		return dist.Map(b, faces, score)
	}
	boom, sum := scored(d.Boom), scored(d.Whole)
	if d.Stop == nil {
		return dist.Sum(b, dist.Term{Dist: boom, N: d.Limit + 1})
	}
	b.Expect(float64(d.Limit) * float64(d.Limit) * 100)
	stop := scored(d.Stop)
	for range d.Limit {
		mixer := dist.NewMixer(b)
		mixer.Add(d.Stop.Total(), stop)
		mixer.Add(d.Boom.Total(), dist.Sum(b, dist.Term{Dist: boom, N: 1}, dist.Term{Dist: sum, N: 1}))
		sum = mixer.Dist(false)
	}
	return sum
}

// Dice returns n such dice, with each extra roll as a die of its own.
func (d LimitedDie) Dice(n int) Result {
	if d.Stop == nil || n == 0 {
		budget.Dice(float64(n) * float64(d.Limit+1))
		return FromPool(pool.Dice(d.Whole, n*(d.Limit+1)))
	}
	return Of(&limited{LimitedDie: d, n: n})
}

// limited is some LimitedDie with separate extra rolls.
type limited struct {
	LimitedDie
	n     int
	total once
	cases []part
}

func (*limited) Describe() string { return "dice" }

func (l *limited) Traits() Traits {
	return Varies | Plural | Bulky | Table{l.Whole}.Traits()&Open
}

func (l *limited) Total(b *budget.Budget) Result {
	return l.total.get(func() Result { return l.score(b, nil) })
}

func (l *limited) score(b *budget.Budget, score scoring) Result {
	return fromTerms(b, []dist.Term{{Dist: l.sum(b, score), N: l.n}})
}

func (l *limited) Outcomes(b *budget.Budget) *dist.Dist {
	return l.Cases(b, func(dice Result) Result { return FromTable(dice.Outcomes(b)) }).Outcomes(b)
}

// Cases tells apart how many rolls exploded, and how many dice reached the limit. Given those, all the rolls are independent.
func (l *limited) Cases(b *budget.Budget, f func(Result) Result) Result {
	if l.cases == nil {
		var cases []part
		for counts, weight := range dist.Sum(b, dist.Term{Dist: l.course(b), N: l.n}).Settled() {
			booms, _ := counts.Items()[0].Int64()
			lasts, _ := counts.Items()[1].Int64()
			dice := pool.Union(b, pool.Dice(l.Stop, l.n-int(lasts)), pool.Dice(l.Boom, int(booms)), pool.Dice(l.Whole, int(lasts)))
			cases = append(cases, part{weight, FromPool(dice)})
		}
		l.cases = cases
	}
	return (&mixture{parts: l.cases}).each(b, f)
}

// course returns, for one die, the pair of how often it explodes and whether it reaches the limit.
func (d LimitedDie) course(b *budget.Budget) *dist.Dist {
	b.Expect(float64(d.Limit) * float64(d.Limit) * 10)
	courses, all := dist.NewBuilder(b), new(big.Int).Add(d.Stop.Total(), d.Boom.Total())
	weight := new(big.Int).Exp(all, big.NewInt(int64(d.Limit)), nil) // of getting this far
	for booms := range d.Limit {
		weight.Quo(weight, all)
		courses.AddMul(value.List([]value.Value{value.Int(int64(booms)), zero}), weight, d.Stop.Total())
		weight.Mul(weight, d.Boom.Total())
	}
	courses.Add(value.List([]value.Value{value.Int(int64(d.Limit)), one}), weight)
	return courses.Dist()
}
