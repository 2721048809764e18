package recursion

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// system says that each unknown is the best of its options, which are linear in the unknowns.
// The calls come first, then one unknown for each choice that is made inside a formula.
type system[N number[N]] []unknown[N]

type unknown[N any] struct {
	options []option[N]
	sense   int // 1 if the greatest is best, and -1 if the least
}

type option[N any] struct {
	constant N
	terms    []term[N] // by unknown
}

type term[N any] struct {
	unknown int
	factor  N
}

// number is exact or approximate. Its zero value is 0.
type number[N any] interface {
	plus(N) N
	times(N) N
}

func isChoice(v value.Value) bool {
	return v.IsFormula() && (v.Operation() == value.Greatest || v.Operation() == value.Least)
}

func (s system[N]) hasChoices() bool {
	return slices.ContainsFunc(s, func(u unknown[N]) bool { return len(u.options) > 1 })
}

// flatten multiplies out the formulas, in which calls are numbered from first.
func flatten[N number[N]](b *budget.Budget, formulas []value.Value, first int, convert func(value.Value) N) system[N] {
	f := flattener[N]{budget: b, first: first, convert: convert, formulas: slices.Clip(formulas), inner: map[value.Value]int{}}
	s := make(system[N], 0, len(formulas))
	for len(s) < len(f.formulas) {
		v, u := f.formulas[len(s)], unknown[N]{sense: 1}
		choice := value.Greatest
		if isChoice(v) && v.Operation() == value.Least {
			choice, u.sense = value.Least, -1
		}
		f.addOptions(&u, v, choice)
		s = append(s, u)
	}
	return s
}

type flattener[N number[N]] struct {
	budget   *budget.Budget
	first    int
	convert  func(value.Value) N
	formulas []value.Value       // by unknown
	inner    map[value.Value]int // the unknown of each inner choice
	terms    []term[N]
}

func (f *flattener[N]) addOptions(u *unknown[N], v value.Value, choice value.Operation) {
	if v.IsFormula() && v.Operation() == choice {
		for _, operand := range v.Items() {
			f.addOptions(u, operand, choice)
		}
		return
	}
	var o option[N]
	f.terms = f.terms[:0]
	f.add(&o, v, f.convert(value.Int(1)))
	slices.SortStableFunc(f.terms, func(s, t term[N]) int { return s.unknown - t.unknown })
	o.terms = make([]term[N], 0, len(f.terms))
	for _, t := range f.terms {
		if last := len(o.terms) - 1; last >= 0 && o.terms[last].unknown == t.unknown {
			o.terms[last].factor = o.terms[last].factor.plus(t.factor)
		} else {
			o.terms = append(o.terms, t)
		}
	}
	u.options = append(u.options, o)
}

// add adds scale·v to the option under way.
func (f *flattener[N]) add(o *option[N], v value.Value, scale N) {
	f.budget.Charge(100)
	switch {
	case !v.IsFormula():
		o.constant = o.constant.plus(scale.times(f.convert(v)))
	case v.Operation() == value.Returned:
		f.terms = append(f.terms, term[N]{v.Call() - f.first, scale})
	case v.Operation() == value.Scaled:
		f.add(o, v.Items()[1], scale.times(f.convert(v.Items()[0])))
	case isChoice(v):
		if _, known := f.inner[v]; !known {
			f.inner[v], f.formulas = len(f.formulas), append(f.formulas, v)
		}
		f.terms = append(f.terms, term[N]{f.inner[v], scale})
	default: // a sum, or a mean
		for _, operand := range v.Items() {
			f.add(o, operand, scale)
		}
	}
}

// calleesFirst orders the unknowns so that each comes after those in its options, except where they come round.
func (s system[N]) calleesFirst() []int {
	order, met := make([]int, 0, len(s)), make([]bool, len(s))
	type frame struct{ unknown, option, term int }
	for root := range s {
		if met[root] {
			continue
		}
		met[root] = true
		for path := []frame{{unknown: root}}; len(path) > 0; {
			top := &path[len(path)-1]
			switch options := s[top.unknown].options; {
			case top.option == len(options):
				order, path = append(order, top.unknown), path[:len(path)-1]
			case top.term == len(options[top.option].terms):
				top.option, top.term = top.option+1, 0
			default:
				next := options[top.option].terms[top.term].unknown
				top.term++
				if !met[next] {
					met[next], path = true, append(path, frame{unknown: next})
				}
			}
		}
	}
	return order
}
