package render

import (
	"math/big"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

func kept(face int64) report.Die { return report.Die{Face: value.Int(face), Kept: true} }

func exampleRoll() *report.Report {
	const source = "3d6ro1 drop lowest + hit(7) + 2"
	return &report.Report{Kind: report.Rolled, Rolls: []report.Roll{{
		Label: "damage", Source: source, Value: value.Int(23), Chance: new(value.Rat(big.NewRat(1, 8))),
		Terms: []report.Term{
			{Source: "3d6ro1 drop lowest", End: strings.Index(source, " + hit"), Sides: 6, Dice: []report.Die{
				kept(6), {Face: value.Int(1), Rerolled: true}, kept(5), {Face: value.Int(2)},
			}},
			{Source: "d20", Via: "hit(7)", Sides: 20, Dice: []report.Die{kept(14)}},
			{Source: "d8!", Via: "hit(7)", Sides: 8, Dice: []report.Die{{Face: value.Int(8), Kept: true, Exploded: true}, kept(2)}},
		},
	}}}
}

func TestARollShowsEveryDie(t *testing.T) {
	const want = `damage: 3d6ro1 drop lowest (6, [1]→5, [2]) + hit(7) + 2 = 23     chance of 23 or more: 12.5%
  hit(7): d20 (14), d8! (8!, 2)
`
	if got := Text(budget.Unlimited(), exampleRoll(), Options{Width: 100}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOnlySixSidedDiceGetPips(t *testing.T) {
	got := HTML(budget.Unlimited(), exampleRoll(), Options{})
	if strings.Count(got, "<img") != 4 || !strings.Contains(got, `alt="[2]"`) || !strings.Contains(got, ">14</span>") {
		t.Errorf("got %s", got)
	}
}

func TestAHugeRollSaysWhatItLeavesOut(t *testing.T) {
	r := exampleRoll()
	r.Rolls[0].Terms[0].Dice = make([]report.Die, 1000)
	if got := Text(budget.Unlimited(), r, Options{}); !strings.Contains(got, " 600 more)") || !strings.Contains(got, moreDice) {
		t.Errorf("got %s", got)
	}
}

func TestADefinitionIsOneLineOfText(t *testing.T) {
	b, two, seven, twelve := budget.Unlimited(), value.Int(2), value.Int(7), value.Int(12)
	for want, result := range map[string]report.Result{
		"x: defined\n":                {},
		"x = 7\n":                     {Value: &seven},
		"x: mean 7   range 2 to 12\n": {Odds: &report.Odds{Stats: report.Stats{Min: &two, Mean: &seven, Mode: &seven, Max: &twelve}}},
	} {
		result.Label = "x"
		r := &report.Report{Kind: report.Defined, Results: []report.Result{result}}
		for name, render := range formats() {
			if got := render(b, r, Options{}); name == "text" && got != want || name != "text" && got != render(b, &report.Report{Kind: report.Defined}, Options{}) {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}
