// Package plan rewrites a let into others that come to the same, and have fewer cases.
package plan

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Plan is bindings and a body that come to the same as those of a let, unless a Bundle among them cannot stand alone.
type Plan struct {
	Bindings []*resolve.Binding
	Body     resolve.Node
}

// Of returns the plans of a let, the best first.
func Of(let *resolve.Let) (plans []Plan) {
	candidates := []Plan{{let.Bindings, let.Body}}
	if named, ok := withNamedCounts(let); ok {
		candidates = slices.Insert(candidates, 0, named)
	}
	for _, candidate := range candidates {
		if bindings := regroup(candidate, let.Given); bindings != nil {
			plans = append(plans, Plan{bindings, candidate.Body})
		}
	}
	for _, p := range plans {
		if !p.isClosed(let) {
			panic("plan: a rewrite reads a variable that is out of scope")
		}
	}
	return plans
}

// isClosed reports whether every variable that the plan reads is bound before it, or around the let.
func (p Plan) isClosed(let *resolve.Let) bool {
	scope, ok := inScope(let.Locals, p.Bindings)
	return ok && readsOnly(p.Body, scope) && (let.Given == nil || readsOnly(let.Given, scope))
}

func inScope(outer []*resolve.Variable, bindings []*resolve.Binding) (scope []*resolve.Variable, ok bool) {
	scope = slices.Clone(outer)
	for _, b := range bindings {
		if !readsOnly(b.Value, scope) {
			return nil, false
		}
		scope = append(scope, b.Variables...)
	}
	return scope, true
}

func readsOnly(n resolve.Node, scope []*resolve.Variable) bool {
	if bundle, isBundle := n.(*Bundle); isBundle {
		inner, ok := inScope(bundle.Locals, bundle.Bindings)
		if !ok || bundle.Last != nil && !readsOnly(bundle.Last.Value, inner) {
			return false
		}
	}
	return resolve.ListsItsLocals(n) && !slices.ContainsFunc(n.Info().Locals, func(v *resolve.Variable) bool { return !slices.Contains(scope, v) })
}
