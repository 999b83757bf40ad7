package cli

import (
	"math"
	"testing"

	"github.com/btrank/btrank/internal/check/sharedtest"
	"github.com/btrank/btrank/leaderboard/winrate"
)

func TestWinrateGivesArenaHardsPublishedRates(t *testing.T) {
	t.Chdir(sharedtest.Path(t, "data/arena-hard"))
	board := resultOf(t, winrate.ReadResult, "winrate battles.jsonl --baseline gpt-4-0314", nil).Overall()
	for model, want := range map[string]float64{"gpt-4-0613": 37.90, "gpt-3.5-turbo-0125": 23.34, "gpt-4-0314": 50} {
		if e := board.Entry(model); math.Abs(100*e.WinRate-want) > 0.005 || e.Prompts != 500 {
			t.Errorf("%s has %.3f%% on %d prompts, want %v%% on 500", model, 100*e.WinRate, e.Prompts, want)
		}
	}
	raw := resultOf(t, winrate.ReadResult, "winrate judgments-llama3_8b.jsonl --baseline gpt-4-0314", nil).Overall()
	if e := raw.Entry("llama3_8b"); e.Prompts != 9 || e.Votes != 18 {
		t.Errorf("the raw judgments give %+v", e)
	}
}

func TestWinrateFlags(t *testing.T) {
	inFolder(t, map[string]string{
		"judged/ash.jsonl": `{"uid": "q", "judge": "oak", "model": "ash", "baseline": "elm", "games": [{"score": "B>>A"}, {"score": "B>A"}]}`,
		"judged/oak.jsonl": `{"uid": "q", "judge": "oak", "model": "oak", "baseline": "elm", "games": [{"score": "B>A"}, {"score": "A>B"}]}`,
		"counted.csv":      "a,b,winner,n / ash,elm,a,9 / fir,elm,b,2",
		"topics.csv":       "uid,category / q,Games",
	})
	checkEndings(t, []ending{
		{"winrate judged", statusDone, "75.0%"},
		{"winrate judged --strong-weight 4", statusDone, "80.0%"},
		{"winrate judged --keep-judge", statusDone, "100.0%"},
		{"winrate judged --join topics.csv --join-on uid --format csv", statusDone, "topic,Games,"},
		{"winrate judged --level 0.5 --seed 0 --resamples 7 --format json", statusDone, "\"resamples\": 7,\n    \"level\": 0.5,\n    \"seed\": 0"},
		{"winrate judged --fail-on judge_left_out", statusFailed, `"oak"`},
		{"winrate counted.csv --fail-on unread_column", statusFailed, "count=n"},
		{"winrate judged --baseline elk", statusFailed, `did you mean "elm"`},
		{"winrate judged --by topic", statusFailed, `"topic"`},
		{"winrate judged --strong-weight 0", statusUsage, "at least 1"},
		{"winrate judged --baseline=", statusUsage, "--baseline"},
		{"winrate judged --score-range 1,5", statusUsage, "raw judgments"},
		{"winrate", statusUsage, "no file"},
	})
}
