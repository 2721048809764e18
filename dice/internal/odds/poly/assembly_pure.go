//go:build math_big_pure_go

package poly

import "math/big"

func addMulLong(z, x []big.Word, y big.Word) big.Word { return big.Word(addMulShort(z, x, uint(y))) }

// hugeProduct does without bigfft, which links against math/big's assembly.
func hugeProduct(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
