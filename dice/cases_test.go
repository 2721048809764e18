package dice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// knownCase is a program and its answers, in the format of testdata/cases/README.md.
type knownCase struct {
	title, program string
	wants          []string
}

var (
	caseEscape = regexp.MustCompile(`\\u[0-9a-f]{4}|\\[rt]`)
	caseRow    = regexp.MustCompile(`(\[.*?\]|"[^"]*"|[-\w/]+): ([\d/]+)`)
)

func parseCases(text string) (cases []knownCase) {
	for _, block := range strings.Split("\n"+text, "\n=== ")[1:] {
		lines := strings.Split(block, "\n")
		c := knownCase{title: lines[0]}
		var program []string
		for _, line := range lines[1:] {
			if want, ok := strings.CutPrefix(line, "--> "); ok {
				c.wants = append(c.wants, want)
			} else {
				program = append(program, line)
			}
		}
		c.program = caseEscape.ReplaceAllStringFunc(strings.Join(program, "\n"), func(escape string) string {
			r, _, _, _ := strconv.UnquoteChar(escape, 0)
			return string(r)
		})
		cases = append(cases, c)
	}
	return cases
}

type jsonNumber struct {
	Fraction *string
	Decimal  json.Number
}

type jsonResult struct {
	Kind, Label string
	Notes       []string
	Results     []jsonResult
	Value       json.RawMessage
	Probability json.RawMessage
	Outcomes    []struct {
		Value       json.RawMessage
		Probability json.RawMessage
	}
}

// spellJSON writes an outcome or a number as a case does.
func spellJSON(raw json.RawMessage) string {
	var list []json.RawMessage
	var number jsonNumber
	var text string
	switch {
	case json.Unmarshal(raw, &list) == nil:
		var elements []string
		for _, element := range list {
			elements = append(elements, spellJSON(element))
		}
		return "[" + strings.Join(elements, ", ") + "]"
	case json.Unmarshal(raw, &text) == nil:
		return `"` + text + `"`
	case json.Unmarshal(raw, &number) != nil:
		return string(raw)
	case number.Fraction == nil:
		return "≈" + number.Decimal.String()
	}
	return *number.Fraction
}

// roundsTo reports whether a number, exact or not, has the digits of want.
func roundsTo(number, want string) bool {
	got, ok := new(big.Rat).SetString(strings.TrimPrefix(number, "≈"))
	_, decimals, _ := strings.Cut(want, ".")
	return ok && got.FloatString(len(decimals)) == want
}

func (r jsonResult) check(want string) error {
	if answer, label, ok := strings.Cut(want, " as "); ok {
		if want = answer; r.Label != label {
			return fmt.Errorf("the label %q, want %q", r.Label, label)
		}
	}
	if (r.Kind == "distribution") != strings.HasPrefix(want, "{") {
		return fmt.Errorf("a %s, want %s", r.Kind, want)
	}
	if r.Kind == "distribution" {
		return r.checkOutcomes(want)
	}
	if number, ok := strings.CutPrefix(want, "about "); ok {
		return r.checkEstimate(number)
	}
	got := spellJSON(r.Value)
	if r.Kind == "chance" {
		got = spellJSON(r.Probability)
	}
	matches := got == want
	if digits, ok := strings.CutPrefix(want, "~"); ok {
		matches = roundsTo(got, digits)
	} else if digits, ok := strings.CutPrefix(want, "≈"); ok {
		matches = strings.HasPrefix(got, "≈") && roundsTo(got, digits)
	}
	if !matches {
		return fmt.Errorf("%.200s, want %s", got, want)
	}
	return nil
}

// checkEstimate allows two and a half times the interval, which is about five standard errors.
func (r jsonResult) checkEstimate(number string) error {
	var got struct {
		Fraction           *string
		Decimal, Low, High float64
	}
	text := r.Value
	if r.Kind == "chance" {
		text = r.Probability
	}
	want, _ := strconv.ParseFloat(number, 64)
	err := json.Unmarshal(text, &got)
	if err != nil || got.Fraction != nil || got.Low == got.High || want < got.Decimal-2.5*(got.Decimal-got.Low) || want > got.Decimal+2.5*(got.High-got.Decimal) {
		return fmt.Errorf("%.200s, want about %s", text, number)
	}
	return nil
}

func (r jsonResult) checkOutcomes(want string) error {
	wanted, got := map[string]string{}, map[string]string{}
	for _, row := range caseRow.FindAllStringSubmatch(want, -1) {
		wanted[row[1]] = row[2]
	}
	for _, outcome := range r.Outcomes {
		if value := spellJSON(outcome.Value); wanted[value] != "" || !strings.Contains(want, "…") {
			got[value] = spellJSON(outcome.Probability)
		}
	}
	if len(wanted) == 0 && want != "{}" || !maps.Equal(got, wanted) {
		return fmt.Errorf("%.300s, want %s", fmt.Sprint(got), want)
	}
	return nil
}

// runToJSON returns the results of a program, with comparisons and sweeps taken apart.
func runToJSON(ctx context.Context, program string) (results []jsonResult, notes []string, err error) {
	s, err := New(Options{})
	if err != nil {
		return nil, nil, err
	}
	err = s.Run(ctx, "case", program, func(o *Output) error {
		text, err := o.Render(ctx, Style{Format: JSON})
		for line := range strings.Lines(text) {
			var r jsonResult
			if err := json.Unmarshal([]byte(line), &r); err != nil {
				return err
			}
			if notes = append(notes, r.Notes...); r.Results == nil {
				r.Results = []jsonResult{r}
			}
			results = append(results, r.Results...)
		}
		return err
	})
	return results, notes, err
}

func checkStop(err error, kind, hint string) error {
	var stop *Error
	if !errors.As(err, &stop) {
		return fmt.Errorf("got %v, want it to stop: %s %s", err, kind, hint)
	}
	// The quoted line is left out, since it must not be what satisfies the hint.
	said := stop.Message + "\n" + stop.Hint
	reason := map[string]error{"failed": ErrAssert, "limit": ErrLimit}[kind]
	if stop.Unwrap() != reason || !strings.Contains(said, hint) || strings.Contains(said, "internal error") {
		return fmt.Errorf("want %s with %q, got\n%w", kind, hint, err)
	}
	return nil
}

// check says how a case fails, or returns nil.
func (c knownCase) check(ctx context.Context) error {
	if len(c.wants) == 0 {
		return errors.New("the case expects nothing")
	}
	results, notes, err := runToJSON(ctx, c.program)
	wants, said := c.wants[:len(c.wants)-1], strings.Join(notes, "\n")
	switch kind, text, _ := strings.Cut(c.wants[len(wants)], ": "); {
	case kind == "error" || kind == "failed" || kind == "limit":
		if err := checkStop(err, kind, text); err != nil || len(wants) == 0 {
			return err
		}
	case err != nil:
		return err
	case kind == "no note" && said != "", kind == "note" && !strings.Contains(said, text):
		return fmt.Errorf("the notes %q, want %s %s", notes, kind, text)
	case kind != "no note" && kind != "note":
		wants = c.wants
	}
	if len(results) != len(wants) {
		return fmt.Errorf("%d results, want %d", len(results), len(wants))
	}
	var wrong []error
	for i, result := range results {
		if err := result.check(wants[i]); err != nil {
			wrong = append(wrong, fmt.Errorf("%s: %w", result.Label, err))
		}
	}
	return errors.Join(wrong...)
}

func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/cases/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no case files: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			cases := parseCases(contents(t, path))
			if len(cases) == 0 {
				t.Fatal("no cases")
			}
			for _, c := range cases {
				t.Run(c.title, func(t *testing.T) {
					if err := c.check(t.Context()); err != nil {
						t.Errorf("\n%s\n%v", c.program, err)
					}
				})
			}
		})
	}
}

func TestWrongCasesFail(t *testing.T) {
	for _, wrong := range []string{
		"1",
		"1/3\n--> 1/2",
		"1/3\n--> ~0.334",
		"1/2\n--> ≈0.5",
		"1/2\n--> about 0.5",
		"mean(simulate(d6))\n--> about 3.6",
		"d2 == 1\n--> 1/3",
		"d2\n--> 1/2",
		"1\n--> {1: 1}",
		"d2\n--> {1: 1/2}",
		"d2\n--> {1: 1/3, …}",
		"d2\n--> {3: 1/2, …}",
		"d2\n--> {…}",
		"[1, 2]\n--> [2, 1]",
		"'a'\n--> \"b\"",
		"1 as 'a'\n--> 1 as b",
		"1; 2\n--> 1",
		"1\n--> 1\n--> 1",
		"1\n--> 1\n--> note: let",
		"8d6 > 5\n--> 1\n--> no note",
		"8d6 > 5\n--> 0\n--> note: cs",
		"1\n--> error",
		"1; d0\n--> 1",
		"1; d0\n--> 2\n--> error",
		"d0 # quoted\n--> error: quoted",
		"d0\n--> limit",
		"d0\n--> failed",
		"assert false\n--> error",
	} {
		if parseCases("=== wrong\n" + wrong)[0].check(t.Context()) == nil {
			t.Errorf("this passed:\n%s", wrong)
		}
	}
}
