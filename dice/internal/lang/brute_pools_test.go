package lang

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

// bruteExplosions is how often one die may explode, and bruteRounds how long a game may last, before the chance is given up.
const (
	bruteExplosions = 4
	bruteRounds     = 40
)

func (n names) dice(e *syntax.Dice) odds {
	die := odds{}
	for _, face := range e.Faces {
		weight := big.NewRat(1, 1)
		if face.Weight != nil {
			weight = face.Weight.(*syntax.Literal).Value.Rat()
		}
		for _, w := range n.eval(face.Value).totals().scaled(weight) {
			die.add(w.thing, w.chance)
		}
	}
	if e.Sides != nil {
		for _, sides := range n.eval(e.Sides) {
			for i := 1; i <= sides.int(); i++ {
				die.add(number(int64(i)), big.NewRat(1, 1))
			}
		}
	}
	die = die.scaled(new(big.Rat).Inv(die.mass()))
	var highest thing
	for _, w := range die {
		if w.number == nil {
			break
		}
		if highest.number == nil || compareThings(w.thing, highest) > 0 {
			highest = w.thing
		}
	}
	for _, reroll := range e.Rerolls {
		die = n.eval(reroll).then(func(test thing) odds { return rerolled(die, test, e.Forever) })
	}
	on, count, depth := certain(highest), certain(number(1)), certain(number(0))
	if e.Depth != nil {
		depth = n.eval(e.Depth)
	}
	if e.On != nil {
		on = n.eval(e.On)
	}
	if e.Count != nil {
		count = n.eval(e.Count)
	}
	return together([]odds{count, on, depth}, func(t []thing) odds {
		one := oneDie(die)
		if e.Depth != nil {
			one = exploded(die, t[1], t[2].int(), oneDie(die))
		} else if e.Explode != syntax.NoExplosion {
			one = exploded(die, t[1], bruteExplosions+1, nil)
		}
		if e.Explode == syntax.Compounded {
			one = oneDie(one)
		}
		return gather(slices.Repeat([]odds{one}, t[0].int()))
	})
}

func rerolled(die odds, test thing, forever bool) odds {
	result := die.then(func(face thing) odds {
		return test.passes(face).then(func(again thing) odds {
			switch {
			case !again.isTrue():
				return certain(face)
			case forever:
				return nil
			}
			return die
		})
	})
	return result.scaled(new(big.Rat).Inv(result.mass()))
}

// exploded ends in last, which may be nothing, once no explosion is left.
func exploded(die odds, test thing, left int, last odds) odds {
	if left == 0 {
		return last
	}
	return die.then(func(face thing) odds {
		return test.passes(face).then(func(again thing) odds {
			if !again.isTrue() {
				return oneDie(certain(face))
			}
			return gather([]odds{oneDie(certain(face)), exploded(die, test, left-1, last)})
		})
	})
}

func selectDice(p thing, n int, drop, lowest bool) thing {
	dice := poolOf(p.items).items
	if !lowest {
		slices.Reverse(dice)
	}
	if n = min(n, len(dice)); drop {
		return poolOf(dice[n:])
	}
	return poolOf(dice[:n])
}

func mapDice(p thing, f func(thing) odds) odds {
	var dice []odds
	for _, die := range p.items {
		dice = append(dice, f(die))
	}
	if !p.isPool {
		return listOf(dice).apply(func(list thing) thing { return poolOf(list.items) })
	}
	for i := range dice {
		dice[i] = oneDie(dice[i])
	}
	return gather(dice)
}

func copiesOf(face thing, p thing) (n int) {
	for _, die := range p.items {
		if compareThings(die, face) == 0 {
			n++
		}
	}
	return n
}

func distinct(dice []thing) []thing {
	return slices.CompactFunc(poolOf(dice).items, func(a, b thing) bool { return compareThings(a, b) == 0 })
}

func reversed(items []thing) []thing {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func dealt(deck []thing, n int) odds {
	if n == 0 {
		return certain(poolOf(nil))
	}
	hands := odds{}
	for i, card := range deck {
		for _, w := range gather([]odds{oneDie(certain(card)), dealt(slices.Delete(slices.Clone(deck), i, i+1), n-1)}) {
			hands.add(w.thing, new(big.Rat).Mul(w.chance, big.NewRat(1, int64(len(deck)))))
		}
	}
	return hands
}

// played steps a game round by round, and returns the odds of [last state, steps].
func played(start, step, done thing) odds {
	ended, live := odds{}, fixFields(start)
	for round := range int64(bruteRounds) {
		going := odds{}
		for _, w := range live {
			if _, over := done.call(w.thing)["1"]; over {
				ended.add(thing{items: []thing{w.thing, number(round)}}, w.chance)
			} else {
				going.add(w.thing, w.chance)
			}
		}
		live = going.then(func(state thing) odds { return step.call(state).then(fixFields) })
	}
	return ended
}

func bruteBuiltin(name string, arguments []func() odds) odds {
	switch name {
	case "P", "mean":
		mean := new(big.Rat)
		for _, w := range arguments[0]().totals() {
			mean.Add(mean, new(big.Rat).Mul(w.number, w.chance))
		}
		return certain(thing{number: mean})
	case "repeat":
		return arguments[0]().then(func(n thing) odds { return gather(slices.Repeat([]odds{oneDie(arguments[1]())}, n.int())) })
	}
	var rolls []odds
	for _, a := range arguments {
		rolls = append(rolls, a())
	}
	return together(rolls, func(t []thing) odds { return bruteOnValues(name, t) })
}

func bruteOnValues(name string, t []thing) odds {
	p := t[0]
	switch name {
	case "sign", "round", "range", "reverse", "sort", "argmin", "argmax", "all", "any", "bands", "ranked":
		return bruteOnData(name, t)
	case "abs":
		return certain(thing{number: new(big.Rat).Abs(p.total().number)})
	case "floor":
		return certain(thing{number: floorOf(p.total().number)})
	case "min", "max":
		if len(t) == 1 {
			t = p.items
		}
		best := t[0].total()
		for _, other := range t {
			best = pick(best, other.total(), name == "min")
		}
		return certain(best)
	case "clamp":
		return certain(pick(pick(p.total(), t[1], false), t[2], true))
	case "pool":
		var dice []thing
		for _, part := range t {
			if dice = append(dice, part.items...); part.number != nil || part.record != nil {
				dice = append(dice, part)
			}
		}
		return certain(poolOf(dice))
	case "deal":
		return dealt(p.items, t[1].int())
	case "highest", "lowest":
		return certain(selectDice(p, append(t, number(1))[1].int(), false, name == "lowest"))
	case "filter":
		var kept []odds
		for _, die := range p.items {
			kept = append(kept, t[1].passes(die).apply(func(yes thing) thing { return thing{items: []thing{die}[:yes.int()]} }))
		}
		if !p.isPool {
			return joinLists(kept)
		}
		return joinLists(kept).apply(func(list thing) thing { return poolOf(list.items) })
	case "map":
		if !p.isPool {
			return listOf(callEach(t[1], p.items))
		}
		return mapDice(p, func(die thing) odds { return t[1].call(die) })
	case "count":
		return mapDice(p, t[1].passes).totals()
	case "contains":
		return mapDice(p, t[1].passes).apply(func(passed thing) thing { return truth(passed.int() > 0) })
	case "unique":
		return certain(poolOf(distinct(p.items)))
	case "cancel":
		var left []thing
		for _, face := range distinct(p.items) {
			left = append(left, slices.Repeat([]thing{face}, max(copiesOf(face, p)-copiesOf(face, t[1]), 0))...)
		}
		return certain(poolOf(left))
	case "sum":
		return rollFields(p).apply(func(p thing) thing { return poolOf(p.items).total() })
	case "len":
		return certain(number(int64(len(p.items))))
	case "sets", "largest_set":
		var sizes []thing
		for _, face := range distinct(p.items) {
			sizes = append(sizes, number(int64(copiesOf(face, p))))
		}
		if sizes = reversed(poolOf(sizes).items); name == "sets" {
			return certain(thing{items: sizes})
		}
		return certain(append(sizes, number(0))[0])
	case "longest_run":
		longest := 0
		for _, first := range p.items {
			length := 0
			for first.number.IsInt() && copiesOf(number(int64(first.int()+length)), p) > 0 {
				length++
			}
			longest = max(longest, length)
		}
		return certain(number(int64(longest)))
	case "ascending":
		return certain(thing{items: poolOf(p.items).items})
	case "descending":
		return certain(thing{items: reversed(poolOf(p.items).items)})
	case "concat":
		return certain(thing{items: slices.Concat(p.items, append(t, thing{})[1].items)})
	case "zip":
		var pairs thing
		for i := range min(len(p.items), len(t[1].items)) {
			pairs.items = append(pairs.items, thing{items: []thing{p.items[i], t[1].items[i]}})
		}
		return certain(pairs)
	case "fold":
		pools, states := t[:len(t)-2], certain(t[len(t)-2].total())
		var all []thing
		for _, each := range pools {
			all = append(all, each.items...)
		}
		for _, face := range reversed(distinct(all)) {
			states = states.then(func(state thing) odds {
				arguments := []thing{state, face}
				for _, each := range pools {
					arguments = append(arguments, number(int64(copiesOf(face, each))))
				}
				return t[len(t)-1].call(arguments...).totals()
			})
		}
		return states
	case "iterate":
		states := certain(p)
		for range t[2].int() {
			states = states.then(fixFields).then(func(state thing) odds { return t[1].call(state) }).then(fixFields)
		}
		return states
	case "until":
		return played(p, t[1], t[2]).apply(func(end thing) thing { return end.items[0] })
	case "steps":
		return played(p, t[1], t[2]).apply(func(end thing) thing { return end.items[1] })
	}
	panic("no rule for " + name)
}
