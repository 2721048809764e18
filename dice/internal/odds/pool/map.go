package pool

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Filter returns the dice for which test, which may be undecided on an open face, is true.
func Filter(b *budget.Budget, p *Pool, test func(value.Value) value.Value) *Pool {
	if p.kind == mappedKind {
		inner := Filter(b, p.parts[0], func(face value.Value) value.Value { return test(p.table.of(face)) })
		return Map(b, inner, p.table.of).WithZero(p.zero)
	}
	if p.hasMappedParts() {
		return Union(b, p.withParts(func(part *Pool) *Pool { return Filter(b, part, test) }).parts...)
	}
	verdicts := tabulate(b, p, test)
	if p.kind == fixedKind && !verdicts.isOpen() {
		return p.with(slices.DeleteFunc(slices.Clone(p.rolled.Items()), func(die value.Value) bool {
			return !verdicts.of(die).IsTrue()
		}))
	}
	return &Pool{kind: filterKind, parts: []*Pool{p}, table: verdicts, most: p.most, zero: p.zero}
}

// Map returns the pool with f applied to each die.
func Map(b *budget.Budget, p *Pool, f func(value.Value) value.Value) *Pool {
	switch {
	case p.kind == diceKind:
		return Dice(dist.Map(b, p.die, f), p.n)
	case p.kind == explodingKind:
		return Exploding(dist.Map(b, p.die, f), dist.Map(b, p.boom, f), p.n, p.depth)
	case p.kind == fixedKind || p.kind == dealKind && p.parts == nil:
		dice := make([]value.Value, len(p.rolled.Items()))
		for i, die := range p.rolled.Items() {
			dice[i] = f(die)
			b.Charge(50)
		}
		mapped := value.NewPool(b, dice)
		if p.kind == dealKind {
			return Deal(mapped, p.n)
		}
		return Fixed(mapped)
	case p.hasMappedParts() || p.kind == unionKind && !slices.ContainsFunc(p.parts, func(part *Pool) bool { return part.kind > dealKind || part.IsHeld() }):
		return Union(b, p.withParts(func(part *Pool) *Pool { return Map(b, part, f) }).parts...)
	case p.kind == mappedKind:
		return Map(b, p.parts[0], func(face value.Value) value.Value { return f(p.table.of(face)) })
	}
	results := tabulate(b, p, f)
	value.NeedOneScale(results.results)
	value.Align(b, results.results)
	if slices.Equal(results.results, results.faces.Values) {
		return p
	}
	return &Pool{kind: mappedKind, parts: []*Pool{p}, table: results, fewest: p.fewest, most: p.most, zero: zeroOf(results.results)}
}

// Replace rolls f(face) in place of each die. It fails if the dice depend on each other.
func Replace(b *budget.Budget, p *Pool, f func(value.Value) *dist.Dist) (*Pool, bool) {
	var parts []*Pool
	switch p.kind {
	case diceKind:
		return Dice(replaced(b, p.die, f), p.n), true
	case explodingKind:
		// Whether a die explodes is settled before it is replaced, so the two shares of a die keep their ratio.
		stop, boom := replaced(b, p.die, f), replaced(b, p.boom, f)
		return Exploding(scaled(b, stop, p.die.Total(), boom.Total()), scaled(b, boom, p.boom.Total(), stop.Total()), p.n, p.depth), true
	case fixedKind:
		parts = append(parts, p.with(nil))
		for face, copies := range groups(p.rolled.Items()) {
			die := f(face)
			if v, fixed := die.Fixed(); fixed {
				parts = append(parts, Of(b, slices.Repeat([]value.Value{v}, copies)))
			} else {
				parts = append(parts, Dice(die, copies))
			}
		}
	case unionKind:
		for _, part := range p.parts {
			own, ok := Replace(b, part, f)
			if !ok {
				return nil, false
			}
			parts = append(parts, own)
		}
	default:
		return nil, false
	}
	return Union(b, parts...), true
}

func replaced(b *budget.Budget, die *dist.Dist, f func(value.Value) *dist.Dist) *dist.Dist {
	mixer := dist.NewMixer(b)
	for face, weight := range die.All() {
		mixer.Add(weight, f(face))
	}
	return mixer.Dist(false)
}

func scaled(b *budget.Budget, die *dist.Dist, x, y *big.Int) *dist.Dist {
	builder := dist.NewBuilder(b)
	builder.AddAll(die, times(x, y))
	return builder.Dist()
}

// Shuffled returns the held dice beneath a map to exact numbers that does not keep their order, and that map. It fails for any other pool.
func (p *Pool) Shuffled() (beneath *Pool, f func(value.Value) value.Value, ok bool) {
	isNumber := func(v value.Value) bool { return v.IsExact() && v.Kind() != value.BoolKind }
	if p.kind != mappedKind || !p.IsHeld() || p.IsOpen() || p.table.isIncreasing() || slices.ContainsFunc(p.table.results, func(v value.Value) bool { return !isNumber(v) }) {
		return nil, nil, false
	}
	return p.parts[0], p.table.of, true
}

// hasMappedParts reports whether p is a union of held dice in which a map stays apart.
func (p *Pool) hasMappedParts() bool {
	return p.kind == unionKind && slices.ContainsFunc(p.parts, func(part *Pool) bool { return part.kind == mappedKind })
}

// unmapped returns p in a form whose dice can be taken in order: a map may have shuffled them.
func unmapped(b *budget.Budget, p *Pool) *Pool {
	switch {
	case p.kind == mappedKind:
		return listed(b, p)
	case p.hasMappedParts():
		return p.withParts(func(part *Pool) *Pool { return unmapped(b, part) })
	}
	return p
}
