package leaderboard_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

// A history sorts its ids once, and a ranking of one window sorts them afresh.
func TestEachPeriodAllowsForTheClustersOfItsOwnVotes(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	var months [][]lb.Vote
	for month, size := range []int{1500, 30, 900, 1200} {
		votes := make([]lb.Vote, size)
		for i := range votes {
			a, b := drawPair(rng, 6)
			votes[i] = lb.Vote{
				A: modelName(a), B: modelName(b), Outcome: drawOutcome(rng, 0), Count: 1 + int64(rng.IntN(20)/19),
				Prompt: fmt.Sprint("p", rng.IntN(900)), Voter: fmt.Sprint("v", rng.IntN(1+rng.IntN(300))),
			}
			if month == 2 && i%20 > 0 { // one voter then has nearly all the votes
				votes[i].Voter = "v0"
			}
			if month == 3 && i < 40 { // a second group
				votes[i].A, votes[i].B = "x", "y"
			}
		}
		months = append(months, inMonth(month, votes))
	}
	shuffled := slices.Concat(months...)
	rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	tally := tallyOf(t, lb.TallyOptions{Every: lb.EveryMonth, KeepVoters: true}, shuffled)

	for _, options := range []lb.HistoryOptions{{}, {Window: 1}, {Window: 2, Options: lb.Options{Cap: 20}}} {
		for month, got := range history(t, tally, options).Boards[1:] {
			first := 0
			if options.Window > 0 {
				first = max(month+1-options.Window, 0)
			}
			alone := tallyOf(t, lb.TallyOptions{KeepVoters: true}, months[first:month+1]...)
			want := rank(t, alone, options.Options).Overall()
			same(t, "the clusters of "+got.Value, got.Clusters, want.Clusters)
			same(t, "its widening", got.Widening, want.Widening)
			if len(got.Clusters) == 0 {
				t.Errorf("%s has no clusters", got.Value)
			}
		}
	}
}
