package compat

import (
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

func TestASavedTallyKeepsItsAspectsAndFiles(t *testing.T) {
	result := rank(t, open(t, "v2-aspects/aspects.tally", leaderboard.ReadTally), estimateAlone)
	for board, want := range map[[2]string][4]int64{{"aspect", "ui"}: {2, 3, 2, 4}, {"file", "people.csv"}: {8, 4, 4, 0}} {
		e := result.Board(board[0], board[1]).Entry("ash")
		if got := [4]int64{e.Wins, e.Losses, e.Ties, e.BothBad}; got != want {
			t.Errorf("on %v the record is %v, want %v", board, got, want)
		}
	}
}
