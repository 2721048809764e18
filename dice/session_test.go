package dice

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// slowProgram runs for hours in little memory.
const slowProgram = "len([0 for a in 1..99999 for b in 1..99999 if a * b < 0])"

func newSession(t *testing.T, options Options) *Session {
	t.Helper()
	s, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func outputs(t *testing.T, s *Session, src string) []*Output {
	t.Helper()
	var all []*Output
	err := s.Run(t.Context(), "", src, func(o *Output) error {
		all = append(all, o)
		return nil
	})
	if err != nil {
		t.Fatalf("%s\n%v", src, err)
	}
	return all
}

func rendered(t *testing.T, o *Output, style Style) string {
	t.Helper()
	text, err := o.Render(t.Context(), style)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// shown returns the text of the results and messages of a program that must succeed.
func shown(t *testing.T, s *Session, src string) string {
	t.Helper()
	var text strings.Builder
	for _, o := range outputs(t, s, src) {
		if o.Kind() != Confirmation {
			text.WriteString(rendered(t, o, Style{}))
		}
	}
	return text.String()
}

func failure(t *testing.T, s *Session, src string) *Error {
	t.Helper()
	err, ok := errors.AsType[*Error](s.Run(t.Context(), "", src, nil))
	if !ok {
		t.Fatalf("%q did not fail", src)
	}
	return err
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestKindsOfOutput(t *testing.T) {
	var kinds []Kind
	all := outputs(t, newSession(t, Options{}), "x = d6\nassert x > 0\nx\n:set rows 9\n:vars")
	for _, o := range all {
		kinds = append(kinds, o.Kind())
		if json := rendered(t, o, Style{Format: JSON}); (json != "") != (o.Kind() == Result) {
			t.Errorf("an output of kind %d has the JSON %q", o.Kind(), json)
		}
	}
	if want := []Kind{Confirmation, Result, Confirmation, Message}; !slices.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
}

func TestATitleDoesNotRepeatWhatWasJustTyped(t *testing.T) {
	inFolder(t, nil)
	s := newSession(t, Options{AllowFiles: true})
	o := outputs(t, s, "111 *\n 7")[0]
	if got := rendered(t, o, Style{}); got != "777\n" {
		t.Errorf("got %q", got)
	}
	wantIn(t, rendered(t, o, Style{Format: JSON}), "111 * 7")
	outputs(t, s, ":save a.txt")
	wantIn(t, contents(t, "a.txt"), "111 * 7 = 777")
	wantIn(t, shown(t, s, `111 * 7 as "product"`)+shown(t, s, "1 + 1; 2 + 2"), "product = 777", "1 + 1 = 2", "2 + 2 = 4")
}

func TestStatementsBeforeAMistakeStand(t *testing.T) {
	for _, mistake := range []string{"1 / 0", "2d6 )", ":nonsense"} {
		s := newSession(t, Options{})
		if err := failure(t, s, "x = 5\n"+mistake+"\nx = 6"); err.Line != 2 {
			t.Errorf("%s failed on line %d", mistake, err.Line)
		}
		wantIn(t, shown(t, s, "x * 111"), "555")
	}
}

func TestReasons(t *testing.T) {
	s := newSession(t, Options{})
	for src, want := range map[string]error{
		"1 / 0":                             nil,
		"assert d6 > 1":                     ErrAssert,
		"9^9^9^9":                           ErrLimit,
		strings.Repeat(" ", MaxSource+1):    ErrLimit,
		":quit":                             ErrQuit,
		"exit()":                            ErrQuit,
		"exit":                              ErrQuit,
		":set timeout 0.01\n" + slowProgram: ErrLimit,
	} {
		if got := failure(t, s, src).Unwrap(); got != want {
			t.Errorf("%.20q: got %v, want %v", src, got, want)
		}
		outputs(t, s, ":set timeout 60")
	}
	wantIn(t, shown(t, s, strings.Repeat(" ", MaxSource-7)+"111 * 7"), "777")
}

func TestErrorQuotesTheEarlierCellAndTheCall(t *testing.T) {
	s := newSession(t, Options{})
	if err := s.Run(t.Context(), "rules", "\ndef share(n) = 12 / n", nil); err != nil {
		t.Fatal(err)
	}
	err := s.Run(t.Context(), "cell 2", "1 + share(0)", nil)
	if err == nil {
		t.Fatal("it divided by zero")
	}
	wantIn(t, err.Error(), "error: ", "at rules:2:", "  2 | def share(n) = 12 / n\n",
		"reached from cell 2:1:5\n  1 | 1 + share(0)\n    |     ^^^^^^^^")
}

func TestErrorsAreShortAndHoldNoEscapes(t *testing.T) {
	s := newSession(t, Options{})
	for _, src := range []string{
		":help \x1b[2J", ":set \x1b[2J 1", "\x1b[2J", "assert false, \"\u009b2J\"",
		":help " + strings.Repeat("x", 100_000), "def f(n) = 1 + g(n + 1)\ndef g(n) = f(n)\nf(0)",
	} {
		err := s.Run(t.Context(), "a\x1b[2J", src, nil)
		if err == nil || len(err.Error()) > 2000 || strings.ContainsAny(err.Error(), "\x1b\u009b") {
			t.Errorf("%.40q gave %.3000q", src, err)
		}
	}
}

func TestABugBecomesAnErrorAndTheSessionLivesOn(t *testing.T) {
	s := newSession(t, Options{})
	outputs(t, s, "x = 111")
	working := s.languages.Alea.Interpreter
	s.languages.Alea.Interpreter = nil
	bug := failure(t, s, "x + 1")
	wantIn(t, bug.Error(), "internal error", "bug in alea", "1 | x + 1")
	wantIn(t, bug.Stack, "(*run).statement")
	if mistake := failure(t, s, "1 +* 2"); !errors.Is(bug, ErrInternal) || errors.Is(mistake, ErrInternal) || mistake.Stack != "" {
		t.Errorf("a bug is %v, and a mistake is %v with the stack %q", errors.Unwrap(bug), errors.Unwrap(mistake), mistake.Stack)
	}
	s.languages.Alea.Interpreter = working
	wantIn(t, shown(t, s, "x * 7"), "777")
}

func TestEmitStopsTheRun(t *testing.T) {
	s := newSession(t, Options{})
	full := errors.New("full")
	if err := s.Run(t.Context(), "", "1\nx = 2", func(*Output) error { return full }); err != full {
		t.Errorf("got %v", err)
	}
	failure(t, s, "x")
}

func TestProgressAndInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	done := 0
	s := newSession(t, Options{Progress: func(time.Duration) { cancel() }, ProgressDone: func() { done++ }})
	o := outputs(t, s, "2d6")[0]
	if err := s.Run(ctx, "", slowProgram, nil); !errors.Is(err, context.Canceled) || done != 1 {
		t.Errorf("got %v, and progress ended %d times", err, done)
	}
	if err := s.Run(ctx, "", "1", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a short statement gave %v", err)
	}
	if _, err := o.Render(ctx, Style{}); !errors.Is(err, context.Canceled) {
		t.Errorf("rendering gave %v", err)
	}
	wantIn(t, shown(t, s, "111 * 7"), "777")
}

func TestOutputKeepsItsSettings(t *testing.T) {
	all := outputs(t, newSession(t, Options{}), ":set digits 4\n:set view table\n2d6 >= 7\n:set digits 1\n:set view chart")
	wantIn(t, rendered(t, all[2], Style{}), "58.3333%")
	if view := all[2].View(); view != "table" {
		t.Errorf("the view is %s", view)
	}
	if _, err := all[2].Render(t.Context(), Style{Format: "pdf"}); err == nil {
		t.Error("it rendered an unknown format")
	}
}

func TestSessionsRunAtOnce(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			odds, err := Eval(t.Context(), "def f(n) = if n == 0 then 0 else d6 + f(n - 1)\nmax(f(8), 10d6kh3 + d6!) >= 1")
			if err != nil || odds.Stats().Mean.String() != "1" {
				t.Errorf("got %v, %v", odds, err)
			}
		})
	}
	group.Wait()
}
