package cli

import (
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

const twoMonths = "model_a,model_b,winner,prompt,voter,date / ash,birch,model_a,1,u,2024-01-31 / ash,birch,model_a,1,u,2024-01-31 / " +
	"birch,ash,model_a,2,v,2024-02-01 / ash,birch,tie,3,w,2024-02-02"

func TestHistoryEndings(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": twoMonths, "plain.csv": threeToOne, "banned.txt": "u"})
	checkEndings(t, []ending{
		{"history v.csv --format json", statusDone, `"every": "day"`},
		{"history v.csv --by none --every week --format csv", statusDone, "period,2024-01-29"},
		{"history v.csv --time date --half-life 1.5 --format json", statusDone, `"half_life": 1.5`},
		{"history v.csv --cluster prompt --resamples 0 --format json", statusDone, `"cluster": "prompt"`},
		{"history v.csv --ban banned.txt --format json", statusDone, `"filtered": 2`},
		{"history v.csv --voter voter --cap 1 --half-life 2 --format json", statusDone, `"cap": 1`},
		{"history v.csv --format json", statusDone, `"cluster": "prompt,voter"`},
		{"history v.csv --position-bias --fail-on changes_untested", statusFailed, "position bias"},
		{"history plain.csv", statusFailed, "name it with --time"},

		{"history", statusUsage, "no file"},
		{"history v.csv --every hour", statusUsage, "quarter"},
		{"history v.csv --window 0", statusUsage, "--window"},
		{"history v.csv --half-life -1", statusUsage, "--half-life"},
		{"history v.csv --window 2 --half-life 2", statusUsage, "choose one"},
		{"history v.csv --by prompt", statusUsage, "--where"},
		{"history v.csv --pool", statusUsage, "--pool"},
		{"history v.csv --method elo", statusUsage, "--half-life"},
		{"count v.csv --time date", statusUsage, "--every"},
		{"count v.csv --every day --by period", statusUsage, "cannot have a dimension"},
	})
}

func TestCountsInPlaceKeepTheirPeriods(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": twoMonths, "new.csv": "model_a,model_b,winner,at / ash,birch,tie,1709251200"})
	checkEndings(t, []ending{
		{"count v.csv --every day -o c.csv", statusDone, ""},
		{"count c.csv new.csv -o c.csv", statusUsage, "keep them with --every"},
		{"count c.csv new.csv --time at --every month -o c.csv", statusUsage, "merge its days into months"},
		{"count c.csv new.csv --time at --every day -o c.csv", statusDone, ""},
	})
	result := resultOf(t, leaderboard.ReadResult, "history c.csv --every month", nil)
	if march := result.Board(leaderboard.DimensionPeriod, "2024-03"); march == nil || march.Votes != 5 {
		t.Errorf("March is %+v", march)
	}
}
