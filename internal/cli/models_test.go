package cli

import (
	"testing"

	"github.com/btrank/btrank/leaderboard/winrate"
)

func inFolderWithModels(t *testing.T) {
	t.Helper()
	inFolder(t, map[string]string{
		"v.csv": "model_a,model_b,wins_a,wins_b,date / oak,ash,40,10,2024-01-05 / oak,birch,30,20,2024-02-05 / " +
			"oak,elm,2,8,2024-02-05",
		"m.csv":   "model;licence;price / ash;open;1,5 / birch;open;3 / oak;closed;20 / elm;closed;",
		"m.jsonl": `{"model": "ash", "open": true, "tags": ["x"]} / {"model": "birch", "price": 2}`,
	})
}

func TestEveryCommandThatListsModelsDescribesThem(t *testing.T) {
	inFolderWithModels(t)
	const open = " --models m.csv --only licence=open --format markdown"
	checkEndings(t, []ending{
		{"v.csv -o all.json", statusDone, ""},
		{"v.csv --models m.csv -o described.json", statusDone, ""},
		{"pairs v.csv -o pairs.json", statusDone, ""},
		{"v.csv" + open, statusDone, "| 2 | 1–2 | ash |"},
		{"history v.csv" + open, statusDone, "2 models"},
		{"winrate v.csv" + open, statusDone, "| 1 | birch | 40.0% |"},
		{"render all.json" + open, statusDone, "| 2 | 1–2 | ash |"},
		{"render described.json --only price<2 --format csv", statusDone, ",open,\"1,5\"\n"},
		{"v.csv --models m.jsonl --only open=true --format csv", statusDone, "win_rate,open,tags,price\n"},
		{"v.csv --models m.jsonl --fail-on undescribed_models", statusFailed, `"elm" and "oak"`},
		{"render all.json --only licence=open", statusUsage, "give one with --models"},
		{"winrate v.csv --only licence=open", statusUsage, "give one with --models"},
		{"render pairs.json --models m.csv", statusUsage, "need a result of rank"},
		{"v.csv --models m.csv -o m.csv", statusUsage, "would replace an input"},
		{"render all.json --models m.csv -o m.csv", statusUsage, "would replace an input"},
	})
}

func TestWinRatesOfUnlistedModelsTakeTheirWarningsAlong(t *testing.T) {
	inFolderWithModels(t)
	for only, warnings := range map[string]int{"licence=open": 0, "licence=closed": 1} {
		board := resultOf(t, winrate.ReadResult, "winrate v.csv --models m.csv --only "+only, nil).Overall()
		if len(board.Entries) != 2 || board.Entries[1].Rank != 2 || len(board.Warnings) != warnings {
			t.Errorf("%s gives %+v", only, board)
		}
	}
}

func TestCompareTakesNoFieldForABoardsOwnColumn(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv": "model_a,model_b,wins_a,wins_b / oak,ash,40,10 / oak,birch,30,20",
		"m.csv": "model,elo,group,baseline / ash,3,1,x / birch,2,2,y / oak,1,3,z",
	})
	checkEndings(t, []ending{
		{"v.csv --models m.csv -o ranks.csv", statusDone, ""},
		{"winrate v.csv --models m.csv -o rates.csv", statusDone, ""},
		{"compare ranks.csv rates.csv --format csv", statusDone, "ranks,rates,3,1,1,oak,1,1,"},
	})
}
