package leaderboard_test

import (
	"errors"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestMaxPairsCountsThePairsOfAllBoards(t *testing.T) {
	const votes = "a,b,winner,topic,date,count\n" +
		"ash,birch,a,x,2024-01-01,5\nbirch,cedar,a,x,2024-01-01,5\ncedar,ash,a,y,2024-01-02,5\n"
	sliced := read(t, table(votes), lb.TallyOptions{}, lb.ReadOptions{})
	daily := read(t, table(votes), lb.TallyOptions{Every: "day", OverallOnly: true}, lb.ReadOptions{})
	for pairs, run := range map[int]func(lb.Options) (*lb.Result, error){
		3 + 3 + 1: func(o lb.Options) (*lb.Result, error) { return lb.Rank(t.Context(), sliced, o) },
		3 + 3 + 3: func(o lb.Options) (*lb.Result, error) {
			return lb.History(t.Context(), daily, lb.HistoryOptions{Options: o})
		},
	} {
		want, wantErr := run(lb.Options{HeadToHead: true})
		got, err := run(lb.Options{HeadToHead: true, MaxPairs: pairs})
		if err := errors.Join(wantErr, err); err != nil {
			t.Fatal(err)
		}
		same(t, "the result at the limit", got, want)
		if _, err := run(lb.Options{HeadToHead: true, MaxPairs: pairs - 1}); !errors.Is(err, lb.ErrLimit) {
			t.Errorf("%d pairs, with room for one fewer: %v", pairs, err)
		}
	}
}
