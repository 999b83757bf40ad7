package leaderboard

import (
	"context"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/leaderboard/internal/overall"
)

// FitOverall ranks the overall board alone, and also returns the fit behind it. It is how packages decide and
// audit see the votes just as [Rank] does. The fit's type is internal, so other programs should call Rank.
func FitOverall(ctx context.Context, tally *Tally, options Options) (*Result, *overall.Fit, error) {
	if err := tally.check(); err != nil {
		return nil, nil, err
	}
	r, err := newRanking(tally, options)
	if err != nil {
		return nil, nil, err
	}
	sorter := r.sorter()
	board, err := r.board(ctx, sorter, r.allVotes())
	if err != nil {
		return nil, nil, err
	}
	result := &Result{Schema: Schema, Method: r.recordedMethod([]Board{board}), Input: r.input(), Boards: []Board{board}}
	result.Warnings = r.inputWarnings()

	d := &draft{ranking: r}
	if err := d.fit(ctx, sorter, r.votes(r.allVotes())); err != nil {
		return nil, nil, err
	}
	fit := &overall.Fit{Sample: d.sample, Names: columnOf(estimate.Indexes[int32](len(d.sample.Models)), d.name)}
	fit.Fitted, err = estimate.Fit(ctx, d.sample, d.sample.Groups, r.settings)
	return result, fit, err
}
