package decimal

import (
	"math"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// system is the equations of one cycle: each unknown is a constant plus multiples of the others, or else the best of them.
// Its arrays are used again for the next.
type system struct {
	budget *budget.Budget
	matrix
	read matrix // as sweeps take it, once one has
	// isChain is set if the factors of each row are chances, and so add up to 1 with its exit.
	isChain, hasChoices bool
	// isForward is set if the unknowns are how often each node is visited, so that each term adds to its unknown from its row.
	isForward bool
	slack     float64 // the most of any rule

	x, radii, slacks, scratch []float64
	solution                  []Ball
	elimination               elimination
	outside                   struct {
		factors []float64
		targets []Node
	}
}

type matrix struct {
	rows  []equation
	terms []term
}

type equation struct {
	first, end int32   // of its terms
	constant   Ball    // infinitely bad if there is none to choose
	size       float64 // of what has been added up to that
	exit       float64
	error      float64 // of the sum of its terms, as a share of their size
	sense      float64
}

type term struct {
	unknown int32
	factor  float64
}

func (m *matrix) termsOf(row *equation) []term { return m.terms[row.first:row.end] }

// gather makes the equations of a part. Its nodes are numbered through places, which has no negative number. Values is nil for forward ones.
func (s *system) gather(g *Graph, part []Node, places []int32, values []Ball) {
	for i, n := range part {
		places[n] = -1 - int32(i)
	}
	s.budget, s.isChain, s.hasChoices, s.isForward, s.slack = g.budget, true, false, values == nil, 0
	s.matrix, s.read = matrix{Grown(g.budget, s.rows[:0], len(part)), s.terms[:0]}, matrix{}
	g.noteCycle(part)
	out, canLeave := &s.outside, false
	for i, n := range part {
		r, targets := g.RuleOf(n)
		row := equation{first: int32(len(s.terms)), error: float64(len(targets)+2)*Unit + r.Error, sense: r.Kind.sense()}
		out.factors, out.targets = out.factors[:0], out.targets[:0]
		for k, target := range targets {
			if place := places[target]; place < 0 {
				s.terms = Grown(g.budget, s.terms, 1)
				s.terms[len(s.terms)-1] = term{-1 - place, r.Factors[k]}
			} else {
				out.factors, out.targets, row.exit = append(out.factors, r.Factors[k]), append(out.targets, target), row.exit+r.Factors[k]
			}
		}
		g.budget.Charge(20 + 8*len(targets))
		row.end, s.slack = int32(len(s.terms)), max(s.slack, r.Slack)
		switch own := s.termsOf(&row); {
		case row.sense != 0:
			s.isChain, s.hasChoices, row.constant.Mid = false, true, -row.sense*math.Inf(1)
			if len(out.targets) > 0 {
				row.constant = best(row.sense, out.targets, values)
			}
		case r.Kind == Sum:
			s.isChain, row.exit = s.isChain && len(own) == 1 && own[0].factor == 1 && r.Error == 0, 0
			fallthrough
		case !s.isForward:
			row.constant, row.size = weighted(r, out.factors, out.targets, values)
		}
		s.rows[i], canLeave = row, canLeave || row.exit > 0
	}
	for _, n := range part {
		places[n] = 0
	}
	if s.isChain && !canLeave {
		panic(Endless)
	}
}

// A small cycle is eliminated at once. A large one is swept, unless that proves slow.
const smallCycle, firstSweeps, mostSweeps = 40, 200, 1 << 20

// solve returns the unknowns, which last until the next gather.
func (s *system) solve() []Ball {
	n := len(s.rows)
	for _, array := range []*[]float64{&s.x, &s.radii, &s.slacks, &s.scratch} {
		*array = Grown(s.budget, (*array)[:0], n)
		clear(*array)
	}
	switch {
	case s.hasChoices && s.isHeavy():
		panic(Unsolved)
	case s.isChain && n <= smallCycle && s.eliminate():
	case s.sweep(firstSweeps) && s.widen(10*firstSweeps):
	case s.isChain && s.eliminate():
	case s.sweep(mostSweeps) && s.widen(mostSweeps):
	default:
		panic(Unsolved)
	}
	s.solution = s.solution[:0]
	for i, x := range s.x {
		s.solution = append(s.solution, Ball{x, s.radii[i]})
	}
	return s.solution
}

// isHeavy reports whether the factors of some row come to more than 1. If none do, the solutions of a system with
// choices are connected, so one that is isolated is the only one.
func (s *system) isHeavy() bool {
	return slices.ContainsFunc(s.rows, func(row equation) bool {
		weight := 0.0
		for _, t := range s.termsOf(&row) {
			weight += math.Abs(t.factor)
		}
		return row.sense == 0 && weight > 1+row.error
	})
}

// readRows returns the equations with a row for each unknown. That takes a forward system's terms to their other end.
func (s *system) readRows() *matrix {
	if !s.isForward {
		return &s.matrix
	}
	if s.read.rows != nil {
		return &s.read
	}
	s.budget.Reserve(float64(80*len(s.rows) + 16*len(s.terms)))
	s.read = matrix{slices.Clone(s.rows), make([]term, len(s.terms))}
	counts, start := make([]int32, len(s.rows)), int32(0)
	for _, t := range s.terms {
		counts[t.unknown]++
	}
	for i, count := range counts {
		row := &s.read.rows[i]
		row.first, row.end, row.error, start = start, start, 0, start+count
	}
	for i := range s.rows {
		for _, t := range s.termsOf(&s.rows[i]) {
			to := &s.read.rows[t.unknown]
			s.read.terms[to.end], to.end = term{int32(i), t.factor}, to.end+1
			to.error = max(to.error, s.rows[i].error+float64(counts[t.unknown])*Unit)
		}
	}
	return &s.read
}
