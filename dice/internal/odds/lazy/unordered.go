package lazy

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// unordered is a deck with each card replaced by a list. It is a pool for as long as its order plays no part.
type unordered struct {
	deck  Result
	dice  *pool.Pool
	cards value.Index
	lists []Result // by card
}

// ExpandDeck is Expand for a Deck, or for what this has made of one. OnPool does to dice what f does to each element.
func (r Result) ExpandDeck(b *budget.Budget, f Expansion, onPool func(Result) Result) (Result, bool) {
	_, isDeck := r.form.(Deck)
	if _, isExpanded := r.form.(*unordered); !isDeck && !isExpanded {
		return r, false
	}
	cards, ok := r.form.(pooler).asPool(b)
	if !ok {
		return r, false
	}
	dice, ok := onPool(FromPool(cards)).form.(*Dice)
	if !ok || dice.Pool.IsOpen() {
		return r, false
	}
	u := &unordered{deck: r, dice: dice.Pool}
	for _, card := range pool.Faces(b, cards) {
		u.cards.Of(card)
		u.lists = append(u.lists, f(Fixed(card)))
	}
	return Of(u), true
}

func (*unordered) Describe() string                               { return "a list" }
func (u *unordered) Traits() Traits                               { return u.deck.Traits() | (&Dice{Pool: u.dice}).Traits() }
func (u *unordered) Total(*budget.Budget) Result                  { return Of(u) }
func (u *unordered) asPool(*budget.Budget) (*pool.Pool, bool)     { return u.dice, true }
func (u *unordered) score(b *budget.Budget, score scoring) Result { return scorePool(b, u.dice, score) }
func (u *unordered) Cases(b *budget.Budget, f func(Result) Result) Result {
	return Table{u.Outcomes(b)}.Cases(b, f)
}

func (u *unordered) Outcomes(b *budget.Budget) *dist.Dist {
	return FromTable(u.deck.Outcomes(b)).expandCases(b, func(card Result) Result {
		id, known := u.cards.Find(card.value)
		if !known {
			id = slices.IndexFunc(u.cards.Values, func(face value.Value) bool { return value.Order(face, card.value) == 0 })
		}
		return u.lists[id]
	}).Outcomes(b)
}
