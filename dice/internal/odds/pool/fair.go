package pool

import (
	"math/big"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/poly"
)

// When all faces are equally likely they are interchangeable, which shortens some questions.

// fairFaces returns the number of faces of p's dice if they are alike and fair, or 0.
func (p *Pool) fairFaces() int {
	if p.kind != diceKind || len(p.die.Open()) > 0 {
		return 0
	}
	faces := 0
	var first *big.Int
	for _, weight := range p.die.Settled() {
		if faces++; first == nil {
			first = weight
		} else if weight.Cmp(first) != 0 {
			return 0
		}
	}
	return faces
}

// presenceSource tells only whether each face shows. Its state k counts those that do;
// every choice of k faces comes about in the same number of ways, the maps of n dice onto k.
type presenceSource struct {
	n, faces int
	onto     poly.Poly
}

func newPresenceSource(b *budget.Budget, n, faces int) *presenceSource {
	// The numbers of maps onto k are the repeated differences of 0ⁿ, 1ⁿ, 2ⁿ, …
	onto := make(poly.Poly, min(n, faces)+1)
	words := float64(n) * value.Log2(big.NewInt(int64(faces))) / 64
	b.Expect(float64(len(onto)) * words * (float64(len(onto)) + words/8))
	for i := range onto {
		onto[i].Set(poly.Pow(big.NewInt(int64(i)), n))
		b.Charge(int(words * words / 8))
	}
	for k := 1; k < len(onto); k++ {
		for i := len(onto) - 1; i >= k; i-- {
			b.Charge(10 + len(onto[i].Sub(&onto[i], &onto[i-1]).Bits()))
		}
	}
	return &presenceSource{n, faces, onto}
}

func (s *presenceSource) start() []move { return []move{{weight: one}} }

func (s *presenceSource) moves(_, k int) []move {
	return []move{{0, k, one}, {tally{count: 1}.code(), k + 1, one}}
}

func (s *presenceSource) rest(face, k int) *big.Int {
	left, ways := s.faces-1-face, new(big.Int)
	choices := poly.Binomials(left, min(left, len(s.onto)-1-k), one)
	for more := range choices {
		poly.AddMul(ways, &choices[more], &s.onto[k+more])
	}
	return ways
}

func (s *presenceSource) spent(k int) bool { return k == s.n }
func (s *presenceSource) total() *big.Int  { return poly.Pow(big.NewInt(int64(s.faces)), s.n) }

// fairLargestSet counts, for each m, the ways W(s, n) in which n dice show none of s faces more than m times.
// The last die may take any face that the others have not filled:
// W(s, n) = s·(W(s, n−1) − C(n−1, m)·W(s−1, n−1−m)).
func fairLargestSet(b *budget.Budget, n, faces int) *dist.Dist {
	words := float64(n) * value.Log2(big.NewInt(int64(faces))) / 64
	b.Reserve(3 * float64(n) * (poly.CoefficientSize + 8*words))
	b.Expect(float64(n) * float64(n) * (10 + words*words/8))
	result := dist.NewBuilder(b)
	row, fewer, choices := make(poly.Poly, n+1), make(poly.Poly, n+1), make(poly.Poly, n+1)
	var previous, scratch, small, rest big.Int
	for m := (n + faces - 1) / faces; m <= n; m++ {
		choices[m].SetInt64(1)
		for i := m + 1; i < n; i++ {
			scratch.Mul(&choices[i-1], small.SetInt64(int64(i)))
			choices[i].QuoRem(&scratch, small.SetInt64(int64(i-m)), &rest)
		}
		// Each face fewer takes m+1 dice with it, so only so many rows matter.
		for gone := min(n/(m+1), faces); gone >= 0; gone-- {
			row, fewer = fewer, row
			row[0].SetInt64(1)
			small.SetInt64(int64(faces - gone))
			for i := 1; i <= n-gone*(m+1); i++ {
				ways := &row[i-1]
				if i > m && gone < faces {
					b.Charge(poly.MulCost(&choices[i-1], &fewer[i-1-m]))
					ways = scratch.Sub(ways, scratch.Mul(&choices[i-1], &fewer[i-1-m]))
				}
				b.Charge(poly.MulCost(row[i].Mul(ways, &small), &small))
			}
		}
		result.Add(value.Int(int64(m)), scratch.Sub(&row[n], &previous))
		previous.Set(&row[n])
	}
	return result.Dist()
}

// fairSets lists the partitions of n dice into at most so many sets. The next set, of k dice out of r,
// takes one of the faces left in C(r, k) ways each; sets of one size can be found in any order, so that is divided out.
func fairSets(b *budget.Budget, n, faces int) *dist.Dist {
	outcomes := partitions(b, n, faces)
	budget.Outcomes(outcomes)
	b.Reserve(outcomes * (300 + float64(n)*value.Log2(big.NewInt(int64(faces)))/8))
	result, pascal := dist.NewBuilder(b), map[int]poly.Poly{}
	var extend func(sizes []value.Value, left, last, alike int, ways *big.Int)
	extend = func(sizes []value.Value, left, last, alike int, ways *big.Int) {
		if left == 0 {
			result.Add(value.List(slices.Clone(sizes)), ways)
			return
		}
		free, next := faces-len(sizes), new(big.Int)
		if pascal[left] == nil && free > 1 {
			pascal[left] = poly.Binomials(left, left, one)
		}
		for size := (left + free - 1) / free; size <= min(left, last); size++ {
			if next.Mul(ways, big.NewInt(int64(free))); free > 1 {
				next.Mul(next, &pascal[left][size])
			}
			nowAlike := 1
			if size == last {
				nowAlike = alike + 1
				next.Quo(next, big.NewInt(int64(nowAlike)))
			}
			b.Charge(100 + poly.MulCost(next, ways))
			extend(append(sizes, value.Int(int64(size))), left-size, size, nowAlike, next)
		}
	}
	extend(make([]value.Value, 0, min(n, faces)), n, n+1, 0, one)
	return result.Dist()
}

// partitions returns the number of ways to write n as a sum of at most so many parts, or any number over the limit of outcomes.
func partitions(b *budget.Budget, n, parts int) float64 {
	budget.Elements(float64(n))
	counts := make([]float64, n+1)
	counts[0] = 1
	for size := 1; size <= min(parts, n) && counts[n] <= budget.MaxOutcomes; size++ {
		b.Charge(n)
		for i := size; i <= n; i++ {
			counts[i] += counts[i-size]
		}
	}
	return counts[n]
}
