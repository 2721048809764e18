package notation

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// diceTerm is a dice term whose die is known, and whose tests have been rolled.
type diceTerm struct {
	*resolve.Dice
	die
	tests []Test // for each reroll, and then for exploding if that has one
	limit int    // on explosions, if the term has a Depth
}

func (m Pools) term(n *resolve.Dice, s *eval.Scope) lazy.Result {
	number := lazy.Fixed(value.Int(1))
	if n.Count != nil {
		number = m.Total(n.Count, s)
	}
	t := diceTerm{Dice: n}
	var unknown value.Value
	m.Exactly(func() { t.die, unknown = m.dieOf(n, s) })
	// Even a die whose outcome is certain shows in a real roll.
	m.Effects |= calls.UsedDice
	if unknown.IsOpen() {
		return lazy.Fixed(unknown.Blur())
	}
	if t.sides == 0 && n.MayPickList() && (n.Sides == nil || !slices.ContainsFunc(t.faces, func(f face) bool { return !f.given.IsList() })) {
		return m.withTests(t, number, s).Total(m.Budget)
	}
	if n.Depth == nil {
		return m.withTests(t, number, s)
	}
	return m.Total(n.Depth, s).BindCount(m.Budget, "the depth of an explosion", func(limit int) lazy.Result {
		t.limit = limit
		return m.withTests(t, number, s)
	})
}

// withTests rolls whatever the reroll tests, and then the test for exploding, have to roll.
func (m Pools) withTests(t diceTerm, number lazy.Result, s *eval.Scope) lazy.Result {
	var next resolve.Node
	if len(t.tests) < len(t.Rerolls) {
		next = t.Rerolls[len(t.tests)]
	} else if len(t.tests) == len(t.Rerolls) {
		next = t.On
	}
	if next == nil {
		return m.dice(t, number)
	}
	return m.WithTest(m.Eval(next, s), func(test Test) lazy.Result {
		further := t
		further.tests = append(slices.Clip(t.tests), test)
		return m.withTests(further, number, s)
	})
}

// dice returns a number of the term's dice.
func (m Pools) dice(t diceTerm, number lazy.Result) lazy.Result {
	if m.IsReal {
		return m.throw(t, m.diceCount(number.Rolled(), t.Dice))
	}
	if v, ok := number.Value(); ok && v.IsExact() && t.sides > 0 && len(t.tests) == 0 && t.Explode == syntax.NoExplosion {
		// The same form each time, which keeps its total and its rolls.
		key := [2]int{m.diceCount(v, t.Dice), t.sides}
		if known, ok := m.PlainDice[key]; ok && !m.NoCaches {
			return known
		}
		return eval.Put(&m.PlainDice, key, lazy.FromPool(pool.Dice(m.faces(t.die), key[0])))
	}
	stop, boom := m.changedDie(t)
	if boom != nil && t.Depth != nil {
		limited := lazy.LimitedDie{Whole: m.rerolledDie(t), Stop: stop, Boom: boom, Limit: t.limit}
		if t.Explode == syntax.Separate {
			return m.limitedDice(limited, t, number)
		}
		stop, boom = limited.Compounded(m.Budget), nil
	}
	depth := m.Depth()
	if boom != nil && t.Explode == syntax.Compounded {
		stop, boom = dist.Explode(m.Budget, stop, boom, 1, depth), nil
	}
	return lazy.Several(m.Budget, number, func(v value.Value) { m.diceCount(v, t.Dice) }, func(n int) *pool.Pool {
		if boom != nil {
			return pool.Exploding(stop, boom, n, depth)
		}
		return pool.Dice(stop, n)
	})
}

func (m Pools) limitedDice(die lazy.LimitedDie, t diceTerm, number lazy.Result) lazy.Result {
	return number.Bind(m.Budget, func(v value.Value) lazy.Result {
		if v.IsOpen() {
			return lazy.Fixed(v.Blur())
		}
		return die.Dice(m.diceCount(v, t.Dice))
	})
}

func (m Pools) diceCount(v value.Value, n *resolve.Dice) int {
	if n.Count != nil {
		m.Blame(n.Count)
	}
	count, _ := lazy.Count(v, "the number of dice")
	m.Blame(n)
	return count
}

// rerollTest and explodeTest say which faces of a term's die are rolled again.
func (m Pools) rerollTest(t diceTerm) func(value.Value) value.Value {
	return func(face value.Value) value.Value {
		none := yes
		for _, test := range t.tests[:len(t.Rerolls)] {
			none = value.And(none, value.Not(m.passesCertainly(test, face, "a reroll")))
		}
		return value.Not(none)
	}
}

func (m Pools) explodeTest(t diceTerm) func(value.Value) value.Value {
	if t.Explode == syntax.NoExplosion {
		return func(value.Value) value.Value { return no }
	}
	if t.On != nil {
		return func(face value.Value) value.Value {
			return m.passesCertainly(t.tests[len(t.Rerolls)], face, "an explosion")
		}
	}
	highest := value.Int(int64(t.sides))
	if t.sides == 0 {
		var faces *dist.Dist
		m.Exactly(func() { faces = m.faces(t.die) })
		if !faces.IsNumeric() || len(faces.Open()) > 0 {
			panic(fault.Mistakef("this die has no highest face to explode on").Hintf("say which faces explode, as in !(>= 6) or !(\"hit\")"))
		}
		highest = faces.Last()
	}
	return func(face value.Value) value.Value { return value.Bool(value.Order(face, highest) == 0) }
}

// changedDie applies the rerolls, and parts the die into the faces that stop and those that explode, if any do.
func (m Pools) changedDie(t diceTerm) (stop, boom *dist.Dist) {
	whole := m.rerolledDie(t)
	if t.Explode == syntax.NoExplosion || t.Depth != nil && t.limit == 0 {
		return whole, nil
	}
	boom, stop = split(m.Budget, whole, m.explodeTest(t))
	if stop == nil && t.Depth == nil {
		panic(fault.Mistakef("every face explodes, so this die never stops").Hintf("leave a face that does not, as in d6!(>= 5)"))
	}
	if boom == nil {
		return whole, nil
	}
	return stop, boom
}

func (m Pools) rerolledDie(t diceTerm) *dist.Dist {
	whole := m.faces(t.die)
	if len(t.Rerolls) == 0 {
		return whole
	}
	again, stays := split(m.Budget, whole, m.rerollTest(t))
	switch {
	case stays == nil && t.Forever:
		panic(fault.Mistakef("every face is rerolled, so this die never stops").Hintf("leave a face that stands, or write ro to reroll once"))
	case again == nil || stays == nil:
		return whole
	case t.Forever:
		return stays
	}
	mixer := dist.NewMixer(m.Budget)
	mixer.Add(again.Total(), whole)
	mixer.Add(stays.Total(), stays)
	return mixer.Dist(false)
}

// split parts a die by a test. Either part is nil if it has no faces; their totals add up to the die's.
func split(b *budget.Budget, d *dist.Dist, passes func(value.Value) value.Value) (passing, failing *dist.Dist) {
	var parts [2]*dist.Builder
	for face, weight := range d.All() {
		verdict, side := passes(face), 0
		if verdict.IsOpen() {
			face = value.Unknown(verdict.Doubt())
		} else if verdict.IsTrue() {
			side = 1
		}
		if parts[side] == nil {
			parts[side] = dist.NewBuilder(b)
		}
		parts[side].Add(face, weight)
	}
	if parts[1] != nil {
		passing = parts[1].Dist()
	}
	if parts[0] != nil {
		failing = parts[0].Dist()
	}
	return passing, failing
}
