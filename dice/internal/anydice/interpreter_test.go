package anydice

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

func TestAFailedProgramChangesNothing(t *testing.T) {
	in := New()
	runIn(in, budget.Unlimited(), "X: 1 function: f { result: X }")
	before := in.Definitions()
	_, f := runIn(in, budget.Unlimited(), `X: 2 Y: 3 function: f { result: 9 } set "explode depth" to 1 function: g X:n { result: Z } output [g d2]`)
	if f == nil || len(f.Calls) != 1 || f.Span.Text() != "Z" || f.Calls[0].Text() != "[g d2]" {
		t.Fatalf("got %#v", f)
	}
	r, _ := runIn(in, budget.Unlimited(), "output [f] output [maximum of [explode d2]]")
	if got := chances(r); got != "1: 1\n6: 1" || !slices.Equal(before, in.Definitions()) {
		t.Errorf("got %s, with %v", got, in.Definitions())
	}
}

func TestLabels(t *testing.T) {
	r := mustRun(t, `
		P: 2d6 + 1  S: {1..4}  T: {5, 2}  U: 3d{0, 0, 7}
		output 1 named "[P] [S] [T] [U] [p] [[S]"
		loop N over {2} { output Nd4 \ why \
			+ 1 }
		output P  P: 3  output P  output 4 named ""`, quickly)
	want := []string{"2d6 + 1 {1..4} {5, 2} 3d{0…7} [p] [{1..4}", "Nd4 + 1 (N=2)", "output 3: P", "output 4: P", "output 5"}
	for i, result := range r.Results {
		if result.Label != want[i] {
			t.Errorf("got %q, want %q", result.Label, want[i])
		}
	}
}

func TestIncomplete(t *testing.T) {
	const whole = "function: twice N:n {\n if N > 1 { result: [twice (N - 1)] }\n result: {1..2}@2d6 \\ why \\\n}"
	for end := len("function"); end < len(whole); end++ {
		if strings.HasSuffix(whole[:end], "1.") || isSmall(rune(whole[end])) && isSmall(rune(whole[end-1])) || strings.HasSuffix(whole[:end], "{\n if") {
			continue // in the middle of a token
		}
		if _, f := Parse(&source.File{Text: whole[:end]}); f == nil || f.Kind != fault.Incomplete {
			t.Errorf("%q gave %v", whole[:end], f)
		}
	}
}

func TestComplete(t *testing.T) {
	in := New()
	runIn(in, budget.Unlimited(), "ARMOUR: 15 function: attack ROLL:n versus AC:n { result: ROLL >= AC }")
	for before, want := range map[string]string{
		"outp":                                   "output",
		"output AR":                              "ARMOUR",
		"output 2dAR":                            "ARMOUR",
		"function: f BONUS:n {\n result: BO":     "BONUS",
		"output [a":                              "absolute attack",
		"output [attack [highest 1 of 2d20] v":   "versus",
		"output [highest 3 ":                     "of",
		"function: smite N:n hard {} output [sm": "smite",
		"function: f N:n hard {} output [f d6 ":  "hard",
		`set "expl`:                              "explode depth",
		`set "position order" to "l`:             "lowest first",
		`output 1 named "[AR`:                    "ARMOUR",
		`output 1 named "AR`:                     "",
		`\ outp`:                                 "",
	} {
		typed, words := in.Complete(before)
		words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) })
		slices.Sort(words)
		if got := strings.Join(slices.Compact(words), " "); got != want || !strings.HasSuffix(before, typed) {
			t.Errorf("%q: got %q for %q, want %q", before, got, typed, want)
		}
	}
}

func TestEveryExampleOfTheLibraryRuns(t *testing.T) {
	for _, example := range libraryExamples {
		mustRun(t, "output "+example, quickly)
	}
	for _, f := range library() {
		if !isLibraryWord(wordsOf(f.phrase.text)[0]) {
			t.Errorf("%s has no example", f.title)
		}
	}
}

// endless are programs that would go on for hours, each in another loop.
var endless = []string{
	"loop A over {1..9999} { loop B over {1..9999} { loop C over {1..9999} { } } }",
	"function: f R:s { result: [sort {R, 1}] } output [f 30d30]",
	"function: f A:n B:n C:n D:n E:n { result: A * B * C * D * E > 5 } output [f (d999) (d999) (d999) (d999) (d999)]",
	"function: f R:s { result: R > 3 } output [f 200000d6]",
	`set "maximum function depth" to 99 function: f N:n { result: [f 2 * N] + [f 2 * N + 1] + 1 } output [f 1]`,
	"S: {1..999999} loop A over S { X: [count S in S] }",
	"X: 7^200000 loop A over {1..999999} { Y: #X + X / 3 }",
	"X: d6 loop A over {1..999999} { X: (X + d6) / 1 }",
}

// pollCounter ends after so many looks at it, and so tests that a loop looks without timing it.
type pollCounter struct {
	context.Context
	left *int
}

func (c pollCounter) Err() error {
	*c.left--
	if *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestEveryLoopCanBeInterrupted(t *testing.T) {
	for _, text := range endless {
		b := budget.New(pollCounter{t.Context(), new(50)}, budget.Limits{})
		if _, f := runIn(New(), b, text); f == nil || f.Kind != fault.Interrupted {
			t.Errorf("%s gave %v", text, f)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, text := range append(endless, longhand+"output [best 2 of 2d3 (d4) {}] named \"x\"", "X: d{1..3:2, 5} output -#X@1d2d2 ^ !3 | {} \\ c \\",
		"output [explode 2d4] set \"explode depth\" to 3\n:set rows 7\noutput [middle 1 of 3d4]", "Output 1D8 x 3.5; N=6 // no") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Resembles(text)
		New().Complete(text)
		var answers []string
		for _, w := range []way{quickly, plainly} {
			in := New()
			in.plain = bool(w)
			r, stopped := runIn(in, budget.New(t.Context(), budget.Limits{Timeout: 20 * time.Millisecond, Memory: 1 << 28, Baseline: budget.Heap()}), text)
			if stopped != nil && stopped.Kind != fault.Limit && (stopped.Span.File == nil || stopped.Hint == "" || stopped.Span.Quote() == "") {
				t.Fatalf("%s has no place or no hint", stopped.Message)
			}
			if r != nil && !slices.ContainsFunc(r.Results, isLarge) {
				answers = append(answers, chances(r))
			}
		}
		if len(answers) == 2 && answers[0] != answers[1] {
			t.Fatalf("got\n%s\nand plainly\n%s", answers[0], answers[1])
		}
	})
}
