package compat

import (
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

func TestASavedTallyKeepsItsBallots(t *testing.T) {
	tally := open(t, "v2-ballots/ballots.tally", leaderboard.ReadTally)
	result := rank(t, tally, leaderboard.Options{Intervals: leaderboard.IntervalsSandwich})
	if m := result.Method; m.Cluster != "ballot" || !m.Weighted || result.Input.Votes != 15 {
		t.Errorf("the method is %+v, with %d votes", m, result.Input.Votes)
	}
	for board, want := range map[[2]string][3]int64{{"overall", "all"}: {3, 3, 3}, {"language", "Go"}: {0, 3, 3}} {
		e := result.Board(board[0], board[1]).Entry("cedar")
		if got := [3]int64{e.Wins, e.Losses, e.Ties}; got != want {
			t.Errorf("on %v the record is %v, want %v", board, got, want)
		}
	}
}
