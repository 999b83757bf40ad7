package cli_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cli"
)

// The tests in internal/check/integration run the queries, and connect to a server.

func runSQL(t *testing.T, line string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = cli.Run(t.Context(), strings.Fields(line), strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

func TestDatabaseUsageErrors(t *testing.T) {
	for line, want := range map[string]string{
		"sql --table votes":                                      "--dialect",
		"sql --dialect oracle --table votes":                     "choose postgres",
		"sql --dialect spark":                                    "--table",
		"sql --dialect spark --table votes --by none,topic":      "--by none",
		"sql --dialect spark --table votes votes.csv":            "takes no file",
		"votes.csv --table votes":                                "needs a database",
		"postgres://db.invalid":                                  "--table",
		"postgres://db.invalid postgres://db.invalid --table v":  "twice",
		"count postgres://u:p@ss@db.invalid/arena --table votes": "malformed",
	} {
		if status, stdout, stderr := runSQL(t, line); status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q, %q", line, status, stdout, stderr)
		}
	}
}

// Each of these fails before it could connect.
func TestMisplacedURLNeverShowsItsPassword(t *testing.T) {
	for _, line := range []string{
		"URL", "render URL", "compare URL URL", "agree judge=URL", "sql URL", "sql --dialect URL --table v",
		"- --seed URL", "- --seed=URL", "- --join=URL --join-on id", "--tabel votes URL", "cuont URL",
	} {
		for _, url := range []string{"postgres://u:s3cret@db.invalid/arena", "postgresql://db.invalid?password=s3cret"} {
			status, stdout, stderr := runSQL(t, strings.ReplaceAll(line, "URL", url))
			if status == 0 || strings.Contains(stdout+stderr, "s3cret") {
				t.Errorf("%s: status %d, %q, %q", line, status, stdout, stderr)
			}
		}
	}
}

func TestSQLSaysWhatItLosesWithoutClusters(t *testing.T) {
	for flags, says := range map[string]bool{"": true, "--cluster none": false, "--cluster task --cluster user": false} {
		status, _, notes := runSQL(t, "sql --dialect postgres --table votes "+flags)
		if status != 0 || strings.Contains(notes, "too narrow") != says {
			t.Errorf("with %q: status %d, %q", flags, status, notes)
		}
	}
}

func TestSQLSaysThatItDetectsNoCounts(t *testing.T) {
	status, _, notes := runSQL(t, "sql --dialect postgres --table arena.votes")
	if status != 0 || !strings.Contains(notes, "count=NAME") {
		t.Errorf("status %d, and nothing says that a column of counts is not detected: %q", status, notes)
	}
}
