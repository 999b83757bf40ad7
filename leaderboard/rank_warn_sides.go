package leaderboard

import (
	"fmt"
	"math"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/tally"
)

// A bias for a side draws a warning only if it is both large and clear. Side A's share must be this far from
// the predicted one, where it takes about a sixth off every gap, and by this many standard errors.
const (
	minSideBias  = 0.2
	minSideBiasZ = 3
)

// sideRecord is how side A fared in some votes, and how the ratings say that it should have.
type sideRecord struct {
	votes, won, predicted float64 // sums of ω, ω·y and ω·p, for a vote of weight ω, score y and chance p
	variance              float64 // of won: the sum of ω²·p·(1 − p)
}

// biased is the score test for an advantage of side A: z = (won − predicted) / √variance.
func (r sideRecord) biased() bool {
	excess := math.Abs(r.won - r.predicted)
	return excess > minSideBias*r.votes && excess > minSideBiasZ*math.Sqrt(r.variance)
}

// warnOfSideBias says so if the side on which a model stood decided many votes.
func (d *draft) warnOfSideBias() {
	if d.Dimension != DimensionOverall || d.options.PositionBias || d.Rows.Links != nil {
		return
	}
	record := d.sideRecord()
	if !record.biased() {
		return
	}
	// The last digits of a sum depend on the order of the votes, and must not decide how a half is rounded.
	percent := func(sum float64) float64 { return math.Round(100*sum/record.votes + 1e-6) }
	d.Warnings = append(d.Warnings, newWarning(WarnSideBias, nil, fmt.Sprintf(
		"side A takes %v%% of the wins in pairs that met in both orders, where the ratings predict %v%%; "+
			"such a bias shrinks the gaps between models",
		percent(record.won), percent(record.predicted))).WithAdvice("allow for it with {PositionBias}"))
}

// sideRecord sums the pairs that met in both orders. In the others, a side cannot be told from a model.
// It is empty if side B never wins, as the votes then list their winners first.
func (d *draft) sideRecord() (record sideRecord) {
	pairs, sums, bWins := d.orderedPairs()
	if !bWins {
		return record
	}
	ratings := make([]float64, len(d.Models.Values))
	for model, id := range d.sample.Models {
		ratings[id] = d.found.Ratings[model].Value
	}
	for i, pair := range pairs.Values {
		if _, ok := pairs.Lookup([2]int32{pair[1], pair[0]}); ok {
			chance := estimate.WinChance(ratings[pair[0]] - ratings[pair[1]])
			record.votes += sums[i].votes
			record.won += sums[i].won
			record.predicted += sums[i].votes * chance
			record.variance += sums[i].squares * chance * (1 - chance)
		}
	}
	return record
}

// sideSums are the sums of ω, ω·y and ω² over the votes of one pair in one order.
type sideSums struct{ votes, won, squares float64 }

// orderedPairs sums the votes that the overall board fits, by the store's ids of side A and side B.
func (r *ranking) orderedPairs() (pairs tally.Interner[[2]int32], sums []sideSums, bWins bool) {
	all, rows := r.votes(r.allVotes()), r.Rows
	all.Store, rows.Controls = &rows, nil                                    // without them, most rows fold into a few cells
	cells, _ := estimate.NewSorter(r.places, &estimate.Settings{}).Fold(all) // only ballots can fail
	var id int32
	for i := range cells {
		cell, weight, score := &cells[i], 1.0, 0.0
		if r.settings.Drops(cell.Outcome) {
			continue
		}
		if cell.Row != estimate.Plain {
			weight = r.Rows.WeightOf(int(cell.Row))
		}
		if cell.Outcome == tally.Scored {
			score = r.Rows.Score[cell.Row]
		}
		if pair := [2]int32{cell.A, cell.B}; sums == nil || pair != pairs.Values[id] {
			if id = pairs.ID(pair); int(id) == len(sums) {
				sums = append(sums, sideSums{})
			}
		}
		votes, share := float64(cell.Count)*weight, estimate.Share(cell.Outcome, score)
		sums[id] = sideSums{sums[id].votes + votes, sums[id].won + votes*share, sums[id].squares + votes*weight}
		bWins = bWins || share < 0.5
	}
	return pairs, sums, bWins
}
