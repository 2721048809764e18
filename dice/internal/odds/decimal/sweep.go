package decimal

import "math"

// Sweeps set each unknown from the others until none changes. That alone proves nothing (Haddad and Monmege, 2018), so radii are then
// widened until no equation can carry its unknown outside its ball. The system maps those balls into themselves, with a margin, so it has
// one solution there, and the chance of going round dies out under every choice that may be best. Where it does not, the radii grow without end.

// at returns what a row comes to, and the sum of the sizes of its terms.
func (m *matrix) at(row *equation, x []float64) (sum, size float64) {
	sum = row.constant.Mid
	if row.sense != 0 {
		for _, t := range m.termsOf(row) {
			if row.sense*(x[t.unknown]-sum) > 0 {
				sum = x[t.unknown]
			}
		}
		return sum, math.Abs(sum)
	}
	size = row.size
	for _, t := range m.termsOf(row) {
		term := float64(t.factor * x[t.unknown])
		sum, size = sum+term, size+math.Abs(term)
	}
	return sum, size
}

// untilStill repeats a pass over the unknowns, which returns how much it has changed, for as long as that keeps shrinking.
func (s *system) untilStill(most int, pass func(m *matrix, first, end, step int) float64) bool {
	m, first, end, step := s.readRows(), 0, len(s.rows), 1
	if s.isForward {
		first, end, step = end-1, -1, -1
	}
	earlier := math.Inf(1)
	for sweeps := 1; sweeps <= most; sweeps++ {
		s.budget.Charge(3 * (len(m.rows) + len(m.terms)))
		switch change := pass(m, first, end, step); {
		case change == 0:
			return true
		case !(change < 1e290):
			return false
		case sweeps >= 1<<10 && sweeps&(sweeps-1) == 0:
			if change > 0.99*earlier {
				return false
			}
			earlier = change
		}
	}
	return false
}

func (s *system) sweep(most int) bool {
	return s.untilStill(most, func(m *matrix, first, end, step int) (change float64) {
		for i := first; i != end; i += step {
			row := &m.rows[i]
			x, size := m.at(row, s.x)
			if moved := math.Abs(x - s.x[i]); !(moved <= float64(2*row.error*size)+Tiny) {
				change, s.x[i] = change+moved, x // a move within rounding is not made, or it could go round for ever
			}
		}
		return change
	})
}

// findSlacks bounds how far each unknown is from meeting its equation, apart from the radius of its constant.
func (s *system) findSlacks() {
	m, floor := s.readRows(), s.floor()
	for i := range m.rows {
		x, size := m.at(&m.rows[i], s.x)
		s.slacks[i] = math.Abs(x-s.x[i]) + float64(m.rows[i].error*size) + floor
	}
}

// floor covers underflow, and the factors that are too small to be known.
func (s *system) floor() float64 {
	largest := 0.0
	for _, x := range s.x {
		largest = max(largest, math.Abs(x))
	}
	return (Tiny + float64(s.slack*largest)) * float64(len(s.terms))
}

// reach returns how far the radii of its constant and its terms can carry a row.
func (m *matrix) reach(row *equation, x, radii []float64) float64 {
	if row.sense != 0 {
		all := row.constant
		for _, t := range m.termsOf(row) {
			all = better(row.sense, all, Ball{x[t.unknown], radii[t.unknown]})
		}
		return all.Radius
	}
	reach := row.constant.Radius
	for _, t := range m.termsOf(row) {
		reach += float64(math.Abs(t.factor) * radii[t.unknown])
	}
	return reach
}

// widen reports whether the radii came to hold. Each goes a little past what it needs, or they would only creep towards that.
func (s *system) widen(most int) bool {
	s.findSlacks()
	return s.untilStill(most, func(m *matrix, first, end, step int) (change float64) {
		for i := first; i != end; i += step {
			row := &m.rows[i]
			if needed := float64((1 + 2*row.error) * (m.reach(row, s.x, s.radii) + s.slacks[i])); !(needed <= s.radii[i]) {
				needed += s.slacks[i] + float64(1e-4*row.constant.Radius)
				change, s.radii[i] = change+needed-s.radii[i], needed
			}
		}
		return change
	})
}
