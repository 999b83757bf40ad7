package dependence

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Fit is a fit at its maximum. Its parameters are the strengths of the models, and then the coefficients.
type Fit struct {
	Models, Coefficients int
	GroupEnds            []int     // where each group's models end
	Centre               []float64 // each model's share of its group's centre

	Cells  []Cell
	Extras []Extra // of each cell in turn, one for each coefficient

	Information, Meat Matrix  // H and M, virtual votes included
	VotesInformation  float64 // Σ h over the real votes
}

// Cell is one of a number of equal votes. Cells are sorted by their models.
type Cell struct {
	A, B                  int32
	Residual, Information float64
}

// Extra is what one vote has to do with one coefficient. For a control x, it holds r·x, h·x and h·x².
type Extra struct{ Score, Cross, Information float64 }

func (f *Fit) parameters() int { return f.Models + f.Coefficients }

func (f *Fit) extras(cell int32) []Extra {
	return f.Extras[int(cell)*f.Coefficients:][:f.Coefficients]
}

// groups visits the range of the models of each group.
func (f *Fit) groups(visit func(start, end int)) {
	start := 0
	for _, end := range f.GroupEnds {
		visit(start, end)
		start = end
	}
}

// responses returns, in each row, H⁻¹ times the contrast of one parameter: a model less its group's centre, or a
// coefficient. It returns nil if H cannot be inverted.
func (f *Fit) responses() *mat.Dense {
	// A unit diagonal keeps the inverse accurate however unevenly the votes fall.
	n := f.parameters()
	roots := f.Information.diagonal()
	for i := range roots {
		roots[i] = math.Sqrt(roots[i])
	}
	scaled := f.Information.dense()
	scaled.Apply(func(i, j int, x float64) float64 { return x / roots[i] / roots[j] }, scaled)

	// Votes leave each group's level free. Filling that direction in changes no contrast.
	f.groups(func(start, end int) {
		total := floats.Dot(roots[start:end], roots[start:end])
		for i := start; i < end; i++ {
			floats.AddScaled(scaled.RawRowView(i)[start:end], roots[i]/total, roots[start:end])
		}
	})
	var factor mat.Cholesky
	var inverse mat.SymDense
	if !factor.Factorize(mat.NewSymDense(n, scaled.RawMatrix().Data)) || factor.InverseTo(&inverse) != nil {
		return nil
	}

	responses := scaled
	responses.Apply(func(i, j int, _ float64) float64 { return inverse.At(i, j) / roots[i] / roots[j] }, responses)
	centre := make([]float64, n)
	f.groups(func(start, end int) {
		clear(centre)
		for model := start; model < end; model++ {
			floats.AddScaled(centre, f.Centre[model], responses.RawRowView(model))
		}
		for model := start; model < end; model++ {
			floats.Sub(responses.RawRowView(model), centre)
		}
	})
	return responses
}
