//go:build !math_big_pure_go

package poly

import (
	"math/big"
	_ "unsafe" // for linkname

	"github.com/remyoudompheng/bigfft"
)

// addMulLong is addMulShort in math/big's assembly, which that package keeps linkable for bigfft and others.
//
//go:linkname addMulLong math/big.addMulVVW
//go:noescape
func addMulLong(z, x []big.Word, y big.Word) (carry big.Word)

// hugeProduct multiplies by FFT where that is faster than math/big.
func hugeProduct(x, y *big.Int) *big.Int { return bigfft.Mul(x, y) }
