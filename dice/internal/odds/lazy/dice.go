package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Dice is a pool that nobody has looked at yet, or that a let is holding.
type Dice struct {
	Pool  *pool.Pool
	total once
	rolls *dist.Dist
}

// FromPool returns a pool as a result.
func FromPool(p *pool.Pool) Result {
	if v, ok := p.Rolled(); ok {
		return Fixed(v)
	}
	return Of(&Dice{Pool: p})
}

func (*Dice) Describe() string { return "dice" }

func (d *Dice) Traits() Traits {
	t := Plural | Bulky
	if !d.Pool.IsSettled() {
		t |= Varies
	}
	if d.Pool.IsOpen() {
		t |= Open
	}
	if d.Pool.IsHeld() {
		t |= Held
	}
	return t
}

func (d *Dice) Total(b *budget.Budget) Result {
	return d.total.get(func() Result { return scorePool(b, d.Pool, nil) })
}

func (d *Dice) Outcomes(b *budget.Budget) *dist.Dist {
	if d.rolls == nil {
		d.rolls = pool.Rolls(b, d.Pool)
	}
	return d.rolls
}

// several is a random number of equal dice.
type several struct {
	count *dist.Dist
	pool  func(n int) *pool.Pool
	total once
}

// Several returns a number of equal dice, after check has seen each number that it can be.
// A name may keep the function dice beyond the statement, so it must not use the budget.
func Several(b *budget.Budget, number Result, check func(value.Value), dice func(n int) *pool.Pool) Result {
	numbers := number.Table(b)
	counts := dist.Map(b, numbers, func(v value.Value) value.Value {
		check(v)
		return v.AsNumber()
	})
	if v, ok := counts.Fixed(); ok && !v.IsOpen() {
		n, _ := v.Int64()
		return FromPool(dice(int(n)))
	}
	if len(counts.Open()) > 0 {
		if moments, known := numbers.Moments(b); known {
			counts = counts.WithMoments(moments)
		}
	}
	return Of(&several{count: counts, pool: dice})
}

func (*several) Describe() string { return "dice" }

func (s *several) Traits() Traits {
	if len(s.count.Open()) > 0 || s.pool(1).IsOpen() {
		return Varies | Plural | Bulky | Open
	}
	return Varies | Plural | Bulky
}

func (s *several) Total(b *budget.Budget) Result {
	return s.total.get(func() Result { return s.score(b, nil) })
}

func (s *several) score(b *budget.Budget, score scoring) Result {
	return FromTable(dist.Compound(b, s.count, scorePool(b, s.pool(1), score).Table(b)))
}

func (s *several) Outcomes(b *budget.Budget) *dist.Dist {
	return s.Cases(b, func(dice Result) Result { return FromTable(dice.Outcomes(b)) }).Outcomes(b)
}

func (s *several) Cases(b *budget.Budget, f func(Result) Result) Result {
	return EachOutcome(b, s.count, func(n value.Value) Result {
		if count, ok := n.Int64(); ok {
			return f(FromPool(s.pool(int(count))))
		}
		return Fixed(n.Blur())
	})
}

// Count returns v as a number of things. It fails if v is open.
func Count(v value.Value, what string) (int, bool) {
	if v.Kind() == value.OpenKind {
		return 0, false
	}
	n, small := v.Int64()
	if small && n >= 0 && n <= budget.MaxDice {
		return int(n), true
	}
	if v.IsExact() && v.IsWhole() && v.Rat().Sign() >= 0 {
		panic(budget.TooMany(what).Hintf("use a smaller number"))
	}
	value.NeedNoCell(v)
	stopped := fault.Mistakef("%s must be a whole number, 0 or more, and it can be %s", what, v.Brief())
	if v.IsExact() && v.IsWhole() {
		panic(stopped.Hintf("write max(…, 0) to stop at none"))
	}
	if v.Kind() == value.ListKind {
		panic(stopped.Hintf("write sum(list) for its total, or len(list) for its length"))
	}
	panic(stopped.Hintf("round a fraction with floor, ceil or //"))
}
