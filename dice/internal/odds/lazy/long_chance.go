package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// chance is a yes/no roll with long weights, whose table nobody has asked for.
type chance struct{ *dist.Chance }

func (chance) Describe() string                       { return "a total" }
func (chance) Traits() Traits                         { return Varies }
func (c chance) Total(*budget.Budget) Result          { return Of(c) }
func (c chance) Outcomes(b *budget.Budget) *dist.Dist { return c.Table(b) }

// IsChance reports whether r is such a roll.
func (r Result) IsChance() bool {
	_, ok := r.form.(chance)
	return ok
}
