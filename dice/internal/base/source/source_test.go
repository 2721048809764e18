package source

import (
	"strings"
	"testing"
)

// spanOf returns the span of the text between ⟦ and ⟧, in a file without those marks.
func spanOf(marked string) Span {
	before, rest, _ := strings.Cut(marked, "⟦")
	inside, after, _ := strings.Cut(rest, "⟧")
	return Span{&File{Text: before + inside + after}, len(before), len(before + inside)}
}

func TestPosition(t *testing.T) {
	for marked, want := range map[string][2]int{
		"⟦a⟧":              {1, 1},
		"\ufeffa⟦b⟧":       {1, 2},
		"dégâts ⟦=⟧":       {1, 8},
		"a\nb\r\nc\r\t⟦d⟧": {4, 2},
		"a\r\n\r\n⟦⟧":      {3, 1},
	} {
		if line, column := spanOf(marked).Position(); [2]int{line, column} != want {
			t.Errorf("%q: got %d:%d, want %v", marked, line, column, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for marked, want := range map[string]string{
		"1\r\n2d6⟦r1⟧ + 1\r\n3":           "  2 | 2d6r1 + 1\n    |    ^^",
		"攻撃 + ⟦防御⟧":                       "  1 | 攻撃 + 防御\n    |        ^^^^",
		"e\u0301\t⟦x⟧":                    "  1 | e\u0301 x\n    |   ^",
		"a ⟦(b\nc)⟧":                      "  1 | a (b\n    |   ^^",
		"ab⟦⟧":                            "  1 | ab\n    |   ^",
		"\x1b[2J\u202e⟦x⟧":                "  1 | \ufffd[2J\ufffdx\n    |      ^",
		strings.Repeat("\n", 9) + "⟦d0⟧ ": "  10 | d0 \n     | ^^",
	} {
		if got := spanOf(marked).Quote(); got != want {
			t.Errorf("%q: got\n%s\nwant\n%s", marked, got, want)
		}
	}
}

func TestQuoteOfAHugeLineIsItsNeighbourhood(t *testing.T) {
	const huge = 1 << 18
	got := spanOf(strings.Repeat("é", huge) + "⟦" + strings.Repeat("x", huge) + "⟧" + strings.Repeat("ü", huge)).Quote()
	want := "  1 | …" + strings.Repeat("é", 60) + strings.Repeat("x", 60) + "…" + strings.Repeat("ü", 60) + "…\n" +
		"    | " + strings.Repeat(" ", 61) + strings.Repeat("^", 61)
	if got != want {
		t.Errorf("got\n%.1000s\nwant\n%s", got, want)
	}
}
