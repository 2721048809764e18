package linear

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/alea-dice/alea/dice/internal/base/budget"
)

func equationsOf(matrix [][]int64, constants []int64) []Equation {
	equations := make([]Equation, len(matrix))
	for i, row := range matrix {
		equations[i].Constant.SetInt64(constants[i])
		for j, factor := range row {
			if factor != 0 {
				equations[i].Factor(j).SetInt64(factor)
			}
		}
	}
	return equations
}

func TestSolutionsMeetTheirEquations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		n := 1 + random.IntN(25)
		matrix, constants := make([][]int64, n), make([]int64, n)
		for i := range matrix {
			matrix[i], constants[i] = make([]int64, n), random.Int64N(19)-9
			for range random.IntN(5) {
				factor := random.Int64N(2001) - 1000
				matrix[i][random.IntN(n)] += factor
				matrix[i][i] += 2 * max(factor, -factor)
			}
			matrix[i][i]++
		}
		numerators, denominator, ok := Solve(budget.Unlimited(), equationsOf(matrix, constants))
		if !ok || denominator.Sign() <= 0 {
			t.Fatalf("no solution of %v", matrix)
		}
		for i, row := range matrix {
			rest := new(big.Int).Mul(big.NewInt(constants[i]), denominator)
			for j, factor := range row {
				rest.Sub(rest, new(big.Int).Mul(big.NewInt(factor), &numerators[j]))
			}
			if rest.Sign() != 0 {
				t.Fatalf("equation %d of %v = %v is off by %v", i, matrix, constants, rest)
			}
		}
	}
}

func TestWeightThatDoesNotDieOutIsRefused(t *testing.T) {
	for _, matrix := range [][][]int64{{{0}}, {{-1}}, {{1, -1}, {-1, 1}}, {{1, -3}, {-1, 2}}} {
		if _, _, ok := Solve(budget.Unlimited(), equationsOf(matrix, []int64{1, 1})); ok {
			t.Errorf("%v was solved", matrix)
		}
	}
}
