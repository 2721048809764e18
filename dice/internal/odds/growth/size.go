package growth

import (
	"iter"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// Size covers an outcome of any kind. The zero Size covers 0.
type Size struct {
	// Up and Down cover the sum of the positive numbers in it, and that of the negative. So they cover any choice of its dice or elements.
	Up, Down Bound
	Count    Bound // of its dice, elements and fields, at any depth, and at least 1 if it has any
	// IsCompound is set if its total may be a list or record, and HasFractions unless all its numbers are whole.
	IsCompound, HasFractions bool
	// Parts is set for one record or list that is known field by field, or place by place.
	Parts map[string]Size
	// Calls covers how many calls a recursion makes, if that is all that its formulas show.
	Calls *Bound
	// Call is set for a function.
	Call func(arguments []Size) Size
}

// Unknown covers anything, and so proves nothing.
var Unknown = Size{Up: None, Down: None, Count: None, IsCompound: true, HasFractions: true}

var one = AtMost(1)

// Whole covers the whole numbers from 0 to a bound.
func Whole(most Bound) Size { return Size{Up: most, Count: one} }

// YesNo covers true and false.
var YesNo = Whole(one)

// Of covers a value, and all that an open one may be.
func Of(v value.Value) Size { return OfEach(v, Of) }

// OfEach is Of, with another way to cover the value's items.
func OfEach(v value.Value, of func(value.Value) Size) Size {
	switch {
	case v.IsUnknown():
		return Unknown
	case v.IsNumber():
		span := v.Span()
		return Size{Up: side(span.Hi, 1), Down: side(span.Lo, -1), Count: one, HasFractions: !v.IsWhole()}
	case v.Kind() == value.TextKind:
		return Size{Count: one}
	}
	items := make([]Size, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = of(item)
	}
	switch v.Kind() {
	case value.PoolKind:
		return Together(items...)
	case value.RecordKind:
		return Compound(v.Fields().Names(), items)
	}
	return Compound(nil, items)
}

func side(end *big.Rat, sign int) Bound {
	if end == nil {
		return None
	}
	if end.Sign() != sign {
		return Bound{}
	}
	x, _ := end.Float64()
	return AtMost(max(math.Abs(x), 1e-300))
}

// Together covers dice, or lists end to end.
func Together(sizes ...Size) (all Size) {
	for _, s := range sizes {
		all = merged(all, s, Bound.Plus)
	}
	return all
}

func merged(s, t Size, join func(Bound, Bound) Bound) Size {
	return Size{
		Up: join(s.Up, t.Up), Down: join(s.Down, t.Down), Count: join(s.Count, t.Count),
		IsCompound: s.IsCompound || t.IsCompound, HasFractions: s.HasFractions || t.HasFractions,
	}
}

// Compound covers a record with those fields, or a list if there are none.
func Compound(fields []string, items []Size) Size {
	const mostParts = 32
	s := Together(items...).AsList()
	if len(items) > mostParts {
		return s
	}
	s.Parts = map[string]Size{}
	for i, item := range items {
		if fields != nil {
			s.Parts[fields[i]] = item
		} else {
			s.Parts[strconv.Itoa(i)] = item
		}
	}
	return s
}

// AsList covers a list of some of the same dice or elements.
func (s Size) AsList() Size {
	s = Together(s)
	s.IsCompound, s.Count = true, s.Count.Or(one)
	return s
}

// Part covers a field, or the element at a place.
func (s Size) Part(key string) Size {
	if part, known := s.Parts[key]; known {
		return part
	}
	return Together(s)
}

// With covers it with one part changed.
func (s Size) With(key string, part Size) Size {
	if _, known := s.Parts[key]; !known {
		return Together(s, part).AsList()
	}
	names, parts := []string{key}, []Size{part}
	for name, other := range s.parts() {
		if name != key {
			names, parts = append(names, name), append(parts, other)
		}
	}
	return Compound(names, parts)
}

// Or covers either.
func (s Size) Or(t Size) Size { return s.partByPart(t, Size.Or, merged(s, t, Bound.Or)) }

func (s Size) partByPart(t Size, join func(Size, Size) Size, whole Size) Size {
	if s.Parts == nil || t.Parts == nil {
		return whole
	}
	whole.Parts = map[string]Size{}
	for key, part := range s.Parts {
		if other, shared := t.Parts[key]; shared {
			whole.Parts[key] = join(part, other)
		}
	}
	return whole
}

// Abs covers the size of its numbers.
func (s Size) Abs() Bound { return s.Up.Plus(s.Down) }

// Repeated covers so many, each rolled anew.
func (s Size) Repeated(times Bound) Size {
	return merged(s, Size{Up: times, Down: times, Count: times}, Bound.Times)
}

// width covers how many numbers another is combined with, element by element.
func (s Size) width() Bound {
	if s.IsCompound {
		return s.Count
	}
	return one
}

// Plus covers a sum.
func (s Size) Plus(t Size) Size {
	sum := Together(s.Repeated(t.width()), t.Repeated(s.width()))
	sum.Count = s.width().Times(t.width())
	return s.partByPart(t, Size.Plus, sum)
}

// Times covers a product.
func (s Size) Times(t Size) Size {
	product := Together(s, t)
	product.Up, product.Down = s.Up.Times(t.Up).Plus(s.Down.Times(t.Down)), s.Up.Times(t.Down).Plus(s.Down.Times(t.Up))
	product.Count = s.width().Times(t.width())
	return product
}

// Negated covers its negative.
func (s Size) Negated() Size { return s.Times(Size{Down: one, Count: one}) }

// Inverse covers 1 over a number that is not 0.
func (s Size) Inverse() Size {
	if s.HasFractions || s.IsCompound {
		return Unknown
	}
	return Size{Up: s.Up.Lesser(one), Down: s.Down.Lesser(one), Count: one, HasFractions: true}
}

// Rounded covers it rounded either way.
func (s Size) Rounded() Size {
	if s.HasFractions {
		s = s.Plus(Size{Up: one, Down: one, Count: one})
		s.HasFractions, s.Parts = false, nil
	}
	return s
}

// Power covers s^exponent. Inverse covers 1/s.
func (s Size) Power(inverse, exponent Size) Size {
	if s.IsCompound || exponent.IsCompound {
		return Unknown
	}
	raised := func(base, exponent Bound) Bound {
		if n, isBounded := exponent.Most(); isBounded && n == 0 {
			return one
		} else if isBounded {
			return base.power(n)
		} else if most, isBounded := base.Most(); isBounded {
			return exponent.exponent(max(most, 1))
		}
		return None
	}
	power := Size{Up: raised(s.Up.Or(s.Down), exponent.Up).Or(raised(inverse.Up.Or(inverse.Down), exponent.Down)), Count: one}
	if s.Down != (Bound{}) {
		power.Down = power.Up
	}
	power.HasFractions = s.HasFractions || exponent.HasFractions || exponent.Down != Bound{}
	return power
}

// Given covers it in the rolls that meet a condition with at least that chance.
func (s Size) Given(chance float64) Size {
	given := merged(s, s, func(b, _ Bound) Bound { return b.given(chance) })
	return s.partByPart(s, func(part, _ Size) Size { return part.Given(chance) }, given)
}

// parts yields them in one order, on which rounding depends.
func (s Size) parts() iter.Seq2[string, Size] {
	return func(yield func(string, Size) bool) {
		for _, name := range slices.Sorted(maps.Keys(s.Parts)) {
			if !yield(name, s.Parts[name]) {
				return
			}
		}
	}
}
