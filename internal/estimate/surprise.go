package estimate

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Surprise is how far a model's wins in some of the votes are from what all the votes predict.
type Surprise struct {
	Z        float64 // in standard errors; above 0 where the model does better than predicted
	Variance float64 // V: that of its wins less the predicted ones, were the votes binomial
}

// Testable reports whether there are votes enough, in the part and out of it, for Z to be about normal.
func (s Surprise) Testable() bool { return s.Variance >= 1 }

// P returns the two-sided p-value of Z.
func (s Surprise) P() float64 { return TwoSidedP(s.Z, math.Inf(1)) }

// continuity is half the step in which wins move, a tie being half a win.
const continuity = 0.25

func newSurprise(score, variance, dispersion float64) Surprise {
	s := Surprise{Variance: variance}
	if excess := math.Abs(score) - continuity; excess > 0 && variance > 0 {
		s.Z = math.Copysign(excess, score) / math.Sqrt(dispersion*variance)
	}
	return s
}

// Surprises returns each model's surprise in some of a group's votes. strengths is the fit to them all, and
// inverse is its [Fitted.Covariance]. With g and H those of w,
//
//	V = diag(H − H·inverse·H)        z = sign(g)·max(|g| − ¼, 0) / √(φ·V)
func (w Wins) Surprises(strengths []float64, inverse *mat.SymDense, dispersion float64) []Surprise {
	surprises := make([]Surprise, w.Models)
	own, models := w.Compact()
	if len(models) == 0 {
		return surprises
	}
	strengths = Pick(strengths, models)
	score, information := own.Score(strengths), own.Information(strengths)
	explained := DiagonalOfSandwich(information, Submatrix(inverse, models))
	for i, model := range models {
		surprises[model] = newSurprise(score[i], information.At(i, i)-explained[i], dispersion)
	}
	return surprises
}

// Compact returns the same wins among only the models that have a pair, and the old number of each of those.
// A thin slice has few of them, and matrices cost the cube of their number.
func (w Wins) Compact() (compact Wins, models []int32) {
	numbers := make([]int32, w.Models)
	for _, pair := range w.Pairs {
		numbers[pair.A], numbers[pair.B] = 1, 1
	}
	for model, present := range numbers {
		if present == 1 {
			numbers[model] = int32(len(models))
			models = append(models, int32(model))
		}
	}
	compact = Wins{Models: len(models), Pairs: make([]PairWins, len(w.Pairs))}
	for i, pair := range w.Pairs {
		compact.Pairs[i] = PairWins{numbers[pair.A], numbers[pair.B], pair.WinsA, pair.WinsB}
	}
	return compact, models
}
