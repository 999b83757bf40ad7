package main

import (
	"context"
	"sync"

	"github.com/btrank/btrank/leaderboard"
)

// pastRatings keeps the latest history, which takes longer to work out than the boards.
type pastRatings struct {
	sync.Mutex // lets the requests that wait share one
	result     *leaderboard.Result
}

// history returns the ratings over time of every acknowledged vote. The period is the shortest that gives at most 60.
func (a *arena) history(ctx context.Context) (*leaderboard.Result, error) {
	if !a.timed.Load() {
		return emptyResult(), nil
	}
	a.past.Lock()
	defer a.past.Unlock()
	if a.past.result != nil && a.past.result.Input.Votes == a.tally.Votes() {
		return a.past.result, nil
	}
	result, err := leaderboard.History(ctx, a.tally, leaderboard.HistoryOptions{Options: rankOptions})
	a.past.result = result
	return result, err
}
