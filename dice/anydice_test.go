package dice

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAnyDiceDefinitionsLastAndStayApart(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "Y = 111")
	outputs(t, s, "X: 222")
	outputs(t, s, "function: twice N:n { result: 2 * N }")
	wantIn(t, shown(t, s, "output [twice X]"), "444", "read as an AnyDice program")
	if again := shown(t, s, "output X"); strings.Contains(again, "AnyDice") {
		t.Errorf("the note came twice:\n%s", again)
	}
	wantIn(t, failure(t, s, "X").Message, "X")
	wantIn(t, failure(t, s, "output Y").Message, "no variable called Y")
	wantIn(t, failure(t, s, "Y: 18").Hint, "Y = 18")
	wantIn(t, shown(t, s, "Y: 18 output Y + X"), "240")
	wantIn(t, shown(t, s, ":vars"), "Y = 111", "X: 222", "function: twice N:n")
	wantIn(t, shown(t, s, ":reset\n:vars"), "nothing is defined")
}

func TestASessionThatDefinesOutputKeepsItsMeaning(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "output = 111")
	wantIn(t, shown(t, s, "output d1"), "111")
	wantIn(t, shown(t, s, `output 7 / 2 + 330 named "x"`), "333")
}

func TestTheLastResultCrossesLanguages(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "def doubled() = 2 * _\nd4")
	outputs(t, s, "output [highest 1 of 2d2] + 2d6 - 1")
	wantIn(t, shown(t, s, "mean(doubled())"), "31/2")
	outputs(t, s, "output 700")
	outputs(t, s, "output 1 output 2")
	wantIn(t, failure(t, s, "_ + 77").Message, "several outputs")
	outputs(t, s, "output d{}")
	wantIn(t, failure(t, s, "_ + 1").Message, "empty die")
	wantIn(t, shown(t, s, "111\n_ * 3"), "333")
}

func TestAnyDiceFiles(t *testing.T) {
	inFolder(t, map[string]string{"wrong.anydice": "3d6", "rules.dice": "output = 3"})
	s := newSession(t, Options{AllowFiles: true})
	stop, _ := errors.AsType[*Error](s.RunFile(t.Context(), "wrong.anydice", nil))
	if stop == nil || stop.Hint != "write output 3d6" {
		t.Errorf("got %v", stop)
	}
	outputs(t, s, "X: 110")
	outputs(t, s, "output 5")
	outputs(t, s, "X: X + 1")
	wantIn(t, failure(t, s, ":save mine.dice").Hint, ".anydice")
	outputs(t, s, ":save mine.anydice")
	if saved, _ := os.ReadFile("mine.anydice"); string(saved) != "X: 110\nX: X + 1\n" {
		t.Errorf("saved %q", saved)
	}
	wantIn(t, shown(t, newSession(t, Options{AllowFiles: true}), ":load mine.anydice\noutput X * 7"), "777")
	wantIn(t, shown(t, newSession(t, Options{AllowFiles: true}), ":load rules.dice\noutput d1 * 111"), "333")
}

func TestAnyDiceIsCheckedAndCompleted(t *testing.T) {
	for text, want := range map[string]bool{
		"function: f N:n {": true, "function: f N:n {\n result: N\n}": false, "output 3d6 +": true, "output 3d6": false,
		"loop N over {1..3} {": true, "if X > 1 {": true, `\ a long`: true, "%%anydice\nX:": true, "%%anydice": true, "output )": false,
	} {
		if got := Incomplete(text); got != want {
			t.Errorf("%q: incomplete is %v", text, got)
		}
	}
	text := "function: f BONUS:n {\n result: [exp"
	start, words := newSession(t, Options{}).Complete(text, len(text))
	if start != len(text)-len("exp") || !slices.Equal(words, []string{"explode"}) {
		t.Errorf("got %v at %d", words, start)
	}
}

func TestHelpAtTheCursorSpeaksAnyDice(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "SIDES: 8 function: twice N:n { result: 2 * N }")
	const text = "output [twice [highest 1 of 2dSIDES]]"
	for word, want := range map[string]string{"wice": "result: 2 * N", "highest": "[highest 3 of 4d6]", "DES": "SIDES: 8"} {
		wantIn(t, s.Inspect(text, strings.Index(text, word)), want)
	}
}

// TestUncutSpellingsRun runs what the notes on cut-offs tell people to write.
func TestUncutSpellingsRun(t *testing.T) {
	s := newSession(t, Options{})
	notes := outputs(t, s, "%%anydice\nfunction: f { result: 1 + [f] } output [explode 2d2] + [f]")[0].Notes()
	_, exploding, _ := strings.Cut(strings.TrimSuffix(notes[0], " never stops"), "own language ")
	_, recursive, _ := strings.Cut(notes[1], "as in ")
	wantIn(t, shown(t, s, "mean("+exploding+") * 111"), "444")
	wantIn(t, shown(t, s, recursive+"\nmean(again())"), "4.2")
}

func TestAnyDiceVariableIsOfferedToAlea(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "DMG: 2d6+3")
	wantIn(t, failure(t, s, "DMG").Hint, "output DMG")
	wantIn(t, failure(t, s, "mean(DMG)").Hint, "output DMG")
}

func TestAnyDiceOutputsAreSpelledInAlea(t *testing.T) {
	s := newSession(t, Options{})
	got := outputs(t, s, `output 2d6+1 named "{a}" output d{} output 1@2d2`)[0].InAlea()
	if want := `2d6 + 1 as "{{a}}" vs 2d2kh1 as "1@2d2"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	outputs(t, s, "output 1@3d6")
	wantIn(t, shown(t, s, "roll _"), "d{…}")
}

func TestAConstantLeavesTheScaleToOtherCurves(t *testing.T) {
	svg := rendered(t, outputs(t, newSession(t, Options{}), "output d100 output 10d10 output 50")[0], Style{Format: SVG})
	wantIn(t, svg, "off the scale", ">4%<")
}
