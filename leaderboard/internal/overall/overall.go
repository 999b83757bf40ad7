// Package overall holds the fit of a tally's overall board, for the packages that look further into it.
package overall

import (
	"context"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
)

// Fit is the overall board as the estimator sees it. It is only to be read.
type Fit struct {
	Store  *tally.Store
	Report *votes.Report
	Votes  estimate.Votes // by the store's ids, and on their real sides

	Sample *estimate.Sample
	Fits   []*estimate.Fitted // of the sample's groups in turn; those that share coefficients have one
}

// Name returns the name of one of the sample's models.
func (f *Fit) Name(model int32) string { return f.Store.Models.Values[f.Sample.Models[model]] }

// Gaps returns the gap of each pair of names. It is nil where no chain of votes links the two,
// or where the votes show no spread, as one ballot does not.
func (f *Fit) Gaps(ctx context.Context, pairs [][2]string) ([]*evalue.Gap, error) {
	type place struct {
		group int
		model int32
	}
	places := map[string]place{}
	for i, group := range f.Sample.Groups {
		for model := group.FirstModel; model < group.EndModel; model++ {
			places[f.Name(model)] = place{i, model}
		}
	}
	gaps := make([]*evalue.Gap, len(pairs))
	for _, fitted := range f.Fits {
		var linked [][2]int32 // as this fit numbers them
		var indexes []int     // in pairs
		for i, pair := range pairs {
			a, hasA := places[pair[0]]
			b, hasB := places[pair[1]]
			own := [2]int32{a.model - fitted.Offset, b.model - fitted.Offset}
			if hasA && hasB && a.group == b.group && own[0] >= 0 && int(own[0]) < fitted.Models {
				linked, indexes = append(linked, own), append(indexes, i)
			}
		}
		for i, gap := range gapsIn(ctx, fitted, linked) {
			gaps[indexes[i]] = gap
		}
	}
	return gaps, ctx.Err()
}

func gapsIn(ctx context.Context, fitted *estimate.Fitted, pairs [][2]int32) []*evalue.Gap {
	if len(pairs) == 0 {
		return nil
	}
	gaps := make([]*evalue.Gap, len(pairs))
	for i, e := range fitted.GapErrors(ctx, pairs) {
		points := fitted.Values[pairs[i][0]] - fitted.Values[pairs[i][1]]
		if math.Abs(points) <= estimate.SameRating {
			points = 0
		}
		if !math.IsInf(e.StdError, 1) {
			gaps[i] = &evalue.Gap{Points: points, StdError: e.StdError, Freedom: e.Freedom}
		}
	}
	return gaps
}

// TieShare returns the share of the largest group's votes that are ties or both bad.
func (f *Fit) TieShare() float64 {
	largest := f.Sample.Groups[0]
	var sides int64 // a vote is in the records of two models
	for model := range largest.EndModel {
		_, _, ties, bothBad := f.Sample.Records[model].Counts()
		sides += ties + bothBad
	}
	return float64(sides) / float64(2*largest.Votes)
}

// RatingsWithout refits the board without some rows of the store. It returns the estimates, by name, of the largest
// group that is left of the largest group.
func (f *Fit) RatingsWithout(ctx context.Context, leftOut func(row int32) bool) (map[string]float64, error) {
	rest := f.Votes
	rest.Counts, rest.Rows = slices.Clone(rest.Counts), slices.DeleteFunc(slices.Clone(rest.Rows), leftOut)
	if rest.IsEmpty() {
		return nil, nil
	}
	settings := *f.Fits[0].Settings
	settings.Intervals, settings.Independent = estimate.NoIntervals, true
	sample, err := estimate.NewSorter(estimate.Places(f.Store.Models.Values), &settings).Sample(ctx, rest)
	if err != nil {
		return nil, err
	}
	found, err := estimate.Run(ctx, sample, settings, nil)
	if err != nil {
		return nil, err
	}
	largest := f.Sample.Models[:f.Sample.Groups[0].EndModel]
	for _, group := range sample.Groups {
		if !slices.Contains(largest, sample.Models[group.FirstModel]) {
			continue
		}
		ratings := map[string]float64{}
		for model := group.FirstModel; model < group.EndModel; model++ {
			ratings[f.Store.Models.Values[sample.Models[model]]] = found.Ratings[model].Value
		}
		return ratings, nil
	}
	return nil, nil
}
