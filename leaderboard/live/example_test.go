package live_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/live"
)

func Example() {
	arena, err := live.New(live.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(
		arena.Put("1", leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinB}),
		arena.Put("1", leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinA}), // a correction
		arena.Put("2", leaderboard.Vote{A: "ash-preview", B: "birch", Outcome: leaderboard.WinA}),
		arena.Put("3", leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinB, Voter: "bot"}),
		arena.Rename("ash-preview", "ash"),
	)
	if err != nil {
		log.Fatal(err)
	}
	arena.ForgetVoter("bot")

	result, err := arena.Boards(context.Background(), live.Query{})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range result.Overall().Entries {
		fmt.Printf("%s won %d of %d\n", entry.Model, entry.Wins, entry.Votes)
	}
	// Output:
	// ash won 2 of 2
	// birch won 0 of 2
}
