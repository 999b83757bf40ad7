package compat

import (
	"slices"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

func TestASavedTallyKeepsItsWarnings(t *testing.T) {
	var got []leaderboard.WarningCode
	for _, w := range rank(t, open(t, "v1-warnings/misread.tally", leaderboard.ReadTally), estimateAlone).Warnings {
		got = append(got, w.Code)
	}
	want := []leaderboard.WarningCode{
		leaderboard.WarnOneSided, leaderboard.WarnFilterIdle, leaderboard.WarnFilterUnreadable,
	}
	if !slices.Equal(got, want) {
		t.Errorf("the warnings are %v, want %v", got, want)
	}
}
