package decimal

import (
	"math"
)

// search finds strongly connected parts by Pearce's form of Tarjan's algorithm, without recursion.
// One search may begin within another, if a node needs the value of others in order to be expanded.
type search struct {
	marks []int32 // by node: 0 if it has not been met, its lowest link while it is open, or done
	open  []Node  // left, but in a part that is not whole yet
	path  []visit
	count int32
}

type visit struct {
	node          Node
	next          int32 // among its targets
	order         int32
	leadsToItself bool
}

const done = math.MaxInt32

// eachPart calls found with each part that root leads to and that has not been found before, after all those that it leads to.
// Targets gives those of a node. A part is a cycle unless it is one node that does not lead to itself.
func (s *search) eachPart(g *Graph, root Node, targets func(Node) []Node, found func(part []Node, isCycle bool)) {
	base, outer := len(s.path), s.count
	enter := func(n Node) {
		s.count++
		s.marks[n] = s.count
		s.path = Grown(g.budget, s.path, 1)
		s.path[len(s.path)-1] = visit{node: n, order: s.count}
	}
	if s.fit(g); s.marks[root] == 0 {
		enter(root)
	} else if s.marks[root] != done {
		panic(Unsolved)
	}
visiting:
	for len(s.path) > base {
		all := targets(s.path[len(s.path)-1].node)
		s.fit(g)
		top := &s.path[len(s.path)-1]
		n, lowest := top.node, s.marks[top.node]
		for i, target := range all[top.next:] {
			mark := s.marks[target]
			if mark == 0 {
				top.next, s.marks[n] = top.next+int32(i), lowest
				enter(target)
				continue visiting
			}
			if mark != done {
				lowest, top.leadsToItself = min(lowest, mark), top.leadsToItself || target == n
			}
		}
		g.budget.Charge(20 + 3*len(all))
		if lowest <= outer {
			panic(Unsolved) // a node of the outer search would depend on its own value
		}
		order, isLoop, start := top.order, top.leadsToItself, len(s.open)
		s.path, s.marks[n] = s.path[:len(s.path)-1], lowest
		s.open = Grown(g.budget, s.open, 1)
		if s.open[start] = n; lowest < order {
			continue
		}
		for start > 0 && s.marks[s.open[start-1]] >= order {
			start--
		}
		part := s.open[start:]
		found(part, len(part) > 1 || isLoop)
		for _, member := range part {
			s.marks[member] = done
		}
		s.open = s.open[:start]
	}
}

func (s *search) fit(g *Graph) {
	if missing := len(g.nodes) - len(s.marks); missing > 0 {
		s.marks = Grown(g.budget, s.marks, missing)
	}
}

// order is the parts that a node leads to, each after all those that it leads to.
type order struct {
	all    []Node
	cycles [][2]int32 // the start and end of each among those
}

// orderFrom does not look past the nodes that are waiting, nor past the end of a round.
func (g *Graph) orderFrom(roots ...Node) order {
	o, s := order{}, search{}
	for i := 0; i < len(roots); i++ {
		s.eachPart(g, roots[i], func(n Node) []Node {
			r, targets := g.RuleOf(n)
			if r.Kind == Round {
				roots = append(roots, targets[0])
				return nil
			}
			return targets
		}, func(part []Node, isCycle bool) {
			start := len(o.all)
			o.all = Grown(g.budget, o.all, len(part))
			if copy(o.all[start:], part); isCycle {
				o.cycles = append(o.cycles, [2]int32{int32(start), int32(len(o.all))})
			}
		})
	}
	return o
}

// forwards yields the parts, each before all those that it leads to, and whether it is a cycle.
func (o order) forwards(yield func([]Node, bool) bool) {
	for end := len(o.all); end > 0; {
		start, last := end-1, len(o.cycles)-1
		isCycle := last >= 0 && int(o.cycles[last][1]) == end
		if isCycle {
			start, o.cycles = int(o.cycles[last][0]), o.cycles[:last]
		}
		if !yield(o.all[start:end], isCycle) {
			return
		}
		end = start
	}
}
