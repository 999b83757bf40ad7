package audit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
)

func ExampleRun() {
	ctx := context.Background()
	tally := leaderboard.NewTally(leaderboard.TallyOptions{KeepVoters: true})
	votes := []leaderboard.Vote{{A: "ash", B: "birch", Outcome: leaderboard.WinB, Count: 100, Voter: "mallory"}}
	for i := range 30 {
		votes = append(votes,
			leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinA, Count: 2, Voter: fmt.Sprint(i)},
			leaderboard.Vote{A: "birch", B: "ash", Outcome: leaderboard.WinB, Voter: fmt.Sprint(i)},
			leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinB, Voter: fmt.Sprint(i)})
	}
	for _, vote := range votes {
		if err := tally.Add(vote); err != nil {
			log.Fatal(err)
		}
	}

	result, err := audit.Run(ctx, tally, audit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("first:", result.Lead.Above, "unusual:", result.Flagged())

	rest, err := tally.Without(result.Flagged())
	if err != nil {
		log.Fatal(err)
	}
	boards, err := leaderboard.Rank(ctx, rest, leaderboard.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("first without them:", boards.Overall().Entries[0].Model)
	// Output:
	// first: birch unusual: [mallory]
	// first without them: ash
}
