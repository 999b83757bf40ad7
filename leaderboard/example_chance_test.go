package leaderboard_test

import (
	"context"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
)

// Ash and cedar have never met, but both have met birch. Nothing links them to oak.
func ExampleBoard_WinChance() {
	var tally leaderboard.Tally
	for _, vote := range []leaderboard.Vote{
		{A: "ash", B: "birch", Outcome: leaderboard.WinA, Count: 600},
		{A: "ash", B: "birch", Outcome: leaderboard.WinB, Count: 300},
		{A: "birch", B: "cedar", Outcome: leaderboard.WinA, Count: 600},
		{A: "birch", B: "cedar", Outcome: leaderboard.WinB, Count: 300},
		{A: "oak", B: "pine", Outcome: leaderboard.Tie},
	} {
		if err := tally.Add(vote); err != nil {
			log.Fatal(err)
		}
	}
	result, err := leaderboard.Rank(context.Background(), &tally, leaderboard.Options{})
	if err != nil {
		log.Fatal(err)
	}

	for _, opponent := range []string{"cedar", "oak"} {
		chance, err := result.Overall().WinChance("ash", opponent)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Printf("ash beats %s %.0f%% of the time\n", opponent, 100*chance)
	}
	// Output:
	// ash beats cedar 80% of the time
	// "ash" and "oak": the models are in different groups, which never meet
}
