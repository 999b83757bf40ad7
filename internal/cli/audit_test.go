package cli

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// withHeavyVoter has 30 voters give ash three wins in four, and one give birch 200.
func withHeavyVoter(column string) string {
	rows := []string{"model_a,model_b,wins_a,wins_b," + column, "ash,birch,0,200,secret-id"}
	for i := range 15 {
		rows = append(rows, fmt.Sprint("ash,birch,3,1,v", i), fmt.Sprint("birch,ash,1,3,w", i))
	}
	return strings.Join(rows, " / ")
}

func TestAuditBanAndCapEndings(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv": withHeavyVoter("user"), "who.csv": withHeavyVoter("who"), "ban.txt": "secret-id", "more.txt": "v1", "none.txt": "",
	})
	checkEndings(t, []ending{
		{"audit v.csv", statusDone, "1 voter is unusual"},
		{"audit who.csv", statusDone, "do not say who cast them"},
		{"audit who.csv --voter who --format json", statusDone, `"column": "who"`},
		{"audit who.csv --columns voter=who --ban ban.txt", statusDone, "No voter could be tested"},
		{"audit v.csv -o audit.json", statusDone, ""},
		{"render audit.json --format markdown", statusDone, "| secret-id | 200 |"},
		{"v.csv --ban audit.json --ban more.txt", statusDone, "116 votes"},
		{"v.csv --ban none.txt", statusDone, "320 votes"},
		{"v.csv --cap 4 --format json", statusDone, `"cap": 4`},
		{"count v.csv --ban ban.txt --cluster none", statusDone, "ash,birch,model_b,15\n"},

		{"audit v.csv --fail-on heavy_voter", statusFailed, "one voter cast 62%"},
		{"render audit.json --fail-on unusual_voters", statusFailed, "1 unusual voter"},
		{"audit v.csv --voter usr", statusFailed, `no column "usr"`},
		{"who.csv --ban ban.txt", statusFailed, "name the column with --voter"},
		{"v.csv --ban missing.txt", statusFailed, "missing.txt"},

		{"audit", statusUsage, "no file"},
		{"audit v.csv --by user", statusUsage, "--where"},
		{"audit v.csv --places 2", statusUsage, "below the line"},
		{"audit v.csv --gap -3", statusUsage, "--gap"},
		{"audit v.csv --ban audit.json -o audit.json", statusUsage, "would replace an input"},
		{"who.csv --cap 4", statusUsage, "--voter"},
		{"v.csv --cap 0", statusUsage, "at least 1"},
	})
}

func TestNoVoterReachesABoard(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": withHeavyVoter("who"), "ban.txt": "secret-id"})
	for _, flags := range []string{"--ban ban.txt --cluster who", "--where who!=secret-id", "--cap 4 --where who!=secret-idea"} {
		for _, format := range []string{"json", "html", "table"} {
			var stdout, stderr bytes.Buffer
			status := Run(t.Context(), strings.Fields("v.csv --voter who --format "+format+" "+flags), nil, &stdout, &stderr)
			if status != statusDone || strings.Contains(stdout.String(), "secret-id") {
				t.Errorf("%s as %s: status %d\n%s", flags, format, status, &stderr)
			}
		}
	}
}

func TestCountingInPlaceWithABanLosesNoStoredVote(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": withHeavyVoter("user"), "who.csv": withHeavyVoter("who"), "ban.txt": "secret-id"})
	checkEndings(t, []ending{
		{"count v.csv -o counts.csv", statusDone, ""},
		{"count counts.csv v.csv --ban ban.txt -o counts.csv", statusDone, ""},
		{"count counts.csv who.csv --voter who --ban ban.txt -o counts.csv", statusDone, ""},
		{"count counts.csv who.csv --columns voter=who --ban ban.txt -o counts.csv", statusDone, ""},
		{"count counts.csv --ban ban.txt -o counts.csv", statusFailed, "do not say who voted"},
		{"counts.csv", statusDone, "680 votes"},

		{"count v.csv --by user -o by.csv", statusDone, ""},
		{"count by.csv --by user --ban ban.txt -o by.csv", statusUsage, "lose 1 of its"},
		{"by.csv --ban ban.txt", statusDone, "120 votes"},
	})
}

func TestCountingInPlaceTakesOptionsForTheRawVotesAlone(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": "x,y,mark / ash,birch,5 / ash,birch,1"})
	const options = " v.csv --columns a=x,b=y,score=mark --score-range 1,5 -o counts.csv"
	checkEndings(t, []ending{
		{"count" + options, statusDone, ""}, {"count counts.csv" + options, statusDone, ""}, {"counts.csv", statusDone, "4 votes"},
	})
}

func TestACommandIsNoPath(t *testing.T) {
	inFolder(t, map[string]string{"audit/v.csv": threeToOne, "history/v.csv": threeToOne, "overall": "no result"})
	checkEndings(t, []ending{
		{"audit", statusUsage, "no file of votes"}, {"history", statusUsage, "no file of votes"},
		{"./audit --align-to overall", statusDone, "4 votes"},
	})
}
