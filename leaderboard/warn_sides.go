package leaderboard

import (
	"fmt"
	"math"
	"slices"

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
	votes := d.sidedVotes()
	if !slices.ContainsFunc(votes, func(v sidedVote) bool { return v.Share < 0.5 }) {
		return // they list their winners first
	}
	record := d.sideRecord(votes)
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
func (d *draft) sideRecord(votes []sidedVote) sideRecord {
	var met tally.Interner[[2]int32]
	for _, vote := range votes {
		met.ID([2]int32{vote.A, vote.B})
	}
	strengths := make([]float64, len(d.Models.Values))
	for model, id := range d.sample.Models {
		strengths[id] = d.found.Ratings[model].Value / estimate.PointsPerLogit
	}

	var record sideRecord
	for _, vote := range votes {
		if _, ok := met.Lookup([2]int32{vote.B, vote.A}); !ok {
			continue
		}
		chance := 1 / (1 + math.Exp(strengths[vote.B]-strengths[vote.A]))
		votes := float64(vote.Count) * vote.Weight
		record.votes += votes
		record.won += votes * vote.Share
		record.predicted += votes * chance
		record.variance += votes * vote.Weight * chance * (1 - chance)
	}
	return record
}

// sidedVote is some equal votes, on their own sides and with the store's ids.
type sidedVote struct {
	estimate.Cell
	Weight, Share float64
}

// sidedVotes returns the votes that the overall board fits.
func (r *ranking) sidedVotes() (votes []sidedVote) {
	cells, _ := r.sorter().Fold(r.votes(r.allVotes())) // only ballots can fail
	for _, cell := range cells {
		vote := sidedVote{cell, 1, estimate.Share(cell.Outcome, 0)}
		if cell.Row != estimate.Plain {
			vote.Weight = r.Rows.WeightOf(int(cell.Row))
		}
		if cell.Outcome == tally.Scored {
			vote.Share = estimate.Share(cell.Outcome, r.Rows.Score[cell.Row])
		}
		if !r.settings.Drops(cell.Outcome) {
			votes = append(votes, vote)
		}
	}
	return votes
}
