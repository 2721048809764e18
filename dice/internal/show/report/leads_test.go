package report

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

func TestLeadsAgreeWithExactFractionsAtEveryTarget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := numericListings().Draw(t, "x"), numericListings().Draw(t, "y")
		race := RaceOf(budget.Unlimited(), x, y)
		for _, l := range []*Listing{x, y} {
			for target := range l.Outcomes {
				reach := func(l *Listing) *big.Rat {
					return new(big.Rat).SetFrac(weightWhere(l, func(v value.Value) bool { return value.Order(v, target) >= 0 }), l.Total)
				}
				got := 0
				for _, lead := range race.Leads {
					if value.Order(lead.From, target) <= 0 && value.Order(target, lead.To) <= 0 {
						got = map[bool]int{true: 1, false: -1}[lead.First]
					}
				}
				if want := reach(x).Cmp(reach(y)); got != want {
					t.Fatalf("at %v the order is %d, want %d", target, got, want)
				}
			}
		}
	})
}

func TestTwoSmallDiceCrossOneLargeDie(t *testing.T) {
	race := RaceOf(budget.Unlimited(), sumOf(2, 6), sumOf(1, 12))
	want := []Lead{{true, value.Int(2), value.Int(7)}, {false, value.Int(9), value.Int(12)}}
	if !slices.Equal(race.Leads, want) || race.Crossings() != 1 || race.FirstNeverTrails() || race.Partial {
		t.Errorf("got %+v", race)
	}
}

func TestALeadTooSmallForAFloatIsSeen(t *testing.T) {
	coin := func(scale, extra int64) *Listing {
		b, half := dist.NewBuilder(budget.Unlimited()), new(big.Int).Lsh(big.NewInt(scale), 300)
		b.Add(value.Int(0), half)
		b.Add(value.Int(1), new(big.Int).Add(half, big.NewInt(extra)))
		return listingOf(b.Dist())
	}
	if race := RaceOf(budget.Unlimited(), coin(3, 1), coin(5, 0)); len(race.Leads) != 1 || !race.Leads[0].First {
		t.Errorf("got %+v, want the first to lead", race)
	}
	if race := RaceOf(budget.Unlimited(), coin(3, 0), coin(5, 0)); len(race.Leads) != 0 {
		t.Errorf("got %+v, want a level race", race)
	}
}

func TestTargetsInsideARemainderAreNotJudged(t *testing.T) {
	if race := RaceOf(budget.Unlimited(), weighted(50, 1), halving(41)); !race.Partial || race.Leads[0].To != value.Int(41) {
		t.Errorf("got %+v, want a partial race that ends at 41", race)
	}
}
