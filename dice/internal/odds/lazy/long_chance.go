package lazy

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
)

// longChance is a yes/no roll with long weights, whose table nobody has asked for.
type longChance struct{ *dist.Chance }

func (longChance) Describe() string                       { return "a total" }
func (longChance) Traits() Traits                         { return Varies }
func (c longChance) Total(*budget.Budget) Result          { return Of(c) }
func (c longChance) Outcomes(b *budget.Budget) *dist.Dist { return c.Table(b) }

// IsChance reports whether r is such a roll.
func (r Result) IsChance() bool {
	_, ok := r.form.(longChance)
	return ok
}
