package pool

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/internal/estimate"
)

// With this chance a model is a specialist in a slice, and its δ has this further deviation.
const (
	specialistShare  = 0.01
	specialistSpread = 200 / estimate.PointsPerLogit
)

// moments is the mean and the variance of one number.
type moments struct{ mean, variance float64 }

// strengthMoments returns those of each centred strength, by slice and then by the slice's own models.
func (m *mode) strengthMoments(ctx context.Context) ([][]moments, error) {
	covariance := m.centredCovariance()
	found := make([][]moments, len(m.slices))
	err := m.eachSlice(ctx, func(s int) error {
		found[s] = m.sliceMoments(s, estimate.Submatrix(covariance, m.slices[s].models))
		return nil
	})
	return found, err
}

// centredCovariance returns C, the covariance of μ − wᵀμ. As C·w = 0, a slice needs only its own models' part.
func (m *mode) centredCovariance() *mat.SymDense {
	withCentre := multiply(m.covariance, m.centre)
	ofCentre := floats.Dot(m.centre, withCentre)
	centred := mat.NewSymDense(len(m.centre), nil)
	for i := range m.centre {
		for j := i; j < len(m.centre); j++ {
			centred.SetSym(i, j, m.covariance.At(i, j)-withCentre[i]-withCentre[j]+ofCentre)
		}
	}
	return centred
}

// sliceMoments works from the normal approximation at the mode. Given μ, δ has the covariance τ²·A, and
// moves by (A − I)·Δμ. So for a model's centred strength x and its δ, with e = (A − I)·w,
//
//	var x    = τ²·(A − 2·A·w + wᵀA·w) + A·C·A − 2·A·C·e + eᵀC·e
//	var δ    = τ²·A + A·C·A − 2·A·C + C
//	cov x, δ = τ²·(A − A·w) + A·C·A − A·C − A·C·e + C·e
//
// where each matrix stands for the model's entry on its diagonal, and each vector for the model's entry.
func (m *mode) sliceMoments(s int, c *mat.SymDense) []moments {
	a, delta, w := m.a[s], m.delta[s], estimate.Pick(m.centre, m.slices[s].models)
	aw := multiply(a, w)
	e := floats.SubTo(slices.Clone(w), aw, w)
	ce := multiply(c, e)
	ace, aca, ac := multiply(a, ce), estimate.DiagonalOfSandwich(a, c), diagonalOfProduct(a, c)
	waw, ece := floats.Dot(m.centre, m.centre)+floats.Dot(w, e), floats.Dot(e, ce)
	centre := floats.Dot(m.centre, m.mu) + floats.Dot(w, delta)

	found := make([]moments, len(w))
	for i, strength := range m.strengths(s) {
		x := moments{strength - centre, m.variance*(a.At(i, i)-2*aw[i]+waw) + aca[i] - 2*ace[i] + ece}
		d := moments{delta[i], m.variance*a.At(i, i) + aca[i] - 2*ac[i] + c.At(i, i)}
		slope := (m.variance*(a.At(i, i)-aw[i]) + aca[i] - ac[i] - ace[i] + ce[i]) / d.variance
		mixed := allowForSpecialist(d, m.variance)
		found[i] = moments{x.mean + slope*(mixed.mean-d.mean), x.variance + slope*slope*(mixed.variance-d.variance)}
	}
	return found
}

// allowForSpecialist takes one δ as it stands under a normal prior, and returns it under the prior that now
// and then is much wider. For one δ at a time, that needs no refit.
func allowForSpecialist(usual moments, prior float64) moments {
	widePrior := prior + specialistSpread*specialistSpread
	var wide moments
	wide.variance = 1 / (max(1/usual.variance-1/prior, 0) + 1/widePrior)
	wide.mean = wide.variance * usual.mean / usual.variance

	logRatio := math.Log(wide.variance*prior/(usual.variance*widePrior)) +
		wide.mean*wide.mean/wide.variance - usual.mean*usual.mean/usual.variance
	chance := estimate.Logistic(math.Log(specialistShare/(1-specialistShare)) + logRatio/2)
	return mix([]float64{1 - chance, chance}, []moments{usual, wide})
}

// mix returns the moments of a mixture, whose weights sum to 1.
func mix(weights []float64, parts []moments) (mixed moments) {
	for i, part := range parts {
		mixed.mean += weights[i] * part.mean
	}
	for i, part := range parts {
		mixed.variance += weights[i] * (part.variance + (part.mean-mixed.mean)*(part.mean-mixed.mean))
	}
	return mixed
}

func diagonalOfProduct(x, y *mat.SymDense) []float64 {
	diagonal := make([]float64, x.SymmetricDim())
	for i := range diagonal {
		diagonal[i] += x.At(i, i) * y.At(i, i)
		for j := i + 1; j < len(diagonal); j++ {
			product := x.At(i, j) * y.At(i, j)
			diagonal[i] += product
			diagonal[j] += product
		}
	}
	return diagonal
}
