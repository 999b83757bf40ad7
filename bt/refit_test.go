package bt

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// To first order the first step is the whole change, on each of the paths that a solve can take.
func TestFirstStepIsTheDerivativeOfTheRefit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	type problem struct {
		Design
		Counts
		tolerance float64
	}
	var problems []problem
	for _, d := range []Design{randomGraph(10, 40), randomGraph(120, 4000), ladder(300, 2), randomGraph(700, 20000)} {
		strengths := make([]float64, d.Competitors)
		for i := range strengths {
			strengths[i] = rng.NormFloat64()
		}
		problems = append(problems, problem{d, expectedCounts(d, strengths, func() float64 { return 50 }), 0.01})
	}
	problems[3].tolerance = 0.03 // solved by iterating
	for _, ties := range []TieModel{HalfWins, Davidson, RaoKupper} {
		d, counts, _ := randomData(rng, ties, 2, 0)
		problems = append(problems, problem{d, counts, 0.01})
	}

	for i, p := range problems {
		fit := mustFit(t, p.Design, p.Counts)
		moved := Counts{slices.Clone(p.WinsA), p.WinsB, p.Counts.Ties}
		for row := range moved.WinsA {
			moved.WinsA[row] *= 1 + 0.001*rng.NormFloat64()
		}
		refitter := fit.NewRefitter()
		refit, err := refitter.Refit(t.Context(), moved)
		if err != nil {
			t.Fatal(err)
		}
		step, err := refitter.FirstStep(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		change := floats.SubTo(make([]float64, len(step)), refit.Strengths, fit.Strengths)
		near(t, fmt.Sprint("the error of step ", i), floats.Distance(step, change, 2)/floats.Norm(change, 2), 0, p.tolerance)
	}
}
