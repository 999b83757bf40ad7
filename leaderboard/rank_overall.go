package leaderboard

import (
	"context"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/leaderboard/internal/overall"
)

// FitOverall ranks the overall board alone, of at most maxModels, and also returns the fit behind it. It is how
// packages decide and audit see the votes just as [Rank] does. The fit's type is internal: other programs call Rank.
func FitOverall(ctx context.Context, tally *Tally, options Options, maxModels int) (*Result, *overall.Fit, error) {
	if err := tally.check(); err != nil {
		return nil, nil, err
	}
	r, err := newRanking(tally, options)
	if err != nil {
		return nil, nil, err
	}
	if len(r.models) > maxModels {
		return nil, nil, limit.Errorf("this takes at most %s, and the board has %s; choose some votes with {Where}",
			message.Count(maxModels, "model"), message.Integer(len(r.models)))
	}
	r.settings.KeepFits = true
	all := r.allVotes()
	d, err := r.draft(ctx, r.sorter(), all)
	if err != nil {
		return nil, nil, err
	}
	result := r.newResult(d.Board)
	result.Method = r.recordedMethod(result.Boards)
	fit := &overall.Fit{Store: r.Store, Report: &r.report, Votes: r.votes(all), Sample: d.sample, Fits: d.found.Fits}
	return result, fit, nil
}
