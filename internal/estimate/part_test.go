package estimate

import (
	"math"
	"testing"

	"github.com/btrank/btrank/internal/tally"
)

func checkNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 5e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// A beats B 30 to 10 in one part, and loses 10 to 30 in the other.
func TestDispersionAndSurpriseOfOppositeParts(t *testing.T) {
	// The wins are on one prompt, and the losses on another.
	sample := func(settings Settings, records ...int64) *Sample {
		rows := &tally.Rows{}
		for i, count := range records {
			rows.A, rows.B = append(rows.A, 0), append(rows.B, 1)
			rows.Outcome, rows.Count = append(rows.Outcome, tally.WinA+tally.Outcome(i%2)), append(rows.Count, count)
			rows.IDs[tally.Prompts] = append(rows.IDs[tally.Prompts], uint64(1+i%2))
		}
		s, err := NewSorter([]int32{0, 1}, &settings).Sample(t.Context(), Votes{Store: rows, Rows: rows.Held()})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	part := func(settings Settings, wins, losses int64) Part {
		whole, err := NewWhole(t.Context(), sample(settings, 30, 10, 10, 30), settings)
		if err != nil {
			t.Fatal(err)
		}
		parts, err := whole.Split(t.Context(), 1, 1, func() Sampler {
			return func(int) (*Sample, error) { return sample(settings, wins, losses), nil }
		})
		if err != nil {
			t.Fatal(err)
		}
		return parts[0][0]
	}
	first, second := part(Settings{Independent: true}, 30, 10), part(Settings{Independent: true}, 10, 30)
	dispersion, strengths := DispersionOf(first, second), []float64{0, 0}
	checkNear(t, "φ", dispersion.Value(), (5+4*7.5)/(5+4*9.75))
	checkNear(t, "the units", float64(dispersion.Units), 80)

	// As two clusters, the wins lie 7.5 above their share of the surplus, and the losses 7.5 below theirs.
	clustered := part(Settings{}, 30, 10).Dispersion
	checkNear(t, "φ of clusters", clustered.Value(), (5+4*7.5*7.5)/(5+2*3.75))
	checkNear(t, "the clusters", float64(clustered.Units), 2)

	inverse, err := first.Plus(second.Wins).Covariance(strengths)
	if err != nil {
		t.Fatal(err)
	}
	surprises := first.Surprises(strengths, inverse, dispersion.Value())
	checkNear(t, "V", surprises[0].Variance, 5)
	checkNear(t, "A's z", surprises[0].Z, 4.8889)
	checkNear(t, "B's z", surprises[1].Z, -4.8889)
}

func TestAlignment(t *testing.T) {
	s := &Sample{Records: []Record{{counts: [4]int64{300}}, {counts: [4]int64{50}}}}
	reference := func(model int32) float64 { return []float64{1100, 1160}[model] }
	checkNear(t, "the shift", s.Alignment(Group{EndModel: 2}, []Estimate{{Value: 950}, {Value: 1050}}, reference), 136.67)
}
