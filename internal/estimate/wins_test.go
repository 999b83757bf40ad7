package estimate

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// fitPlain fits the plain cells of one group of models.
func fitPlain(t *testing.T, models int, settings Settings, cells ...Cell) *Fitted {
	t.Helper()
	for i := range cells {
		cells[i].Row = Plain
	}
	sample, err := NewSorter(lists.Indexes[int32](models), &settings).Sample(t.Context(), Votes{Counts: cells, Store: &tally.Rows{}})
	if err != nil {
		t.Fatal(err)
	}
	fitted, err := Fit(t.Context(), sample, sample.Groups, settings)
	if err != nil {
		t.Fatal(err)
	}
	return fitted
}

func TestWinsGiveTheLikelihoodThatWasFitted(t *testing.T) {
	fitted := fitPlain(t, 3, Settings{Intervals: NoIntervals, AutoPrior: true},
		Cell{A: 0, B: 1, Count: 6, Outcome: tally.WinA}, Cell{A: 1, B: 0, Count: 2, Outcome: tally.WinA},
		Cell{A: 0, B: 1, Count: 2, Outcome: tally.Tie}, Cell{A: 2, B: 1, Count: 3, Outcome: tally.WinB})
	all, strengths := fitted.Wins().Plus(fitted.VirtualWins(fitted.Priors[0])), fitted.Strengths()
	if score := all.Score(strengths); floats.Norm(score, 2) > 1e-9 {
		t.Errorf("the score at the maximum is %v", score)
	}
	again, err := fitted.Wins().Plus(fitted.VirtualWins(AutoWeight)).Fit(t.Context())
	if err != nil || !floats.EqualApprox(again, fitted.Fit.Strengths, 1e-9) {
		t.Errorf("fitting the wins gives %v, %v; want %v", again, err, fitted.Fit.Strengths)
	}

	// Away from the maximum, each derivative is the difference quotient of the one before.
	const step = 1e-6
	here, there := []float64{0.3, -1, 2}, []float64{0.3, -1 + step, 2}
	score, information := all.Score(here), all.Information(here)
	if slope := (all.LogLikelihood(there) - all.LogLikelihood(here)) / step; math.Abs(slope-score[1]) > 1e-4 {
		t.Errorf("the score is %v, and the slope %v", score[1], slope)
	}
	for model, moved := range all.Score(there) {
		if want := (score[model] - moved) / step; math.Abs(information.At(model, 1)-want) > 1e-4 {
			t.Errorf("H[%d, 1] is %v, want %v", model, information.At(model, 1), want)
		}
	}

	inverse, err := all.Covariance(here)
	if err != nil {
		t.Fatal(err)
	}
	var solution, back mat.VecDense
	solution.MulVec(inverse, mat.NewVecDense(3, score))
	back.MulVec(information, &solution)
	if !floats.EqualApprox(back.RawVector().Data, score, 1e-9) {
		t.Errorf("H times the solution is %v, want %v", back.RawVector().Data, score)
	}
}
