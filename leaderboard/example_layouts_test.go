package leaderboard_test

import (
	"context"
	"fmt"
	"log"
	"strconv"

	"github.com/btrank/btrank/leaderboard"
)

func ExampleTally_AddRanking() {
	var tally leaderboard.Tally
	// Thirty people put ash first and could not part the others. Ten saw only two models.
	if err := tally.AddRanking([][]string{{"ash"}, {"birch", "cedar"}}, leaderboard.Vote{Count: 30}); err != nil {
		log.Fatal(err)
	}
	if err := tally.AddRanking([][]string{{"birch"}, {"ash"}}, leaderboard.Vote{Count: 10}); err != nil {
		log.Fatal(err)
	}
	result, err := leaderboard.Rank(context.Background(), &tally, leaderboard.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Input.Votes, "votes, clustered by", result.Method.Cluster)
	for _, e := range result.Boards[0].Entries {
		fmt.Printf("%s %d-%d-%d\n", e.Model, e.Wins, e.Losses, e.Ties)
	}
	// Output:
	// 100 votes, clustered by ballot
	// ash 60-10-0
	// birch 10-30-30
	// cedar 0-30-30
}

func ExampleStream() {
	type run struct {
		task, model string
		score       float64
	}
	runs := []run{{"sort", "ash", 0.9}, {"sort", "birch", 0.7}, {"parse", "birch", 0.4}, {"parse", "ash", 0.6}}

	// The rows could as well come from a cursor or a queue.
	source := leaderboard.Stream("runs", []string{"task", "model", "score"}, func(yield func([]string, error) bool) {
		for _, r := range runs {
			if !yield([]string{r.task, r.model, strconv.FormatFloat(r.score, 'g', -1, 64)}, nil) {
				return
			}
		}
	})
	var tally leaderboard.Tally
	if err := tally.Read(context.Background(), source, leaderboard.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Votes(), "votes")
	// Output: 2 votes
}
