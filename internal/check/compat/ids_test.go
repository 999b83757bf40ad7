package compat

import (
	"math"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

// The saved votes are 9–1, 8–2, 4–6 and 3–7 on four prompts, by a panel of two judges.
func TestASavedTallyKeepsItsPrompts(t *testing.T) {
	tally := open(t, "v3/ids.tally", leaderboard.ReadTally)
	result := rank(t, tally, leaderboard.Options{Intervals: leaderboard.IntervalsSandwich})
	if got := *result.Overall().Entry("ash").StdError; math.Abs(got-53.680) > 1e-3 || result.Method.Cluster != "question_id" {
		t.Errorf("the error is %v, by %q", got, result.Method.Cluster)
	}
	// A stored hash must still be that of its prompt.
	vote := leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinA, Count: 9, Prompt: "1", Voter: "x"}
	if err := tally.Remove(vote); err != nil {
		t.Error(err)
	}
}
