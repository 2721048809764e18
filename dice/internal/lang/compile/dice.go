package compile

import (
	"math/bits"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

func (p *Program) draw() {
	if p.dice == nil {
		panic(giveUp)
	}
	if p.solver != nil {
		p.solver.hasDrawn = true
		panic(drew)
	}
	p.draws++
}

// below draws each number from 0 to n-1 with equal chance, by Lemire's method.
func (p *Program) below(n int) int {
	p.draw()
	for {
		drawn, rest := bits.Mul64(p.dice.Uint64(), uint64(n))
		if rest >= uint64(n) || rest >= -uint64(n)%uint64(n) {
			return int(drawn)
		}
	}
}

func isOneDie(n resolve.Node) bool {
	d, ok := n.(*resolve.Dice)
	return ok && d.Count == nil && isPlain(d) && len(d.Sides.Info().Parts) == 0
}

func isPlain(n *resolve.Dice) bool {
	return n.Sides != nil && !n.Paired && len(n.Rerolls) == 0 && n.Explode == syntax.NoExplosion
}

func (c *compiler) notation(n resolve.Node, want Want) step {
	var dice step
	switch n := n.(type) {
	case *resolve.Dice:
		if c.dice == nil || n.SpacedFate != "" {
			return c.walked(n, want)
		}
		return c.diceTerm(n, want, true)
	case *resolve.Group:
		totals := c.each(n.Elements, Total)
		dice = func(f *frame) word {
			mark := len(f.stack)
			for _, total := range totals {
				f.push(total(f))
			}
			return f.pool(f.gathered(mark), n)
		}
		if c.dice == nil { // keeping from a group may earn a note
			return c.walked(n, want)
		}
	case *resolve.Select:
		dice = c.selection(n, n.Pool, n.N, n.Drop, n.Lowest)
	case *resolve.Bound:
		operand, limit, walk := c.dicePart(n.Pool), c.node(n.Limit, Total), c.fallback(n, AsIs, n.Pool, n.Limit)
		dice = func(f *frame) word {
			w, bound := operand(f), limit(f)
			if !w.isPlural() || w.len() == 0 {
				return walk(f, w, bound)
			}
			mark := len(f.stack)
			for _, die := range f.items(w) {
				f.push(f.extreme(die, bound, n.Upper, n))
			}
			return f.pool(f.gathered(mark), n)
		}
	case *resolve.Successes:
		return c.counting(n, n.Pool, n.Test, howMany)
	case *resolve.Advantage:
		return c.advantage(n, n.Roll, n.Worse)
	}
	return wanted(dice, want, n)
}

func (c *compiler) advantage(n, roll resolve.Node, worse bool) step {
	total, walk := c.node(roll, Total), c.fallback(n, Total)
	return func(f *frame) word {
		draws := f.draws
		first := total(f)
		if f.draws == draws {
			return walk(f)
		}
		return f.extreme(first, total(f), worse, n)
	}
}

// die is a die before any reroll: numbered from 1 to sides, or with faces of its own.
type die struct {
	sides int
	list  word        // of faces that are equally likely
	own   *aliasTable // or of faces with weights, where the place of a step stands for one that rolls
	rolls []step
}

func (d *die) throw(f *frame, n resolve.Node) word {
	switch {
	case d.own != nil && d.rolls != nil:
		return d.rolls[d.own.draw(f.Program).int()](f)
	case d.own != nil:
		return d.own.draw(f.Program)
	case d.list != 0:
		return f.settled(f.item(d.list, f.below(d.list.len())), Total, n)
	}
	return whole(int64(1 + f.below(d.sides)))
}

// dieOf returns nil for a die that only the walk can make. So does the function that it returns.
func (c *compiler) dieOf(n *resolve.Dice) func(*frame, *die) bool {
	if n.Paired {
		return nil
	}
	if n.Sides != nil {
		sides := c.node(n.Sides, AsIs)
		return func(f *frame, d *die) bool {
			draws := f.draws
			w := sides(f)
			if w.tag() == poolTag && w.len() == 1 {
				w = f.item(w, 0)
			}
			if w.tag() == listTag {
				d.list = w
				return w.len() > 0 && f.draws == draws
			}
			d.sides = int(w.int())
			return w.isWhole() && w.int() > 0 && w.int() <= budget.MaxDice && f.draws == draws
		}
	}
	var rolls, weights []step
	for _, face := range n.Faces {
		if resolve.IsSpliced(face.Value) {
			return nil
		}
		rolls, weights = append(rolls, c.node(face.Value, Total)), append(weights, func(*frame) word { return whole(1) })
		if face.Weight != nil {
			weights[len(weights)-1] = c.node(face.Weight, Total)
		}
	}
	var known index
	var tables []*aliasTable
	return func(f *frame, d *die) bool {
		mark, draws := len(f.stack), f.draws
		for _, weight := range weights {
			f.push(weight(f))
		}
		key := f.gathered(mark)
		id := known.find(key)
		if id < 0 {
			places, shares := make([]word, len(key)), make([]float64, len(key))
			for i, weight := range key {
				over, under, ok := weight.ratio()
				if places[i], shares[i] = whole(int64(i)), float64(over)/float64(under); !ok || over < 0 {
					return false
				}
			}
			if slices.Max(shares) == 0 {
				return false
			}
			if known.len() == 1<<14 {
				known, tables = index{}, nil
			}
			id, tables = known.add(key), append(tables, newTable(places, shares))
		}
		d.own, d.rolls = tables[id], rolls
		return f.draws == draws
	}
}

// diceTerm makes dice, which are in order if isSorted is set.
func (c *compiler) diceTerm(n *resolve.Dice, want Want, isSorted bool) step {
	number := &operand{constant: whole(1)}
	if n.Count != nil {
		number = c.operand(n.Count, Total)
	}
	makeDie, walk := c.dieOf(n), c.fallback(n, want, n.Count)
	if makeDie == nil || n.MayPickList() && n.Sides == nil {
		return c.walked(n, want)
	}
	otherwise := func(f *frame, count word) word {
		if n.Count == nil {
			return walk(f)
		}
		return walk(f, count)
	}
	throw := c.thrower(n)
	var spare *die // nil while it is being thrown, since its tests may come back here
	general := func(f *frame, count word) word {
		count = f.settled(count, Total, n)
		d := spare
		if d == nil {
			d = new(die)
		}
		*d, spare = die{}, nil
		if !count.isWhole() || uint64(count.int()) > budget.MaxOutcomes || !makeDie(f, d) || count.int() == 0 && d.sides == 0 {
			return otherwise(f, count)
		}
		mark := len(f.stack)
		if !throw(f, d, int(count.int())) {
			return otherwise(f, count)
		}
		spare = d
		f.draws++ // even no dice are a roll
		dice := f.gathered(mark)
		switch {
		case len(dice) == 1 && (want&AddedUp != 0 || d.list != 0 && n.MayPickList() && f.areLists(d.list)):
			return dice[0]
		case (!isSorted || want&AddedUp != 0) && areWhole(dice):
			return f.settled(f.compound(emptyPool|word(len(dice))<<7, dice), want, n)
		}
		return f.settled(f.pool(dice, n), want, n)
	}
	literal, _ := n.Sides.(*resolve.Literal)
	if literal == nil || !isPlain(n) || want&AddedUp == 0 {
		return func(f *frame) word { return general(f, number.get(f)) }
	}
	sides, isWhole := literal.Value.Int64()
	isWhole = isWhole && sides > 0 && sides < 1<<30
	return func(f *frame) word {
		count := number.get(f)
		if !isWhole || count&lowBits != 0 || uint64(count.int()-1) >= 1<<20 {
			return general(f, count)
		}
		sum := count.int()
		for range count.int() {
			sum += int64(f.below(int(sides)))
		}
		f.work += 2 * int(count.int())
		return whole(sum)
	}
}

func (f *frame) areLists(list word) bool {
	return !slices.ContainsFunc(f.items(list), func(item word) bool { return item.tag() != listTag })
}

// thrower returns a function that pushes so many of a term's dice. That fails, before it draws any, if only the walk can.
func (c *compiler) thrower(n *resolve.Dice) func(f *frame, d *die, count int) bool {
	if len(n.Rerolls) == 0 && n.Explode == syntax.NoExplosion {
		return func(f *frame, d *die, count int) bool {
			for range count {
				if d.sides > 0 {
					f.push(whole(int64(1 + f.below(d.sides))))
				} else {
					f.push(d.throw(f, n))
				}
			}
			f.spend(3 * count)
			return true
		}
	}
	tests := make([]*test, len(n.Rerolls))
	for i, reroll := range n.Rerolls {
		tests[i] = c.test(reroll, n)
	}
	var on *test
	if n.On != nil {
		on = c.test(n.On, n)
		tests = append(tests, on)
	}
	depth := func(*frame) word { return whole(budget.MaxDice) }
	if n.Depth != nil {
		depth = c.node(n.Depth, Total)
	}
	walk := c.fallback(n, AsIs)
	return func(f *frame, d *die, count int) bool {
		if n.Explode != syntax.NoExplosion && on == nil && d.sides == 0 {
			return false
		}
		limit := f.count(depth(f), "the depth of an explosion", n)
		for _, t := range tests {
			t.prepare(f)
		}
		throws := 0
		// The walk refuses a test that rolls, and a die that never stops.
		passes := func(t *test, face word) bool {
			draws := f.draws
			verdict := t.passes(f, face)
			if throws++; f.draws != draws || throws == 1000+10*count {
				walk(f)
			}
			f.spend(5)
			return verdict
		}
		rerolls := func(face word) bool {
			return slices.ContainsFunc(tests[:len(n.Rerolls)], func(t *test) bool { return passes(t, face) })
		}
		for range count {
			var sum word
			for parts, again := 0, true; again; parts++ {
				face := d.throw(f, n)
				for tries := 0; (tries == 0 || n.Forever) && rerolls(face); tries++ {
					face = d.throw(f, n)
				}
				again = n.Explode != syntax.NoExplosion && parts < limit && (on == nil && face == whole(int64(d.sides)) || on != nil && passes(on, face))
				if parts > 0 && n.Explode == syntax.Compounded {
					face = f.operate(syntax.Plus, sum, face, n, false)
				}
				if sum = face; !again || n.Explode == syntax.Separate {
					f.push(sum)
				}
				if f.spend(5); parts == 1000 {
					walk(f)
				}
			}
		}
		return true
	}
}

func deal(c *compiler, n *resolve.Call, want Want) step {
	deck, number, walk := c.dicePart(n.Arguments[0]), c.node(n.Arguments[1], Total), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		cards, count := deck(f), number(f)
		if !cards.isPlural() || !count.isWhole() || count.int() <= 0 || count.int() > int64(cards.len()) {
			return walk(f, cards, count)
		}
		if count == whole(1) {
			return f.settled(f.compound(emptyPool|1<<7, []word{f.item(cards, f.below(cards.len()))}), want, n)
		}
		return f.settled(f.pool(f.drawn(cards, int(count.int())), n), want, n)
	}
}

// drawn returns n of some cards in the order drawn. They last until the next push.
func (f *frame) drawn(cards word, n int) []word {
	mark := len(f.stack)
	f.stack = append(f.stack, f.items(cards)...)
	deck := f.gathered(mark)
	for i := range n {
		j := i + f.below(len(deck)-i)
		deck[i], deck[j] = deck[j], deck[i]
	}
	f.spend(len(deck)/4 + 3*n)
	return deck[:n]
}

func shuffle(c *compiler, n *resolve.Call, want Want) step {
	cards, walk := c.node(n.Arguments[0], AsIs), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		w := cards(f)
		if !w.isPlural() {
			return walk(f, w)
		}
		return f.settled(f.list(f.drawn(w, w.len())), want, n)
	}
}

func repeat(c *compiler, n *resolve.Call, want Want) step {
	number, total := c.node(n.Arguments[0], Total), c.node(n.Arguments[1], Total)
	return func(f *frame) word {
		count := f.count(number(f), "the number of repeats", n)
		if f.dice == nil && count > 100_000 {
			panic(giveUp)
		}
		f.expectElements(float64(count), n)
		mark := len(f.stack)
		for range max(count, 1) {
			f.push(total(f))
			f.spend(5)
		}
		return f.settled(f.pool(f.gathered(mark), n).slice(0, count), want, n)
	}
}
