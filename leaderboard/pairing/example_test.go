package pairing_test

import (
	"context"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

func ExampleNew() {
	sampler, err := pairing.New(nil, pairing.Options{Weights: map[string]float64{"ash": 1, "birch": 1, "cedar": 0}})
	if err != nil {
		log.Fatal(err)
	}
	pair := sampler.Draw(nil) // either model may be A
	fmt.Println(min(pair.A, pair.B), "meets", max(pair.A, pair.B))
	// Output: ash meets birch
}

func ExampleFromTally() {
	ctx := context.Background()
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	if err := tally.Add(leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.Tie, Count: 200}); err != nil {
		log.Fatal(err)
	}
	sampler, err := pairing.FromTally(ctx, tally, pairing.Options{Add: []string{"newcomer"}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := sampler.Result(ctx, pairing.ResultOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range result.Probabilities {
		fmt.Printf("%s, %s: %.2f\n", p.A, p.B, p.P)
	}
	// Output:
	// ash, newcomer: 0.44
	// birch, newcomer: 0.44
	// ash, birch: 0.11
}
