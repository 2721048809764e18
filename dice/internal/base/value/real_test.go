package value

import (
	"math/big"
	"sync"
	"testing"
)

// Under the race detector this also shows that no power is large enough to rewrite bigfloat's cache.
func TestLogUndoesExpOnManyGoroutines(t *testing.T) {
	var all sync.WaitGroup
	for _, n := range []int64{2, 511, 512, 710, -740, 30_000, -30_000, 100_000} {
		all.Go(func() {
			miss := Sub(Log(Exp(Int(n))), Int(n))
			if !miss.Span().Overlaps(Int(0).Span()) || new(big.Rat).Abs(miss.Rat()).Cmp(big.NewRat(1, 1e18)) > 0 {
				t.Errorf("log(exp(%d)) is off by %s", n, miss.Brief())
			}
		})
	}
	all.Wait()
}
