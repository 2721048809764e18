package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// WithoutFormula returns what is known of something that is made from an unknown result; see [value.Value.WithoutFormula].
func (r Result) WithoutFormula() Result { return Fixed(r.value.WithoutFormula()) }

// solved is a total whose moments have been solved for, and are far cheaper than its table.
type solved struct {
	moments dist.Moments
	traits  Traits
	table   func(*budget.Budget) *dist.Dist
	listed  *dist.Dist
}

// Solved returns a total that varies, with those moments. Deepens says whether its table may depend on the depth.
func Solved(moments dist.Moments, deepens bool, table func(*budget.Budget) *dist.Dist) Result {
	s := &solved{moments: moments, traits: Varies, table: table}
	if deepens {
		s.traits |= Open
	}
	return Of(s)
}

func (*solved) Describe() string                              { return "a total" }
func (s *solved) Traits() Traits                              { return s.traits }
func (s *solved) Total(*budget.Budget) Result                 { return Of(s) }
func (s *solved) Moments(*budget.Budget) (dist.Moments, bool) { return s.moments, true }
func (*solved) Extreme(value.Relation) (value.Value, bool)    { return value.Value{}, false }

func (s *solved) Outcomes(b *budget.Budget) *dist.Dist {
	if s.listed == nil {
		s.listed = s.table(b).WithMoments(s.moments)
	}
	return s.listed
}
