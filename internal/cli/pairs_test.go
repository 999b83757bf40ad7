package cli

import (
	"fmt"
	"testing"

	"github.com/btrank/btrank/leaderboard/pairing"
)

func TestPairsFlags(t *testing.T) {
	inFolder(t, map[string]string{
		"votes.csv": "a,b,winner,count / ash,elm,a,50 / elm,fir,tie,50 / fir,ash,a,50", "none.csv": "a,b,winner",
		"n.csv": "a,b,winner,n / ash,elm,a,9",
	})
	for line, want := range map[string]string{
		"pairs --weights ash=1,elm=3 --add fir":                  "ash 0 1;elm 0 3;fir 0 4;",
		"pairs votes.csv --add new --exclude elm":                "ash 100 1;fir 100 1;new 0 4;",
		"pairs votes.csv --newcomer-weight 5 --established 400":  "ash 100 4;elm 100 4;fir 100 4;",
		"pairs votes.csv --where winner=tie --rename fir=spruce": "elm 50 1;spruce 50 1;",
		"pairs none.csv --add x --add y --strategy adaptive":     "x 0 1;y 0 1;",
	} {
		result, got := resultOf(t, pairing.ReadResult, line+" --draw 5", nil), ""
		for _, m := range result.Models {
			got += fmt.Sprintf("%s %d %v;", m.Model, m.Votes, m.Weight)
		}
		if got != want || len(result.Draws) != 5 {
			t.Errorf("%s: got %s and %d draws, want %s", line, got, len(result.Draws), want)
		}
	}
	checkEndings(t, []ending{
		{"pairs votes.csv --strategy adaptive --seed 0 --format json", statusDone, "\"strategy\": \"adaptive\",\n    \"seed\": 0"},
		{"pairs n.csv --fail-on unread_column", statusFailed, "count=n"},
		{"pairs none.csv", statusFailed, "no votes"},
		{"pairs", statusUsage, "two models"},
		{"pairs --weights ash=1,elm=heavy", statusUsage, `"heavy"`},
		{"pairs --weights ash=1,elm=-1", statusUsage, "-1"},
		{"pairs --weights ash=1,elm=1 --where a=ash", statusUsage, "--where reads votes"},
		{"pairs --weights ash=1,elm=1 --strategy adaptive", statusUsage, "learns from votes"},
		{"pairs votes.csv --by topic", statusUsage, "no slices"},
		{"pairs votes.csv --draw 99999999999", statusUsage, "--draw"},
	})
}
