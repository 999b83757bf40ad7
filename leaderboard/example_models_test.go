package leaderboard_test

import (
	"context"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
)

// The open models have met only the closed one, whose votes still link them.
func ExampleReadModels() {
	ctx := context.Background()
	models, err := leaderboard.ReadModels(ctx, leaderboard.Records("models", [][]string{
		{"model", "maker", "licence"},
		{"ash", "Northwood", "open"},
		{"birch", "Papyrus", "open"},
		{"oak", "Acorn", "closed"},
	}))
	if err != nil {
		log.Fatal(err)
	}
	var tally leaderboard.Tally
	err = tally.Read(ctx, leaderboard.Records("votes", [][]string{
		{"model_a", "model_b", "wins_a", "wins_b"},
		{"oak", "ash", "70", "30"},
		{"oak", "birch", "55", "45"},
	}), leaderboard.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}

	result, err := leaderboard.Rank(ctx, &tally, leaderboard.Options{Models: models, Only: []string{"licence=open"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range result.Models {
		fmt.Println(m.Model, "by", m.Fields["maker"], "has rank", result.Overall().Entry(m.Model).Rank)
	}
	// Output:
	// ash by Northwood has rank 2
	// birch by Papyrus has rank 1
}
