package estimate

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

const crowdModels = 6

// crowd draws single votes and, if asked, ballots of three, with counts, weights, prompts and voters.
func crowd(rng *rand.Rand, ballots bool) *tally.Rows {
	rows := &tally.Rows{}
	for range 600 {
		order, links := rng.Perm(crowdModels), int32(0)
		if ballots && rng.IntN(3) == 0 {
			links = 2
		}
		count, weight, prompt, voter := 1+rng.Int64N(2), float64(1+rng.IntN(2)), rng.Uint64N(40), rng.Uint64N(15)
		for link := range max(links, 1) {
			outcome := tally.WinA + tally.Outcome(rng.IntN(4))
			if links > 0 {
				outcome = tally.WinA
			}
			rows.A, rows.B = append(rows.A, int32(order[link])), append(rows.B, int32(order[link+1]))
			rows.Outcome, rows.Count = append(rows.Outcome, outcome), append(rows.Count, count)
			rows.Weight = append(rows.Weight, weight)
			rows.IDs[tally.Prompts] = append(rows.IDs[tally.Prompts], prompt)
			rows.IDs[tally.Voters] = append(rows.IDs[tally.Voters], voter)
			if ballots {
				rows.Links = append(rows.Links, links-link*(links+1))
			}
		}
	}
	return rows
}

// estimatesOf returns the ratings and coefficients of some votes, and their standard errors.
func estimatesOf(t *testing.T, votes Votes, settings Settings) (values, stdErrors []float64) {
	sample, err := NewSorter(lists.Indexes[int32](crowdModels), &settings).Sample(t.Context(), votes)
	if err != nil {
		t.Fatal(err)
	}
	result, err := Run(t.Context(), sample, settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range append(result.Ratings, result.Coefficients...) {
		values, stdErrors = append(values, e.Value), append(stdErrors, e.StdError)
	}
	return values, stdErrors
}

// Without a prior the scale of the weights does not matter, so a fade is a weight as much as a cap is.
func TestDiscountsActAsWeights(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i, settings := range []Settings{
		{}, {Independent: true}, {BalancePairs: true}, {DropBothBad: true},
		{PositionBias: true, TieModel: bt.Davidson}, {Intervals: Bootstrap}, {Intervals: Bootstrap, Independent: true},
	} {
		tolerance := 0.06 // of the resamples, which come in another order
		settings.Plan.Workers, settings.Plan.Level, settings.Plan.Resamples = 2, 0.95, 3000
		if settings.Intervals == "" {
			settings.Intervals, settings.Plan.Resamples, tolerance = Sandwich, 0, 1e-8
		}
		rows := crowd(rng, !settings.PositionBias)
		discounted, weighted := Votes{Store: rows, Rows: rows.Held()}, *rows
		weighted.Weight = make([]float64, len(rows.A))
		caps, fades := discounts{levels: []float64{1, 0.5, 2.0 / 3}}, discounts{levels: []float64{0.25, 0.5, 1}}
		for member, row := range discounted.Rows {
			caps.levelOf, fades.levelOf = append(caps.levelOf, rng.Int32N(3)), append(fades.levelOf, rng.Int32N(3))
			weighted.Weight[row] = rows.Weight[row] * caps.of(int32(member)) * fades.of(int32(member))
		}
		discounted.caps, discounted.fades = caps, fades
		values, stdErrors := estimatesOf(t, discounted, settings)
		wantValues, wantErrors := estimatesOf(t, Votes{Store: &weighted, Rows: rows.Held()}, settings)
		ratios := floats.DivTo(make([]float64, len(stdErrors)), stdErrors, wantErrors)
		if !floats.EqualApprox(values, wantValues, 1e-8) || !(floats.Max(ratios)-1 < tolerance) ||
			!(1-floats.Min(ratios) < tolerance) {
			t.Errorf("case %d gives %v ± %v, want %v ± %v", i, values, stdErrors, wantValues, wantErrors)
		}
	}
}
