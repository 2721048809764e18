package resolve_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/lang/langtest"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// nodesIn finds the nodes that a value's fields hold, without relying on Parts.
func nodesIn(v reflect.Value, found map[resolve.Node]bool) {
	switch v.Kind() {
	case reflect.Interface:
		if n, ok := v.Interface().(resolve.Node); ok {
			found[n] = true
		}
	case reflect.Pointer:
		if _, isVariable := v.Interface().(*resolve.Variable); !isVariable && !v.IsNil() {
			nodesIn(v.Elem(), found)
		}
	case reflect.Slice:
		for i := range v.Len() {
			nodesIn(v.Index(i), found)
		}
	case reflect.Struct:
		for field, inner := range v.Fields() {
			if field.IsExported() && !slices.Contains([]string{"Facts", "Equated", "Looped", "Key", "Named", "NameSpan"}, field.Name) {
				nodesIn(inner, found)
			}
		}
	}
}

func TestEachNodeKnowsItsPartsAndWhatTheyRead(t *testing.T) {
	for _, root := range langtest.Roots(t) {
		resolve.Visit(root, func(n resolve.Node) {
			facts, held := n.Info(), map[resolve.Node]bool{}
			nodesIn(reflect.ValueOf(n), held)
			if len(held) != len(facts.Parts) || slices.ContainsFunc(facts.Parts, func(part resolve.Node) bool { return !held[part] }) {
				t.Errorf("%s lists %d of its %d parts", resolve.Brief(n), len(facts.Parts), len(held))
			}
			if !resolve.ListsItsLocals(n) {
				t.Errorf("%s does not list its free variables", resolve.Brief(n))
			}
			resolve.Visit(n, func(inner resolve.Node) {
				_, isDice := inner.(*resolve.Dice)
				if global, ok := inner.(*resolve.Global); ok && !slices.Contains(facts.Globals, global.Slot) || isDice && !facts.HasDice {
					t.Errorf("%s does not know of %s", resolve.Brief(n), resolve.Brief(inner))
				}
			})
		})
	}
}

func TestANameMeansItsInnermostBinding(t *testing.T) {
	for text, want := range map[string][]int{ // the level of each use of x, or -1 for the global
		"x + (let x = x in x) + x":              {-1, -1, 0, -1},
		"let x = 1, x = x + 1 given x > 1 in x": {0, 1, 1},
		"[x for x in x if x > 1 for x in x]":    {-1, 0, 0, 1},
		"let x = 1 in f(x -> x, x)":             {1, 0},
	} {
		var got []int
		resolve.Visit(langtest.Root(t, text).Root, func(n resolve.Node) {
			if local, ok := n.(*resolve.Local); ok {
				got = append(got, local.Variable.Level)
			} else if resolve.NameOf(n) == "x" {
				got = append(got, -1)
			}
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
