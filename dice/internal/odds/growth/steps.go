package growth

import "math"

// norm bounds the p-th root of the mean of X^p.
func (b Bound) norm(p float64) float64 {
	fading, k := 1-b.rate*p, b.degree*p
	if fading <= 0 {
		return math.Inf(1)
	}
	logGamma, _ := math.Lgamma(k + 1)
	return b.fixed + product(b.scale, math.Exp((fading+logGamma-(k+1)*math.Log(fading))/p))
}

// AsCarried returns a state like s in which every number is Carried, or Unknown if its parts are not known.
func (s Size) AsCarried() Size {
	if s.Parts == nil {
		if s.IsCompound {
			return Unknown
		}
		return Carried
	}
	var names []string
	var parts []Size
	for name, part := range s.parts() {
		names, parts = append(names, name), append(parts, part.AsCarried())
	}
	return Compound(names, parts)
}

// added covers what a step adds to the largest number that it is given, if it keeps the parts of the state before.
func (s Size) added(before Size) (most Bound) {
	if len(s.Parts) != len(before.Parts) || s.Parts == nil && s.IsCompound {
		return None
	}
	for name, part := range before.parts() {
		most = most.Or(s.Part(name).added(part))
	}
	if s.Parts == nil {
		most = s.Up.Or(s.Down)
	}
	if most.carried > 1 {
		return None
	}
	most.carried = 0
	return most
}

// After covers a state that starts as s, after some steps that each turn s.AsCarried() into next.
//
// Whether a step is taken is settled before its dice are rolled. So the p-norm of all that the steps add is at most that of
// one, times the sum of P(steps ≥ i)^(1/p), which by Markov's inequality is at most 1 + twice the 2p-norm of steps.
func (s Size) After(next Size, steps Bound) Size {
	const p = 8
	all := s.Abs().Plus(OfNorm(next.added(s).norm(p)*(1+2*steps.norm(2*p)), p))
	if !s.AsCarried().Abs().IsKnown() || !all.IsKnown() {
		return Unknown
	}
	return s.everywhere(all)
}

func (s Size) everywhere(b Bound) Size {
	if s.Parts == nil {
		return Size{Up: b, Down: b, Count: None, HasFractions: true}
	}
	var names []string
	var parts []Size
	for name, part := range s.parts() {
		names, parts = append(names, name), append(parts, part.everywhere(b))
	}
	return Compound(names, parts)
}
