package plan

import (
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/lang/langtest"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Of panics on a plan that reads a variable out of scope.
func TestAPlanKeepsEveryRollOnceAndChangesNoNode(t *testing.T) {
	diceIn := func(p Plan) (places []int) {
		roots := []resolve.Node{p.Body}
		for _, b := range p.Bindings {
			roots = append(roots, b.Value)
		}
		for _, root := range roots {
			resolve.Visit(root, func(n resolve.Node) {
				if _, isDice := n.(*resolve.Dice); isDice {
					places = append(places, n.Info().Span.End)
				}
			})
		}
		return slices.Sorted(slices.Values(places))
	}
	planned := 0
	for _, root := range langtest.Roots(t) {
		resolve.Visit(root, func(n resolve.Node) {
			let, isLet := n.(*resolve.Let)
			if !isLet {
				return
			}
			written := Plan{let.Bindings, let.Body}
			want := diceIn(written)
			for _, p := range Of(let) {
				if planned++; !slices.Equal(diceIn(p), want) || !slices.Equal(diceIn(written), want) || !written.isClosed(let) {
					t.Errorf("a plan changes the dice of %s", resolve.Brief(let))
				}
			}
		})
	}
	if planned < 5 {
		t.Errorf("only %d plans were made", planned)
	}
}

func TestAChainIsBundledOnceItsNamesAreDead(t *testing.T) {
	let := langtest.Root(t, "let a = 9d6, b = a d6, c = b d6 in c").Root.(*resolve.Let)
	plans := Of(let)
	if len(plans) != 1 || len(plans[0].Bindings) != 1 || plans[0].Bindings[0].Variables[0].Name != "c" {
		t.Errorf("got %v, want one binding, of c", plans)
	}
	if plans := Of(langtest.Root(t, "let a = 9d6, b = a d6 in a + b").Root.(*resolve.Let)); plans != nil {
		t.Errorf("got %v for a let whose names are all read", plans)
	}
	if broken := (Plan{let.Bindings[1:], let.Body}); broken.isClosed(let) {
		t.Error("a plan that lacks a binding passes the check")
	}
}
