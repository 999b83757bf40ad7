package votesql_test

import (
	"database/sql"
	"database/sql/driver"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votesql"
)

// Grouped by its instants, a table would give the same boards, but send every vote.
func TestTheDatabaseCountsAHistoryByDay(t *testing.T) {
	s := &script{answers: []answer{
		{columns: []string{"model_a", "model_b", "winner", "tstamp"}},
		{columns: make([]string, 5), values: [][]driver.Value{{"ash", "elm", "a", "2024-08-14", int64(3)}}},
	}}
	db := sql.OpenDB(s)
	t.Cleanup(func() { _ = db.Close() })
	source := votesql.Table{Name: "votes", Dialect: votesql.Postgres}.Source(db)
	tally, err := leaderboard.TallyPeriods(t.Context(), source, leaderboard.TallyOptions{}, leaderboard.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if query := s.queries[1]; tally.Votes() != 3 || !strings.Contains(query, "'YYYY-MM-DD'") {
		t.Errorf("got %d votes from %s", tally.Votes(), query)
	}
}
