package cli

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

// readingCommands are the command lines that read v.csv. The judge of agree has a verdict on every id.
var readingCommands = []string{
	"rank v.csv", "count v.csv", "winrate v.csv --baseline elm", "agree v.csv judge.csv --on id", "pairs v.csv",
}

// readingCase is some rows and options, and what every command must make of them.
type readingCase struct {
	name, rows, options string

	votes   int64    // how many are kept
	prints  string   // on standard error
	refused bool     // with exit status 1
	except  []string // the commands that differ
}

const (
	readingHeader = "id,model_a,model_b,winner,topic,language_a,language_b"
	twoVotes      = " / 1,ash,elm,a,T,Go,Go / 2,ash,elm,b,T,Go,Go"
)

var readingCases = []readingCase{
	{name: "plain", votes: 2},
	{name: "where", rows: "3,ash,elm,a,U,Go,Go", options: "--where topic=T", votes: 2},
	{name: "where on both sides", rows: "3,ash,elm,a,T,Go,C", options: "--where language=Go", votes: 2},
	{name: "match", rows: "3,ash,elm,a,T,Go,C", options: "--match language", votes: 2},
	{name: "match without sides", options: "--match topic", refused: true, prints: "a column for each side"},
	{name: "exclude", rows: "3,fir,elm,a,T,Go,Go", options: "--exclude fir", votes: 2, except: []string{"pairs"}},
	{name: "rename", rows: "3,ASH,elm,ASH,T,Go,Go", options: "--rename ASH=ash", votes: 3},
	{name: "a name that is in no row", options: "--rename oak=ash", votes: 2, prints: `"oak"`},
	{name: "the winner by name", rows: "3,ash,elm,elm,T,Go,Go", votes: 3},
	{name: "labels", rows: "3,ash,elm,first,T,Go,Go / 4,ash,elm,?,T,Go,Go", options: "--labels first=a,?=skip",
		votes: 3},
	{name: "an empty name", rows: "3,,elm,a,T,Go,Go", refused: true, prints: `line 4, column "model_a"`},
	{name: "an empty name, skipped", rows: "3,,elm,a,T,Go,Go", options: "--skip-bad-rows", votes: 2,
		prints: "empty name: 1"},
	{name: "a self-vote", rows: "3,elm,elm,a,T,Go,Go", votes: 2, prints: "meets itself", except: []string{"agree"}},
	{name: "a repeat", rows: "1,ash,elm,a,T,Go,Go", options: "--unique id", votes: 2, prints: "seen before"},
	{name: "a conflict", rows: "1,ash,elm,b,T,Go,Go", options: "--unique id", refused: true,
		prints: "conflicting vote id"},
	{name: "an empty id", rows: ",ash,elm,b,T,Go,Go", options: "--unique id", refused: true, prints: "empty"},

	{name: "a repeat from the other side", rows: "1,elm,ash,b,T,Go,Go", options: "--unique id", votes: 2},
	{name: "a repeat respelled", rows: "1,ash,elm,model_a,T,Go,Go", options: "--unique id", votes: 2},
	{
		name: "an overlong slice value", rows: "3,ash,elm,a," + strings.Repeat("x", 5000) + ",Go,Go",
		options: "--skip-bad-rows",
		votes:   2, prints: "name too long: 1", except: []string{"pairs"}, // which reads no slices
	},
	{name: "Windows-1252", rows: "3,caf\xe9,elm,a,T,Go,Go", refused: true, prints: "--encoding"},
	{name: "Windows-1252, named", rows: "3,caf\xe9,elm,a,T,Go,Go", options: "--encoding windows-1252", votes: 3},
}

func TestEveryCommandReadsRowsAlike(t *testing.T) {
	for _, c := range readingCases {
		t.Run(c.name, func(t *testing.T) {
			inFolder(t, map[string]string{
				"v.csv":     readingHeader + twoVotes + " / " + c.rows,
				"judge.csv": "id,winner / 1,a / 2,a / 3,a / 4,a",
			})
			for _, command := range readingCommands {
				if name, _, _ := strings.Cut(command, " "); !slices.Contains(c.except, name) {
					c.check(t, command)
				}
			}
		})
	}
}

func (c readingCase) check(t *testing.T, command string) {
	t.Helper()
	args := strings.Fields(command + " " + c.options)
	if args[0] != "count" {
		args = append(args, "--format", "json")
	}
	var stdout, stderr bytes.Buffer
	status := Run(t.Context(), args, nil, &stdout, &stderr)
	if !strings.Contains(stderr.String()+stdout.String(), c.prints) {
		t.Errorf("%s does not say %q: %s", command, c.prints, &stderr)
	}
	switch {
	case c.refused && status == statusFailed:
	case c.refused || status != statusDone:
		t.Errorf("%s ends with status %d: %s", command, status, &stderr)
	default:
		if got := votesKept(t, args[0], stdout.Bytes()); got != c.votes {
			t.Errorf("%s keeps %d votes, want %d", command, got, c.votes)
		}
	}
}

func votesKept(t *testing.T, command string, output []byte) (votes int64) {
	t.Helper()
	if command == "count" {
		for line := range strings.Lines(string(output)) {
			count, _ := strconv.ParseInt(strings.TrimSpace(line[strings.LastIndex(line, ",")+1:]), 10, 64)
			votes += count
		}
		return votes
	}
	var result struct {
		Input   leaderboard.Input
		Results []struct{ Items int64 }
	}
	if err := json.Unmarshal(output, &result); err != nil {
		t.Fatal(err)
	}
	if command == "agree" {
		return result.Results[0].Items
	}
	return result.Input.Votes
}
