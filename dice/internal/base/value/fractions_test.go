package value

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFractionsStayInLowestTerms(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	smooth := func() *big.Int {
		n := big.NewInt(1)
		for range random.IntN(3) * random.IntN(40) {
			n.Mul(n, big.NewInt(1+random.Int64N(30)))
		}
		return n
	}
	fraction := func() *big.Rat {
		over := smooth()
		return new(big.Rat).SetFrac(over.Mul(over, big.NewInt(random.Int64N(7)-3)), smooth())
	}
	for range 2000 {
		x, y := fraction(), fraction()
		if random.IntN(10) == 0 {
			y.Neg(x)
		}
		if got, want := addFractions(x, y), new(big.Rat).Add(x, y); got.String() != want.String() {
			t.Fatalf("%v + %v = %v, want %v", x, y, got, want)
		}
		if got, want := mulFractions(x, y), new(big.Rat).Mul(x, y); got.String() != want.String() {
			t.Fatalf("%v * %v = %v, want %v", x, y, got, want)
		}
	}
}
