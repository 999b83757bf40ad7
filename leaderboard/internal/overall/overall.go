// Package overall holds the fit of a tally's overall board, for the packages that look further into it.
package overall

import (
	"context"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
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

// Gaps holds the gap of one model over another, by their names. It lacks a pair that no chain of votes links,
// or whose votes show no spread, as one ballot does not.
type Gaps map[[2]string]*evalue.Gap

// Gaps returns the gap of each leader over each rival.
func (f *Fit) Gaps(ctx context.Context, leaders, rivals []string) (Gaps, error) {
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
	gaps := Gaps{}
	for _, fitted := range f.Fits {
		var pairs [][2]int32 // as this fit numbers them
		for _, leader := range leaders {
			for _, rival := range rivals {
				a, hasA := places[leader]
				b, hasB := places[rival]
				own := [2]int32{a.model - fitted.Offset, b.model - fitted.Offset}
				if hasA && hasB && a.group == b.group && own[0] >= 0 && int(own[0]) < fitted.Models {
					pairs = append(pairs, own)
				}
			}
		}
		if len(pairs) > 0 {
			f.addGaps(ctx, gaps, fitted, pairs)
		}
	}
	return gaps, ctx.Err()
}

func (f *Fit) addGaps(ctx context.Context, gaps Gaps, fitted *estimate.Fitted, pairs [][2]int32) {
	for i, e := range fitted.GapErrors(ctx, pairs) {
		a, b := pairs[i][0], pairs[i][1]
		points := fitted.Values[a] - fitted.Values[b]
		if math.Abs(points) <= estimate.SameRating {
			points = 0
		}
		if !math.IsInf(e.StdError, 1) {
			names := [2]string{f.Name(fitted.Offset + a), f.Name(fitted.Offset + b)}
			gaps[names] = &evalue.Gap{Points: points, StdError: e.StdError, Freedom: e.Freedom}
		}
	}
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

// CleanNames returns the distinct names of some models, sorted and spelled as a board spells them.
func CleanNames(names []string) []string { return message.SortedSet(lists.Map(names, cell.Clean)) }
