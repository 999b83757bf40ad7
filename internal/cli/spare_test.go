package cli

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestNoOutputReplacesOtherVotes(t *testing.T) {
	kept := map[string]string{
		"votes.csv":   threeToOne,
		"votes":       "Votes of May / " + threeToOne,
		"games.txt":   "host;guest;scored;conceded / ash;birch;2;1",
		"ballots.csv": "order / ash>birch>cedar",
		"judged.csv":  "a,b,p,winner / ash,birch,0.5,a",
		"log.json":    `{"x": "ash", "y": "birch", "won": "x"}`,
		"cut.json":    `[{"model_a": "ash", "mod`,
		"tally.json":  `{"schema": "btrank.tally/1"}`,
		"votes.db":    "SQLite format 3\x00",
	}
	inFolder(t, kept)
	if err := os.WriteFile("v.csv", []byte("model_a,model_b,winner\nash,oak,a\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for path := range kept {
		before := readFile(t, path)
		commands := []string{"sample", "v.csv --format csv", "count v.csv --format csv"}
		if strings.HasSuffix(path, ".json") {
			commands = []string{"sample", "v.csv"}
		}
		for _, command := range commands {
			checkEndings(t, []ending{{command + " -o new.csv -o " + path, statusUsage, "--force"}})
		}
		if readFile(t, path) != before || exists("new.csv") {
			t.Errorf("a run that was refused for %s wrote something", path)
		}
	}
	checkEndings(t, []ending{
		{"count votes.csv -o all.parquet", statusDone, ""},
		{"count votes.csv -o all.parquet", statusDone, ""},
		{"count v.csv -o all.parquet", statusUsage, "--force"},
		{"v.csv -o all.parquet", statusUsage, "--force"},
		{"count all.parquet --where winner=model_a -o all.parquet", statusUsage, "would replace an input"},
		{"count all.parquet --where winner=model_a -o all.parquet --force", statusDone, ""},
	})
	expectVotes(t, "all.parquet", 2)
	checkEndings(t, []ending{
		{"count v.csv -o all.parquet --force", statusDone, ""},
		{"count v.csv -o v.csv --force", statusUsage, "would replace an input"},
		{"v.csv -o v.csv --force", statusUsage, "would replace an input"},
		{"sample -o votes.csv --force", statusDone, ""},
		{"sample -o votes.csv", statusDone, ""},
	})
	expectVotes(t, "all.parquet", 1)
}

func TestAResultReplacesAnyResult(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv": "id,model_a,model_b,winner,count,date / 1,a,b,model_a,3000,2024-01-05 / 2,a,b,model_b,1000,2024-02-05 / " +
			"3,c,b,model_a,2000,2024-01-05 / 4,c,b,model_b,2000,2024-02-05",
		"judge.csv": "id,winner / 1,model_a / 2,model_a / 3,model_a / 4,model_b",
		"notes.txt": "Remember, the board is due / on Monday", "empty.csv": "",
	})
	checkEndings(t, []ending{
		{"v.csv -o board.json -o notes.txt -o empty.csv", statusDone, ""},
	})
	for _, command := range []string{
		"v.csv --head-to-head", "history v.csv", "winrate v.csv", "agree v.csv judge.csv --on id",
		"compare board.json board.json#overall", "pairs v.csv", "pairs v.csv --draw 5", "audit v.csv",
		"decide v.csv --margin 500", "decide v.csv --add d --draw 3",
	} {
		for format := range strings.FieldsSeq("table json csv markdown html svg latex method parquet") {
			_ = os.Remove("out") // it is not there at first
			status := Run(t.Context(), strings.Fields(command+" -q -o out --format "+format), nil, io.Discard, io.Discard)
			if status == statusFailed { // a usage error is a format that the result lacks
				t.Errorf("%s as %s: status %d", command, format, status)
			}
			if mayHoldVotes("out") {
				t.Errorf("%s as %s is taken for votes", command, format)
			}
		}
	}
}
