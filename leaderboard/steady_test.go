package leaderboard_test

import (
	"math"
	"math/rand/v2"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestEqualRecordsShareARank(t *testing.T) {
	votes := [][]lb.Vote{record("ash", "base", 40, 20), record("copy", "base", 40, 20)}
	steady := rankVotes(t, lb.Options{}, votes...).Overall()
	same(t, "ranks", []int{steady.Entry("ash").Rank, steady.Entry("copy").Rank, steady.Entry("base").Rank}, []int{1, 1, 3})
}

func TestTheMethodSaysWhichMedian(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{KeepOrder: true}, record("A", "B", 1, 1))
	var steady []bool
	for _, options := range []lb.Options{{}, {RankBy: lb.RankByEstimate}, {Method: lb.OnlineElo}} {
		steady = append(steady, rank(t, tally, options).Method.Steady)
	}
	same(t, "steady", steady, []bool{true, false, false})
}

func TestTheSteadyMedianIsNearerTheTrueOne(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	usual, thin := simulation{models: 8, votes: 400}, simulation{models: 10, votes: 40}
	styled := simulation{models: 6, votes: 200, length: 0.5, position: 0.3}
	length := lb.TallyOptions{Controls: []string{"length"}}
	for _, c := range []struct {
		name string
		simulation
		tally   lb.TallyOptions
		options lb.Options
	}{
		{name: "8 models, 400 votes", simulation: usual},
		{name: "10 models, 40 votes", simulation: thin},
		{name: "a ladder", simulation: simulation{models: 10, votes: 200, ladder: true}},
		{name: "weights", simulation: simulation{models: 8, votes: 400, weights: true}},
		{"length and position", styled, length, lb.Options{PositionBias: true}},
		{"length and position, 50 votes", simulation{models: 6, votes: 50, length: 0.5}, length, lb.Options{PositionBias: true}},
		{name: "Davidson", simulation: usual, options: lb.Options{Ties: lb.TiesDavidson}},
		{name: "Davidson, 40 votes", simulation: thin, options: lb.Options{Ties: lb.TiesDavidson}},
		{name: "Rao–Kupper", simulation: usual, options: lb.Options{Ties: lb.TiesRaoKupper}},
		{name: "Rao–Kupper, 40 votes", simulation: thin, options: lb.Options{Ties: lb.TiesRaoKupper}},
	} {
		rng := rand.New(rand.NewPCG(5, 5))
		c.tally.OverallOnly = true
		var entries, squares float64
		for range trials(1, 30) {
			_, votes := c.draw(rng)
			tally := tallyOf(t, c.tally, votes)
			board := func(resamples int, seed int64) *lb.Board {
				options := c.options
				options.Resamples, options.Seed, options.Workers = resamples, seed, 1
				return rank(t, tally, options).Overall()
			}
			truth := board(trials(1000, 4000), 99)
			for seed := range int64(trials(3, 5)) {
				entries += float64(len(truth.Entries))
				for _, e := range board(100, seed+1).Entries {
					want := truth.Entry(e.Model)
					distance := (e.Rating - want.Rating) / *want.StdError
					squares += distance * distance
					if e.Rating < *e.Lower || e.Rating > *e.Upper {
						t.Errorf("%s: the rating lies outside its interval: %+v", c.name, e)
					}
				}
			}
		}
		// The plain median of n normal draws has a standard error of √(π/2n).
		steady, plain := math.Sqrt(squares/entries), math.Sqrt(math.Pi/200)
		t.Logf("%s: steady %.3f, plain %.3f standard errors away", c.name, steady, plain)
		if !(steady < plain) {
			t.Errorf("%s: the steady median is no nearer", c.name)
		}
	}
}
