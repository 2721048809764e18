package dist

import (
	"math/big"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

func TestAProductLeavesToItsTailOnlyWhatIsLightAndBeyondIt(t *testing.T) {
	b := budget.Unlimited()
	for sides := int64(2); sides <= 6; sides++ {
		die := Explode(b, Uniform(b, 1, sides-1), Constant(value.Int(sides)), 1, 12)
		for _, x := range []*Dist{die, Combine(b, die, die, value.Mul)} {
			got, want := productBelowTail(b, x, die), Combine(b, x, die, value.Mul)
			if got.total.Cmp(want.total) != 0 || got.OpenWeight().BitLen() > want.OpenWeight().BitLen()+2 {
				t.Fatalf("d%d!: %v of %v is open, want about %v", sides, got.OpenWeight(), got.total, want.OpenWeight())
			}
			weights := map[value.Value]*big.Int{}
			for v, weight := range got.Settled() {
				weights[v] = weight
			}
			for v, weight := range want.Settled() {
				missing := new(big.Int).Set(weight)
				if weights[v] != nil {
					missing.Sub(weight, weights[v])
				}
				if missing.Sign() < 0 || missing.Sign() > 0 && !couldBe(got.open[0].Outcome, value.Equal, v) {
					t.Fatalf("d%d!: %v has the weight %v, want %v", sides, v, weights[v], weight)
				}
			}
		}
	}
}

func TestTermsFarApartAreEachMultipliedOut(t *testing.T) {
	b := budget.Unlimited()
	die := Uniform(b, 1, 6)
	sum := Sum(b, Term{Affine(b, die, value.Int(1_000_000), value.Int(0)), 10}, Term{die, 40})
	if sum.rows() != 51*201 {
		t.Errorf("%d outcomes, want %d", sum.rows(), 51*201)
	}
}
