package estimate

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/internal/estimate/dependence"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// threePromptsByTwoVoters has 6 votes on each pair in each cell. The values below come from a reference in numpy.
func threePromptsByTwoVoters(t *testing.T) *Fitted {
	rows := &tally.Rows{}
	for pair, wins := range map[[2]int32]string{{0, 1}: "645231", {0, 2}: "636442", {1, 2}: "215354"} {
		for cell, digit := range wins {
			for vote := range int32(6) {
				outcome := tally.WinB
				if vote < digit-'0' {
					outcome = tally.WinA
				}
				rows.A, rows.B, rows.Outcome = append(rows.A, pair[0]), append(rows.B, pair[1]), append(rows.Outcome, outcome)
				rows.IDs[tally.Prompts] = append(rows.IDs[tally.Prompts], uint64(1+cell/2))
				rows.IDs[tally.Voters] = append(rows.IDs[tally.Voters], uint64(1+cell%2))
			}
		}
	}
	settings := Settings{Intervals: Sandwich, AutoPrior: true}
	settings.Plan.Workers, settings.Plan.Level = 1, 0.95
	sample, err := NewSorter(lists.Indexes[int32](3), &settings).Sample(t.Context(), Votes{Store: rows, Rows: rows.Held()})
	if err != nil {
		t.Fatal(err)
	}
	f, err := Fit(t.Context(), sample, sample.Groups, settings)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAGapIsTestedWithTheLeastFreedom(t *testing.T) {
	f := threePromptsByTwoVoters(t)
	gap := f.GapErrors(t.Context(), [][2]int32{{0, 2}})[0]
	checkNear(t, "the error", gap.StdError, 144.049)
	checkNear(t, "its freedom", gap.Freedom, 1.999)
	checkNear(t, "100 p", 100*TwoSidedP((f.Values[0]-f.Values[2])/gap.StdError, gap.Freedom), 47.325)
}

func TestTheFormForManyModels(t *testing.T) {
	f := threePromptsByTwoVoters(t)
	columns, err := f.findClusters(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if err := f.findRule(t.Context(), linearize(f.design, f.Fit, true), columns); err != nil {
		t.Fatal(err)
	}
	w := f.widening(0, 0, 28.402)
	checkNear(t, "the error", 28.402*w.Ratio, 83.447)
	checkNear(t, "its freedom", w.Freedom, 3.253)
	checkNear(t, "the factor", w.Factor(NormalQuantile(0.95)), 4.5675)
}

func TestTheFactorIsStudentsQuantile(t *testing.T) {
	for _, freedom := range []float64{1, 7.5, 39, 40, 100, 1e5} {
		for _, level := range []float64{0.8, 0.95, 0.999} {
			z := NormalQuantile(level)
			got := dependence.Widening{Ratio: 1, Freedom: freedom}.Factor(z) * z
			if want := (distuv.StudentsT{Sigma: 1, Nu: freedom}).Quantile((1 + level) / 2); !(math.Abs(got/want-1) < 1e-6) {
				t.Errorf("with %v degrees, t at %v is %v, want %v", freedom, level, got, want)
			}
		}
	}
}
