package winrate_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/btrank/btrank/leaderboard/votefile"
	"github.com/btrank/btrank/leaderboard/winrate"
)

func ExampleMeasure() {
	judgments := votefile.FromReader("judgments.jsonl", strings.NewReader(`
{"uid": 1, "judge": "oak", "model": "fir", "baseline": "elm", "games": [{"score": "B>>A"}, {"score": "A>B"}]}
{"uid": 2, "judge": "oak", "model": "fir", "baseline": "elm", "games": [{"score": "A=B"}, {"score": "B>A"}]}
{"uid": 1, "judge": "oak", "model": "yew", "baseline": "elm", "games": [{"score": "A>B"}, {"score": "A=B"}]}
`))
	result, err := winrate.Measure(context.Background(), judgments, winrate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range result.Overall().Entries {
		fmt.Printf("%d %s %.0f%%\n", entry.Rank, entry.Model, 100*entry.WinRate)
	}
	// Output:
	// 1 fir 75%
	// 2 elm 50%
	// 3 yew 25%
}
