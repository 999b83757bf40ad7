package compat

import (
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// The history, the tally and the counts were all made from the same simulated votes, by week.
const savedHistory = "v2/history.json"

func TestASavedHistoryOpensWhole(t *testing.T) {
	document := open(t, savedHistory, report.Read)
	checkHolds(t, savedHistory, asJSON(t, document), open(t, savedHistory, decode), 0)
	for _, format := range []report.Format{report.FormatTable, report.FormatCSV, report.FormatHTML} {
		if err := document.Write(io.Discard, format, report.Options{}); err != nil {
			t.Errorf("as %s: %v", format, err)
		}
	}
}

func TestSavedPeriodsGiveTheirHistory(t *testing.T) {
	counts := votefile.Options{}.Open(filepath.Join("testdata", "v2", "weeks.csv"))
	counted, err := leaderboard.TallyPeriods(t.Context(), counts, leaderboard.TallyOptions{}, leaderboard.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	saved := open(t, "v2/periods.tally", leaderboard.ReadTally)
	want := open(t, savedHistory, decode).(map[string]any)
	delete(want, "input") // counts have fewer rows
	for name, tally := range map[string]*leaderboard.Tally{"weeks.csv": counted, "periods.tally": saved} {
		result, err := leaderboard.History(t.Context(), tally, leaderboard.HistoryOptions{Options: leaderboard.Options{Intervals: leaderboard.IntervalsNone}, Window: 2})
		if err != nil {
			t.Fatal(err)
		}
		checkHolds(t, name, asJSON(t, report.Leaderboard(result)), want, 1e-6)
	}

	if err := saved.DropBefore(time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)); err != nil {
		t.Fatal(err)
	}
	web := rank(t, saved, estimateAlone).Board("topic", "web")
	if saved.Votes() != 213 || web.Votes != 69 {
		t.Errorf("the last two weeks, and the votes without a time, are %d, with %d on the web", saved.Votes(), web.Votes)
	}
}
