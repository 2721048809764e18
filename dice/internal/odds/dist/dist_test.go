package dist

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// plain is a distribution in the simplest form: a fraction for each outcome.
type plain map[string]plainRow

type plainRow struct {
	outcome value.Value
	chance  *big.Rat
}

func (p plain) add(v value.Value, chance *big.Rat) {
	if earlier, known := p[v.String()]; known {
		chance = new(big.Rat).Add(chance, earlier.chance)
	}
	p[v.String()] = plainRow{v, chance}
}

func plainOf(d *Dist) plain {
	p := plain{}
	for v, weight := range d.Settled() {
		p.add(v, new(big.Rat).SetFrac(weight, d.Total()))
	}
	return p
}

func (p plain) pairs(q plain, f func(x, y value.Value) value.Value) plain {
	result := plain{}
	for _, x := range p {
		for _, y := range q {
			result.add(f(x.outcome, y.outcome), new(big.Rat).Mul(x.chance, y.chance))
		}
	}
	return result
}

func (p plain) plusRolls(die plain, n int) plain {
	for range n {
		p = p.pairs(die, value.Add)
	}
	return p
}

func (p plain) addAll(q plain, chance *big.Rat) {
	for _, row := range q {
		p.add(row.outcome, new(big.Rat).Mul(row.chance, chance))
	}
}

func (p plain) moments() (m Moments) {
	for _, row := range p {
		m.Mean = value.Add(m.Mean, value.Mul(row.outcome, value.Rat(row.chance)))
	}
	for _, row := range p {
		distance := value.Sub(row.outcome, m.Mean)
		m.Variance = value.Add(m.Variance, value.Mul(value.Mul(distance, distance), value.Rat(row.chance)))
	}
	return m
}

func zero() plain { return plainOf(Constant(value.Int(0))) }

func wantDist(t *testing.T, got *Dist, want plain) {
	t.Helper()
	if !maps.EqualFunc(plainOf(got), want, func(x, y plainRow) bool { return x.chance.Cmp(y.chance) == 0 }) {
		t.Fatalf("got %v\nwant %v", plainOf(got), want)
	}
	var previous *value.Value
	for v := range got.Settled() {
		if previous != nil && value.Order(*previous, v) >= 0 {
			t.Fatalf("%v is listed before %v", *previous, v)
		}
		previous = &v
	}
	if m, known := got.Moments(budget.Unlimited()); known {
		if w := want.moments(); value.Order(m.Mean, w.Mean) != 0 || value.Order(m.Variance, w.Variance) != 0 {
			t.Fatalf("the moments are %v, want %v", m, w)
		}
	}
}

type generator struct{ *rand.Rand }

func (g generator) die(face func() value.Value) *Dist {
	b := NewBuilder(budget.Unlimited())
	for range 1 + g.IntN(5) {
		b.Add(face(), big.NewInt(1+g.Int64N(3)))
	}
	return b.Dist()
}

// numericDie is dense, strided, sparse, fractional or beyond machine integers.
func (g generator) numericDie() *Dist {
	scale := [...]value.Value{
		value.Int(1), value.Int(1), value.Int(1), value.Int(3), value.Int(1000), value.Rat(big.NewRat(1, 6)), value.Int(1 << 61),
	}[g.IntN(7)]
	shift := value.Int(g.Int64N(3))
	return g.die(func() value.Value { return value.Add(value.Mul(value.Int(g.Int64N(9)-3), scale), shift) })
}

func (g generator) listDie() *Dist {
	return g.die(func() value.Value {
		return value.List([]value.Value{value.Int(g.Int64N(3) - 1), value.Int(g.Int64N(3))})
	})
}

// property runs a check on dice from fixed seeds.
func property(t *testing.T, times uint64, check func(g generator, b *budget.Budget)) {
	for seed := range times {
		check(generator{rand.New(rand.NewPCG(seed, uint64(len(t.Name()))))}, budget.Unlimited())
	}
}

func TestSum(t *testing.T) {
	property(t, 200, func(g generator, b *budget.Budget) {
		die := [...]func() *Dist{g.numericDie, g.numericDie, g.listDie}[g.IntN(3)]
		var terms []Term
		want := zero()
		for range 1 + g.IntN(3) {
			term := Term{die(), 1 + g.IntN(4)}
			terms, want = append(terms, term), want.plusRolls(plainOf(term.Dist), term.N)
		}
		wantDist(t, Sum(b, terms...), want)
	})
}

func TestLongSumKeepsItsMoments(t *testing.T) {
	b := budget.Unlimited()
	d200, d7 := Uniform(b, 1, 200), Uniform(b, -3, 3)
	wantDist(t, Sum(b, Term{d200, 3}, Term{d7, 2}), zero().plusRolls(plainOf(d7), 2).plusRolls(plainOf(d200), 3))
}

func TestOperatorsOnTwoRolls(t *testing.T) {
	property(t, 300, func(g generator, b *budget.Budget) {
		x, y := g.numericDie(), g.numericDie()
		pairs := func(f func(u, v value.Value) value.Value) plain { return plainOf(x).pairs(plainOf(y), f) }
		wantDist(t, Product(b, x, y), pairs(value.Mul))
		wantDist(t, Max(b, x, y), pairs(value.Max))
		wantDist(t, Min(b, x, y), pairs(value.Min))
		for r := value.Less; r <= value.GreaterOrEqual; r++ {
			wantDist(t, Compare(b, r, x, y), pairs(func(u, v value.Value) value.Value { return value.Compare(r, u, v) }))
		}
		wantDist(t, Lists(b, []*Dist{x, y}), pairs(func(u, v value.Value) value.Value { return value.List([]value.Value{u, v}) }))
		scale, shift := y.First(), y.Last()
		wantDist(t, Affine(b, x, scale, shift), plainOf(x).pairs(zero(), func(v, _ value.Value) value.Value { return value.Add(value.Mul(v, scale), shift) }))
	})
}

func TestCompound(t *testing.T) {
	property(t, 150, func(g generator, b *budget.Budget) {
		count, die := g.die(func() value.Value { return value.Int(g.Int64N(7)) }), g.numericDie()
		want := plain{}
		for _, row := range plainOf(count) {
			n, _ := row.outcome.Int64()
			want.addAll(zero().plusRolls(plainOf(die), int(n)), row.chance)
		}
		wantDist(t, Compound(b, count, die), want)
	})
}

func TestMixer(t *testing.T) {
	property(t, 200, func(g generator, b *budget.Budget) {
		mixer, want := NewMixer(b), plain{}
		for weight := range int64(4) {
			part := g.numericDie()
			mixer.Add(big.NewInt(weight+1), part)
			want.addAll(plainOf(part), big.NewRat(weight+1, 10))
		}
		wantDist(t, mixer.Dist(false), want)
	})
}

// Exploding faces are 2 or more, so totals below the first of ten explosions are exact on both sides.
func TestExplode(t *testing.T) {
	const explosions = 10
	property(t, 40, func(g generator, b *budget.Budget) {
		stop := g.die(func() value.Value { return value.Int(g.Int64N(5)) })
		boom := g.die(func() value.Value { return value.Int(2 + g.Int64N(4)) })
		if g.IntN(3) == 0 {
			stop = Affine(b, stop, value.Rat(big.NewRat(1, 2)), value.Int(0))
		}
		total := new(big.Int).Add(stop.Total(), boom.Total())
		die, chance := plain{}, new(big.Rat).SetFrac(stop.Total(), total)
		for k, rolled := 0, plainOf(stop); k < explosions; k, rolled = k+1, rolled.plusRolls(plainOf(boom), 1) {
			die.addAll(rolled, chance)
			chance = new(big.Rat).Mul(chance, new(big.Rat).SetFrac(boom.Total(), total))
		}
		n := 1 + g.IntN(3)
		want, got := zero().plusRolls(die, n), plainOf(Sum(b, Term{Explode(b, stop, boom, 1, 64), n}))
		for _, p := range []plain{want, got} {
			maps.DeleteFunc(p, func(_ string, row plainRow) bool { return value.Order(row.outcome, value.Int(2*explosions)) >= 0 })
		}
		if len(want) == 0 || !maps.EqualFunc(got, want, func(x, y plainRow) bool { return x.chance.Cmp(y.chance) == 0 }) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}

func TestProductOfDeepTailsKeepsEveryExactRow(t *testing.T) {
	b := budget.Unlimited()
	die := Explode(b, Uniform(b, 1, 2), Uniform(b, 3, 3), 1, 256)
	got, all := productBelowTail(b, die, die), Combine(b, die, die, value.Mul)
	want := plainOf(all)
	maps.DeleteFunc(want, func(_ string, row plainRow) bool { return couldBe(all.open[0].Outcome, value.Equal, row.outcome) })
	if got == nil || !maps.EqualFunc(plainOf(got), want, func(x, y plainRow) bool { return x.chance.Cmp(y.chance) == 0 }) {
		t.Fatalf("got %v", got)
	}
}
