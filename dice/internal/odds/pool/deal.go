package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Deal returns n cards from deck, a pool value with at least that many, without replacement.
func Deal(deck value.Value, n int) *Pool {
	return &Pool{kind: dealKind, rolled: deck, n: n, fewest: n, most: n, zero: deck.Zero()}
}

// DealRest is Deal from what some held hands have left of their deck, without asking what they hold.
// It fails if rest is anything else, or has too few cards.
func DealRest(rest *Pool, n int) (*Pool, bool) {
	var hands []*Pool
	for ; rest.kind == cancelKind; rest = rest.parts[0] {
		if removed := rest.parts[1]; removed.kind == unionKind {
			hands = append(hands, removed.parts...)
		} else {
			hands = append(hands, removed)
		}
	}
	if rest.kind != fixedKind || hands == nil {
		return nil, false
	}
	left := rest.most
	for i, h := range hands {
		isOfDeck := h.kind == heldKind && h.unheld().kind == dealKind && value.Order(h.unheld().rolled, rest.rolled) == 0
		// Two hands have no card in common only if one was dealt after the other.
		if !isOfDeck || h.Holder() != hands[0].Holder() || slices.ContainsFunc(hands[:i], func(other *Pool) bool { return !h.follows(other) && !other.follows(h) }) {
			return nil, false
		}
		left -= h.most
	}
	dealt := Deal(rest.rolled, n)
	dealt.parts = hands
	return dealt, n <= left
}

// follows reports whether a held hand was dealt from what another had left.
func (p *Pool) follows(other *Pool) bool {
	return slices.ContainsFunc(p.unheld().parts, func(earlier *Pool) bool { return earlier.source == other.source })
}

// dealFromRest returns a deal as a plain one, after asking what the earlier hands hold.
func (p *Pool) dealFromRest(b *budget.Budget) *Pool {
	rest := Fixed(p.rolled)
	for _, earlier := range p.parts {
		rest = Cancel(b, rest, listed(b, earlier))
	}
	return Deal(rest.rolled, p.n)
}
