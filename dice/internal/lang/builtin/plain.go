package builtin

import (
	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/plain"
)

// plainFunctions are the built-ins that rules use most on bare numbers, as package plain calls them.
func plainFunctions() map[string]plain.Function {
	return map[string]plain.Function{
		"abs":  onWhole(func(n int64) int64 { return max(n, -n) }),
		"sign": onWhole(func(n int64) int64 { return min(max(n, -1), 1) }),
		"min":  plainExtreme(true),
		"max":  plainExtreme(false),
		"clamp": func(b *budget.Budget, arguments []value.Value) (value.Value, bool) {
			x, isWhole := plain.Whole(b, arguments[0])
			lo, hasLo := plain.Whole(b, arguments[1])
			hi, hasHi := plain.Whole(b, arguments[2])
			return value.Int(min(max(x, lo), hi)), isWhole && hasLo && hasHi && lo <= hi
		},
		"len": onList(func(_ *budget.Budget, items []value.Value) (int64, bool) { return int64(len(items)), true }),
		"sum": onList(plain.Sum),
	}
}

func onWhole(f func(int64) int64) plain.Function {
	return func(b *budget.Budget, arguments []value.Value) (value.Value, bool) {
		n, ok := plain.Whole(b, arguments[0])
		return value.Int(f(n)), ok
	}
}

func onList(f func(*budget.Budget, []value.Value) (int64, bool)) plain.Function {
	return func(b *budget.Budget, arguments []value.Value) (v value.Value, ok bool) {
		if arguments[0].Kind() != value.ListKind {
			return v, false
		}
		n, ok := f(b, arguments[0].Items())
		return value.Int(n), ok
	}
}

func plainExtreme(lesser bool) plain.Function {
	return func(b *budget.Budget, totals []value.Value) (v value.Value, ok bool) {
		if len(totals) == 1 {
			if totals[0].Kind() != value.ListKind || totals[0].Width() > plain.LongestList {
				return v, false
			}
			totals = totals[0].Items()
			b.Charge(3 * len(totals))
		}
		var best int64
		for i, total := range totals {
			n, isWhole := plain.Whole(b, total)
			if !isWhole {
				return v, false
			}
			if i == 0 || n < best == lesser {
				best = n
			}
		}
		return value.Int(best), len(totals) > 0
	}
}
