package resolve

import "slices"

// Once nothing later reads a name of a let, cases that differ only in that name have the same future. So the bindings
// that it is tied to become a let of their own, whose result is the names that are still read. Its cases then merge:
//
//	let shots = 20d6, hits = shots d6 cs>=3, wounds = hits d6 cs>=4 in wounds
//	let wounds = (let hits = (let shots = 20d6 in shots d6 cs>=3) in hits d6 cs>=4) in wounds

// Bundle is some bindings of a let that are worked out on their own. It comes to the value of Last if that is set, and else to
// the one variable of Results, or to the list of them.
type Bundle struct {
	Facts
	Bindings []*Binding
	Last     *Binding
	Results  []*Variable
}

const (
	mostRegrouped = 200 // bindings, since the work grows with their square
	mostResults   = 4   // of a bundle, whose cases are all listed
)

// Plan is bindings and a body that come to the same as those of a let, unless a Bundle among them cannot stand alone.
type Plan struct {
	Bindings []*Binding
	Body     Node
}

// plansOf is given the level of the let's first variable, and that after its last.
func plansOf(let *Let, level, next int) (plans []Plan) {
	candidates := []Plan{{let.Bindings, let.Body}}
	if named, ok := withNamedCounts(let, level, next); ok {
		candidates = slices.Insert(candidates, 0, named)
	}
	for _, candidate := range candidates {
		if bindings := regroup(candidate, let.Given); bindings != nil {
			plans = append(plans, Plan{bindings, candidate.Body})
		}
	}
	return plans
}

// regroup returns other bindings, which fix the same names that are read, or nil if it has none better.
func regroup(let Plan, given Node) []*Binding {
	if len(let.Bindings) < 2 || len(let.Bindings) > mostRegrouped {
		return nil
	}
	lastRead := map[*Variable]int{}
	for i, b := range let.Bindings {
		for _, v := range b.Value.Info().Locals {
			lastRead[v] = i
		}
	}
	for _, n := range []Node{given, let.Body} {
		if n == nil {
			continue
		}
		for _, v := range n.Info().Locals {
			lastRead[v] = len(let.Bindings)
		}
	}
	var plan []*Binding
	isPool := map[*Variable]bool{}
	changed, groups := false, map[*Variable]*Binding{}
	for i, b := range let.Bindings {
		if dice, ok := b.Value.(*Dice); ok && dice.Count != nil && !b.Unpack {
			isPool[b.Variables[0]] = !b.Variables[0].OnlyTotal
		}
		if f := b.Value.Info(); !f.HasDice && len(f.Locals)+len(f.Globals) == 0 {
			plan = append(plan, b) // a constant ties nothing together
			continue
		}
		tied, others := tiedTo(b, plan, groups)
		var live []*Variable
		dead := 0
		for _, v := range variablesOf(tied) {
			if lastRead[v] > i {
				live = append(live, v)
			} else if v.IsRead {
				dead++
			}
		}
		// Several results are a list, which would add up the dice.
		listsDice := len(live) > 1 && slices.ContainsFunc(live, func(v *Variable) bool { return isPool[v] })
		if len(tied) == 1 || listsDice || dead == 0 || len(live) == 0 || len(live) > min(dead+1, mostResults) {
			plan = append(plan, b)
			continue
		}
		plan = append(others, &Binding{Variables: live, Unpack: len(live) > 1, Value: bundle(tied, live)})
		changed = true
	}
	if !changed {
		return nil
	}
	return plan
}

func variablesOf(bindings []*Binding) (variables []*Variable) {
	for _, b := range bindings {
		variables = append(variables, b.Variables...)
	}
	return variables
}

// tiedTo parts earlier bindings into those that b is tied to by any chain of reading, with b last, and the others.
// Groups has for each earlier variable the latest binding that it is tied to, and is brought up to date.
func tiedTo(b *Binding, earlier []*Binding, groups map[*Variable]*Binding) (tied, others []*Binding) {
	read := map[*Binding]bool{}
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
	for _, v := range variablesOf(tied) {
		groups[v] = b
	}
	return tied, others
}

func bundle(bindings []*Binding, results []*Variable) *Bundle {
	last := bindings[len(bindings)-1]
	n := &Bundle{Facts: Facts{ID: lastID.Add(1), Written: last.Value.Info().Written, Span: last.Value.Info().Span}, Bindings: bindings, Results: results}
	parts := make([]Node, len(bindings))
	for i, b := range bindings {
		parts[i] = b.Value
	}
	n.gather(parts, everyLevel)
	own := variablesOf(bindings)
	n.Locals = slices.DeleteFunc(n.Locals, func(v *Variable) bool { return slices.Contains(own, v) })
	// The last roll need not be fixed twice.
	if !last.Unpack && slices.Equal(results, last.Variables) {
		n.Bindings, n.Last = bindings[:len(bindings)-1], last
	}
	return n
}
