package cli

import (
	"math"
	"os"
	"testing"

	"github.com/btrank/btrank/leaderboard/agreement"
)

func TestCompareReadsWhatTheOtherCommandsWrite(t *testing.T) {
	inFolder(t, map[string]string{
		"votes.csv": "a,b,winner,count,language / =ash,elm,a,30,Go / =ash,elm,b,10,Go / fir,elm,a,10,Go / fir,elm,b,30,Go / " +
			"=ash,elm,b,5,C# / fir,elm,a,5,C#",
		"published.json": `[{"model": "=ash", "score": 1}, {"model": "Elm", "score": 2}, {"model": "fir", "score": 3}]`,
		"cut.json":       `{"schema": "btrank.leaderboard/1", "boards": [`,
		"future.json":    `{"schema": "btrank.leaderboard/2"}`,
	})
	for _, line := range []string{
		"rank votes.csv -o r.json", "rank votes.csv -o r.csv", "rank votes.csv -o r.parquet", "rank votes.csv --prior 1 -o prior.json",
		"winrate votes.csv -o w.json", "winrate votes.csv -o w.csv", "pairs votes.csv -o p.json",
	} {
		checkEndings(t, []ending{{line, statusDone, ""}})
	}
	for boards, want := range map[string]float64{
		"r.json r.csv": 1, "r.csv r.parquet": 1, "w.json w.csv": 1, "r.json w.csv": 1,
		"r.json#language=Go r.json#language=C#": -1, "r.csv#language=C# w.json#language=C#": 1, "r.json published.json --rename Elm=elm": -1,
	} {
		got := resultOf(t, agreement.ReadComparison, "compare "+boards, nil).Results[0]
		if got.Shared != 3 || *got.Spearman != want || *got.Kendall != want {
			t.Errorf("%s: %d shared, Spearman %v, Kendall %v; want %v", boards, got.Shared, *got.Spearman, *got.Kendall, want)
		}
	}
	for _, move := range resultOf(t, agreement.ReadComparison, "compare r.json r.csv", nil).Results[0].Moves {
		if math.Abs(*move.RatingChange) > 1e-9 || *move.NewVotes != 0 || move.RankLeft != move.RankRight {
			t.Errorf("between a board and its own CSV: %+v", move)
		}
	}

	saved, err := os.Open("r.json")
	if err != nil {
		t.Fatal(err)
	}
	defer saved.Close() //nolint:errcheck // it was only read
	piped := resultOf(t, agreement.ReadComparison, "compare - go=-#language=Go w.json", saved).Results
	if len(piped) != 3 || piped[0].Left != "stdin" || piped[0].Right != "go" || piped[2].Right != "w" {
		t.Errorf("three boards gave %+v", piped)
	}

	checkEndings(t, []ending{
		{"compare r.json prior.json --fail-on method_changed", statusFailed, `prior went from "auto" to 1`},
		{"compare r.json r.json#language=Rust", statusFailed, "language=Go"},
		{"compare r.json r.json#language", statusUsage, "DIMENSION=VALUE"},
		{"compare r.json votes.csv", statusFailed, "rank them first"},
		{"compare r.json p.json", statusFailed, "holds no board"},
		{"compare r.json cut.json", statusFailed, "cut.json"},
		{"compare r.json future.json", statusFailed, "upgrade"},
		{"compare r.json absent.json", statusFailed, "absent.json"},
		{"compare r.json r.csv --where votes>1", statusUsage, "not saved JSON"},
		{"compare r.json r.csv --by topic", statusUsage, "--by"},
		{"compare r.json", statusUsage, "two or more"},
	})
}

func TestCompareReadsNamesWithNoHeading(t *testing.T) {
	inFolder(t, map[string]string{
		"board.csv":    "model,rating / ash,3 / elm,2 / fir,1",
		"index.csv":    ",elo,organisation / fir,900,x / ash,1100,y / elm,1000,z",
		"series.csv":   ",0 / fir,0.1 / ash,0.9 / elm,0.5",
		"headed.csv":   ",model,elo / 0,fir,900 / 1,ash,1100 / 2,elm,1000",
		"numbered.csv": ",llm,elo / 0,fir,900 / 1,ash,1100 / 2,elm,1000",
	})
	const allThreeAgree = ",3,1,"
	checkEndings(t, []ending{
		{"compare board.csv index.csv --format csv", statusDone, allThreeAgree},
		{"compare board.csv series.csv --format csv", statusDone, allThreeAgree},
		{"compare board.csv headed.csv --format csv", statusDone, allThreeAgree},
		{"compare board.csv numbered.csv", statusFailed, "seems to number the rows"},
		{"compare board.csv numbered.csv --columns model=llm|model --format csv", statusDone, allThreeAgree},
	})
}
