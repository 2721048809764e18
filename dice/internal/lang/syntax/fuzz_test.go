package syntax

import (
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

func expressionsOf(s Statement) (all []Expr) {
	switch s := s.(type) {
	case *Assignment:
		return []Expr{s.Value}
	case *Assert:
		return []Expr{s.Condition}
	case *Show:
		for _, item := range s.Items {
			all = append(append(all, item.Value), item.Label...)
		}
		for _, loop := range s.Loops {
			all = append(append(all, loop.List), loop.Label...)
		}
		all = append(all, s.Title...)
	}
	return all
}

// FuzzParse also catches text that takes too long, since the fuzzer fails an input that hangs.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"4d6 drop lowest + 2d20kh1[hit] - 3dF\n  + d% >= 50%",
		"def f(a, let b) =\r\n  let [x, y] = a, z = d6 given x > z in if x == 1 then 'a' else if not b then \"b\" else -2^x",
		"mean(n d6ro<=2!!(>= 5)min2cs>=t) as “{n}{{” vs d{1..4: 2, [0, 1]} for n in 1..3 # c",
		"roll {2d6, d12}kl1 + -5 advantage; assert [x for x in xs if x[0] ≠ 1] == [], «why»",
		"def f(a, b = {if: a.d6, c: []}) = a.n d b.s!! depth 2 cs>=b.t\nf([1: 2], b: {})[0..1] for [x, y] in z as 'a' if x titled \"{y}\"",
		":set digits 3\n%load 'a b'\nf = (a, b) -> a × 1.5 ÷ b // 2\n4d6\nreroll 1 once",
		"6d10>=8!>=9", "n d s r<2x>5kh1cs>=8df=1", "(1d4! 1d6!)k1", "{3d20+5}>21",
		"output [highest 3 of 4d6] named \"x\"", "/roll 2d6r<2", "X: 4d6d1", "6#4d6", "3d6!=6", "3d6!p", "5 × d6", "1,5", "6x4d6",
		"\ufeffdégâts\u00a0= ２d６ − 1 # \u2028", "{4d6 + 3d8}kh2", "d{1-6}cs5+", "7%-3", "roll = 1; roll kh1", "4d6 keep best 3", "\xff\x00",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Text: text}
		statements, stopped := Parse(file)
		rest := source.Span{File: file, End: len(text)}
		for _, s := range statements {
			if !rest.Contains(s.Span()) || s.Span().Start >= s.Span().End {
				t.Fatalf("the statement at %d..%d is empty or out of order", s.Span().Start, s.Span().End)
			}
			rest.Start = s.Span().End
			for _, e := range expressionsOf(s) {
				checkTree(t, s.Span(), e)
			}
		}
		if stopped == nil || len(text) > MaxSource {
			return
		}
		if !rest.Contains(stopped.Span) || stopped.Span.Start > stopped.Span.End {
			t.Fatalf("%v: the place %d..%d is not in the unread text", stopped, stopped.Span.Start, stopped.Span.End)
		}
		if said := stopped.Message + stopped.Hint; stopped.Message == "" || strings.Contains(said, "%!") && !strings.Contains(text, "%") {
			t.Fatalf("a broken message: %q", said)
		}
		if quote := stopped.Span.Quote(); strings.Count(quote, "\n") != 1 || len(quote) > 2000 {
			t.Fatalf("a broken quote: %q", quote)
		}
		// A prompt waits on incomplete text, and the line break that it then adds must not spoil it.
		if _, again := parseText(text + "\n"); stopped.Kind == fault.Incomplete && (again == nil || again.Kind != fault.Incomplete) {
			t.Fatalf("incomplete, but with a line break: %v", again)
		}
	})
}

func checkTree(t *testing.T, statement source.Span, e Expr) {
	if words := InWords(e); strings.Contains(words, "%") {
		t.Fatalf("broken words: %q", words)
	}
	Contains(e, func(part Expr) bool {
		if span := part.Span(); !statement.Contains(span) || span.Start > span.End {
			t.Fatalf("a %T at %d..%d is outside its statement", part, span.Start, span.End)
		}
		return false
	})
	if line := OneLine(e.Span()); strings.ContainsAny(line, "\r\n") {
		t.Fatalf("not one line: %q", line)
	}
}
