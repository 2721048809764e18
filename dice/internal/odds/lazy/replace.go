package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// ReplaceDice replaces each die of p by a total, which is rolled anew for each. F is asked again about the same face.
func ReplaceDice(b *budget.Budget, p *pool.Pool, f func(face value.Value) Result) Result {
	rolls := func(face value.Value) bool { return f(face).Has(Varies) }
	fixed := func(face value.Value) value.Value {
		v, _ := f(face).Certain(b)
		return v
	}
	if !slices.ContainsFunc(pool.Faces(b, p), rolls) {
		return FromPool(pool.Map(b, p, fixed))
	}
	if replaced, ok := pool.Replace(b, p, func(face value.Value) *dist.Dist { return f(face).Table(b) }); ok {
		return FromPool(replaced)
	}
	if !p.IsHeld() || !p.IsSettled() || p.IsOpen() {
		return FromTable(pool.Rolls(b, p)).EachPool(b, func(rolled *pool.Pool) Result { return ReplaceDice(b, rolled, f) })
	}
	// Of held dice that are replaced by equal rolls, only the number matters. The others stay held.
	stays := pool.Filter(b, p, func(face value.Value) value.Value { return value.Bool(!rolls(face)) })
	parts := []*pool.Pool{pool.Map(b, stays, fixed)}
	for _, kind := range kindsOfRoll(b, pool.Faces(b, p), f) {
		number, _ := scorePool(b, p, func(face value.Value) value.Value {
			_, isOfKind := kind.faces.Find(face)
			return value.Bool(isOfKind).AsNumber()
		}).Certain(b)
		n, _ := number.Int64()
		parts = append(parts, pool.Dice(kind.die, int(n)))
	}
	return FromPool(pool.Union(b, parts...))
}

// kindOfRoll is a die, and the faces that it replaces.
type kindOfRoll struct {
	die   *dist.Dist
	faces value.Index
}

func kindsOfRoll(b *budget.Budget, faces []value.Value, f func(value.Value) Result) (kinds []*kindOfRoll) {
	var dice alike
	byDie := map[*dist.Dist]*kindOfRoll{}
	for _, face := range faces {
		if !f(face).Has(Varies) {
			continue
		}
		die := dice.first(b, f(face).Table(b))
		if byDie[die] == nil {
			byDie[die] = &kindOfRoll{die: die}
			kinds = append(kinds, byDie[die])
		}
		byDie[die].faces.Of(face)
	}
	return kinds
}
