package dist

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// encodedSum adds fractions, or lists or records of integers, as the integers that stand for
// them, which have fast sums. It returns nil for any other outcomes.
func encodedSum(b *budget.Budget, terms []Term) *Dist {
	for _, t := range terms {
		if len(t.Dist.open) > 0 {
			return nil
		}
	}
	switch terms[0].Dist.First().Kind() {
	case value.ListKind:
		return listSum(b, terms, value.List)
	case value.RecordKind:
		return recordSum(b, terms)
	}
	return fractionSum(b, terms)
}

// fractionSum counts in units of the common denominator.
func fractionSum(b *budget.Budget, terms []Term) *Dist {
	common := value.Int(1)
	for _, t := range terms {
		if !t.Dist.IsExact() {
			return nil
		}
		for _, v := range t.Dist.values {
			b.Charge(v.Cost())
			if common = value.Mul(common, value.BigInt(value.Mul(v, common).Rat().Denom())); !isDenseOutcome(common) {
				return nil
			}
		}
	}
	if common == value.Int(1) {
		return nil
	}
	whole := make([]Term, len(terms))
	for i, t := range terms {
		whole[i] = Term{Affine(b, t.Dist, common, value.Int(0)), t.N}
	}
	return Affine(b, Sum(b, whole...), value.Div(value.Int(1), common), value.Int(0))
}

// recordSum adds records as the lists of their fields.
func recordSum(b *budget.Budget, terms []Term) *Dist {
	firsts := make([]value.Value, len(terms))
	for i, t := range terms {
		for v := range t.Dist.Settled() {
			if v.Kind() != value.RecordKind || slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !item.IsExact() }) {
				return nil
			}
		}
		firsts[i] = t.Dist.First()
	}
	value.Align(b, firsts)
	fields := firsts[0].Fields()
	names := slices.Sorted(slices.Values(fields.Names())) // as records sort, so that the totals come out in order
	lists := make([]Term, len(terms))
	for i, t := range terms {
		lists[i] = Term{Map(b, t.Dist, func(record value.Value) value.Value {
			items := make([]value.Value, len(names))
			for k, name := range names {
				items[k], _ = record.Field(name)
			}
			return value.List(items)
		}), t.N}
	}
	return listSum(b, lists, func(totals []value.Value) value.Value {
		items := make([]value.Value, len(names))
		for k, name := range names {
			place, _ := fields.Place(name)
			items[place] = totals[k]
		}
		return value.Record(fields, items)
	})
}

// listSum reads each list as the digits of a number, with each base too large for a sum to carry.
// Outcome makes each total from its elements, and must keep their order.
func listSum(b *budget.Budget, terms []Term, outcome func([]value.Value) value.Value) *Dist {
	width := terms[0].Dist.First().Width()
	least, bases := make([][]int64, len(terms)), make([]int64, width)
	offsets, room := make([]int64, width), big.NewInt(1)
	for i, t := range terms {
		lo, hi, ok := t.Dist.elementRanges(width)
		if least[i] = lo; !ok || t.N > 1<<20 {
			return nil
		}
		for k := range bases {
			bases[k], offsets[k] = bases[k]+int64(t.N)*(hi[k]-lo[k]), offsets[k]+int64(t.N)*lo[k]
		}
	}
	for k := range bases {
		bases[k]++
		if room.Mul(room, big.NewInt(bases[k])).BitLen() > 59 {
			return nil
		}
	}
	numbers := make([]Term, len(terms))
	for i, t := range terms {
		numbers[i] = Term{Map(b, t.Dist, func(list value.Value) value.Value {
			var number int64
			for k, element := range list.Items() {
				n, _ := element.Int64()
				number = number*bases[k] + n - least[i][k]
			}
			return value.Int(number)
		}), t.N}
	}
	// The numbers ascend as their lists do, so nothing needs hashing or sorting.
	sum := Sum(b, numbers...)
	b.Reserve(float64(sum.Size()) * float64(120+16*width))
	decoded := &Dist{total: sum.total, counted: sum.counted}
	for v, weight := range sum.Settled() {
		b.Charge(100 + 20*width)
		number, _ := v.Int64()
		list := make([]value.Value, width)
		for k := width - 1; k >= 0; k-- {
			list[k], number = value.Int(number%bases[k]+offsets[k]), number/bases[k]
		}
		decoded.values = append(decoded.values, outcome(list))
		decoded.weights = append(decoded.weights, *weight)
	}
	return decoded
}

// elementRanges returns the least and greatest of each element. It fails unless all outcomes are lists of so many small integers.
func (d *Dist) elementRanges(width int) (lo, hi []int64, ok bool) {
	const bound = 1 << 20
	for list := range d.Settled() {
		if list.Kind() != value.ListKind || list.Width() != width {
			return nil, nil, false
		}
		for k, element := range list.Items() {
			n, small := element.Int64()
			if !small || n < -bound || n > bound {
				return nil, nil, false
			}
			if k == len(lo) {
				lo, hi = append(lo, n), append(hi, n)
			}
			lo[k], hi[k] = min(lo[k], n), max(hi[k], n)
		}
	}
	return lo, hi, true
}
