package syntax

import (
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

func parseText(text string) ([]Statement, *fault.Fault) { return Parse(&source.File{Text: text}) }

func expressionOf(t *testing.T, text string) Expr {
	t.Helper()
	statements, stopped := parseText(text)
	if stopped != nil || len(statements) != 1 {
		t.Fatalf("%.80q: %d statements, and %v", text, len(statements), stopped)
	}
	if assignment, ok := statements[0].(*Assignment); ok {
		return assignment.Value
	}
	return statements[0].(*Show).Items[0].Value
}

func TestIncompleteTextCanBeFinished(t *testing.T) {
	for begun, rest := range map[string]string{
		"2d6 +":                    "3",
		"2d6 + # why\n\n":          "3",
		"2d6 >=":                   "7",
		"1..":                      "6",
		"not":                      "true",
		"true and":                 "true",
		"(2d6":                     ")",
		"max(1,":                   "2)",
		"d{1: ":                    "2}",
		"{d6, d8":                  "}kh1",
		"[x for x in":              "1..3]",
		"4d6kh(":                   "3)",
		"x =":                      "1",
		"x ->":                     "x",
		"def f(a,":                 "b) = a",
		"def f(a)":                 "= a",
		"def f(a) =":               "a",
		"if true":                  "then 1 else 2",
		"if true then 1":           "else 2",
		"if true then 1 else if x": "then 2 else 3",
		"let x = d6":               "in x",
		"let x = d6,":              "y = 1 in x",
		"let x = d6 given x > 1":   "in x",
		"2d6 vs":                   "d12",
		"2d6 as":                   `"a"`,
		"n for n":                  "in 1..2",
		"assert true,":             `"why"`,
		"1; 2 *":                   "3",
		// Names from an earlier cell, spelled like other tools' keywords.
		"mod +":   "1",
		"show(1,": "2)",
		"DEF -":   "1",
	} {
		if _, stopped := parseText(begun); stopped == nil || stopped.Kind != fault.Incomplete {
			t.Errorf("%q is not incomplete: %v", begun, stopped)
		}
		if _, stopped := parseText(begun + "\n" + rest); stopped != nil {
			t.Errorf("%q does not finish %q: %v", rest, begun, stopped)
		}
	}
}

func TestWrongTextIsNotIncomplete(t *testing.T) {
	for _, text := range []string{
		"2d", "4d6 keep", "4d6 drop", "d6ro", "d6 reroll 1", "5d6cs>=", "5d6cs5+", "2d6[fire", `"open`, `1 as "{x"`, `1 as "{(x"`,
		"2d6)", "(2d6]", "(1 2", "1 + ;", "(2d6r1", "if true else", "let 3", "def f(1", "{1, 2}", "/roll (", "// (",
	} {
		if _, stopped := parseText(text); stopped == nil || stopped.Kind != fault.Mistake {
			t.Errorf("%q is not a mistake: %+v", text, stopped)
		}
	}
}

func TestFaultsPointAtThePlace(t *testing.T) {
	for text, place := range map[string]string{
		"1\n2d6r1 + 3":           "r1",
		"2d6 + 3 damage":         "damage",
		"x = max(1,\n2\ny = 3":   "(",
		"if true then 1\n2d6":    "if",
		"d6 as 'a {1 2} b'":      "2",
		"dégâts ≧ 3":             "≧",
		"10d10cs>7 + 1":          "cs>7",
		"output [highest 3 of]":  "output",
		"mod + 2d6r1":            "r1",
		"show(2d6r1)":            "r1",
		"d{0, 1-6}":              "1-6",
		"2 + 5 × d6 + 1":         "5 × d6",
		"def f(a, b, a) = a + b": "a",
	} {
		if _, stopped := parseText(text); stopped == nil || stopped.Span.Text() != place {
			t.Errorf("%q: got %+v, want a fault at %q", text, stopped, place)
		}
	}
}

func TestStatementsBeforeAFaultAreKept(t *testing.T) {
	statements, stopped := parseText("x = 1 # one\n:set digits 3 # few\n2d6\n  + x; 2d6r1; 4")
	var texts []string
	for _, s := range statements {
		texts = append(texts, s.Span().Text())
	}
	if want := []string{"x = 1", ":set digits 3", "2d6\n  + x"}; stopped == nil || !slices.Equal(texts, want) {
		t.Errorf("got %q and %v, want %q and a fault", texts, stopped, want)
	}
}

func TestCommandArguments(t *testing.T) {
	for text, want := range map[string][2]string{
		":save! my file.csv ":      {"save!", "my file.csv"},
		"%load a#1.dice # comment": {"load", "a#1.dice"},
		`:load "a; b #c.dice"; 1`:  {"load", `"a; b #c.dice"`},
		":load Bob's.dice; 1":      {"load", "Bob's.dice"},
		":vars\r\n+ 1":             {"vars", ""},
	} {
		statements, stopped := parseText(text)
		if stopped != nil {
			t.Fatalf("%q: %v", text, stopped)
		}
		if c := statements[0].(*Command); [2]string{c.Name, c.Argument} != want {
			t.Errorf("%q: got %q %q, want %q", text, c.Name, c.Argument, want)
		}
	}
}

func TestSpacedFateIsMarked(t *testing.T) {
	for text, want := range map[string]string{"4dF": "", "4 df": "", "4 d F": "F", "4d f": "f"} {
		if dice := expressionOf(t, text).(*Dice); dice.SpacedFate != want || len(dice.Faces) != 3 {
			t.Errorf("%q: marked %q, with %d faces", text, dice.SpacedFate, len(dice.Faces))
		}
	}
}

func TestOneLine(t *testing.T) {
	for text, want := range map[string]string{
		"2d6  +  3":                    "2d6  +  3",
		"2d6 # a\r\n  # b\n\t+ 3":      "2d6 + 3",
		"if x == \"# 1\"\nthen 'a  b'": `if x == "# 1" then 'a  b'`,
	} {
		if got := OneLine(source.Span{File: &source.File{Text: text}, End: len(text)}); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestInWords(t *testing.T) {
	for text, want := range map[string]string{
		"4d6 drop lowest": "roll 4 six-sided dice, drop the lowest, add them up",
		"d20 + 5 dis":     "roll one twenty-sided die, do that twice and keep the lower, then add 5",
		"2d7ro<=2 - d4":   "roll 2 7-sided dice, reroll 2 or less once, add them up, then subtract one four-sided die",
		"5d10!cs(> 7)":    "roll 5 ten-sided dice, roll another whenever one shows 10, count the dice that show more than 7",
		"4dFkh1":          "roll 4 Fate dice, keep the highest",
		"n d6":            "",
		"d{f, 2}":         "",
		"4d6kh(n)":        "",
		"2 * d6":          "",
	} {
		if got := InWords(expressionOf(t, text)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
