package report_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

func rankThreeModels() *leaderboard.Result {
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	goLanguage, rust := map[string]string{"language": "Go"}, map[string]string{"language": "Rust"}
	for _, vote := range []leaderboard.Vote{
		{A: "alpha", B: "beta", Outcome: leaderboard.WinA, Count: 60, Tags: goLanguage},
		{A: "alpha", B: "beta", Outcome: leaderboard.WinB, Count: 20, Tags: goLanguage},
		{A: "beta", B: "gamma", Outcome: leaderboard.WinA, Count: 40, Tags: rust},
		{A: "beta", B: "gamma", Outcome: leaderboard.WinB, Count: 20, Tags: rust},
	} {
		if err := tally.Add(vote); err != nil {
			log.Fatal(err)
		}
	}
	result, err := leaderboard.Rank(context.Background(), tally, leaderboard.Options{Intervals: leaderboard.IntervalsNone})
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func Example() {
	document := report.Leaderboard(rankThreeModels())
	if err := document.Write(os.Stdout, report.FormatMarkdown, report.Options{Wide: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ## Rating by slice
	//
	// 140 votes · 3 models
	//
	// | Model | Overall | language: Go | language: Rust |
	// | :-- | --: | --: | --: |
	// | alpha | 1157 | 1157 |  |
	// | beta | 966 | 966 | 966 |
	// | gamma | 846 |  | 846 |
	//
	// A lead of 100 rating points means winning 64% of the time, and 400 means odds of 10 to 1.
}

func ExampleRead() {
	saved := `{"schema": "btrank.pairs/1",
		"models": [{"model": "alpha", "weight": 1, "p": 1}, {"model": "beta", "weight": 1, "p": 1}],
		"probabilities": [{"a": "alpha", "b": "beta", "p": 1}]}`
	document, err := report.Read(strings.NewReader(saved))
	if err != nil {
		log.Fatal(err)
	}
	if err := document.Write(os.Stdout, report.FormatCSV, report.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// a,b,p
	// alpha,beta,1
}
