package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// NotAPool refuses r where dice or a list are wanted.
func NotAPool(r Result) *fault.Fault {
	stopped := fault.Mistakef("this needs dice or a list, and it is %s", r.Describe())
	if r.form == nil && r.value.Kind() == value.TextKind {
		return stopped.Hintf(`write a list, as in ["a", "b"], or cut the text up with split(text, ",")`)
	}
	return stopped.Hintf("arithmetic turns dice into one total: write 4d6kh3 + 1 to add afterwards, map(4d6, x -> x + 1) to add to each die, or pool(d6, d8) to join dice")
}

// EachPool goes on with f for each pool that r can be. A list is the pool of its elements.
func (r Result) EachPool(b *budget.Budget, f func(*pool.Pool) Result) Result {
	if list, ok := r.form.(pooler); ok {
		if p, ok := list.asPool(b); ok {
			return f(p)
		}
	}
	switch shape := r.form.(type) {
	case *Dice:
		return f(shape.Pool)
	case *List:
		return f(PoolOfTotals(b, shape.Items))
	case *mixture:
		return r.EachPart(b, func(part Result) Result { return part.EachPool(b, f) })
	case Choice:
		return shape.Cases(b, func(r Result) Result { return r.EachPool(b, f) })
	case nil:
		b.Charge(r.value.Cost())
		switch {
		case r.value.Kind() == value.PoolKind:
			return f(pool.Fixed(r.value))
		case r.value.Kind() == value.ListKind:
			return f(pool.Of(b, r.value.Items()))
		case r.value.IsUnknown():
			return r.WithoutFormula()
		}
	}
	if r.form == nil || !r.Has(Plural) {
		panic(NotAPool(r))
	}
	return FromTable(r.Outcomes(b)).EachPool(b, f)
}

// EachPools is EachPool for several independent operands. The function must not keep its slice.
func EachPools(b *budget.Budget, operands []Result, f func([]*pool.Pool) Result) Result {
	pools := make([]*pool.Pool, len(operands))
	var from func(i int) Result
	from = func(i int) Result {
		if i == len(operands) {
			return f(pools)
		}
		return operands[i].EachPool(b, func(p *pool.Pool) Result {
			pools[i] = p
			return from(i + 1)
		})
	}
	return from(0)
}

// PoolOfTotals returns a pool with one die for each total.
func PoolOfTotals(b *budget.Budget, totals []Result) *pool.Pool {
	var values []value.Value
	var parts []*pool.Pool
	var dice alike
	for _, total := range totals {
		if total.form != nil && total.Has(Held) {
			total = FromTable(total.Table(b))
		}
		if total.form == nil {
			values = append(values, total.value)
		} else {
			parts = append(parts, pool.Dice(dice.first(b, total.Table(b)), 1))
		}
	}
	return pool.Union(b, append(parts, pool.Of(b, values))...)
}

// scoring says what a die is worth. Nil stands for its face.
type scoring = func(face value.Value) value.Value

// scorer is a Form that can add up a function of its dice without going through its cases.
type scorer interface {
	score(b *budget.Budget, score scoring) Result
}

// Score adds up a function of each die or element of r, or those themselves if it is nil.
func (r Result) Score(b *budget.Budget, score func(value.Value) value.Value) Result {
	switch shape := r.form.(type) {
	case scorer:
		return shape.score(b, score)
	case *mixture:
		return r.EachPart(b, func(part Result) Result { return part.Score(b, score) })
	case Choice:
		return shape.Cases(b, func(r Result) Result { return r.Score(b, score) })
	case nil:
		if r.value.Kind() == value.ListKind || r.value.Kind() == value.PoolKind {
			return Fixed(scoreRolled(b, r.value, score))
		}
	}
	return r.EachPool(b, func(p *pool.Pool) Result { return scorePool(b, p, score) })
}

func scoreRolled(b *budget.Budget, dice value.Value, score scoring) (sum value.Value) {
	if score == nil && dice.Kind() == value.PoolKind {
		return dice.Total(b)
	}
	if score == nil {
		return value.Sum(b, dice.Items())
	}
	for _, item := range dice.Items() {
		sum = value.Add(sum, score(item))
		b.Charge(item.Cost() + sum.Cost())
	}
	return sum
}

func scorePool(b *budget.Budget, p *pool.Pool, score scoring) Result {
	zero := value.Int(0)
	if score == nil {
		zero = p.Zero()
	}
	terms, queries := pool.Split(b, p, score, zero)
	if len(queries) == 0 {
		return fromTerms(b, terms)
	}
	totals := make([]Result, len(queries))
	for i, q := range queries {
		posed, holder, isHeld := q.Pose(b)
		totals[i] = answerTo(b, posed, holder, isHeld)
	}
	if len(terms) > 0 {
		totals = append(totals, fromTerms(b, terms))
	}
	if len(totals) == 1 {
		return totals[0]
	}
	sum := NewAdder(b)
	for _, total := range totals {
		sum.Add(total, false)
	}
	return sum.Result()
}

// Ask puts a question to each pool that r can be.
func (r Result) Ask(b *budget.Budget, q pool.Question) Result {
	return r.EachPool(b, func(p *pool.Pool) Result { return answer(b, q, p) })
}

// EachRoll applies f to each sorted roll of r's dice.
func (r Result) EachRoll(b *budget.Budget, f func(dice []value.Value) value.Value) Result {
	return r.EachPool(b, func(p *pool.Pool) Result {
		return FromTable(dist.Map(b, pool.Rolls(b, p), func(roll value.Value) value.Value {
			if roll.Kind() != value.PoolKind {
				return roll
			}
			return f(roll.Items())
		}))
	})
}
