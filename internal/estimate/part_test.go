package estimate

import (
	"math"
	"testing"
)

func checkNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 5e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// A beats B 30 to 10 in one part, and loses 10 to 30 in the other.
func TestDispersionAndSurpriseOfOppositeParts(t *testing.T) {
	record := func(wins, losses int64) Part {
		return Part{{B: 1, Count: wins, Weight: 1, Share: 1}, {B: 1, Cluster: 1, Count: losses, Weight: 1}}
	}
	first, second, strengths := record(30, 10), record(10, 30), []float64{0, 0}
	dispersion := first.Dispersion(strengths, false)
	dispersion.Add(second.Dispersion(strengths, false))
	checkNear(t, "φ", dispersion.Value(), (5+4*7.5)/(5+4*9.75))
	checkNear(t, "the units", float64(dispersion.Units), 80)

	// As two clusters, the wins lie 7.5 above their share of the surplus, and the losses 7.5 below theirs.
	clustered := first.Dispersion(strengths, true)
	checkNear(t, "φ of clusters", clustered.Value(), (5+4*7.5*7.5)/(5+2*3.75))
	checkNear(t, "the clusters", float64(clustered.Units), 2)

	inverse, err := Inverse(first.Wins(2).Plus(second.Wins(2)).Information(strengths))
	if err != nil {
		t.Fatal(err)
	}
	surprises := first.Wins(2).Surprises(strengths, inverse, dispersion.Value())
	checkNear(t, "V", surprises[0].Variance, 5)
	checkNear(t, "A's z", surprises[0].Z, 4.8889)
	checkNear(t, "B's z", surprises[1].Z, -4.8889)
}

func TestAlignment(t *testing.T) {
	s := &Sample{Records: []Record{{counts: [4]int64{300}}, {counts: [4]int64{50}}}}
	reference := func(model int32) float64 { return []float64{1100, 1160}[model] }
	checkNear(t, "the shift", s.Alignment(Group{EndModel: 2}, []Estimate{{Value: 950}, {Value: 1050}}, reference), 136.67)
}
