package value

import (
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// Bounds cannot show that two approximate numbers are equal, but the way in which they were made can. So each is also
// worked out modulo a prime, with a hash for every root, power or logarithm. Sums and products in any order then agree.
// Where outcomes of different makes share their digits, their row is blurred: it may stand for several numbers.

// identity is that residue. Zero means blurred, and stays so.
type identity uint64

const identityPrime = 1<<61 - 1

var bigIdentityPrime = big.NewInt(identityPrime)

// An exact 0 is written as the prime itself.
func residue(n uint64) identity { return identity((n+identityPrime-1)%identityPrime + 1) }

func (v Value) identity() identity {
	if !v.IsExact() {
		return v.box.identity
	}
	r := v.Rat()
	reduced := func(n *big.Int) identity { return residue(new(big.Int).Mod(n, bigIdentityPrime).Uint64()) }
	return reduced(r.Num()).times(reduced(r.Denom()).inverse())
}

func (x identity) plus(y identity) identity {
	if x == 0 || y == 0 {
		return 0
	}
	return residue(uint64(x + y))
}

func (x identity) times(y identity) identity {
	if x == 0 || y == 0 {
		return 0
	}
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	return residue(bits.Rem64(hi, lo, identityPrime))
}

func (x identity) inverse() identity {
	if x <= 1 {
		return x
	}
	inverse := new(big.Int).ModInverse(new(big.Int).SetUint64(uint64(x)), bigIdentityPrime)
	if inverse == nil {
		return 0
	}
	return identity(inverse.Uint64())
}

// through returns the identity of some function of x.
func (x identity) through(function string) identity {
	if x == 0 {
		return 0
	}
	return hashed(binary.LittleEndian.AppendUint64([]byte(function), uint64(x)))
}

func hashed(bytes []byte) identity {
	sum := sha256.Sum256(bytes)
	return residue(binary.LittleEndian.Uint64(sum[:]) >> 3)
}

// made gives a new approximate number its identity, and leaves any other value as it is.
func made(v Value, how func() identity) Value {
	if v.Kind() == ApproxKind {
		v.box.identity = how() // not shared yet
	}
	return v
}

// IsBlurred reports whether v, or a number in it, may stand for several that agree in all their digits.
func (v Value) IsBlurred() bool {
	if v.Kind() == ApproxKind {
		return v.box.identity == 0
	}
	return v.traits()&hasApprox != 0 && slices.ContainsFunc(v.box.items, Value.IsBlurred)
}

// NeedSharp refuses a blurred value where the operation named must know which outcomes are equal.
func NeedSharp(v Value, operation string) {
	if v.IsBlurred() {
		panic(fault.Mistakef("%s must know which values are equal, and those near %s are too close to tell", operation, v.Brief()).
			Hintf("round them first, as in round(x, 9), or keep to exact numbers"))
	}
}
