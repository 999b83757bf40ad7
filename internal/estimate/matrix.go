package estimate

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/internal/lists"
)

// Pick returns the values of some models.
func Pick(values []float64, models []int32) []float64 {
	return lists.Map(models, func(model int32) float64 { return values[model] })
}

// Submatrix returns the rows and columns of some models, which are in order. It may return m itself.
func Submatrix(m *mat.SymDense, models []int32) *mat.SymDense {
	if len(models) == m.SymmetricDim() {
		return m
	}
	sub := mat.NewSymDense(len(models), nil)
	for i, a := range models {
		for j := i; j < len(models); j++ {
			sub.SetSym(i, j, m.At(int(a), int(models[j])))
		}
	}
	return sub
}

// DiagonalOfSandwich returns the diagonal of outer·inner·outer, at a quarter of the cost of the products.
func DiagonalOfSandwich(outer, inner *mat.SymDense) []float64 {
	n, upper := outer.SymmetricDim(), inner.RawSymmetric()
	diagonal, row := make([]float64, n), make([]float64, n)
	for m := range diagonal {
		mat.Row(row, m, outer)
		for i, x := range row {
			if x != 0 {
				rest := upper.Data[i*upper.Stride:][i:n]
				diagonal[m] += x * (2*floats.Dot(rest, row[i:]) - rest[0]*x)
			}
		}
	}
	return diagonal
}
