package compat

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func saved(names ...string) leaderboard.Source {
	for i, name := range names {
		names[i] = filepath.Join("testdata", name)
	}
	return votefile.Options{Formats: []votefile.Format{votearrow.Format()}}.Open(names...)
}

func TestSavedCountsKeepTheirIDs(t *testing.T) {
	for name, want := range map[string]float64{"counts.csv": 84.253, "counts.parquet": 84.253, "ballot-counts.csv": 55.212} {
		var tally leaderboard.Tally
		if err := tally.Read(t.Context(), saved("v2-counts/"+name), leaderboard.ReadOptions{}); err != nil {
			t.Fatal(err)
		}
		ash := rank(t, &tally, leaderboard.Options{Intervals: leaderboard.IntervalsSandwich}).Overall().Entry("ash")
		checkHolds(t, name, *ash.StdError, want, 1e-3)
	}
}

func TestSavedHashesMatchTheIDsOfNewVotes(t *testing.T) {
	counts, err := leaderboard.Count(t.Context(), saved("v2-counts/counts.csv", "v2-counts/votes.csv"), leaderboard.CountOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if rows, _ := counts.Table.Len(); rows != 33 || counts.Input.Votes != 216 {
		t.Errorf("the same votes twice make %d rows of %d votes", rows, counts.Input.Votes)
	}
}

func TestSavedCountsRememberTheirSources(t *testing.T) {
	_, err := leaderboard.Count(t.Context(), saved("v2-counts/counts.parquet", "v2-counts/votes.csv"), leaderboard.CountOptions{})
	if _, ok := errors.AsType[*leaderboard.CopyError](err); !ok {
		t.Errorf("beside the file that they count, the error is %v", err)
	}
}

func TestCountsWithoutIDsCanBeAddedTo(t *testing.T) {
	old, err := leaderboard.Count(t.Context(), saved("v1/counts.parquet"), leaderboard.CountOptions{})
	if err != nil {
		t.Fatal(err)
	}
	options := leaderboard.CountOptions{Cluster: "prompt,voter"}
	both, err := leaderboard.Count(t.Context(), saved("v1/counts.parquet", "v2-counts/votes.csv"), options)
	if err != nil || !both.HoldsIDs || both.Input.Votes != old.Input.Votes+108 {
		t.Errorf("got %+v, %v", both, err)
	}
}
