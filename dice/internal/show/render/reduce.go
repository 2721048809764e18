package render

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

// reducer spells many weights over one total in lowest terms.
//
// A general GCD takes quadratic time. But a total is mostly a product of the
// small primes in the dice's sides, and finding how often one of those divides a
// weight takes a pass over its words. Few divisors occur, so each denominator is printed once.
type reducer struct {
	budget       *budget.Budget
	total        *big.Int
	twos         uint
	primes       []primePower
	rough        *big.Int // what is left of the total without those primes
	denominators map[string]string
}

type primePower struct {
	prime    uint64
	exponent int
}

const (
	greatestTrialPrime = 1000
	keptDenominators   = 4096
)

func newReducer(b *budget.Budget, total *big.Int) *reducer {
	r := &reducer{budget: b, total: total, twos: total.TrailingZeroBits(), denominators: map[string]string{}}
	if total.IsUint64() {
		return r
	}
	r.rough = new(big.Int).Rsh(total, r.twos)
	for p := uint64(3); p < greatestTrialPrime && r.rough.BitLen() > 1; p += 2 {
		if exponent := r.divideOut(r.rough, primePower{p, math.MaxInt}, nil); exponent > 0 {
			r.primes = append(r.primes, primePower{p, exponent})
		}
	}
	return r
}

// divideOut divides n > 0 by as much of the prime power as it can, multiplies
// divisor, if given, by the same, and returns the exponent removed.
func (r *reducer) divideOut(n *big.Int, power primePower, divisor *big.Int) (removed int) {
	var word, rest big.Int
	for removed < power.exponent {
		r.budget.Charge(outcomeWork + 10*len(n.Bits()))
		chunk, size := power.prime, 1
		for ; size < power.exponent-removed && chunk <= math.MaxUint/power.prime; size++ {
			chunk *= power.prime
		}
		left := rest.Rem(n, word.SetUint64(chunk)).Uint64()
		common, found := uint64(1), 0
		for ; found < size && left%power.prime == 0; found++ {
			left, common = left/power.prime, common*power.prime
		}
		if found > 0 {
			n.Quo(n, word.SetUint64(common))
			if divisor != nil {
				divisor.Mul(divisor, &word)
			}
		}
		removed += found
		if found < size {
			break
		}
	}
	return removed
}

// appendFraction appends weight / total, reduced, without "/1".
func (r *reducer) appendFraction(out []byte, weight *big.Int) []byte {
	if weight.Sign() == 0 {
		return append(out, '0')
	}
	if r.total.IsUint64() {
		return appendSmallFraction(out, weight.Uint64(), r.total.Uint64())
	}
	twos := min(weight.TrailingZeroBits(), r.twos)
	num, divisor := new(big.Int).Rsh(weight, twos), new(big.Int).Lsh(big.NewInt(1), twos)
	for _, power := range r.primes {
		r.divideOut(num, power, divisor)
	}
	words := len(r.total.Bits())
	if r.rough.BitLen() > 1 {
		r.budget.Charge(20 * words * len(r.rough.Bits()))
		common := new(big.Int).GCD(nil, nil, num, r.rough)
		num.Quo(num, common)
		divisor.Mul(divisor, common)
	}
	r.budget.Charge(printingWork(words))
	out = num.Append(out, 10)
	if denominator := r.denominator(divisor); denominator != "1" {
		out = append(append(out, '/'), denominator...)
	}
	return out
}

func (r *reducer) denominator(divisor *big.Int) string {
	key := string(divisor.Bytes())
	text, known := r.denominators[key]
	if !known {
		if len(r.denominators) == keptDenominators {
			clear(r.denominators)
		}
		text = new(big.Int).Quo(r.total, divisor).String()
		r.denominators[key] = text
	}
	return text
}

func appendSmallFraction(out []byte, num, den uint64) []byte {
	common := binaryGCD(num, den)
	out = strconv.AppendUint(out, num/common, 10)
	if den != common {
		out = strconv.AppendUint(append(out, '/'), den/common, 10)
	}
	return out
}

// binaryGCD is Stein's algorithm, for positive numbers.
func binaryGCD(a, b uint64) uint64 {
	twos := bits.TrailingZeros64(a | b)
	for a >>= bits.TrailingZeros64(a); b != 0; {
		b >>= bits.TrailingZeros64(b)
		a, b = min(a, b), max(a, b)-min(a, b)
	}
	return a << twos
}

// outcomeWork is the budget charged for spelling one small thing.
const outcomeWork = 100

// printingWork is the budget charged for the decimal digits of that many words.
func printingWork(words int) int { return outcomeWork + words*(100+min(words, 2000)) }
