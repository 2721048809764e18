package poly

import (
	"math/big"
	"math/rand"
	"testing"
)

func TestExactDivisionUndoesMultiplication(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 5000 {
		want := new(big.Int).Rand(random, new(big.Int).Lsh(one, uint(random.Intn(400))))
		if random.Intn(2) == 0 {
			want.Neg(want)
		}
		d := max(uint(random.Uint64())>>random.Intn(64), 1)
		product := new(big.Int).Mul(want, new(big.Int).SetUint64(uint64(d)))
		if got := DivideExactly(product, d); got.Cmp(want) != 0 {
			t.Fatalf("%v times %d, divided again, is %v", want, d, got)
		}
	}
}
