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
	ratings := make([]float64, len(d.Models.Values))
	for model, id := range d.sample.Models {
		ratings[id] = d.found.Ratings[model].Value
	}
	var bWins bool
	sums := make([][2]sideSums, len(ratings)) // by opponent, and then by whether that stood on side A
	for model, cells := range d.cellsByFirstModel() {
		for i := range cells {
			cell, order := &cells[i], 0
			if int(cell.B) == model {
				order = 1
			}
			bWins = sums[max(cell.A, cell.B)][order].add(d.ranking, cell) || bWins
		}
		for _, cell := range cells {
			opponent := max(cell.A, cell.B)
			if orders := &sums[opponent]; orders[0].votes > 0 && orders[1].votes > 0 {
				chance := estimate.WinChance(ratings[model] - ratings[opponent])
				record.add(orders[0], chance)
				record.add(orders[1], 1-chance)
			}
			sums[opponent] = [2]sideSums{}
		}
	}
	if !bWins {
		return sideRecord{}
	}
	return record
}

func (r *sideRecord) add(sums sideSums, chance float64) {
	r.votes += sums.votes
	r.won += sums.won
	r.predicted += sums.votes * chance
	r.variance += sums.squares * chance * (1 - chance)
}

// sideSums are the sums of ω, ω·y and ω² over the votes of one pair in one order.
type sideSums struct{ votes, won, squares float64 }

// add adds the votes of a cell, unless the fit drops them, and reports whether side B won them.
func (s *sideSums) add(r *ranking, cell *estimate.Cell) (bWins bool) {
	if r.settings.Drops(cell.Outcome) {
		return false
	}
	weight, score := 1.0, 0.0
	if cell.Row != estimate.Plain {
		weight = r.Rows.WeightOf(int(cell.Row))
	}
	if cell.Outcome == tally.Scored {
		score = r.Rows.Score[cell.Row]
	}
	votes, share := float64(cell.Count)*weight, estimate.Share(cell.Outcome, score)
	s.votes += votes
	s.won += votes * share
	s.squares += votes * weight
	return share < 0.5
}

// cellsByFirstModel returns all the votes on their own sides, by the lower of their models' ids in the store.
func (r *ranking) cellsByFirstModel() [][]estimate.Cell {
	// Without their controls, most rows fold into a few cells.
	all, rows := r.votes(r.allVotes()), r.Rows
	all.Store, rows.Controls = &rows, nil
	cells, _ := estimate.NewSorter(r.places, &estimate.Settings{}).Fold(all) // only ballots can fail

	sizes := make([]int, len(r.places))
	for i := range cells {
		sizes[min(cells[i].A, cells[i].B)]++
	}
	byModel, room := make([][]estimate.Cell, len(sizes)), make([]estimate.Cell, len(cells))
	for model, size := range sizes {
		byModel[model], room = room[:0], room[size:]
	}
	for _, cell := range cells {
		first := min(cell.A, cell.B)
		byModel[first] = append(byModel[first], cell)
	}
	return byModel
}
