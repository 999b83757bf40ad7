package decide_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
)

// This is the whole loop: ask, judge the pairs that were drawn, and ask again until the best is settled.
func ExampleRun() {
	// A simulated judge, in place of people or a language model.
	rng := rand.New(rand.NewPCG(1, 2))
	ratings := map[string]float64{"ash": 1000, "birch": 1080, "cedar": 950, "elm": 1020}
	judge := func(a, b string) leaderboard.Outcome {
		if rng.Float64() < 1/(1+math.Pow(10, (ratings[b]-ratings[a])/400)) {
			return leaderboard.WinA
		}
		return leaderboard.WinB
	}

	const budget = 5000
	var tally leaderboard.Tally
	options := decide.Options{Add: []string{"ash", "birch", "cedar", "elm"}, Margin: 10, Draws: 50}
	for {
		decision, err := decide.Run(context.Background(), &tally, options)
		if err != nil {
			log.Fatal(err)
		}
		if decision.Verdict != decide.Undecided || tally.Votes() >= budget {
			fmt.Println(decision.Leader, "is", decision.Verdict, "after", tally.Votes(), "votes")
			break
		}
		for _, pair := range decision.Draws {
			if err := tally.Add(leaderboard.Vote{A: pair.A, B: pair.B, Outcome: judge(pair.A, pair.B)}); err != nil {
				log.Fatal(err)
			}
		}
	}
	// Output: birch is settled after 500 votes
}
