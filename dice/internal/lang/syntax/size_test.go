package syntax

import (
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

func TestNestingLimit(t *testing.T) {
	for _, c := range []struct{ before, inner, after string }{
		{"(", "1", ")"},
		{"[", "1", "]"},
		{"d{", "1", "}"},
		{"f(", "1", ")"},
		{"-", "1", ""},
		{"2^", "1", ""},
		{"not ", "true", ""},
		{"x -> ", "1", ""},
		{"let x = 1 in ", "x", ""},
		{"if true then ", "1", " else 2"},
		{"", "4d6", "kh3"},
		{"", "x", "[0]"},
		{"", "x", ".a"},
		{"", "d x", ".a"},
		{"{a: ", "1", "}"},
		{"", "d20", " + 1 advantage"},
	} {
		nested := func(n int) string { return strings.Repeat(c.before, n) + c.inner + strings.Repeat(c.after, n) }
		if _, stopped := parseText(nested(maxNesting)); stopped != nil {
			t.Errorf("%s, 1,000 deep: %v", nested(2), stopped)
		}
		for _, depth := range []int{maxNesting + 10, 100_000} {
			if _, stopped := parseText(nested(depth)); stopped == nil || stopped.Kind != fault.Limit || stopped.Span.File == nil {
				t.Errorf("%s, %d deep: got %v, want a limit with a place", nested(2), depth, stopped)
			}
		}
	}
}

func depthOf(e Expr) (depth int) {
	children(e, func(part Expr) { depth = max(depth, depthOf(part)) })
	return depth + 1
}

func TestLongIsNotDeep(t *testing.T) {
	for _, c := range []struct{ first, each, last string }{
		{"", "d6 + ", "1"},
		{"", "(4d6kh3) * ", "1"},
		{"", "d20 + 1 advantage - ", "1"},
		{"", "1 <= ", "1"},
		{"", "not x and ", "true"},
		{"", "if x[0] == 1 then f(1) else\n", "0"},
		{"[", "let x = 1 in -x, ", "]"},
		{"d{", "1: 2, ", "}"},
		{"d6", "ro1", ""},
	} {
		if depth := depthOf(expressionOf(t, c.first+strings.Repeat(c.each, 20_000)+c.last)); depth > 6 {
			t.Errorf("a run of %q is %d deep", c.each, depth)
		}
	}
}

// Each of these would take hours if some stretch of it were scanned once per character or per level.
func TestLongStretchesAreScannedOnce(t *testing.T) {
	const n = 1 << 20
	for _, text := range []string{
		strings.Repeat("let x = 1 in ", 900) + "x" + strings.Repeat("\n#", n),
		":load " + strings.Repeat("“", n),
		"1[" + strings.Repeat("«", n) + "]\n+ 1",
	} {
		statements, stopped := parseText(text)
		if stopped != nil || len(statements) != 1 || strings.Contains(OneLine(statements[0].Span()), "\n") {
			t.Errorf("%.20q: %d statements, and %v", text, len(statements), stopped)
		}
	}
}

func TestSizeLimits(t *testing.T) {
	for text, limit := range map[string]string{
		strings.Repeat(" ", MaxSource+1): "4 MiB",
		strings.Repeat("9", maxDigits+1): "70,000 digits",
	} {
		if _, stopped := parseText(text); stopped == nil || stopped.Kind != fault.Limit || !strings.Contains(stopped.Message, limit) {
			t.Errorf("got %v, want the limit of %s", stopped, limit)
		}
		if _, stopped := parseText(text[1:]); stopped != nil {
			t.Errorf("at the limit of %s: %v", limit, stopped)
		}
	}
}
