package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// outline spells a tree as each node's type, with its parts in brackets. A leaf is its text.
func outline(e Expr) string {
	var parts []string
	children(e, func(part Expr) { parts = append(parts, outline(part)) })
	kind := strings.TrimPrefix(fmt.Sprintf("%T", e), "*syntax.")
	var keys []Key
	switch e := e.(type) {
	case *Name, *Literal:
		return e.Span().Text()
	case *Field:
		keys = []Key{e.Key}
	case *Record:
		keys = e.Keys
	case *Call:
		keys = e.Named
	}
	for _, key := range keys {
		kind += "." + key.Name
	}
	return kind + "(" + strings.Join(parts, " ") + ")"
}

func TestDataNotation(t *testing.T) {
	for text, want := range map[string]string{
		"{}":                               "Record()",
		"{if: 1,\n d6:d6, }.d6":            "Field.d6(Record.if.d6(1 Dice(6)))",
		"d{a: 2}":                          "Dice(a 2)",
		"d{{a: 2}: 3, {}}":                 "Dice(Record.a(2) 3 Record())",
		"-f(x).a[0].b^2":                   "Negation(Arithmetic(Field.b(Index(Field.a(Call(f x)) 0)) 2))",
		"w.n d f.s cs>=w.a.b":              "Successes(Dice(Field.n(w) Field.s(f)) HalfComparison(Field.b(Field.a(w))))",
		"a.lo..a.hi":                       "Range(Field.lo(a) Field.hi(a))",
		"f(1, b: 2, c: >= 3)":              "Call.b.c(f 1 2 HalfComparison(3))",
		"f(b = 2)":                         "Call(f Comparison(b 2))",
		"def f(a, let b = a) = b":          "Lambda(a b)",
		"[a: 2, 1..3: n, b]":               "List(a Range(1 3) b 2 n)",
		"[a for [a, _] in ps if a]":        "Comprehension(ps a a)",
		"6d10! once cs>=8":                 "Successes(Dice(6 10 once) HalfComparison(8))",
		"4d6!!DEPTH2kh3":                   "Select(Dice(4 6 2) 3)",
		"d10!(>= 9) depth(n)":              "Dice(10 Bracket(HalfComparison(9)) Bracket(n))",
		"d6 reroll 1 once!":                "Dice(6 1)",
		"4d6 drop lowest titled 'a'":       "Select(Dice(4 6) drop)",
		"p > 50% titled 'a'":               "Comparison(p 50%)",
		"titled + once + depth titled 'a'": "Arithmetic(titled once depth)",
	} {
		if got := outline(expressionOf(t, text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLoopsAndTitleOfAStatement(t *testing.T) {
	statements, stopped := parseText("a for [a, b] in ps as 'P' if a if b\n  for n in ns\n  titled '{k}'")
	if stopped != nil || len(statements) != 1 {
		t.Fatalf("%d statements, and %v", len(statements), stopped)
	}
	show := statements[0].(*Show)
	var got []string
	for _, loop := range show.Loops {
		got = append(got, fmt.Sprintf("%v %v %s %d", loop.IsFilter(), loop.Names(), outline(loop.List), len(loop.Label)))
	}
	const want = "false [a b] ps 1; true [] a 0; true [] b 0; false [n] ns 0"
	if strings.Join(got, "; ") != want || outline(show.Title[1]) != "k" {
		t.Errorf("got %q, titled %v", got, show.Title)
	}
}

func TestNewWordsDoNotContinueALine(t *testing.T) {
	for _, text := range []string{
		"d6!\nonce", "d6!\ndepth (2)", "d6\ntitled", "d6\ntitled = 'a'", "n for n in 1..2\nif a then 1 else 2",
	} {
		if statements, stopped := parseText(text); stopped != nil || len(statements) != 2 {
			t.Errorf("%q: %d statements, and %v", text, len(statements), stopped)
		}
	}
}

func TestDoubtfulDataNotationIsRefused(t *testing.T) {
	for text, hint := range map[string]string{
		"{a: 1, a: 2}":             "remove one",
		"{a: 1, 2}":                "every field",
		`{"hit bonus": 1}`:         "{hit_bonus: …}",
		"{a = 1}":                  "{a: …}",
		"w.hp = 3":                 "==",
		"2d{good}.success":         "(2d{good}).success",
		"4d6kh w.n":                "kh(w.n)",
		"5d6cs>=w.t+1":             "after w.t",
		"f(a: 1, 2)":               "come last",
		"def f(a = 1, b) = a":      "defaults last",
		"def f(a: 1) = a":          "f(a = 5)",
		"xs[1:3]":                  "xs[0..2]",
		"[1-6: 2]":                 "1..6",
		"a for a, b in ps":         "for [a, b] in",
		"a for [] in ps":           "for [n, t] in",
		"d6 titled":                `titled "`,
		"n titled 'a' for n in ns": "at the end",
		"4d6!kh3 depth 2":          "straight after",
		"4d6!kh3 once":             "d6! once",
		"d6! depth n":              "depth(n)",
	} {
		if _, stopped := parseText(text); stopped == nil || stopped.Kind != fault.Mistake || !strings.Contains(stopped.Hint, hint) {
			t.Errorf("%q: got %+v, want the hint %q", text, stopped, hint)
		}
	}
}

func TestUnfinishedDataIsIncomplete(t *testing.T) {
	for begun, rest := range map[string]string{
		"w = {": "a: 1}", "{a:": "1}", "{a: 1,": "b: 2}", "f(a: 1,": "b: 2)", "def f(a = 1, b": "= 2) = a", "[1:": "2]", "n for n in ns if": "n",
	} {
		if _, stopped := parseText(begun); stopped == nil || stopped.Kind != fault.Incomplete {
			t.Errorf("%q is not incomplete: %v", begun, stopped)
		}
		if _, stopped := parseText(begun + "\n" + rest); stopped != nil {
			t.Errorf("%q does not finish %q: %v", rest, begun, stopped)
		}
	}
}

func TestLimitedExplosionInWords(t *testing.T) {
	const want = "roll one six-sided die, roll again and add to any die that shows 6 (at most 2 times for each die)"
	if got := InWords(expressionOf(t, "d6!! depth 2")); got != want {
		t.Errorf("got %q", got)
	}
}
