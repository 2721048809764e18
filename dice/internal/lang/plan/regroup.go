package plan

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
)

// Once nothing later reads a name of a let, cases that differ only in that name have the same future. So the bindings
// that it is tied to become a let of their own, whose result is the names that are still read. Its cases then merge:
//
//	let shots = 20d6, hits = shots d6 cs>=3, wounds = hits d6 cs>=4 in wounds
//	let wounds = (let hits = (let shots = 20d6 in shots d6 cs>=3) in hits d6 cs>=4) in wounds

// Bundle is some bindings of a let that are worked out on their own. It comes to the value of Last if that is set, and else to
// the one variable of Results, or to the list of them.
type Bundle struct {
	resolve.Facts
	Bindings []*resolve.Binding
	Last     *resolve.Binding
	Results  []*resolve.Variable
}

const (
	mostRegrouped = 200 // bindings, since the work grows with their square
	mostResults   = 4   // of a bundle, whose cases are all listed
)

// regroup returns other bindings, which fix the same names that are read, or nil if it has none better.
func regroup(let Plan, given resolve.Node) []*resolve.Binding {
	if len(let.Bindings) < 2 || len(let.Bindings) > mostRegrouped {
		return nil
	}
	lastRead := map[*resolve.Variable]int{}
	for i, b := range let.Bindings {
		for _, v := range b.Value.Info().Locals {
			lastRead[v] = i
		}
	}
	for _, n := range []resolve.Node{given, let.Body} {
		if n == nil {
			continue
		}
		for _, v := range n.Info().Locals {
			lastRead[v] = len(let.Bindings)
		}
	}
	var plan []*resolve.Binding
	isPool := map[*resolve.Variable]bool{}
	changed, groups := false, map[*resolve.Variable]*resolve.Binding{}
	for i, b := range let.Bindings {
		if dice, ok := b.Value.(*resolve.Dice); ok && dice.Count != nil && !b.Unpack {
			isPool[b.Variables[0]] = !b.Variables[0].OnlyTotal
		}
		if f := b.Value.Info(); !f.HasDice && len(f.Locals)+len(f.Globals) == 0 {
			plan = append(plan, b) // a constant ties nothing together
			continue
		}
		tied, others := tiedTo(b, plan, groups)
		var live []*resolve.Variable
		dead := 0
		for _, v := range resolve.VariablesOf(tied) {
			if lastRead[v] > i {
				live = append(live, v)
			} else if v.IsRead {
				dead++
			}
		}
		// Several results are a list, which would add up the dice.
		listsDice := len(live) > 1 && slices.ContainsFunc(live, func(v *resolve.Variable) bool { return isPool[v] })
		if len(tied) == 1 || listsDice || dead == 0 || len(live) == 0 || len(live) > min(dead+1, mostResults) {
			plan = append(plan, b)
			continue
		}
		plan = append(others, &resolve.Binding{Variables: live, Unpack: len(live) > 1, Value: bundle(tied, live)})
		changed = true
	}
	if !changed {
		return nil
	}
	return plan
}

// tiedTo parts earlier bindings into those that b is tied to by any chain of reading, with b last, and the others.
// Groups has for each earlier variable the latest binding that it is tied to, and is brought up to date.
func tiedTo(b *resolve.Binding, earlier []*resolve.Binding, groups map[*resolve.Variable]*resolve.Binding) (tied, others []*resolve.Binding) {
	read := map[*resolve.Binding]bool{}
	for _, v := range b.Value.Info().Locals {
		read[groups[v]] = true
	}
	delete(read, nil)
	for _, other := range earlier {
		if len(other.Variables) > 0 && read[groups[other.Variables[0]]] {
			tied = append(tied, other)
		} else {
			others = append(others, other)
		}
	}
	tied = append(tied, b)
	for _, v := range resolve.VariablesOf(tied) {
		groups[v] = b
	}
	return tied, others
}

func bundle(bindings []*resolve.Binding, results []*resolve.Variable) *Bundle {
	last := bindings[len(bindings)-1]
	parts := make([]resolve.Node, len(bindings))
	for i, b := range bindings {
		parts[i] = b.Value
	}
	n := &Bundle{Facts: resolve.Made(last.Value, parts, resolve.VariablesOf(bindings)...), Bindings: bindings, Results: results}
	// The last roll need not be fixed twice.
	if !last.Unpack && slices.Equal(results, last.Variables) {
		n.Bindings, n.Last = bindings[:len(bindings)-1], last
	}
	return n
}

func (n *Bundle) Binds() []*resolve.Variable { return resolve.VariablesOf(n.Bindings) }
