package pool

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// listedSource is one of a list of rolls; its state says which.
type listedSource struct {
	starts []move
	places [][]int // of each roll's dice, ascending
	rolls  *big.Int
}

func newListedSource(b *budget.Budget, l *layout, rolls *dist.Dist) *listedSource {
	s := &listedSource{rolls: rolls.Total()}
	for roll, weight := range rolls.All() {
		b.Charge(10 * roll.Cost())
		places := []int{-1}
		if roll.Kind() == value.PoolKind {
			places = make([]int, len(roll.Items()))
			for i, die := range roll.Items() {
				places[i] = l.place(die)
			}
			slices.Sort(places)
		}
		if len(places) > 0 && places[0] < 0 {
			l.lost = l.lost.And(roll.Doubt())
			continue
		}
		s.starts = append(s.starts, move{next: len(s.places), weight: weight})
		s.places = append(s.places, places)
	}
	return s
}

func (s *listedSource) start() []move { return s.starts }

func (s *listedSource) moves(face, roll int) []move {
	first, _ := slices.BinarySearch(s.places[roll], face)
	end, _ := slices.BinarySearch(s.places[roll], face+1)
	return []move{{tally{count: end - first}.code(), roll, one}}
}

func (s *listedSource) rest(int, int) *big.Int { return one }
func (s *listedSource) spent(int) bool         { return false }
func (s *listedSource) total() *big.Int        { return s.rolls }
