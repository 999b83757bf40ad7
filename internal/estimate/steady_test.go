package estimate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/tally"
)

// A–B 30–10, with the resamples 26–14, 33–7 and 35–5.
func TestWorkedSteadyMedian(t *testing.T) {
	f := fitPlain(t, 2, Settings{Intervals: Bootstrap, Steady: true},
		Cell{A: 0, B: 1, Count: 30, Outcome: tally.WinA}, Cell{A: 0, B: 1, Count: 10, Outcome: tally.WinB})
	f.Plan = bootstrap.Plan{Resamples: 3, Level: 0.95}
	f.Draws, f.remainders = newDraws(2, 3), newDraws(2, 3)
	r := &resampler{design: f.design, refitter: f.Fit.NewRefitter(), counts: f.design.newCounts()}
	for number, c := range []struct {
		wins           int64
		rating, linear float64
	}{{26, 1053.77, -46.32}, {33, 1134.68, 34.74}, {35, 1169.02, 57.91}} {
		r.categories.fill(r.counts, []int64{c.wins, 40 - c.wins})
		if err := r.refitInto(t.Context(), f, number, nil); err != nil {
			t.Fatal(err)
		}
		rating := f.Draws[0][number]
		if linear := rating - f.remainders[0][number]; math.Abs(rating-c.rating)+math.Abs(linear-c.linear) > 0.01 {
			t.Errorf("with %d wins the rating is %v and its linear part %v, want %+v", c.wins, rating, linear, c)
		}
	}
	estimates, err := f.Estimates(t.Context(), nil)
	if err != nil || math.Abs(estimates[0].Median-1100.09) > 0.005 {
		t.Errorf("got %+v, %v; want the median 1100.09", estimates, err)
	}
}

func TestMedianIsThatOfASummary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 200; n++ {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(rng.IntN(1 + n*(n%7)/3))
		}
		if got, want := median(slices.Clone(values)), bootstrap.Summarize(values, 0.95).Median; got != want {
			t.Errorf("the median of %v is %v, want %v", values, got, want)
		}
	}
}
