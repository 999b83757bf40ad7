package cli

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/report"
)

func TestCompareKnowsALaterBoardFromAnotherSlice(t *testing.T) {
	inFolder(t, map[string]string{"votes.csv": "a,b,winner,count,language,date / " +
		"ash,elm,a,30,Go,2024-02-03 / ash,elm,b,10,C,2024-02-03 / ash,elm,b,30,Go,2024-03-03 / ash,elm,a,10,C,2024-04-03"})
	for _, line := range []string{
		"rank votes.csv -o all.json -o all.csv", "rank votes.csv --where date<2024-03 -o feb.json",
		"rank votes.csv --where date<=2024-03-31 -o march.json", "rank votes.csv --where date>=2024-03 -o late.json",
		"rank votes.csv --where count<20 -o small.json", "rank votes.csv --where date<2024-03 --seed 2 -o seed.json",
		"history votes.csv --every month -o h.json -o h.csv", "history votes.csv --every month --window 1 -o w.json",
	} {
		checkEndings(t, []ending{{line, statusDone, ""}})
	}
	for boards, want := range map[string]struct{ methodChanged, newVotes bool }{
		"feb.json march.json":                         {false, true},
		"feb.json all.json":                           {false, true},
		"feb.json#language=Go all.json#language=Go":   {false, true},
		"all.json late.json":                          {false, false},
		"all.json all.json#language=Go":               {false, false},
		"all.csv#language=Go all.json":                {false, false},
		"all.json small.json":                         {true, false},
		"seed.json all.json":                          {true, true},
		"h.json#period=2024-02 h.json#period=2024-03": {false, true},
		"h.json#period=2024-03 all.json":              {false, true},
		"w.json#period=2024-02 w.json#period=2024-03": {false, false},
		"w.json#period=2024-03 h.json#period=2024-03": {true, false},
		"h.csv#period=2024-02 h.csv":                  {false, false}, // a table does not say if it has windows
	} {
		comparison := resultOf(t, agreement.ReadComparison, "compare "+boards, nil)
		var table strings.Builder
		if err := report.Comparison(comparison).Write(&table, report.FormatTable, report.Options{}); err != nil {
			t.Fatal(err)
		}
		shows := func(words string) bool { return strings.Contains(table.String(), words) }
		if shows("not made in the same way") != want.methodChanged || shows("New votes") != want.newVotes {
			t.Errorf("%s: want %+v, got\n%s", boards, want, &table)
		}
	}
}
