package dice

import (
	"errors"
	"strings"
	"testing"

	"github.com/alea-dice/alea/dice/internal/lang"
)

// A record whose fields roll must be rolled before anything but the walk sees it. This hands one to every built-in and operator.
func TestEverythingTakesOrRefusesRecords(t *testing.T) {
	uses := []string{
		"$ + $", "-$", "2 * $", "$ == $", "1 < $ < 2", "not $", "$[0]", "$[0..1]", "[1, 2][$]", "$.a", "($)d2", "d($)", "d{$}", "d{1: $}", "$kh1", "$min1",
		"$cs1", "2d2cs($)", "d2ro($)", "{$, $}kh1", "$ advantage", "1..$", "[$: 2]", "[1: $]", "[x for x in $]", "[a for [a, b] in $]", "x for x in $",
		"let [a, b] = $ in a", "let x = $ given d2 == 1 in x", "if $ then 1 else 2", `1 as "{$}"`, "count(2d2, == $)", "map(2d2, x -> $)",
		"fold(2d2, 0, (s, f, n) -> $)", "iterate(0, x -> $, 2)", "sort([1, 2], x -> $)", "filter([1], x -> $)", "$(1)",
	}
	for _, builtin := range lang.Builtins() {
		for _, arguments := range []string{"$", "$, $", "$, 1", "1, $", "$, x -> x", "$, x -> true", "$, x -> x, 1"} {
			if given := 1 + strings.Count(arguments, ","); builtin.Fewest <= given && given <= builtin.Most && builtin.Name != "simulate" {
				uses = append(uses, builtin.Name+"("+arguments+")")
			}
		}
	}
	s := newSession(t, Options{Settings: map[string]string{"seed": "1"}})
	outputs(t, s, "one = {a: d2}; two = [one, {a: 2d2}]; either = if d2 == 1 then one else {a: 3}; some = if d2 == 1 then two else [one, 1]")
	for _, use := range uses {
		for _, name := range []string{"one", "two", "either", "some"} {
			for _, prefix := range []string{"", "roll "} {
				program := prefix + strings.ReplaceAll(use, "$", "("+name+")")
				err := s.Run(t.Context(), "", program, nil)
				if err != nil && (errors.Is(err, ErrInternal) || strings.Contains(err.Error(), "cannot be used here")) {
					t.Errorf("%s: %v", program, err)
				}
			}
		}
	}
}
