package source

import (
	"strings"
	"testing"
)

func TestSuggest(t *testing.T) {
	long := strings.Repeat("a", 100)
	candidates := []string{"attack", "mean", "median", "P", "ac", "dégâts", "hit1", "hit2", long}
	for typed, want := range map[string]string{
		"atack":   "attack",
		"attakc":  "attack",
		"atttack": "attack",
		"maen":    "mean",
		"Median":  "median",
		"p":       "P",
		"degats":  "dégâts",
		"hit3":    "hit1",
		// Any short word is near any other, so only its case may differ.
		"x":        "",
		"dc":       "",
		"defence":  "",
		"":         "",
		long + "b": "",
	} {
		if got := Suggest(typed, candidates); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
