package votefile_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// A folder may hold files of different formats, with their columns in different orders.
func ExampleOpen() {
	ctx := context.Background()
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	if err := tally.Read(ctx, votefile.Open("testdata/simulated"), leaderboard.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	result, err := leaderboard.Rank(ctx, tally, leaderboard.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range result.Overall().Entries {
		fmt.Printf("%d %s: won %d of %d\n", entry.Rank, entry.Model, entry.Wins, entry.Votes)
	}
	// Output:
	// 1 ash: won 4 of 6
	// 2 birch: won 1 of 6
}

// A stream is recognized by its content, and an error says where the fault is.
func ExampleFromReader() {
	upload := strings.NewReader("model_a;model_b;winner\nash;birch;model_a\nash;birch\n")
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	fmt.Println(tally.Read(context.Background(), votefile.FromReader("upload", upload), leaderboard.ReadOptions{}))
	// Output:
	// upload: line 3: too few cells: the row "ash;birch" has 2, and the header has 3
}
