package leaderboard_test

import (
	"context"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
)

func ExampleHistory() {
	source := leaderboard.Records("log", [][]string{
		{"model_a", "model_b", "wins_a", "wins_b", "date"},
		{"ash", "birch", "40", "40", "2024-02-10"},
		{"ash", "cedar", "40", "40", "2024-02-10"},
		{"birch", "cedar", "40", "40", "2024-02-10"},
		{"ash", "birch", "64", "16", "2024-03-10"},
		{"ash", "cedar", "64", "16", "2024-03-10"},
		{"birch", "cedar", "40", "40", "2024-03-10"},
	})
	ctx := context.Background()
	monthly := leaderboard.TallyOptions{Every: leaderboard.EveryMonth}
	tally, err := leaderboard.TallyPeriods(ctx, source, monthly, leaderboard.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := leaderboard.History(ctx, tally, leaderboard.HistoryOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range result.Changes {
		fmt.Printf("%s: %+.0f points from %s\n", change.Model, change.Gap, change.Since)
	}
	// Output: ash: +241 points from 2024-03
}
