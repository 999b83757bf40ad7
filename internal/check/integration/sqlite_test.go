//go:build integration

package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// oddVotes makes a table with tie flags, nulls, and counts kept as text. oddCSV holds the same votes.
const (
	oddVotes = `CREATE TABLE votes (won VARCHAR(9), lost VARCHAR(9), drawn INTEGER, language VARCHAR(9), n VARCHAR(9));
		INSERT INTO votes VALUES ('ash', 'birch', 0, 'Go', '1,200'), ('ash', 'birch', 0, 'Go', '1,200'),
		('birch', 'ash', 0, 'Go', '900'), ('birch', 'ash', 0, 'Go', '900'), ('ash', 'birch', 1, NULL, '70'),
		('ash', 'birch', NULL, NULL, '1,000');`
	oddCSV = "winner,loser,tie,language,count\nash,birch,0,Go,2400\nbirch,ash,0,Go,1800\n" +
		"ash,birch,1,,70\nash,birch,,,1000\n"
)

// checkOddVotes is given a client that runs statements, and prints the last result with nulls as NULL.
func checkOddVotes(t *testing.T, dialect string, client func(statements string) string) {
	query := leaderboard(t, "sql", "--dialect", dialect, "--table", "votes", "--by", "language",
		"--columns", "winner=won,loser=lost,tie=drawn,count=n")
	client(oddVotes)
	checkBoards(t, boards(t, save(t, oddCSV)), save(t, client(query)))
	client("INSERT INTO votes VALUES ('ash', 'birch', 0, 'Go', '12 or so')")
	checkFails(t, 1, `"12 or so"`, save(t, client(query)))
}

func TestSQLiteQueryKeepsOddVotesAndPeriods(t *testing.T) {
	const script = `
import csv, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
if sys.argv[2].startswith("SELECT"):
    result = db.execute(sys.argv[2])
    rows = [["NULL" if value is None else value for value in row] for row in result]
    csv.writer(sys.stdout).writerows([[column[0] for column in result.description], *rows])
else:
    db.executescript(sys.argv[2])
`
	database := filepath.Join(t.TempDir(), "votes.db")
	client := func(statements string) string {
		return run(t, exec.CommandContext(t.Context(), "python", "-c", script, database, statements))
	}
	checkOddVotes(t, "sqlite", client)

	client(`CREATE TABLE raw (model_a, model_b, winner, zoned, plain, seconds REAL, millis INTEGER, nanos INTEGER);
		CREATE VIEW timed AS SELECT *, replace(plain, ' ', 'T') || 'Z' instant, datetime(plain) naive, date(plain) day
		FROM raw; ` + insertTimedVotes())
	t.Setenv("TZ", sessionZone)
	checkPeriodQueries(t, "sqlite", client)
	checkOddTimes(t, "sqlite", client)
}

func TestTimesThatModerncSQLiteStores(t *testing.T) {
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	module := t.TempDir()
	if err := os.CopyFS(module, os.DirFS("testdata/modernc")); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "bash", "-ec", `go mod init example.com/arena
		go mod edit -require modernc.org/sqlite@v1.63.0 -replace "github.com/btrank/btrank=$0"
		go run -mod=mod .`, checkout)
	command.Dir = module
	if out := run(t, command); !strings.HasPrefix(out, "2 votes") || !strings.Contains(out, " m=+") {
		t.Errorf("got %s", out)
	}
}
