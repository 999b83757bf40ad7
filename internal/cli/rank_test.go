package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

const threeToOne = "model_a,model_b,winner,p / ash,birch,model_a,1 / ash,birch,model_a,2 / birch,ash,model_b,3 / ash,birch,model_b,4"

func TestRankEndings(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv": threeToOne, "bad.csv": threeToOne + " / ash,birch,\x1b[2J,5", "empty.csv": "model_a,model_b,winner",
		"grades.csv": "A,B / A,A / A,B / B,A",
		"odd.csv":    `"x, 1",y,pick / ash,birch,"A=B, really" / ash,birch,first`,
	})
	checkEndings(t, []ending{
		{"", statusDone, "4,731 votes"},
		{"v.csv", statusDone, "ash"},
		{"--prior 0 rank", statusUsage, "before the flags"},
		{"rank --prior 0 v.csv --resamples 0 --format csv", statusDone, "1095.42"},
		{"v.csv --anchor birch=1200 --format json", statusDone, `"rating": 1200,`},
		{"v.csv --seed 0 --format json", statusDone, `"seed": 0,`},
		{"v.csv --level 0.99 --format json", statusDone, `"resamples": 199,`},
		{"v.csv --method elo --k 16 --format json", statusDone, `"k": 16`},
		{"--help", statusDone, "Examples:"},
		{"help count", statusDone, "leaderboard count votes.csv"},
		{"sample", statusDone, "model_a,model_b,winner,"},

		{"missing.csv", statusFailed, "missing.csv"},
		{"bad.csv", statusFailed, `bad.csv: line 6, column "winner", value "\x1b[2J"`},
		{"empty.csv", statusFailed, "no votes: empty.csv has no rows"},
		{"v.csv --fail-on prior_applied", statusFailed, "--fail-on prior_applied"},
		{"v.csv --align-to v.csv", statusFailed, "v.csv: not a saved result"},
		{"v.csv -o nowhere/board.json", statusFailed, "cannot write"},

		{"rank", statusUsage, "no file"},
		{"--format json", statusUsage, "no file"},
		{"winrates v.csv", statusUsage, `did you mean "winrate"`},
		{"v.csv --resample 5", statusUsage, `did you mean "--resamples"`},
		{"v.csv --resamples 20", statusUsage, "at least 39"},
		{"v.csv --resamples -1", statusUsage, "--resamples"},
		{"v.csv --prior -1", statusUsage, "--prior"},
		{"v.csv --level 0", statusUsage, "--level"},
		{"v.csv --workers 0", statusUsage, "--workers"},
		{"v.csv --by none,p", statusUsage, "--by none"},
		{"v.csv --columns a", statusUsage, "= sign"},
		{"v.csv --columns a=x,a=y", statusUsage, "twice"},
		{"v.csv --fail-on thin", statusUsage, "prior_applied"},
		{"v.csv --format pdf", statusUsage, "pdf"},
		{"v.csv --cluster p --resamples 0", statusUsage, "--cluster"},
		{"v.csv --join v.csv", statusUsage, "--join-on"},
		{"v.csv -o v.csv", statusUsage, "would replace an input"},
		{". -o v.csv", statusUsage, "would replace an input"},
		{"count v.csv -o v.csv", statusUsage, "would replace an input"},
		{"count v.csv -o counts.csv.gz", statusUsage, "no format is written as .gz"},
		{"agree grades.csv --label A,B --format json", statusDone, `"items": 3`},
		{"count v.csv --format html", statusUsage, "csv or parquet"},
		{"count v.csv --by winner", statusUsage, "cannot have a dimension"},
	})

	var stdout, stderr bytes.Buffer
	args := []string{"odd.csv", "--columns", "a=x, 1,b=y,winner=pick", "--labels", "A=B, really=tie", "--labels", "first=a"}
	if status := Run(t.Context(), args[:5], nil, &stdout, &stderr); status == statusDone {
		t.Errorf("an unexplained label passed: %s", &stdout)
	}
	args[4] = "well, no=tie,A=B=tie"
	if status := Run(t.Context(), append(args, "--skip-bad-rows"), nil, &stdout, &stderr); status != statusDone || !strings.Contains(stderr.String(), "a=x, 1") {
		t.Errorf("commas and = signs in flags: status %d, %s", status, &stderr)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAFailedRunLeavesTheOldOutput(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": threeToOne, "board.json": "old"})
	checkEndings(t, []ending{{"v.csv --fail-on prior_applied -o board.json", statusFailed, "nothing is written"}})
	if got := readFile(t, "board.json"); got != "old\n" {
		t.Errorf("the file now holds %q", got)
	}

	if err := os.Symlink("board.json", "link.json"); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	checkEndings(t, []ending{
		{"v.csv -o link.json", statusDone, ""},
		{"v.csv --align-to board.json -o board.json", statusDone, ""},
		{"render link.json", statusDone, "birch"},
	})
	info, err := os.Stat("board.json")
	if files, _ := os.ReadDir("."); err != nil || len(files) != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("the folder holds %v, and the file is %v, %v", files, info, err)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailedWriteFails(t *testing.T) {
	var stderr bytes.Buffer
	if status := Run(t.Context(), nil, nil, brokenWriter{}, &stderr); status != statusFailed || !strings.Contains(stderr.String(), "disk full") {
		t.Errorf("status %d: %s", status, &stderr)
	}
}

func TestInterruptingABlockedRead(t *testing.T) {
	inFolder(t, nil)
	stdin, feed := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(feed, strings.ReplaceAll(threeToOne, " / ", "\n")) // returns once it has been read
		interrupt()
	}()
	status := Run(ctx, []string{"-", "-o", "board.json"}, stdin, io.Discard, io.Discard)
	if err := feed.Close(); err != nil {
		t.Fatal(err)
	}
	if files, _ := os.ReadDir("."); status != statusInterrupted || len(files) > 0 {
		t.Errorf("status %d, leaving %v", status, files)
	}
}

func TestQuietStillReportsLostRows(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": threeToOne + " / ash,birch,?,5"})
	for format, want := range map[string]bool{"json": false, "csv": true} {
		var stderr bytes.Buffer
		status := Run(t.Context(), []string{"v.csv", "-q", "--skip-bad-rows", "--format", format}, nil, io.Discard, &stderr)
		if status != statusDone || (stderr.Len() > 0) != want {
			t.Errorf("%s: status %d, standard error %q", format, status, &stderr)
		}
	}
}

func TestCountsAddUpNightByNight(t *testing.T) {
	inFolder(t, map[string]string{"today.csv": "left,right,vote,language,environment,topic / =1+1,elm-coder,left,Go,,-x"})
	for _, counts := range []string{"counts.parquet", "counts.csv"} {
		checkEndings(t, []ending{
			{"sample -o old.csv", statusDone, ""},
			{"count old.csv -o " + counts, statusDone, ""},
			{"count " + counts + " today.csv -o " + counts, statusDone, ""},
			{"count " + counts + " --by topic -o " + counts, statusUsage, `lose its "language_a"`},
			{counts + " ./" + counts, statusFailed, "twice"},
			{"count " + counts + " --cluster voter -o " + counts, statusUsage, "lose ids"},
			{"count old.csv --cluster none --force -o plain.csv", statusDone, ""},
			{"plain.csv --cluster prompt", statusFailed, `no column "prompt"`},
		})
		checkEndings(t, []ending{
			{counts + " --by none -o board.csv", statusDone, ""},
			{counts + " --by none -o board.json", statusDone, ""},
			{"compare board.csv board.json --format json", statusDone, `"shared": 11`},
		})
		if board := readFile(t, "board.csv"); !strings.Contains(board, ",'=1+1,") {
			t.Errorf("a spreadsheet would run a name:\n%s", board)
		}
		got, _ := json.Marshal(resultOf(t, leaderboard.ReadResult, counts, nil).Boards)
		want, _ := json.Marshal(resultOf(t, leaderboard.ReadResult, "old.csv today.csv", nil).Boards)
		if !bytes.Equal(got, bytes.ReplaceAll(want, []byte(`"prompt_id"`), []byte(`"prompt"`))) {
			t.Errorf("%s gives other boards than its votes", counts)
		}
	}
}

func TestCountsWithIDsAreNotForPublishing(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": "a,b,winner,user / ash,elm,a,ann"})
	for line, says := range map[string]bool{"count v.csv": true, "count v.csv --cluster none": false} {
		var notes bytes.Buffer
		Run(t.Context(), strings.Fields(line), nil, io.Discard, &notes)
		if strings.Contains(notes.String(), "not for publishing") != says {
			t.Errorf("%s says %s", line, &notes)
		}
	}
}

func TestTheSampleHasThePapersShape(t *testing.T) {
	var votes bytes.Buffer
	Run(t.Context(), []string{"sample"}, nil, &votes, io.Discard)
	result, boards := resultOf(t, leaderboard.ReadResult, "-", &votes), map[string]int{}
	for _, board := range result.Boards {
		boards[board.Dimension]++
	}
	got := [...]int{int(result.Input.Votes), len(result.Overall().Entries), boards["language"], boards["environment"], boards["topic"], boards["matched"]}
	if got != [...]int{4731, 10, 10, 8, 6, 2} {
		t.Errorf("votes, models, languages, environments, topics and matched boards: %v", got)
	}
}
