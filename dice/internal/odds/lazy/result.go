// Package lazy holds what an expression comes to, in whatever form is cheapest so far, and the algebra of those forms.
//
// Each use of a result is a roll of its own, independent of every other. Only what a let holds is the same at each use.
package lazy

import (
	"fmt"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// Result is a fixed value, or else a Form. The zero Result is the number 0.
type Result struct {
	value value.Value
	form  Form
}

// Form is a roll that has not been worked out further than anyone has asked, or a function.
// These methods are all that a new form needs. The algebra falls back on them for any form that it does not know.
type Form interface {
	// Describe names it for a message: "dice".
	Describe() string
	Traits() Traits
	// Total returns it with any dice added up.
	Total(b *budget.Budget) Result
	// Outcomes lists what it can come to. Dice stay pools.
	Outcomes(b *budget.Budget) *dist.Dist
}

// Traits are what the algebra needs to know of a result without working it out.
type Traits uint8

const (
	Varies   Traits = 1 << iota // two uses of it can differ
	Open                        // it may depend on how deep unbounded dice were followed
	Plural                      // it is dice or a list
	Bulky                       // its outcomes are better left unlisted
	Held                        // it stands for something that a let is holding
	Callable                    // it is a function or a test
	Unrolled                    // it is, or holds, a record whose fields only package eval can roll
)

// Choice is a Form that is one of several simpler results, by chance.
type Choice interface {
	// Cases goes on with f in each case, and mixes what it returns.
	Cases(b *budget.Budget, f func(Result) Result) Result
}

// Summary is a Form whose statistics are far cheaper than its outcomes.
type Summary interface {
	Moments(b *budget.Budget) (moments dist.Moments, known bool)
	// Extreme returns the least total for value.Less and the greatest for value.Greater.
	Extreme(side value.Relation) (v value.Value, known bool)
}

// Fixed returns the result that is always v.
func Fixed(v value.Value) Result { return Result{value: v} }

// Of returns a form as a result.
func Of(f Form) Result { return Result{form: f} }

// Form returns nil if r is fixed.
func (r Result) Form() Form { return r.form }

// IsFixed reports whether r is a value.
func (r Result) IsFixed() bool { return r.form == nil }

// Value returns the value, if r is one.
func (r Result) Value() (value.Value, bool) { return r.value, r.form == nil }

// Small returns a fixed whole number, true or false, if it is so small that millions of them can be added without overflow.
func (r Result) Small() (int64, bool) {
	n, ok := r.value.Int64()
	return n, ok && r.form == nil && n == int64(int32(n))
}

// IsSimple reports whether r is plainly a whole number, true or false, or a roll of such. Most results are, and have no trait but Varies.
func (r Result) IsSimple() bool {
	switch f := r.form.(type) {
	case nil:
		_, isWhole := r.value.Int64()
		return isWhole
	case Table:
		return f.IsSimple()
	}
	return r.IsChance()
}

// Is reports whether r is that small integer, true or false.
func (r Result) Is(v value.Value) bool { return r.form == nil && r.value == v }

// IsUnknown reports whether r is an open value that could be anything.
func (r Result) IsUnknown() bool { return r.form == nil && r.value.IsUnknown() }

// Rolled returns a value that must be one, as everything is in a real roll.
func (r Result) Rolled() value.Value {
	if r.form != nil {
		panic(fmt.Sprintf("lazy: %T is read as a value", r.form))
	}
	return r.value
}

// Certain returns r's total if that leaves nothing to chance: r is fixed, or held.
func (r Result) Certain(b *budget.Budget) (value.Value, bool) {
	if r.form == nil {
		return r.value.Total(b), true
	}
	if r.Has(Varies | Callable | Unrolled) {
		return value.Value{}, false
	}
	return r.Table(b).Fixed()
}

// Traits returns those of the form, or those that the value has.
func (r Result) Traits() Traits {
	if r.form != nil {
		return r.form.Traits()
	}
	return traitsOf(r.value)
}

func traitsOf(v value.Value) (t Traits) {
	if v.IsOpen() {
		t |= Open
	}
	if v.Kind() == value.ListKind || v.Kind() == value.PoolKind || v.IsUnknown() {
		t |= Plural
	}
	return t
}

// Has reports whether r has any of the traits.
func (r Result) Has(traits Traits) bool {
	// Most questions are settled by this test, which is inlined: a value can have no other traits.
	return (r.form != nil || traits&(Open|Plural) != 0) && r.Traits()&traits != 0
}

// Describe names r for a message.
func (r Result) Describe() string {
	if r.form == nil {
		return r.value.Describe()
	}
	return r.form.Describe()
}

// Total returns r with any dice added up.
func (r Result) Total(b *budget.Budget) Result {
	if r.form != nil {
		return r.form.Total(b)
	}
	return Result{value: r.value.Total(b)}
}

// Shallow is Total, but leaves the fields of records as they are.
func (r Result) Shallow(b *budget.Budget) Result {
	if r.Has(Unrolled) {
		return r
	}
	return r.Total(b)
}

// Outcomes lists what r can come to. Dice stay pools.
func (r Result) Outcomes(b *budget.Budget) *dist.Dist {
	if r.form == nil {
		return dist.Constant(r.value)
	}
	return r.form.Outcomes(b)
}

// Table lists the outcomes of r's total.
func (r Result) Table(b *budget.Budget) *dist.Dist { return r.Total(b).Outcomes(b) }

// Cases goes on with f in each case of r: a fixed value, a pool, or a list of independent rolls.
func (r Result) Cases(b *budget.Budget, f func(Result) Result) Result {
	if choice, ok := r.form.(Choice); ok {
		return choice.Cases(b, f)
	}
	if r.form == nil || r.Has(Plural|Callable|Unrolled) {
		return f(r)
	}
	return Table{r.form.Outcomes(b)}.Cases(b, f)
}

// Moments returns the moments of a total that has them without a table.
func (r Result) Moments(b *budget.Budget) (dist.Moments, bool) {
	if summary, ok := r.form.(Summary); ok {
		return summary.Moments(b)
	}
	if r.form != nil || !r.value.IsNumber() || r.value.IsOpen() {
		return dist.Moments{}, false
	}
	if r.value.IsBlurred() {
		return r.Outcomes(b).Moments(b)
	}
	return dist.Moments{Mean: r.value.AsNumber()}, true
}

// once is a result that is worked out when it is first wanted.
type once struct {
	result Result
	done   bool
}

func (o *once) get(compute func() Result) Result {
	if !o.done {
		*o = once{compute(), true}
	}
	return o.result
}
