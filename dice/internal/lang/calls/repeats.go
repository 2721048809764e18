package calls

import (
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Cases that differ only in variables that a node does not read give it the same result. So a fight that rolls one
// side's damage and then the other's costs the sum of their outcomes at each position, and not their product.

// repeats is how many words the results of a node have taken, and how many have been asked for again.
type repeats struct{ stored, reused int }

func (r *repeats) isFutile() bool {
	const trial = 1 << 20
	return r.stored > trial+2*r.reused
}

// footprint returns about how many words keeping a result takes, and rather too many for a small one.
func footprint(r lazy.Result) int {
	const least, most = 500, 1 << 24
	words := 0.0
	if table, ok := r.Form().(lazy.Table); ok {
		words = float64(table.Size()) * float64(4+len(table.Dist.Total().Bits()))
	} else if v, ok := r.Value(); ok {
		words = float64(v.Cost()) / 4
	}
	return int(min(max(words, least), most))
}

// Repeat evaluates a part of a rule, unless it has been with the same key. That is nil if it cannot be told.
func (t *Table) Repeat(n resolve.Node, key func() []byte, evaluate func() lazy.Result) lazy.Result {
	const worthKeeping = 1000 // units of work
	known := t.parts[n]
	if known == nil {
		known = &repeats{}
		t.parts[n] = known
	}
	if known.isFutile() {
		return evaluate()
	}
	if r, ok := t.Known(key()); ok {
		known.reused = min(known.reused+footprint(r), 1<<28)
		return r
	}
	before, outer := t.budget.Spent(), t.BeginTrace()
	r := evaluate()
	own := t.EndTrace(outer)
	if len(n.Info().Locals) == 0 || t.budget.Spent()-before > worthKeeping && own.awaits == 0 {
		entry := t.entry(key())
		t.Store(&entry.Cached, r, own)
		t.finish(entry)
		known.stored += footprint(r) * min(len(n.Info().Locals), 1)
	}
	return r
}
