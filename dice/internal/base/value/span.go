package value

import (
	"math"
	"math/big"
)

// Shape says what an open value may turn out to be.
type Shape uint8

const (
	Numeric  Shape = iota // a number within the bounds
	YesNo                 // true or false
	Anything              // any outcome at all
)

// Span is what is known of an approximate or open value.
type Span struct {
	Lo, Hi *big.Rat // inclusive; nil where there is no bound
	Shape  Shape
	Whole  bool // only integers
	Doubt
	estimate *estimate // set if the number is from a sample
}

// Doubt says whether following unbounded rolls further would close an open value.
type Doubt struct {
	// Vague is set when the bounds do not narrow with depth, as for d6! % 2.
	Vague bool
	// Goal is positive when a test against a fixed number was left undecided: 1 more than
	// the distance that a bound has yet to move. A goal that shrinks with depth will be reached.
	Goal float64
	// Circular is set when the value waits for a call that has yet to return.
	Circular bool
}

// And returns the doubt of something computed from both.
func (d Doubt) And(e Doubt) Doubt {
	return Doubt{d.Vague || e.Vague, max(d.Goal, e.Goal), d.Circular || e.Circular}
}

// Hopeless reports whether no depth will settle the value.
func (d Doubt) Hopeless() bool { return d.Vague && d.Goal == 0 }

// Open returns the open value of a span, or the number that it pins down.
func Open(s Span) Value {
	if s.Shape == Numeric && s.Lo != nil && s.Hi != nil && s.Lo.Cmp(s.Hi) == 0 {
		return Rat(s.Lo)
	}
	s.estimate = nil
	return Value{box: &box{kind: OpenKind, span: &s}}
}

// AtLeast returns the tail of an unbounded roll: some integer, n or more.
func AtLeast(n int64) Value { return Open(Span{Lo: big.NewRat(n, 1), Whole: true}) }

// Unknown returns an open value that could be anything.
func Unknown(d Doubt) Value { return Open(Span{Shape: Anything, Doubt: d}) }

// IsUnknown reports whether v is an open value that could be anything.
func (v Value) IsUnknown() bool { return v.Kind() == OpenKind && v.box.span.Shape == Anything }

// Undecided returns an open value that is true or false.
func Undecided(d Doubt) Value {
	return Open(Span{Lo: new(big.Rat), Hi: big.NewRat(1, 1), Shape: YesNo, Whole: true, Doubt: d})
}

// Doubt returns why v is open. It is zero for any other value.
func (v Value) Doubt() Doubt {
	if !v.IsOpen() {
		return Doubt{}
	}
	if v.Kind() == OpenKind {
		return v.box.span.Doubt
	}
	var doubt Doubt
	for _, item := range v.box.items {
		doubt = doubt.And(item.Doubt())
	}
	return doubt
}

// Blur returns what is known of something that depends on the open value v in an unknown way.
func (v Value) Blur() Value {
	doubt := v.Doubt()
	doubt.Vague = doubt.Vague || doubt.Goal == 0
	return Unknown(doubt)
}

// Span returns the bounds of a number of any kind.
func (v Value) Span() Span {
	if v.IsExact() {
		r := v.Rat()
		return Span{Lo: r, Hi: r, Whole: r.IsInt()}
	}
	return *v.box.span
}

// Hull returns an open value that covers two numbers.
func Hull(a, b Value) Value {
	s, t := a.Span(), b.Span()
	return Open(Span{
		Lo: lesser(s.low(), t.low()).rat, Hi: greater(s.high(), t.high()).rat,
		Shape: hullShape(s.Shape, t.Shape), Whole: s.Whole && t.Whole, Doubt: s.Doubt.And(t.Doubt),
	})
}

func hullShape(a, b Shape) Shape {
	if a == b || max(a, b) == Anything {
		return max(a, b)
	}
	return Numeric
}

// Overlaps reports whether some number lies in both spans.
func (s Span) Overlaps(t Span) bool { return s.low().cmp(t.high()) <= 0 && t.low().cmp(s.high()) <= 0 }

// doubtBetween returns the doubt of a test that the bounds of a and b leave undecided.
func doubtBetween(a, b Value) Doubt {
	if a.Kind() != OpenKind {
		a, b = b, a
	}
	s, t := a.Span(), b.Span()
	doubt := s.Doubt.And(t.Doubt)
	if b.Kind() == OpenKind {
		doubt.Vague = true
	}
	if doubt.Vague || s.Goal > 0 && s.Lo != nil && s.Hi != nil {
		return doubt
	}
	for _, end := range [...]*big.Rat{s.Lo, s.Hi} {
		if end == nil {
			continue
		}
		distance, _ := new(big.Rat).Sub(t.Lo, end).Float64()
		if distance == 0 && s.Lo != nil && s.Hi != nil {
			return Doubt{Vague: true} // the bounds close in on the number itself, as with 1/d6! > 0
		}
		doubt.Goal = max(doubt.Goal, 1+math.Abs(distance))
	}
	return doubt
}

// bound is a rational number or an infinity.
type bound struct {
	rat      *big.Rat // nil if infinite
	infinite int      // -1, 0 or 1
}

func (s Span) low() bound {
	if s.Lo == nil {
		return bound{infinite: -1}
	}
	return bound{rat: s.Lo}
}

func (s Span) high() bound {
	if s.Hi == nil {
		return bound{infinite: 1}
	}
	return bound{rat: s.Hi}
}

func (a bound) sign() int {
	if a.rat == nil {
		return a.infinite
	}
	return a.rat.Sign()
}

func (a bound) cmp(b bound) int {
	if a.rat == nil || b.rat == nil {
		return a.infinite - b.infinite
	}
	return a.rat.Cmp(b.rat)
}

func (a bound) times(b bound) bound {
	sign := a.sign() * b.sign()
	switch {
	case sign == 0:
		return bound{rat: new(big.Rat)}
	case a.rat == nil || b.rat == nil:
		return bound{infinite: sign}
	}
	return bound{rat: checked(mulFractions(a.rat, b.rat))}
}

func lesser(a, b bound) bound {
	if b.cmp(a) < 0 {
		return b
	}
	return a
}

func greater(a, b bound) bound {
	if b.cmp(a) > 0 {
		return b
	}
	return a
}
