// Package overall holds the fit of a tally's overall board, for the packages that look further into it.
package overall

import (
	"context"
	"math"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
)

// Fit is the overall board as the estimator sees it. It is only to be read.
type Fit struct {
	Sample *estimate.Sample
	Fitted *estimate.Fitted // of all groups together, so it numbers the models as the sample does
	Names  []string         // of the sample's models
}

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
			places[f.Names[model]] = place{i, model}
		}
	}
	var linked [][2]int32
	var indexes []int // in pairs
	for i, pair := range pairs {
		a, hasA := places[pair[0]]
		b, hasB := places[pair[1]]
		if hasA && hasB && a.group == b.group {
			linked, indexes = append(linked, [2]int32{a.model, b.model}), append(indexes, i)
		}
	}
	gaps := make([]*evalue.Gap, len(pairs))
	for i, e := range f.Fitted.GapErrors(ctx, linked) {
		if math.IsInf(e.StdError, 1) {
			continue
		}
		points := f.Fitted.Values[linked[i][0]] - f.Fitted.Values[linked[i][1]]
		gap := evalue.Gap{Points: points, StdError: e.StdError, Freedom: e.Freedom}
		if math.Abs(gap.Points) <= estimate.SameRating {
			gap.Points = 0
		}
		gaps[indexes[i]] = &gap
	}
	return gaps, ctx.Err()
}

// TieShare returns the share of the votes that are ties or both bad.
func (f *Fit) TieShare() float64 {
	var sides int64 // a vote is in the records of two models
	for i := range f.Sample.Records {
		_, _, ties, bothBad := f.Sample.Records[i].Counts()
		sides += ties + bothBad
	}
	return float64(sides) / float64(2*f.Sample.Votes)
}
