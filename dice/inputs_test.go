package dice

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const swordProgram = `d4
input level = 5 in 1..9 as "Level"
input rank = 1 in 1..level
input weapon = "axe" in [{kind: "axe", damage: d12}, {kind: "maul", damage: 2d6}]
input sharp = false
input extra = d4
mean(weapon.damage + level + rank + sharp + extra)
roll 20d100`

func TestInputsAreListedWithoutWork(t *testing.T) {
	outline, err := newSession(t, Options{}).Skim(t.Context(), "", swordProgram+"\nassert false")
	var got []string
	for _, input := range outline.Inputs {
		got = append(got, fmt.Sprint(input.Name, " ", input.Control, " ", input))
	}
	want := []string{
		"level slider Level: 1 to 9 (default 5)", "rank slider 1 to 5 (default 1)", "weapon menu axe or maul (default axe)",
		"sharp tickbox true or false (default false)", "extra field a number or dice (default d4)",
	}
	if err != nil || !slices.Equal(got, want) || outline.Roll != "weapon.damage + level + rank + sharp + extra" {
		t.Errorf("got %q, the roll %q and %v", got, outline.Roll, err)
	}
}

func TestAValueIsNeverCode(t *testing.T) {
	for _, given := range []string{"extra=level", "extra=mean(d6)", "extra=d6; d8", "extra=", "level=10", "level=4+1", "weapon=d12", "sharp=maybe"} {
		name, text, _ := strings.Cut(given, "=")
		wantIn(t, failure(t, newSession(t, Options{Inputs: map[string]string{name: text}}), swordProgram).Message, name+" cannot be")
	}
}

// Whatever has been run before, a calculator must show what a new session would.
func TestACalculatorKeepsOnlyWhatAChangeCannotAffect(t *testing.T) {
	seeded := map[string]string{"seed": "1"}
	calculator := newSession(t, Options{Settings: seeded}).Calculator("sword", swordProgram)
	for _, values := range []map[string]string{nil, {"level": "9", "rank": "9"}, {"weapon": "maul", "extra": "2d6 + 1"}, {"level": "0"}, {"sharp": "yes"}, nil} {
		var got, want string
		collectIn := func(text *string) func(*Output) error {
			return func(o *Output) error {
				*text += rendered(t, o, Style{Format: JSON})
				return nil
			}
		}
		gotErr := calculator.Run(t.Context(), values, collectIn(&got))
		wantErr := newSession(t, Options{Settings: seeded, Inputs: values}).Run(t.Context(), "sword", swordProgram, collectIn(&want))
		if got != want || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || len(calculator.Inputs()) != 5 {
			t.Errorf("%v: got %v and\n%s\nwant %v and\n%s", values, gotErr, got, wantErr, want)
		}
	}
}

func TestAValueGivesWayWhenItIsNoLongerAChoice(t *testing.T) {
	calculator := newSession(t, Options{}).Calculator("sword", swordProgram)
	for _, level := range []string{"9", "3"} {
		if err := calculator.Run(t.Context(), map[string]string{"level": level, "rank": "8"}, nil); err != nil {
			t.Fatal(err)
		}
	}
	if rank := calculator.Inputs()[1]; rank.Value != "3" {
		t.Errorf("the rank is %s", rank.Value)
	}
}

func TestResultsSayWhichValuesTheyAreFor(t *testing.T) {
	for format, want := range map[Format]string{
		Text: "For n = 2.", JSON: `"inputs":{"n":2}`, CSV: "input_n\nn d4,2,1/16,0.0625,1,0.0625,2,2", Markdown: "For n = 2.", HTML: "For n = 2.", SVG: "For n = 2.",
	} {
		wantIn(t, written(t, "input n = 2\ninput unused = 1\nn d4", Style{Format: format}), want)
	}
}
