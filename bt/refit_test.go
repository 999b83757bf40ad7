package bt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// Each quick method of refitting must reach the maximum, or hand over to one that does.
func TestRefitOfAResampleIsItsFit(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	mixed := Design{Competitors: 600}
	for a := range mixed.Competitors {
		for range 30 {
			mixed.meet(a, (a+1+rng.IntN(mixed.Competitors-1))%mixed.Competitors)
		}
	}
	for name, d := range map[string]Design{
		"all pairs": ladder(131, 130), "half the pairs": ladder(130, 40), "repeated pairs": randomGraph(120, 4000),
		"well mixed": mixed, "tiers": tiers(4, 150),
	} {
		strengths := make([]float64, d.Competitors)
		for i := range strengths {
			strengths[i] = rng.NormFloat64()
		}
		counts := expectedCounts(d, strengths, func() float64 { return 5 })
		refitter := mustFit(t, d, counts).NewRefitter()
		for _, spread := range []float64{0.3, 4} {
			for row := range counts.WinsA {
				counts.WinsA[row] *= math.Exp(spread * rng.NormFloat64())
			}
			refit, err := refitter.Refit(t.Context(), counts)
			if err != nil {
				t.Fatal(name, err)
			}
			near(t, name, floats.Distance(refit.Strengths, mustFit(t, d, counts).Strengths, math.Inf(1)), 0, 3e-8)
		}
	}
}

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
		d, counts, _ := randomData(rng, ties, 2)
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
