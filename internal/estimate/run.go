package estimate

import (
	"context"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// minTauFreedom is how many degrees of freedom it takes to tell little dependence from much.
const minTauFreedom = 4 - 1e-9 // as rounding must not decide for exactly 4

// Result holds the estimates of one board.
type Result struct {
	Ratings      []Estimate // of each model
	Gaps         []Estimate // of each pair that was asked for, in rating points
	Ahead        []int      // of each such pair, as [Fitted.Ahead] gives it
	Coefficients []Estimate // the controls, then position, then the tie parameter
	Priors       []float64  // of each group
	Thin         []int32    // the models that called for the automatic prior or, under Elo, would have

	Rescued    int              // the most resamples, in any group, that had no maximum and were given a prior
	Clusters   [2]ClusterColumn // of the largest group
	LoneBallot bool             // some group is a single ballot
	// FewClusters says that some group has too few clusters to tell how far its votes depend on each other.
	FewClusters bool

	Fits []*Fitted // in the order of the groups; nil without [Settings.KeepFits]
}

// Run estimates the ratings of a sample, and the gaps between some pairs, which are each within one
// group and are sorted. It lets go of each fit in turn, as a board may have a great many groups.
func Run(ctx context.Context, sample *Sample, settings Settings, gaps [][2]int32) (*Result, error) {
	if err := checkSize(len(sample.Models), settings); err != nil {
		return nil, err
	}
	// Groups are fitted apart, unless they share coefficients.
	together := 1
	if len(sample.rows.Controls) > 0 || settings.PositionBias || settings.TieModel != bt.HalfWins {
		together = len(sample.Groups)
	}
	result := &Result{}
	for groups := range slices.Chunk(sample.Groups, together) {
		fitted, err := Fit(ctx, sample, groups, settings)
		if err != nil {
			return nil, err
		}
		var own [][2]int32
		for ; len(gaps) > 0 && gaps[0][0] < groups[together-1].EndModel; gaps = gaps[1:] {
			own = append(own, [2]int32{gaps[0][0] - fitted.Offset, gaps[0][1] - fitted.Offset})
		}
		estimates, err := fitted.Estimates(ctx, own)
		if err != nil {
			return nil, err
		}
		ahead, err := fitted.Ahead(ctx, own, estimates[len(fitted.Values):])
		if err != nil {
			return nil, err
		}
		result.add(fitted, estimates, ahead)
	}
	return result, nil
}

func (r *Result) add(f *Fitted, estimates []Estimate, ahead []int) {
	r.Ratings = append(r.Ratings, estimates[:f.Models]...)
	r.Coefficients = estimates[f.Models:len(f.Values)]
	r.Gaps = append(r.Gaps, estimates[len(f.Values):]...)
	r.Ahead = append(r.Ahead, ahead...)
	r.Priors = append(r.Priors, f.Priors...)
	r.Thin = append(r.Thin, f.Thin...)
	r.Rescued = max(r.Rescued, f.Rescued)
	r.LoneBallot = r.LoneBallot || f.LoneBallot
	for _, column := range f.Clusters {
		r.FewClusters = r.FewClusters || column.Freedom > 0 && column.Freedom < minTauFreedom
	}
	if f.KeepFits {
		r.Fits = append(r.Fits, f)
	}
	if f.Offset == 0 {
		r.Clusters = f.Clusters
	}
}

func checkSize(models int, settings Settings) error {
	if settings.Intervals == Sandwich && models > limit.SandwichModels {
		return limit.Errorf("sandwich intervals take at most %s, and the board has %s; use {Intervals bootstrap}",
			message.Count(limit.SandwichModels, "model"), message.Integer(models))
	}
	if resamples := settings.Plan.Resamples; int64(models)*int64(resamples) > limit.ResampledValues {
		return limit.Errorf("%s of %s are more than %s ratings; lower {Resamples}",
			message.Count(resamples, "resample"), message.Count(models, "model"),
			message.Integer(limit.ResampledValues))
	}
	return nil
}
