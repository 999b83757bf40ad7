//go:build integration

package integration

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// sessionZone is 13 hours ahead of UTC at the turn of the year.
const sessionZone = "Pacific/Auckland"

var (
	periods = []string{"day", "week", "month", "quarter", "year"}
	// timeColumns are those of a table of timed votes. The first three have the dialect's own types.
	timeColumns = []string{"instant", "naive", "day", "zoned", "plain", "seconds", "millis", "nanos"}
)

// timedVotes returns simulated votes as CSV, cast near midnights at which periods end. Its columns zoned, plain,
// seconds, millis and nanos all give the same time, and a few votes have none.
func timedVotes() string {
	random := rand.New(rand.NewPCG(3, 4))
	midnights := []string{"2020-12-28", "2021-01-01", "2021-01-04", "2021-04-01", "2024-03-01", "2024-12-30"}
	lines := []string{"model_a,model_b,winner,zoned,plain,seconds,millis,nanos"}
	for i := range 600 {
		midnight, _ := time.Parse(time.DateOnly, midnights[random.IntN(len(midnights))])
		when := midnight.Add(time.Duration(random.IntN(28)-14)*time.Hour + time.Duration(i%2)*3599500*time.Millisecond)
		zone := time.FixedZone("", 1800*(random.IntN(48)-24))
		times := fmt.Sprintf("%s,%s,%.1f,%d,%d", when.In(zone).Format("2006-01-02 15:04:05.0-07:00"),
			when.Format("2006-01-02 15:04:05.0"), float64(when.UnixMilli())/1000, when.UnixMilli(), when.UnixNano())
		if i%50 == 0 {
			times = ",,,,"
		}
		order := random.Perm(3)
		lines = append(lines, fmt.Sprintf("m%d,m%d,%c,%s", order[0], order[1], "aab"[random.IntN(3)], times))
	}
	return strings.Join(lines, "\n") + "\n"
}

// insertTimedVotes returns a statement that puts the votes in the table raw.
func insertTimedVotes() string {
	var rows []string
	for _, line := range strings.Fields(strings.ReplaceAll(timedVotes(), " ", "_"))[1:] {
		row := "('" + strings.NewReplacer(",", "', '", "_", " ").Replace(line) + "')"
		rows = append(rows, strings.ReplaceAll(row, "''", "NULL"))
	}
	return "INSERT INTO raw VALUES " + strings.Join(rows, ", ")
}

func periodQuery(t *testing.T, dialect, column, every string) string {
	return leaderboard(t, "sql", "--dialect", dialect, "--table", "timed", "--time", column, "--every", every)
}

func periodBoards(t *testing.T, every string, args ...string) []any {
	t.Helper()
	var result struct{ Boards []any }
	args = append([]string{"history", "--every", every, "--window", "1", "--format", "json"}, args...)
	out := leaderboard(t, args...)
	if err := json.Unmarshal([]byte(out), &result); err != nil || len(result.Boards) < 3 {
		t.Fatalf("no periods in %.200s: %v", out, err)
	}
	return result.Boards
}

// checkPeriods holds the history of some arguments to that of the timed votes as CSV.
func checkPeriods(t *testing.T, every string, args ...string) {
	t.Helper()
	want := periodBoards(t, every, save(t, timedVotes()), "--time", "zoned")
	if diff := cmp.Diff(want, periodBoards(t, every, args...)); diff != "" {
		t.Errorf("the history of %q by %s (-want +got):\n%.1000s", args, every, diff)
	}
}

// checkPeriodQueries is given a client that prints the result of a query on the table timed, as CSV or TSV.
func checkPeriodQueries(t *testing.T, dialect string, client func(query string) string) {
	isPeriod := regexp.MustCompile(`^(\d{4}(-(W\d\d|Q\d|\d\d|\d\d-\d\d))?)?$`).MatchString
	for _, column := range timeColumns {
		for _, every := range periods {
			t.Run(column+" by "+every, func(t *testing.T) {
				result := client(periodQuery(t, dialect, column, every))
				checkPeriods(t, every, save(t, result))
				// A time that is left as it was gives the same boards, but is not counted.
				records, err := csv.NewReader(strings.NewReader(strings.ReplaceAll(result, "\t", ","))).ReadAll()
				if err != nil || slices.ContainsFunc(records[1:], func(r []string) bool { return !isPeriod(r[3]) }) {
					t.Errorf("not every time became a period in %.300s: %v", result, err)
				}
			})
		}
	}
}

// checkOddTimes is given a client that runs statements. What the query cannot place is left to the reader.
func checkOddTimes(t *testing.T, dialect string, client func(statements string) string) {
	client(`CREATE TABLE odd (model_a VARCHAR(9), model_b VARCHAR(9), winner VARCHAR(9), cast_at VARCHAR(30));
		INSERT INTO odd VALUES ('x', 'y', 'a', '14 Aug 2024'), ('x', 'y', 'b', '20240814'), ('x', 'y', 'b', '2024-08'),
			('x', 'y', 'b', '20240814093000'), ('x', 'y', 'b', '202408140930'), ('x', 'y', 'b', '20240814093000123')`)
	query := leaderboard(t, "sql", "--dialect", dialect, "--table", "odd", "--time", "cast_at", "--every", "month")
	result := client(query)
	if strings.Contains(result, "0930") {
		t.Errorf("a compact timestamp was not counted in its month: %s", result)
	}
	counts := leaderboard(t, "count", "--every", "month", save(t, result))
	if !strings.Contains(counts, "2024-08,1\n") || !strings.Contains(counts, "2024-08,5\n") {
		t.Errorf("got the counts %s", counts)
	}
	for _, bad := range []string{"now", "2460000", "20241314093000", "5000000000", "03/04/2024"} {
		client("DELETE FROM odd; INSERT INTO odd VALUES ('x', 'y', 'a', '" + bad + "')")
		checkFails(t, 1, `"`+bad+`"`, "history", save(t, client(query)))
	}
}

func TestDuckDBPeriods(t *testing.T) {
	const script = `
import csv, duckdb, sys
db = duckdb.connect(sys.argv[1])
result = db.execute(sys.argv[2])
csv.writer(sys.stdout).writerows([[column[0] for column in result.description], *result.fetchall()])
`
	database := filepath.Join(t.TempDir(), "votes.duckdb")
	client := func(statements string) string {
		statements = "SET TimeZone = '" + sessionZone + "'; " + statements
		return run(t, exec.CommandContext(t.Context(), "python", "-c", script, database, statements))
	}
	client(`CREATE TABLE raw (model_a TEXT, model_b TEXT, winner TEXT, zoned TEXT, plain TEXT,
		seconds DOUBLE, millis BIGINT, nanos BIGINT);
		CREATE VIEW timed AS SELECT *, zoned::TIMESTAMPTZ instant, plain::TIMESTAMP naive, plain::DATE AS day FROM raw;
		` + insertTimedVotes())
	checkPeriodQueries(t, "duckdb", client)
	checkOddTimes(t, "duckdb", client)
}
