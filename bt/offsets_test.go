package bt_test

import (
	"math"
	"slices"
	"testing"

	"github.com/btrank/btrank/bt"
)

// With a gap of 1, the two rows have the log-odds ln 3 and −ln 3, which are just those of their counts.
func TestOffsets(t *testing.T) {
	design := bt.Design{Competitors: 2, A: []int32{0, 0}, B: []int32{1, 1}, Offsets: []float64{math.Log(3) - 1, -math.Log(3) - 1}}
	model, err := bt.NewModel(design)
	if err != nil {
		t.Fatal(err)
	}
	counts := bt.Counts{WinsA: []float64{30, 20}, WinsB: []float64{10, 60}}
	fit, err := model.Fit(t.Context(), counts)
	if err != nil {
		t.Fatal(err)
	}
	refit, err := fit.NewRefitter().Refit(t.Context(), counts)
	if gap := fit.Strengths[0] - fit.Strengths[1]; err != nil || math.Abs(gap-1) > 1e-9 || math.Abs(refit.Strengths[0]-0.5) > 1e-7 {
		t.Errorf("the fit is %v, and the refit %v, %v", fit.Strengths, refit.Strengths, err)
	}
	votes := []bt.Observation{{Count: 30, WinsA: 1}, {Count: 10, WinsB: 1}, {Row: 1, Count: 20, WinsA: 1}, {Row: 1, Count: 60, WinsB: 1}}
	found, err := fit.Sandwich(t.Context(), slices.Values(votes), bt.SandwichOptions{Gaps: [][2]int32{{0, 1}}})
	if want := 1 / math.Sqrt(120*0.75*0.25); err != nil || math.Abs(found.Gaps[0]-want) > 1e-6 {
		t.Errorf("the gap's error is %v, not %v: %v", found.Gaps, want, err)
	}

	for _, design.Offsets = range [][]float64{{1}, {1, math.NaN()}, {1, math.Inf(-1)}} {
		if _, err := bt.NewModel(design); err == nil {
			t.Errorf("the offsets %v are accepted", design.Offsets)
		}
	}
}
