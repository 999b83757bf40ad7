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

	plain := rankVotes(t, lb.Options{RankBy: lb.RankByPlainMedian}, votes...).Overall()
	if plain.Entry("ash").Rank == plain.Entry("copy").Rank {
		t.Error("the plain medians are equal too, so this case shows nothing")
	}
	for _, e := range plain.Entries {
		e.Rank, e.Rating = steady.Entry(e.Model).Rank, steady.Entry(e.Model).Rating
		same(t, "all but rank and rating", e, *steady.Entry(e.Model))
	}
}

func TestTheMethodSaysWhichMedian(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{KeepOrder: true}, record("A", "B", 1, 1))
	var steady []bool
	for _, options := range []lb.Options{{}, {RankBy: lb.RankByPlainMedian}, {RankBy: lb.RankByEstimate}, {Method: lb.OnlineElo}} {
		steady = append(steady, rank(t, tally, options).Method.Steady)
	}
	same(t, "steady", steady, []bool{true, false, false, false})
}

func TestTwoClustersKeepThePlainMedian(t *testing.T) {
	_, votes := simulation{models: 4, votes: 400, prompts: 2}.draw(rand.New(rand.NewPCG(5, 5)))
	tally := tallyOf(t, lb.TallyOptions{Cluster: "prompt"}, votes)
	result := rank(t, tally, lb.Options{})
	same(t, "boards", result.Boards, rank(t, tally, lb.Options{RankBy: lb.RankByPlainMedian}).Boards)
	same(t, "steady", result.Method.Steady, false)

	votes[0].Cluster = "a third"
	same(t, "steady with three", rank(t, tallyOf(t, lb.TallyOptions{Cluster: "prompt"}, votes), lb.Options{}).Method.Steady, true)
}

func TestTheSteadyMedianIsNearerTheTrueOne(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	usual, thin := simulation{models: 8, votes: 400}, simulation{models: 10, votes: 40}
	styled := simulation{models: 6, votes: 200, length: 0.5, position: 0.3}
	length, prompt := lb.TallyOptions{Controls: []string{"length"}}, lb.TallyOptions{Cluster: "prompt"}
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
		{name: "30 prompts", simulation: simulation{models: 6, votes: 600, prompts: 30}, tally: prompt},
		{name: "8 prompts", simulation: simulation{models: 6, votes: 600, prompts: 8}, tally: prompt},
		{name: "3 prompts", simulation: simulation{models: 6, votes: 600, prompts: 3}, tally: prompt},
		{"length and position", styled, length, lb.Options{PositionBias: true}},
		{"length and position, 50 votes", simulation{models: 6, votes: 50, length: 0.5}, length, lb.Options{PositionBias: true}},
		{name: "Davidson", simulation: usual, options: lb.Options{Ties: lb.TiesDavidson}},
		{name: "Davidson, 40 votes", simulation: thin, options: lb.Options{Ties: lb.TiesDavidson}},
		{name: "Rao–Kupper", simulation: usual, options: lb.Options{Ties: lb.TiesRaoKupper}},
		{name: "Rao–Kupper, 40 votes", simulation: thin, options: lb.Options{Ties: lb.TiesRaoKupper}},
	} {
		rng := rand.New(rand.NewPCG(5, 5))
		c.tally.OverallOnly = true
		var entries float64
		squares := map[lb.RankBy]float64{}
		for range trials(1, 30) {
			_, votes := c.draw(rng)
			tally := tallyOf(t, c.tally, votes)
			board := func(by lb.RankBy, resamples int, seed int64) *lb.Board {
				options := c.options
				options.RankBy, options.Resamples, options.Seed, options.Workers = by, resamples, seed, 1
				return rank(t, tally, options).Overall()
			}
			truth := board(lb.RankByPlainMedian, trials(1000, 4000), 99)
			for seed := range int64(trials(3, 5)) {
				entries += float64(len(truth.Entries))
				for _, by := range []lb.RankBy{lb.RankByMedian, lb.RankByPlainMedian} {
					for _, e := range board(by, 100, seed+1).Entries {
						want := truth.Entry(e.Model)
						distance := (e.Rating - want.Rating) / *want.StdError
						squares[by] += distance * distance
						if e.Rating < *e.Lower || e.Rating > *e.Upper {
							t.Errorf("%s: the rating lies outside its interval: %+v", c.name, e)
						}
					}
				}
			}
		}
		steady, plain := math.Sqrt(squares[lb.RankByMedian]/entries), math.Sqrt(squares[lb.RankByPlainMedian]/entries)
		t.Logf("%s: steady %.3f, plain %.3f standard errors away", c.name, steady, plain)
		// With three clusters the gain is too small to show on one board.
		if !(steady < plain) && (*full || c.prompts != 3) {
			t.Errorf("%s: the steady median is no nearer", c.name)
		}
	}
}
