package poly

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// schoolbook is the product that every other is checked against.
func schoolbook(p, q Poly) Poly {
	product := make(Poly, len(p)+len(q)-1)
	for i := range p {
		for j := range q {
			product[i+j].Add(&product[i+j], new(big.Int).Mul(&p[i], &q[j]))
		}
	}
	return product
}

func schoolbookPower(p Poly, n int) Poly {
	product := small(1)
	for range n {
		product = schoolbook(product, p)
	}
	return product
}

func small(coefficients ...int64) Poly {
	p := make(Poly, len(coefficients))
	for i, c := range coefficients {
		p[i].SetInt64(c)
	}
	return p
}

func wantPoly(t *testing.T, got, want Poly, limit int) {
	t.Helper()
	want = want[:min(len(want), limit)]
	if len(got) != len(want) {
		t.Fatalf("got %d coefficients, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i].Cmp(&want[i]) != 0 {
			t.Fatalf("coefficient %d of %d is %v, want %v", i, len(want), &got[i], &want[i])
		}
	}
}

// randomInt favours words of all ones, which is where carries go wrong.
func randomInt(r *rand.Rand, words int) *big.Int {
	digits := make([]big.Word, words)
	for i := range digits {
		if digits[i] = ^big.Word(0); r.IntN(3) > 0 {
			digits[i] = big.Word(r.Uint())
		}
	}
	return new(big.Int).SetBits(digits)
}

func randomPoly(r *rand.Rand, length, words int) Poly {
	p := make(Poly, length)
	for i := range p {
		p[i].Set(randomInt(r, words))
	}
	return p
}

// explodingDie has the weights of a die that explodes on its highest face, so many times.
func explodingDie(sides, explosions int) (p Poly) {
	for left := explosions; left >= 0; left-- {
		p = append(p, slices.Repeat(Poly{*Pow(big.NewInt(int64(sides)), left)}, sides-1)...)
		p = append(p, big.Int{})
	}
	return p[:len(p)-1]
}

// randomDie has one of the shapes that choose different methods. Its ends are not zero.
func randomDie(r *rand.Rand) Poly {
	p := slices.Repeat(small(1), 1+r.IntN(20))
	switch r.IntN(7) {
	case 0:
		return p
	case 1:
		return slices.Concat(small(2, 2), slices.Repeat(small(8), len(p)))
	case 2:
		return slices.Concat(small(3), make(Poly, len(p)), small(5))
	case 3:
		return schoolbook(p, p)
	case 4:
		return explodingDie(2+r.IntN(5), 2+r.IntN(12))
	case 5:
		return randomPoly(r, len(p), 1+r.IntN(9))
	}
	for i := 1; i < len(p)-1; i++ {
		p[i] = *big.NewInt(r.Int64N(4))
	}
	return p
}

func randomLimit(r *rand.Rand) int { return [...]int{NoLimit, 1 + r.IntN(60)}[r.IntN(2)] }

func TestAddMul(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	size := func() int { return r.IntN([...]int{3, 12, 100}[r.IntN(3)]) }
	for range 3000 {
		z, x, y := randomInt(r, size()), randomInt(r, size()), randomInt(r, size())
		z.Rsh(z, uint(r.IntN(200))) // leaves stale words beyond the length
		want := new(big.Int).Mul(x, y)
		want.Add(want, z)
		if AddMul(z, x, y); z.Cmp(want) != 0 {
			t.Fatalf("with %v and %v it gave %v, want %v", x, y, z, want)
		}
	}
}

func TestMul(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	for range 400 {
		p, q, limit := randomDie(r), randomDie(r), randomLimit(r)
		wantPoly(t, Mul(budget.Unlimited(), p, q, limit), schoolbook(p, q), limit)
	}
}

func TestPackedProductInOneBlockAndInMany(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 1))
	for _, size := range []struct{ p, q, words, block, limit int }{
		{300, 200, 9, blockWords, NoLimit}, {200, 300, 1, blockWords, 250}, {40, 30, 3, 100, NoLimit}, {40, 30, 3, 100, 17},
	} {
		p, q := randomPoly(r, size.p, size.words), randomPoly(r, size.q, size.words)
		got := make(Poly, min(size.p+size.q-1, size.limit))
		addPacked(budget.Unlimited(), got, p, q, 2*size.words+1, size.block)
		wantPoly(t, got, schoolbook(p, q), size.limit)
	}
	p, q := randomPoly(r, 300, 1), randomPoly(r, 200, 2)
	wantPoly(t, Mul(budget.Unlimited(), p, q, NoLimit), schoolbook(p, q), NoLimit)
}

func TestUniformAndExplodingDiceHaveFewTerms(t *testing.T) {
	long := randomPoly(rand.New(rand.NewPCG(4, 1)), 50, 2)
	for _, die := range []Poly{slices.Repeat(small(7), 100), explodingDie(6, 20), explodingDie(10, 8)} {
		m := NewMultiplier(die)
		if terms := len(m.over) + len(m.under); terms > 12 {
			t.Errorf("a die of %d faces has %d terms", len(die), terms)
		}
		got := make(Poly, len(long)+len(die)-1)
		m.apply(budget.Unlimited(), got, long)
		wantPoly(t, got, schoolbook(long, die), NoLimit)
	}
}

func TestProductOfPowers(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 1))
	for range 150 {
		var factors []Factor
		want, limit := small(1), randomLimit(r)
		for range r.IntN(4) {
			f := Factor{randomDie(r), 1 + r.IntN(6)}
			factors, want = append(factors, f), schoolbook(want, schoolbookPower(f.Poly, f.N))
		}
		wantPoly(t, Product(budget.Unlimited(), factors, limit), want, limit)
	}
}

func TestQuotientTimesItsDivisorIsTheDividend(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 1))
	for range 100 {
		over, n, length := randomDie(r), 1+r.IntN(4), 1+r.IntN(40)
		under := slices.Concat(small(2+r.Int64N(9)), make(Poly, r.IntN(5)), small(-1-r.Int64N(3), -r.Int64N(2)))
		series := Quotient(budget.Unlimited(), over, under, n, length, length)
		want := schoolbook(schoolbookPower(over, n), Poly{*Pow(&under[0], n+length)})
		wantPoly(t, schoolbook(series, schoolbookPower(under, n))[:length], append(want, make(Poly, length)...), length)
	}
}

func TestBinomials(t *testing.T) {
	for n := range 70 {
		for _, x := range []int64{0, 1, 7} {
			wantPoly(t, Binomials(n, n*3/4, big.NewInt(x)), schoolbookPower(small(1, x), n), n*3/4+1)
		}
	}
}

func TestWindowFollowsHornersRule(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 1))
	var w Window
	for range 60 {
		w.Reset(NoLimit)
		die, shift, want := randomDie(r), r.IntN(9)-6, map[int]*big.Int{}
		add := func(into map[int]*big.Int, exponent int, x, y *big.Int) {
			product := new(big.Int).Mul(x, y)
			if earlier := into[exponent]; earlier != nil {
				product.Add(product, earlier)
			}
			into[exponent] = product
		}
		for range 4 {
			w.Times(budget.Unlimited(), NewMultiplier(die), shift)
			product := map[int]*big.Int{}
			for exponent, c := range want {
				for i := range die {
					add(product, exponent+i+shift, c, &die[i])
				}
			}
			x, y := randomInt(r, 2), randomInt(r, 1)
			w.AddMul(0, x, y)
			add(product, 0, x, y)
			want = product
		}
		dense := make(Poly, len(w.Poly))
		for exponent, c := range want {
			dense[exponent-w.Lo] = *c
		}
		wantPoly(t, w.Poly, dense, NoLimit)
	}
}
