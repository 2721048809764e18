package dice

import (
	"regexp"
	"strings"
	"testing"
)

func TestARollMarksWhatCounted(t *testing.T) {
	for program, want := range map[string]string{
		"2d{9, 9} cs>=8":                      `(9✓, 9✓)`,
		"d{5}!!5 depth 1 cs>=8":               `(5!✓, 5)`,
		"let p = 2d1 in count(p, 1) + len(p)": `(1✓, 1✓)`,
		"max(d1, 2d1, d1)":                    `max(d1 ([1]), 2d1 (1, 1), d1 ([1]))`,
		"min(d1, d1)":                         `min(d1 (1), d1 ([1]))`,
		"max(3, d1)":                          `max(3, d1 (1))`,
	} {
		wantIn(t, shown(t, newSession(t, Options{}), "roll "+program), want)
	}
}

func TestAnyDicesDiceAreRolledAsTheyFall(t *testing.T) {
	for program, want := range map[string]string{
		"[highest 3 of 4d6] + 1":             "4d6kh3 + 1",
		"[lowest 2 of 2d4 and 2d6]":          "pool(2d4, 2d6)kl2",
		"[middle 1 of 3d(d4 + 1)]":           "repeat(3, d4 + 1)dh1kh1",
		"2d[highest of d4 and [explode d3]]": "max(d4, (d3!! depth 2)) + max(d4, (d3!! depth 2))",
		"[explode 2d3]":                      "(d{2d3}!! depth 2)",
	} {
		s := newSession(t, Options{})
		o := outputs(t, s, "output "+program+` named "x"`)[0]
		odds := func(o *Output) string {
			return regexp.MustCompile(`(?m)^.*?,`).ReplaceAllString(rendered(t, o, Style{Format: CSV}), "")
		}
		if spelled := o.InAlea(); !strings.HasPrefix(spelled, want+" as") || odds(outputs(t, s, spelled)[0]) != odds(o) {
			t.Errorf("%s is spelled %s, or that has other odds", program, spelled)
		}
	}
}

func TestLayoutsOfResults(t *testing.T) {
	html := func(program string) string {
		return rendered(t, outputs(t, newSession(t, Options{}), program)[0], Style{Format: HTML})
	}
	if got := html("d1000 <= n for n in 1..1000"); strings.Contains(got, "in all") || !strings.Contains(got, "of 1000 rows") {
		t.Error("a table that is cut has another count of its rows")
	}
	wantIn(t, html("20d6 > 70"), "/<wbr>")
	if charts := strings.Count(html("P(3d6 == k) vs 1 / k for k in 3..18"), "<img"); charts != 1 {
		t.Errorf("chances and a formula for them have %d charts", charts)
	}
}
