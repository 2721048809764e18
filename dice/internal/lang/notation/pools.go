package notation

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
	"github.com/alea-dice/alea/dice/internal/odds/unbounded"
)

// poolOperand evaluates something that must be dice or a list.
func (m Pools) poolOperand(n resolve.Node, s *eval.Scope) lazy.Result {
	r := m.Eval(n, s)
	if !r.Has(lazy.Plural) {
		panic(eval.NotAPool(r, n, s).At(resolve.Place(n)))
	}
	return r
}

// Count returns how many dice pass a test.
func (m Pools) Count(operand, criterion lazy.Result) lazy.Result {
	return m.WithTest(criterion, func(t Test) lazy.Result { return m.count(operand, t) })
}

// CountVerdicts returns how many dice of the first argument pass, or fail, the second. Without one, they are their own verdicts.
func (c Arguments) CountVerdicts(operand lazy.Result, passing bool) lazy.Result {
	if c.call.Len() == 1 {
		return c.count(operand, Test{isTruth: true, negated: !passing})
	}
	return c.WithTest(c.Criterion(operand), func(t Test) lazy.Result {
		t.negated = !passing
		return c.count(operand, t)
	})
}

func (m Pools) count(operand lazy.Result, t Test) lazy.Result {
	if operand.Has(lazy.Unrolled) {
		return m.countRecords(operand, t)
	}
	if dice, isFixed := operand.Value(); isFixed && m.IsReal && dice.Kind() == value.PoolKind && len(dice.Items()) > 0 {
		return m.countThrown(dice, t)
	}
	if !t.isFunction() && !operand.Has(lazy.Held) {
		return operand.Score(m.Budget, func(face value.Value) value.Value { return t.compare(m.Budget, face).AsNumber() })
	}
	t = t.On(operand)
	if items, isList := operand.Items(); isList && operand.IsFixed() && t.isFunction() && m.IsHolding() {
		count := lazy.NewAdder(m.Budget)
		for _, item := range items {
			count.Add(m.ElementPasses(t, item).Scaled(m.Budget, value.Int(1)), false)
		}
		return count.Result()
	}
	passes := func(face value.Value) lazy.Result { return m.Passes(t, face) }
	verdicts := m.EachElement(operand, func(element lazy.Result) lazy.Result {
		return lazy.FromItems([]lazy.Result{m.ElementPasses(t, element).Scaled(m.Budget, value.Int(1))})
	}, func(dice lazy.Result) lazy.Result { return m.MapDice(dice, passes) })
	return verdicts.EachPart(m.Budget, func(part lazy.Result) lazy.Result {
		if part.IsLazyList() {
			return part.Score(m.Budget, nil)
		}
		return part.Score(m.Budget, value.Value.AsNumber)
	})
}

// countRecords lets a function see the fields of each record unrolled.
func (m Pools) countRecords(operand lazy.Result, t Test) lazy.Result {
	return operand.Cases(m.Budget, func(list lazy.Result) lazy.Result {
		items, isList := list.Items()
		if !isList {
			return m.count(m.RollFields(list, eval.AsTotal), t)
		}
		count := lazy.NewAdder(m.Budget)
		for _, item := range items {
			count.Add(m.ElementPasses(t, item).Map(m.Budget, value.Value.AsNumber), false)
		}
		return count.Result()
	})
}

// countThrown is Count for the dice of a real roll, whose record shows those that pass.
func (m Pools) countThrown(dice value.Value, t Test) lazy.Result {
	var passing []value.Value
	for _, face := range dice.Items() {
		m.Budget.Charge(50)
		if m.Passes(t, face).Rolled().IsTrue() != t.negated {
			passing = append(passing, face)
		}
	}
	m.Roller().Counted(dice, passing)
	if t.negated {
		return lazy.Fixed(value.Int(int64(len(dice.Items()) - len(passing))))
	}
	return lazy.Fixed(value.Int(int64(len(passing))))
}

// Select keeps or drops a number of dice.
func (m Pools) Select(operand, number lazy.Result, s pool.Selection) lazy.Result {
	return number.BindCount(m.Budget, "the number of dice to keep or drop", func(n int) lazy.Result {
		s.N = n
		return operand.EachPool(m.Budget, func(p *pool.Pool) lazy.Result {
			if p.Zero().Kind() == value.RecordKind || p.HasWords() {
				m.NeedOrder(lazy.FromPool(p), "keeping or dropping")
			}
			return lazy.FromPool(m.Roller().Narrowed(p, pool.Select(m.Budget, p, s)))
		})
	})
}

// NeedOrder refuses dice, or a list, with records or stray cells.
func (m Pools) NeedOrder(r lazy.Result, operation string) {
	if v, ok := r.Value(); ok {
		value.NeedOrder(v, operation)
	}
	if dice, ok := r.Form().(*lazy.Dice); ok && (eval.HasRecordFaces(r) || dice.Pool.HasWords()) {
		value.NeedOrder(value.List(pool.Faces(m.Budget, dice.Pool)), operation)
	}
}

// MapDice replaces each die by a total, which is rolled anew for each.
func (m Pools) MapDice(operand lazy.Result, f func(value.Value) lazy.Result) lazy.Result {
	resultFor := perFace(f)
	return operand.EachPool(m.Budget, func(p *pool.Pool) lazy.Result {
		if most, known := p.Size(); known && most == 0 {
			return m.mapNoDice(p, f)
		}
		if m.IsReal {
			return lazy.FromPool(pool.Map(m.Budget, p, func(face value.Value) value.Value { return f(face).Rolled() }))
		}
		return lazy.ReplaceDice(m.Budget, p, resultFor)
	})
}

// perFace calls f once for each face.
func perFace(f func(value.Value) lazy.Result) func(value.Value) lazy.Result {
	var faces value.Index
	var results []lazy.Result
	return func(face value.Value) lazy.Result {
		if id, known := faces.Find(face); known {
			return results[id]
		}
		r := f(face)
		faces.Of(face)
		results = append(results, r)
		return r
	}
}

// mapNoDice finds out whether f gives numbers or lists, since that decides the total of no dice.
// An empty pool has no face to try it on, so it gets one of the same shape.
func (m Pools) mapNoDice(p *pool.Pool, f func(value.Value) lazy.Result) lazy.Result {
	var zero value.Value
	outer := m.Trace
	m.TryQuietly(unbounded.GlanceWork, func() {
		m.Exactly(func() { zero = f(ones(p.Zero())).Table(m.Budget).First().Zero() })
	})
	m.Trace = outer
	return lazy.Fixed(value.PoolOf(nil, zero))
}

// ones returns a face with the shape of zero. A 1 is on most dice, and can be divided by.
func ones(zero value.Value) value.Value {
	switch zero.Kind() {
	case value.IntKind:
		return value.Int(1)
	case value.ListKind:
		return value.List(slices.Repeat([]value.Value{value.Int(1)}, zero.Width()))
	}
	return zero
}

// FilterDice keeps the dice that pass a test.
func (m Pools) FilterDice(operand lazy.Result, t Test) lazy.Result {
	verdict := perFace(func(face value.Value) (verdict lazy.Result) {
		m.Exactly(func() { verdict = m.Passes(t, face) })
		return verdict
	})
	return operand.EachPool(m.Budget, func(p *pool.Pool) lazy.Result {
		if !t.isFunction() || !slices.ContainsFunc(pool.Faces(m.Budget, p), func(face value.Value) bool { return verdict(face).Has(lazy.Varies) }) {
			return lazy.FromPool(m.Roller().Narrowed(p, pool.Filter(m.Budget, p, func(face value.Value) value.Value {
				passes, _ := m.Passes(t, face).Certain(m.Budget)
				return passes
			})))
		}
		// Each die becomes [its verdict, its face], so that the verdict is rolled once.
		judged := m.MapDice(lazy.FromPool(p), func(face value.Value) lazy.Result {
			return lazy.FromItems([]lazy.Result{m.Passes(t, face), lazy.Fixed(face)})
		})
		element := func(i int) func(value.Value) value.Value {
			return func(pair value.Value) value.Value { return pair.Items()[i] }
		}
		return judged.EachPool(m.Budget, func(pairs *pool.Pool) lazy.Result {
			kept := pool.Map(m.Budget, pool.Filter(m.Budget, pairs, element(0)), element(1))
			return lazy.FromPool(m.Roller().Narrowed(p, kept.WithZero(p.Zero())))
		})
	})
}
