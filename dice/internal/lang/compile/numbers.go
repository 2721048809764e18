package compile

import (
	"cmp"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
)

func (c *compiler) arithmetic(n resolve.Node, nodes []resolve.Node, operators []syntax.Operator) step {
	operands := make([]*operand, len(nodes))
	for i, part := range nodes {
		operands[i] = c.number(part)
	}
	// The walk notes a fraction that comes of dividing a roll.
	mayNote := c.dice == nil && !c.isRounded
	left, right, last := operands[0], operands[1], len(operators)-1
	if last > 0 {
		return func(f *frame) word {
			w := left.get(f)
			for i, op := range operators {
				w = f.operate(op, w, operands[i+1].get(f), n, mayNote)
			}
			return w
		}
	}
	switch op := operators[0]; op {
	case syntax.Plus:
		return func(f *frame) word {
			a, b := left.get(f), right.get(f)
			if sum := a + b; (a|b)&lowBits == 0 && int64((sum^a)&(sum^b)) >= 0 {
				return sum
			}
			return f.operate(op, a, b, n, false)
		}
	case syntax.Minus:
		return func(f *frame) word {
			a, b := left.get(f), right.get(f)
			if rest := a - b; (a|b)&lowBits == 0 && int64((a^b)&(a^rest)) >= 0 {
				return rest
			}
			return f.operate(op, a, b, n, false)
		}
	default:
		return func(f *frame) word { return f.operate(op, left.get(f), right.get(f), n, mayNote) }
	}
}

// number is an operand of arithmetic.
func (c *compiler) number(n resolve.Node) *operand {
	if stopped := advice.SiftedAsTotal(n, c.scope()); stopped != nil {
		return &operand{step: refusingLists(c.node(n, Total), stopped, n)}
	}
	return c.operand(n, Total)
}

func (c *compiler) negation(n *resolve.Negation) step {
	operand, sign := c.number(n.Operand), whole(-1)
	if n.Plus {
		sign = whole(1)
	}
	return func(f *frame) word { return f.operate(syntax.Times, operand.get(f), sign, n, false) }
}

func isShort(n int64) bool { return uint64(n+1<<28) < 1<<29 }

// operate applies an operator to words that may need care.
func (f *frame) operate(op syntax.Operator, a, b word, n resolve.Node, mayNote bool) word {
	if x, y := a.int(), b.int(); (a | b).isWhole() {
		switch {
		case op == syntax.Plus && fits(x+y):
			return whole(x + y)
		case op == syntax.Minus && fits(x-y):
			return whole(x - y)
		case op == syntax.Times && isShort(x) && isShort(y):
			return whole(x * y)
		case op == syntax.Modulo && uint64(x|y) < 1<<32 && y > 0:
			return whole(int64(uint32(x) % uint32(y)))
		case op == syntax.FloorDivide && uint64(x|y) < 1<<32 && y > 0:
			return whole(int64(uint32(x) / uint32(y)))
		}
	}
	if (a|b)&needsCare != 0 {
		return f.operate(op, f.settled(a, Total, n), f.settled(b, Total, n), n, mayNote)
	}
	w, ok := onFractions(op, a, b)
	if !ok {
		w = f.operateOnOthers(op, a, b, n)
	}
	if mayNote && f.hasRolled && op == syntax.Divide && !w.isWhole() {
		panic(giveUp)
	}
	return w
}

// onFractions fails unless the operands and the result are short.
func onFractions(op syntax.Operator, a, b word) (word, bool) {
	x, xUnder, isFraction := a.ratio()
	y, yUnder, isOtherToo := b.ratio()
	switch {
	case !isFraction || !isOtherToo:
		return 0, false
	case op == syntax.Plus:
		return fraction(x*yUnder+y*xUnder, xUnder*yUnder)
	case op == syntax.Minus:
		return fraction(x*yUnder-y*xUnder, xUnder*yUnder)
	case op == syntax.Times:
		return fraction(x*y, xUnder*yUnder)
	case op == syntax.Power:
		power, ok := whole(1), yUnder == 1 && 0 <= y && y < 64
		for ; ok && y > 0; y-- {
			power, ok = onFractions(syntax.Times, power, a)
		}
		return power, ok
	case y == 0:
		return 0, false
	}
	over, under := x*yUnder, y*xUnder
	if under < 0 {
		over, under = -over, -under
	}
	if op == syntax.Divide {
		return fraction(over, under)
	}
	quotient := over / under
	if over%under < 0 {
		quotient--
	}
	if op == syntax.Modulo {
		return fraction(x*yUnder-quotient*y*xUnder, xUnder*yUnder)
	}
	return whole(quotient), fits(quotient)
}

var operations = [...]func(a, b value.Value) value.Value{
	syntax.Plus: value.Add, syntax.Minus: value.Sub, syntax.Times: value.Mul, syntax.Divide: value.Div,
	syntax.FloorDivide: value.FloorDiv, syntax.Modulo: value.Mod, syntax.Power: value.Pow,
}

func (f *frame) operateOnOthers(op syntax.Operator, a, b word, n resolve.Node) word {
	if a.tag() >= unknownTag || b.tag() >= unknownTag {
		if w, ok := f.operateUnsolved(op, a, b, n); ok {
			return w
		}
	}
	isAlike := uint32(a) == uint32(b) && (a.tag() == listTag || a.tag() == recordTag && op <= syntax.Minus)
	if isAlike && areWhole(f.parts(a)) && areWhole(f.parts(b)) {
		mark := len(f.stack)
		for i, x := range f.parts(a) {
			f.push(f.operate(op, x, f.item(b, i), n, false))
		}
		return f.compound(word(uint32(a)), f.gathered(mark))
	}
	x, y := f.toValue(a), f.toValue(b)
	if f.dice == nil && (x.Kind() > value.RatKind || y.Kind() > value.RatKind || op == syntax.Power && !y.IsWhole()) && x.Cost()+y.Cost() > 1000 {
		panic(giveUp) // the walk charges as it goes
	}
	return f.try(n, func() value.Value { return operations[op](x, y) })
}

func areWhole(items []word) bool { return marksAndTags(items).isWhole() }

// total adds up the dice of a pool, or the elements of a list. One is its own total.
func (f *frame) total(w word, n resolve.Node) word {
	items := f.items(w)
	switch {
	case len(items) == 1:
		return items[0]
	case w&hasSample != 0 && f.item(w, 0).isCompound():
		return f.fromValue(f.toValue(w).Zero())
	}
	var sum int64
	var all, sizes word
	for _, item := range items {
		sum, all, sizes = sum+item.int(), all|item, sizes|word(item.int()+1<<31)
	}
	if f.work += len(items); all.isWhole() && sizes < 1<<32 {
		return whole(sum)
	}
	total := items[0]
	for _, item := range items[1:] {
		total = f.operate(syntax.Plus, total, item, n, false)
		f.spend(5)
	}
	return total
}

// extreme returns the greater of two totals, or the lesser.
func (f *frame) extreme(a, b word, lesser bool, n resolve.Node) word {
	if (a | b).isWhole() {
		least, most := min(a.int(), b.int()), max(a.int(), b.int())
		if lesser {
			return whole(least)
		}
		return whole(most)
	}
	a, b = f.settled(a, Total, n), f.settled(b, Total, n)
	if order, ok := compareFractions(a, b); ok {
		if order < 0 != lesser {
			a = b
		}
		return f.operate(syntax.Plus, a, 0, n, false)
	}
	if w, ok := f.bestOf([]word{a, b}, lesser); ok {
		return w
	}
	pick := value.Max
	if lesser {
		pick = value.Min
	}
	return f.try(n, func() value.Value { return pick(f.toValue(a), f.toValue(b)) })
}

func compareFractions(a, b word) (order int, ok bool) {
	x, xUnder, isFraction := a.ratio()
	y, yUnder, isOtherToo := b.ratio()
	return cmp.Compare(x*yUnder, y*xUnder), isFraction && isOtherToo
}

func extremeOf(lesser bool) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		if len(n.Arguments) == 1 {
			list, walk := c.dicePart(n.Arguments[0]), c.fallback(n, want, n.Arguments...)
			return func(f *frame) word {
				w := list(f)
				if f.solver != nil && w.tag() == listTag {
					if best, ok := f.bestOf(f.items(w), lesser); ok {
						return best
					}
				}
				if w.tag() != listTag || w.len() == 0 || !areWhole(f.items(w)[:1]) && w.len() == 1 {
					return walk(f, w)
				}
				best, items := f.item(w, 0), f.items(w)
				if f.work += len(items); marksAndTags(items) == 0 {
					least, most := int64(best), int64(best)
					for _, item := range items {
						least, most = min(least, int64(item)), max(most, int64(item))
					}
					if lesser {
						return word(least)
					}
					return word(most)
				}
				for _, item := range items {
					best = f.extreme(best, item, lesser, n)
				}
				return best
			}
		}
		first, others := c.operand(n.Arguments[0], Total), make([]*operand, len(n.Arguments)-1)
		for i := range others {
			others[i] = c.operand(n.Arguments[i+1], Total)
		}
		return func(f *frame) word {
			best := first.get(f)
			for _, other := range others {
				best = f.extreme(best, other.get(f), lesser, n)
			}
			return best
		}
	}
}

// onNumber is a built-in of one number, given as a short fraction.
func onNumber(rounds bool, apply func(over, under int64) (word, bool)) rule {
	return func(c *compiler, n *resolve.Call, want Want) step {
		if len(n.Arguments) > 1 {
			return c.onTotals(n, want)
		}
		outer := c.isRounded
		c.isRounded = outer || rounds
		x, walk := c.node(n.Arguments[0], Total), c.fallback(n, want, n.Arguments...)
		c.isRounded = outer
		return func(f *frame) word {
			w := x(f)
			if over, under, ok := w.ratio(); ok {
				if result, ok := apply(over, under); ok {
					return result
				}
			}
			return walk(f, w)
		}
	}
}

func floor(over, under int64) (word, bool) {
	if over%under < 0 {
		return whole(over/under - 1), true
	}
	return whole(over / under), true
}

func clamp(c *compiler, n *resolve.Call, want Want) step {
	parts, walk := c.each(n.Arguments, Total), c.fallback(n, want, n.Arguments...)
	return func(f *frame) word {
		x, lo, hi := parts[0](f), parts[1](f), parts[2](f)
		if !(x | lo | hi).isWhole() || lo.int() > hi.int() {
			return walk(f, x, lo, hi)
		}
		return whole(min(max(x.int(), lo.int()), hi.int()))
	}
}
