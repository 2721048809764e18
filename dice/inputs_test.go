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

func TestADefaultFollowsOtherInputs(t *testing.T) {
	const program = "input a = 3 in 1..9\ninput b = a in 1..9 as \"at {a}\"\ninput c = 3 in 1..a\ninput t = a > 5\n100 * b + 10 * c + t"
	calculator := newSession(t, Options{}).Calculator("", program)
	for _, step := range [][2]string{{"3", "330"}, {"7", "731"}, {"2", "220"}} {
		values, shown := map[string]string{"a": step[0]}, ""
		show := func(o *Output) error {
			shown = rendered(t, o, Style{})
			return nil
		}
		if err := calculator.Run(t.Context(), values, show); err != nil {
			t.Fatal(err)
		}
		wantIn(t, shown, step[1])
		wantIn(t, shown, "at "+step[0]+" = "+step[0])
		if err := newSession(t, Options{Inputs: values}).Run(t.Context(), "", program, show); err != nil {
			t.Fatal(err)
		}
		wantIn(t, shown, step[1])
	}
	wantIn(t, failure(t, newSession(t, Options{Inputs: map[string]string{"a": "2", "c": "3"}}), program).Message, "c cannot be 3")
}

func TestAnAssignedValueIsForOneScriptAndYieldsToAControl(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.dice": "input n = 5 in 1..9\nn\n:save n.csv", "b.dice": "input n = 2 in 1..3"} {
		if err := WriteFile(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	s := newSession(t, Options{AllowFiles: true})
	outputs(t, s, "n = 9")
	first := s.Calculator("", ":load a.dice")
	for _, step := range []struct {
		calculator *Calculator
		values     map[string]string
		want       string
	}{
		{first, nil, "9"}, {first, map[string]string{"n": "3"}, "3"},
		{s.Calculator("", ":load b.dice"), nil, "2"}, {s.Calculator("", "input n = 4 in 1..9"), nil, "4"},
	} {
		if err := step.calculator.Run(t.Context(), step.values, nil); err != nil || step.calculator.Inputs()[0].Value != step.want {
			t.Errorf("got %v and %v, want %s", step.calculator.Inputs(), err, step.want)
		}
	}
}

func TestResultsSayWhichValuesTheyAreFor(t *testing.T) {
	for format, want := range map[Format]string{
		Text: "For n = 2.", JSON: `"inputs":{"n":2}`, CSV: "input_n\nn d4,2,1/16,0.0625,1,0.0625,2,2", Markdown: "For n = 2.", HTML: "For n = 2.", SVG: "For n = 2.",
	} {
		wantIn(t, written(t, "input n = 2\ninput unused = 1\nn d4", Style{Format: format}), want)
	}
}
