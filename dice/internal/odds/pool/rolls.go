package pool

import (
	"math"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Rolls returns the distribution of p's sorted rolls, as pool values.
func Rolls(b *budget.Budget, p *Pool) *dist.Dist {
	switch {
	case p.kind == fixedKind:
		return dist.Constant(p.rolled)
	case p.kind == listedKind:
		return p.die
	case p.kind == mappedKind && !(p.IsHeld() && p.table.isCoarse()):
		return dist.Map(b, Rolls(b, p.parts[0]), func(roll value.Value) value.Value {
			if roll.Kind() != value.PoolKind {
				return roll
			}
			dice := make([]value.Value, len(roll.Items()))
			for i, die := range roll.Items() {
				dice[i] = p.table.of(die)
			}
			return value.PoolOf(value.Sorted(b, dice), p.zero)
		})
	case p.kind == diceKind && p.n == 1:
		return dist.Map(b, p.die, func(v value.Value) value.Value { return value.PoolOf([]value.Value{v}, p.zero) })
	}
	p.ExpectRolls(b)
	return Ask(b, Roll, p)
}

// ExpectRolls refuses to list the rolls of p if that has no hope.
func (p *Pool) ExpectRolls(b *budget.Budget) {
	budget.Elements(float64(p.fewest))
	rolls := p.countRolls(false)
	b.Listing(rolls, "rolls of these dice", rolls*float64(1000+50*p.fewest), rolls*float64(200+20*p.fewest),
		"ask about them without listing them: count(p, >= 5), highest(p, 3), largest_set(p), descending(p)[1], or fold for a rule of your own")
}

// RollCount returns about how many sorted rolls p has, and rather too many than too few.
func (p *Pool) RollCount() float64 { return p.countRolls(true) }

// RollCount is that of the source's dice.
func (s *Source) RollCount() float64 { return s.dice.RollCount() }

// SourceRolls is RollCount for all the held dice that p is made from.
func (p *Pool) SourceRolls() float64 {
	rolls := 1.0
	for _, source := range (Query{pools: []*Pool{p}}).Sources() {
		rolls *= source.RollCount()
	}
	return rolls
}

// RollsAmong returns a bound on the number of different rolls that some pools have between them.
func RollsAmong(b *budget.Budget, pools []*Pool) float64 {
	var faces value.Index
	fewest, most := unlimited, 0
	for _, p := range pools {
		fewest, most = min(fewest, p.fewest), max(most, p.most)
		for _, face := range Faces(b, p) {
			b.Charge(20)
			faces.Of(face)
		}
	}
	return float64(max(most-fewest, 0)+1) * math.Exp(dist.LogMultisets(float64(max(len(faces.Values), 1)), float64(most)))
}

// countRolls returns a lower bound on the number of p's sorted rolls, or else a generous estimate.
func (p *Pool) countRolls(generous bool) float64 {
	switch p = p.unheld(); p.kind {
	case fixedKind:
		return 1
	case listedKind:
		return float64(p.die.Size())
	case explodingKind:
		if generous {
			return multisets(p.die, p.n) * math.Pow(float64(p.depth), float64(p.boom.Size()))
		}
		return multisets(p.die, p.n)
	case diceKind:
		return multisets(p.die, p.n)
	case dealKind:
		kinds := 0
		for range groups(p.rolled.Items()) {
			kinds++
		}
		if !generous || kinds == len(p.rolled.Items()) {
			kinds = max(kinds-p.n+1, 1)
		}
		return math.Exp(dist.LogMultisets(float64(max(kinds, 1)), float64(p.n)))
	case ranksKind:
		if inner := p.parts[0].unheld(); inner.kind == diceKind {
			return multisets(inner.die, p.n)
		}
	}
	rolls := 1.0
	for _, part := range p.parts {
		if generous {
			rolls *= part.countRolls(true)
		} else if p.kind == unionKind {
			rolls = max(rolls, part.countRolls(false))
		}
	}
	return rolls
}

func multisets(die *dist.Dist, n int) float64 {
	faces := 0.0
	for range die.Settled() {
		faces++
	}
	return math.Exp(dist.LogMultisets(max(faces, 1), float64(n)))
}
