package compat

import (
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// These counts are sliced by anony, is_tie and swapped, which in raw votes would change the outcomes.
func TestStoredCountsOpenWholeWhateverTheirSlicesAreCalled(t *testing.T) {
	files := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}
	tally := leaderboard.NewTally(leaderboard.TallyOptions{By: []string{"anony"}})
	if err := tally.Read(t.Context(), files.Open("testdata/v1-flags/counts.parquet"), leaderboard.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	result := rank(t, tally, leaderboard.Options{})
	if e := result.Overall().Entry("ash"); e.Wins != 30 || e.Losses != 10 || result.Board("anony", "False") == nil {
		t.Errorf("ash has %+v", e)
	}
}
