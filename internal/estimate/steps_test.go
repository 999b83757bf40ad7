package estimate

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// The running sums of a step must give what whole matrices do: H(s) − H(s)·Σ·H(t), for periods s ≤ t.
func TestStepsHaveTheCovarianceOfTheirScores(t *testing.T) {
	const models, months = 6, 5
	rng := rand.New(rand.NewPCG(1, 2))
	strengths := []float64{-0.5, -0.2, 0, 0.1, 0.3, 0.9}
	var periods []Part
	var soFar []*mat.SymDense
	all := Wins{Models: models}
	for month := range months {
		wins := Wins{Models: models}
		for b := range int32(models) {
			for a := range b {
				wins.Add(a, b, float64(rng.IntN(20)), float64(rng.IntN(20)))
			}
		}
		periods, all = append(periods, Part{Wins: wins, Index: month}), all.Plus(wins)
		soFar = append(soFar, all.Information(strengths))
	}
	inverse, err := all.Covariance(strengths)
	if err != nil {
		t.Fatal(err)
	}
	covariance := func(s, other step) float64 {
		var explained mat.Dense
		explained.Product(soFar[s.until], inverse, soFar[other.until])
		i, j := int(s.model), int(other.model)
		return soFar[min(s.until, other.until)].At(i, j) - explained.At(i, j)
	}
	var steps []step
	for model, meetings := range meetingsOf(periods, strengths) {
		steps = append(steps, likeliestStep(int32(model), meetings, mat.DenseCopyOf(inverse), 1))
	}
	for _, s := range steps {
		for _, other := range steps {
			want := covariance(s, other) / math.Sqrt(covariance(s, s)*covariance(other, other))
			if got := s.correlation(&other); !(math.Abs(got-want) < 1e-9) {
				t.Errorf("models %d and %d: the correlation is %v, want %v", s.model, other.model, got, want)
			}
		}
	}
}
