package poly

import (
	"math/big"
	"math/bits"
	"math/rand"
	"testing"
)

func TestCofactorsMatchLongDivision(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	upTo := func(size int) *big.Int {
		n := new(big.Int).Rand(random, new(big.Int).Lsh(one, uint(random.Intn(size))))
		return n.Add(n, one)
	}
	quick := 0
	const pairs = 20_000
	for range pairs {
		common := upTo(400)
		x, y := new(big.Int).Mul(common, upTo(bits.UintSize+6)), new(big.Int).Mul(common, upTo(bits.UintSize+6))
		if random.Intn(10) == 0 {
			y.Add(y, one) // the same leading words, and no longer the same ratio
		}
		want := new(big.Rat).SetFrac(x, y)
		if u, v := Cofactors(x, y); v.Cmp(want.Num()) != 0 || u.Cmp(want.Denom()) != 0 {
			t.Fatalf("Cofactors(%v, %v) = %v, %v; the ratio is %v", x, y, u, v, want)
		}
		if _, _, ok := smallCofactors(x.Bits(), y.Bits()); ok {
			quick++
		}
	}
	if quick < pairs/10 {
		t.Errorf("only %d of %d pairs took the quick way", quick, pairs)
	}
}
