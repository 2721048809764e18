package compile

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// fallback has the walk evaluate a node, given what its first operands have come to.
type fallback func(f *frame, operands ...word) word

// walked leaves a whole node to the walk.
func (c *compiler) walked(n resolve.Node, want Want) step {
	walk := c.fallback(n, want)
	return func(f *frame) word { return walk(f) }
}

// fallback remembers each answer that took no dice, by the operands and the variables that the other parts read.
func (c *compiler) fallback(n resolve.Node, want Want, parts ...resolve.Node) fallback {
	if c.dice == nil {
		return func(*frame, ...word) word { panic(giveUp) }
	}
	names, facts := c.names, n.Info()
	var all []slot
	for _, v := range facts.Locals {
		all = append(all, c.variables[v])
	}
	var answers memo
	return func(f *frame, operands ...word) word {
		given := parts[:len(operands)]
		key := append(f.key[:0], word(len(operands)))
		for _, w := range operands {
			key = f.appendKey(key, w)
		}
		for i, v := range facts.Locals {
			if len(given) == 0 || slices.ContainsFunc(facts.Parts, func(part resolve.Node) bool { return part.Info().Reads(v) && !slices.Contains(given, part) }) {
				key = f.appendKey(key, f.get(all[i]))
			}
		}
		f.key = key
		if id := answers.keys.find(key); id >= 0 {
			return answers.entries[id].result
		}
		whole, known := Closure{Node: n, Names: names}, make([]Given, len(given))
		for _, at := range all {
			whole.Locals = append(whole.Locals, f.toThing(f.get(at)))
		}
		for i, part := range given {
			known[i] = Given{part, f.toThing(operands[i])}
		}
		draws, key := f.draws, slices.Clone(key)
		w := f.play(whole, known, want)
		if f.draws == draws {
			answers.add(f.Program, key, entry{result: w})
		}
		return w
	}
}

// ask has the walk refuse a word as a total.
func (f *frame) ask(place Closure, w word) {
	if f.dice == nil {
		panic(giveUp)
	}
	f.play(place, []Given{{place.Node, f.toThing(w)}}, Total)
}

func (f *frame) play(c Closure, given []Given, want Want) word {
	var result Thing
	if stopped := fault.Catch(func() { f.withWalk(func() { result = f.host.Play(c, given, want, countedDice{f.Program}) }) }); stopped != nil {
		f.fail(c.Node, stopped)
	}
	f.spend(1000)
	return f.settled(f.fromThing(result), want, c.Node)
}

// countedDice is the program's stream, for the walk to draw on.
type countedDice struct{ *Program }

func (d countedDice) Uint64() uint64 {
	d.draw()
	return d.dice.Uint64()
}
