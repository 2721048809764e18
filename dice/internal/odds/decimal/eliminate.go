package decimal

import (
	"math/bits"
	"slices"
)

// elimination takes the states of a chain out one by one, passing on to those before each the chances of those after it. The chance of
// leaving a state is the sum of its ways out, and never 1 less that of staying (Grassmann, Taksar and Heyman, 1985). So nothing is
// subtracted, and a slow cycle loses no digits.
//
// Its error is bounded as by O'Cinneide (1993). Every visit count is a ratio of sums of products with one factor from each row,
// so a step that changes m rows by a share ε changes it by at most 2mε.
type elimination struct {
	outs, ins     [][]term // by state; they stay as they were when it was taken out
	exits, leaves []float64
	sources       []int32 // by state: how many of its ins are left, or -1 once it is out
	places        []int32 // by state: 1 more than its place in the row at hand
	order         []int32
	byCost        [64][]int32 // states, by the length of the product of their ins and outs at some time
	error, work   float64
}

func emptied(lists [][]term, n int) [][]term {
	lists = slices.Grow(lists[:0], n)[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// eliminate fails if the rows fill in too much, or the digits cannot be proven.
func (s *system) eliminate() bool {
	e := &s.elimination
	if !e.factor(s) {
		return false
	}
	for i, row := range s.rows {
		s.x[i] = row.constant.Mid
	}
	e.solve(s.x, s.isForward)
	floor := s.floor()
	for i, row := range s.rows {
		s.radii[i] = row.constant.Radius + float64(e.error*(row.constant.Radius+row.size)) + floor
	}
	e.solve(s.radii, s.isForward)
	const sharp = 1e-12
	if e.error < sharp {
		return true
	}
	// A long elimination is often better judged by what it leaves of the equations.
	copy(s.scratch, s.radii)
	s.findSlacks()
	for i, row := range s.rows {
		s.radii[i] = float64(1.0001*row.constant.Radius) + 3*s.slacks[i]
	}
	e.solve(s.radii, s.isForward)
	holds, isBounded := s.widen(10), e.error < 1e-3
	for i, radius := range s.scratch {
		if isBounded && (!holds || radius < s.radii[i]) {
			s.radii[i] = radius
		}
	}
	return holds || isBounded
}

func (e *elimination) factor(s *system) bool {
	const mostWork, mostCost = 2e9, 22
	n, b := len(s.rows), s.budget
	e.outs, e.ins, e.order, e.error, e.work = emptied(e.outs, n), emptied(e.ins, n), e.order[:0], 0, 0
	e.exits, e.leaves = Grown(b, e.exits[:0], n), Grown(b, e.leaves[:0], n)
	e.sources, e.places = Grown(b, e.sources[:0], n), Grown(b, e.places[:0], n)
	clear(e.sources)
	for i := range s.rows {
		row := &s.rows[i]
		e.exits[i], e.error = row.exit, e.error+2*row.error
		e.merge(int32(i), s.termsOf(row), 1)
	}
	if n <= smallCycle {
		for k := range int32(n) {
			e.takeOut(k)
		}
		b.Charge(100*n + 5*int(e.work))
		return e.error < 1
	}
	e.byCost = [len(e.byCost)][]int32{}
	cost := func(k int32) int { return bits.Len64(uint64(e.sources[k]) * uint64(len(e.outs[k]))) }
	file := func(k int32) { e.byCost[cost(k)] = append(e.byCost[cost(k)], k) }
	for k := range int32(n) {
		file(k)
	}
	for len(e.order) < n {
		least := slices.IndexFunc(e.byCost[:], func(states []int32) bool { return len(states) > 0 })
		k := e.byCost[least][0]
		if e.byCost[least] = e.byCost[least][1:]; e.sources[k] < 0 || cost(k) != least {
			continue
		}
		before := e.work
		if e.takeOut(k); least > mostCost || e.work > mostWork {
			return false
		}
		b.Charge(200 + 3*int(e.work-before))
		for _, neighbours := range [...][]term{e.ins[k], e.outs[k]} {
			for _, t := range neighbours {
				file(t.unknown)
			}
		}
	}
	return true
}

// merge adds a multiple of some terms to a row, but for one that leads back to it.
func (e *elimination) merge(i int32, terms []term, share float64) {
	row := e.outs[i]
	for place, t := range row {
		e.places[t.unknown] = int32(place + 1)
	}
	for _, t := range terms {
		factor := float64(share * t.factor)
		switch place := e.places[t.unknown]; {
		case t.unknown == i:
			continue
		case place > 0:
			row[place-1].factor += factor
		default:
			row = append(row, term{t.unknown, factor})
			e.places[t.unknown], e.ins[t.unknown] = int32(len(row)), append(e.ins[t.unknown], term{unknown: i})
			e.sources[t.unknown]++
		}
		if factor < Tiny {
			e.error = 1
		}
	}
	for _, t := range row {
		e.places[t.unknown] = 0
	}
	e.outs[i], e.work = row, e.work+float64(len(row)+len(terms))
}

func (e *elimination) takeOut(k int32) {
	e.leaves[k], e.sources[k], e.order = e.exits[k], -1, append(e.order, k)
	for _, t := range e.outs[k] {
		e.leaves[k] += t.factor
		e.sources[t.unknown]--
	}
	e.ins[k] = slices.DeleteFunc(e.ins[k], func(from term) bool { return e.sources[from.unknown] < 0 })
	for at, from := range e.ins[k] {
		i, row := from.unknown, e.outs[from.unknown]
		place := slices.IndexFunc(row, func(t term) bool { return t.unknown == k })
		e.ins[k][at].factor = row[place].factor
		share := row[place].factor / e.leaves[k]
		row[place], e.outs[i] = row[len(row)-1], row[:len(row)-1]
		e.merge(i, e.outs[k], share)
		if e.exits[i] += float64(share * e.exits[k]); e.exits[k] > 0 && e.exits[i] < small {
			e.error = 1
		}
	}
	e.error += 2 * Unit * float64(len(e.ins[k])+2) * float64(len(e.outs[k])+4)
}

// solve turns the constants into the unknowns.
func (e *elimination) solve(x []float64, isForward bool) {
	earlier, later := e.ins, e.outs
	if isForward {
		earlier, later = later, earlier
	}
	for _, k := range e.order {
		share := x[k] / e.leaves[k]
		for _, t := range earlier[k] {
			x[t.unknown] += float64(t.factor * share)
		}
	}
	for _, k := range slices.Backward(e.order) {
		for _, t := range later[k] {
			x[k] += float64(t.factor * x[t.unknown])
		}
		x[k] /= e.leaves[k]
	}
}
