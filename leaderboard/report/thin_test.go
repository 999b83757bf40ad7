package report_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

func TestOneLineSaysThatThinSlicesAreUnsure(t *testing.T) {
	var tally leaderboard.Tally
	for topic, count := range map[string]int64{"full": 100, "thin": 5, "thinner": 2} {
		for _, outcome := range []leaderboard.Outcome{leaderboard.WinA, leaderboard.WinB} {
			vote := leaderboard.Vote{A: "ash", B: "elm", Outcome: outcome, Count: count, Tags: map[string]string{"topic": topic}}
			if err := tally.Add(vote); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, c := range []struct {
		rank   leaderboard.Options
		format report.Format
		shown  report.Options
		words  string
		times  int
	}{
		{format: report.FormatTable, words: "Pool steadies", times: 1},
		{format: report.FormatTable, shown: report.Options{Brief: true}, words: "Pool steadies", times: 1},
		{format: report.FormatMarkdown, shown: report.Options{Wide: true}, words: "pooling steadies", times: 1},
		{format: report.FormatHTML, words: "pooling steadies", times: 2},
		{format: report.FormatTable, shown: report.Options{Slice: "topic=full"}, words: "unsure"},
		{rank: leaderboard.Options{Pool: true}, format: report.FormatTable, words: "unsure"},
		{rank: leaderboard.Options{Ties: leaderboard.TiesDavidson}, format: report.FormatTable, words: "unsure.", times: 1},
	} {
		result, err := leaderboard.Rank(t.Context(), &tally, c.rank)
		if err != nil {
			t.Fatal(err)
		}
		if text := write(t, report.Leaderboard(result), c.format, c.shown); strings.Count(text, c.words) != c.times {
			t.Errorf("%s with %+v has %q %d times, want %d", c.format, c.shown, c.words, strings.Count(text, c.words), c.times)
		}
	}
}
