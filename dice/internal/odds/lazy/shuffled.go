package lazy

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/pool"
)

// Deck is a list in random order, of which some places can be read without the others.
type Deck interface {
	Form
	Len() int
	Card(b *budget.Budget, place int) Result
	// Cards returns the list of those at some places.
	Cards(b *budget.Budget, places []int) Result
}

// Deal returns n of some cards, of which there are enough.
func Deal(b *budget.Budget, cards *pool.Pool, n int) Result {
	if hand, ok := pool.DealRest(cards, n); ok {
		return FromPool(hand)
	}
	return EachOutcome(b, pool.Rolls(b, cards), func(deck value.Value) Result {
		if deck.Kind() != value.PoolKind {
			return Fixed(deck)
		}
		return FromPool(pool.Deal(deck, n))
	})
}

// Shuffled returns the list of some dice or elements in random order.
func (r Result) Shuffled(b *budget.Budget) Result {
	return r.EachPool(b, func(p *pool.Pool) Result {
		if size, known := p.Size(); known && !p.IsOpen() && size > 0 {
			return Of(&shuffled{cards: p})
		}
		return EachOutcome(b, pool.Rolls(b, p), func(dice value.Value) Result {
			switch {
			case dice.IsOpen():
				return Fixed(dice.Blur())
			case len(dice.Items()) == 0:
				return FromItems(nil)
			}
			return Of(&shuffled{cards: pool.Fixed(dice)})
		})
	})
}

// shuffled is a Deck that is shuffled anew at each use.
type shuffled struct {
	cards  *pool.Pool
	listed *dist.Dist
}

func (*shuffled) Describe() string { return "a list" }
func (s *shuffled) Traits() Traits {
	return Varies | Plural | Bulky | (&Dice{Pool: s.cards}).Traits()&Held
}
func (s *shuffled) Total(*budget.Budget) Result                  { return Of(s) }
func (s *shuffled) asPool(*budget.Budget) (*pool.Pool, bool)     { return s.cards, true }
func (s *shuffled) score(b *budget.Budget, score scoring) Result { return scorePool(b, s.cards, score) }
func (s *shuffled) Cases(b *budget.Budget, f func(Result) Result) Result {
	return Table{s.Outcomes(b)}.Cases(b, f)
}

func (s *shuffled) Len() int {
	size, _ := s.cards.Size()
	return size
}

func (s *shuffled) countCases(b *budget.Budget) float64 {
	return min(math.Gamma(float64(s.Len()+1))*FromPool(s.cards).CountCases(b), 1e100)
}

func (s *shuffled) Card(b *budget.Budget, _ int) Result { return Deal(b, s.cards, 1).Total(b) }

func (s *shuffled) Cards(b *budget.Budget, places []int) Result {
	distinct := slices.Compact(slices.Sorted(slices.Values(places)))
	hand := Deal(b, s.cards, len(distinct)).Shuffled(b)
	if len(distinct) == len(places) {
		return hand
	}
	return hand.Map(b, func(cards value.Value) value.Value {
		chosen := make([]value.Value, len(places))
		for i, place := range places {
			at, _ := slices.BinarySearch(distinct, place)
			chosen[i] = cards.Items()[at]
		}
		return value.List(chosen)
	})
}

func (s *shuffled) Outcomes(b *budget.Budget) *dist.Dist {
	if s.listed == nil {
		s.listed = EachOutcome(b, pool.Rolls(b, s.cards), func(dice value.Value) Result { return FromTable(orders(b, dice.Items())) }).Outcomes(b)
	}
	return s.listed
}

// orders lists the distinct orders of some sorted cards, which are equally likely.
func orders(b *budget.Budget, cards []value.Value) *dist.Dist {
	count, copies := 1.0, 0.0
	for i := range cards {
		if copies++; i > 0 && value.Order(cards[i-1], cards[i]) != 0 {
			copies = 1
		}
		count *= float64(i+1) / copies
	}
	each := float64(200 + 50*len(cards))
	b.Listing(count, "orders of the cards", count*each, count*each, "fix the deck with let, and read only the places that matter, as in deck[0..6]; or deal them: deal(cards, 7)")
	all, weight := dist.NewBuilder(b), big.NewInt(1)
	var extend func(front, left []value.Value)
	extend = func(front, left []value.Value) {
		if len(left) == 0 || value.Order(left[0], left[len(left)-1]) == 0 {
			all.Add(value.List(slices.Concat(front, left)), weight)
			return
		}
		for i, card := range left {
			if b.Charge(10 * len(cards)); i == 0 || value.Order(left[i-1], card) != 0 {
				extend(append(front, card), slices.Concat(left[:i], left[i+1:]))
			}
		}
	}
	extend(nil, cards)
	return all.Dist()
}

// A deck that a let holds is cut into piles as it is read. Each pile is some places and the held hand that lies there, in an
// order that is still open. Reading some of its places deals their cards from it.
type pile struct {
	places []int
	cards  *pool.Pool
	cuts   string // that made it
	depth  int    // their number
}

// piles are a held deck, in one run.
type piles struct {
	holding *Holding
	all     []pile
	slots   map[string]*Slot // of the hand that each series of cuts deals, for all runs
}

func (s *shuffled) hold(h *Holding) renew {
	cards, slots, places := s.cards, map[string]*Slot{}, make([]int, s.Len())
	if _, isFixed := cards.Rolled(); !isFixed {
		cards = h.World.Hold(cards)
	}
	for i := range places {
		places[i] = i
	}
	return func() Result { return Of(&heldDeck{&piles{h, []pile{{places: places, cards: cards}}, slots}, places}) }
}

// hand returns the cards at some places.
func (d *piles) hand(b *budget.Budget, places []int) *pool.Pool {
	var parts []*pool.Pool
	for i := range len(d.all) {
		whole := d.all[i]
		b.Charge(len(whole.places) * len(places))
		var read, rest pile
		for _, place := range whole.places {
			if slices.Contains(places, place) {
				read.places = append(read.places, place)
			} else {
				rest.places = append(rest.places, place)
			}
		}
		switch {
		case read.places == nil:
			continue
		case rest.places == nil:
			parts = append(parts, whole.cards)
			continue
		}
		// Dealing the fewer cards makes the fewer cases.
		few, many := &read, &rest
		if len(read.places) > len(rest.places) {
			few, many = many, few
		}
		few.cuts, many.cuts = fmt.Sprint(whole.cuts, few.places), fmt.Sprint(whole.cuts, many.places)
		few.depth, many.depth = whole.depth+1, whole.depth+1
		// Each further hand from one deck makes the questions harder, so a long series of them goes card by card.
		const mostHands = 5
		if whole.depth >= mostHands {
			left, _ := pool.Rolls(b, whole.cards).Fixed()
			whole.cards = pool.Fixed(left)
		}
		if d.slots[few.cuts] == nil {
			d.slots[few.cuts] = &Slot{}
		}
		dealt, ok := d.holding.Fixed(d.slots[few.cuts])
		if !ok {
			dealt = d.holding.fixCounted(d.slots[few.cuts], Deal(b, whole.cards, len(few.places)), 1)
		}
		dealt.EachPool(b, func(p *pool.Pool) Result {
			few.cards, many.cards = p, pool.Cancel(b, whole.cards, p)
			return Result{}
		})
		d.all[i] = read
		d.all, parts = append(d.all, rest), append(parts, read.cards)
	}
	return pool.Union(b, parts...)
}

// heldDeck is some places of a deck that a let holds.
type heldDeck struct {
	piles  *piles
	places []int
}

func (*heldDeck) Describe() string              { return "a list" }
func (*heldDeck) Traits() Traits                { return Held | Plural | Bulky }
func (d *heldDeck) Total(*budget.Budget) Result { return Of(d) }
func (d *heldDeck) Len() int                    { return len(d.places) }
func (d *heldDeck) Cases(b *budget.Budget, f func(Result) Result) Result {
	return f(FromTable(d.Outcomes(b)))
}

func (d *heldDeck) asPool(b *budget.Budget) (*pool.Pool, bool) {
	if len(slices.Compact(slices.Sorted(slices.Values(d.places)))) < len(d.places) {
		return nil, false
	}
	return d.piles.hand(b, d.places), true
}

func (d *heldDeck) score(b *budget.Budget, score scoring) Result {
	if cards, ok := d.asPool(b); ok {
		return scorePool(b, cards, score)
	}
	return FromTable(d.Outcomes(b)).Score(b, score)
}

func (d *heldDeck) Card(b *budget.Budget, place int) Result {
	return FromPool(d.piles.hand(b, d.places[place:place+1])).Total(b)
}

func (d *heldDeck) Cards(_ *budget.Budget, places []int) Result {
	if len(places) == 0 {
		return FromItems(nil)
	}
	chosen := make([]int, len(places))
	for i, place := range places {
		chosen[i] = d.places[place]
	}
	return Of(&heldDeck{d.piles, chosen})
}

func (d *heldDeck) Outcomes(b *budget.Budget) *dist.Dist {
	cards := make([]value.Value, len(d.places))
	for i := range cards {
		cards[i], _ = d.Card(b, i).Certain(b)
	}
	return dist.Constant(value.List(cards))
}
