package agreement_test

import (
	"context"
	"fmt"
	"log"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
)

func ExampleMeasure() {
	people := agreement.Rater{Name: "people", Source: leaderboard.Records("people", [][]string{
		{"id", "model_a", "model_b", "winner"},
		{"1", "ash", "birch", "model_a"},
		{"2", "ash", "birch", "model_b"},
		{"3", "ash", "cedar", "tie (bothbad)"},
		{"4", "birch", "cedar", "model_a"},
	})}
	judge := agreement.Rater{Name: "judge", Source: leaderboard.Records("judge", [][]string{
		{"id", "model_a", "model_b", "winner"},
		{"1", "birch", "ash", "B"}, // the pair in the other order
		{"2", "ash", "birch", "B"},
		{"3", "ash", "cedar", "tie"},
		{"4", "birch", "cedar", "I cannot say"},
	})}
	result, err := agreement.Measure(context.Background(), people, []agreement.Rater{judge},
		agreement.Options{On: []string{"id"}})
	if err != nil {
		log.Fatal(err)
	}
	scores := result.Results[0]
	fmt.Printf("%d items, %d invalid, accuracy %.2f\n", scores.Items, scores.Invalid, *scores.Accuracy.Estimate)
	// Output: 4 items, 1 invalid, accuracy 0.75
}

func ExampleCompare() {
	comparison, err := agreement.Compare(context.Background(), []agreement.Ranking{
		agreement.FromScores("people", map[string]float64{"ash": 1100, "birch": 1020, "cedar": 980, "elm": 900}),
		agreement.FromScores("judge",
			map[string]float64{"ash": 1150, "birch": 970, "cedar": 1010, "elm": 870, "fir": 1000}),
	}, agreement.CompareOptions{})
	if err != nil {
		log.Fatal(err)
	}
	c := comparison.Results[0]
	fmt.Printf("%d shared, Spearman %.2f, Kendall %.2f, new: %v\n", c.Shared, *c.Spearman, *c.Kendall, c.OnlyRight)
	// Output: 4 shared, Spearman 0.80, Kendall 0.67, new: [fir]
}
