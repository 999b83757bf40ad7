package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestEveryResultRecordsItsVersionAndWordsItsMethod(t *testing.T) {
	enterFixtures(t, "commands")
	for _, args := range []string{
		"people.csv", "history log.csv", "audit crowd.csv", "decide crowd.csv --margin 500", "pairs people.csv",
		"winrate judgments/", "agree people.csv judge.jsonl --on id", "compare today.json yesterday.json",
	} {
		method := runScript(t, "leaderboard "+args+" --format method -o - -o result.json")
		var result struct{ Version string }
		if err := json.Unmarshal([]byte(readFile(t, "result.json")), &result); err != nil || result.Version == "" {
			t.Errorf("%s: no version: %v", args, err)
		}
		if !strings.Contains(method, "btrank "+result.Version) || strings.Count(method, "\n") != 1 {
			t.Errorf("%s: %s", args, method)
		}
		t.Log(method)
	}
}
