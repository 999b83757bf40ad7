package votesql_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votesql"
)

// script is a driver that gives prepared answers. The tests in internal/check/integration use real databases.
type script struct {
	driver.Conn
	answers []answer
	queries []string
}

type answer struct {
	columns []string
	values  [][]driver.Value
	err     error // after the values
}

func (s *script) Connect(context.Context) (driver.Conn, error) { return s, nil }
func (*script) Driver() driver.Driver                          { return nil }
func (*script) Close() error                                   { return nil }

func (s *script) QueryContext(_ context.Context, query string, _ []driver.NamedValue) (driver.Rows, error) {
	s.queries = append(s.queries, query)
	return &s.answers[len(s.queries)-1], nil
}

func (a *answer) Columns() []string { return a.columns }
func (*answer) Close() error        { return nil }

func (a *answer) Next(into []driver.Value) error {
	switch {
	case len(a.values) > 0:
		copy(into, a.values[0])
		a.values = a.values[1:]
		return nil
	case a.err != nil:
		return a.err
	}
	return io.EOF
}

func walk(t *testing.T, s *script, names ...string) (lines []string, ledger rows.Ledger, err error) {
	db := sql.OpenDB(s)
	t.Cleanup(func() { _ = db.Close() })
	var wants []rows.Want
	for _, name := range names {
		wants = append(wants, rows.Want{Name: name})
	}
	err = rows.Each(t.Context(), votesql.Table{Name: "arena.votes"}.Source(db), rows.Hint{}, func(table *rows.Table) (err error) {
		ledger, err = rows.Walk(t.Context(), table, wants, rows.Rules{}, func(row rows.Row) error {
			if lines = append(lines, strings.Join(row.Cells, "|")); row.Position() != int64(len(lines)) {
				t.Errorf("group %d has position %d", len(lines), row.Position())
			}
			return nil
		})
		return err
	})
	return lines, ledger, err
}

func TestSourceCountsWithOneGroupedQuery(t *testing.T) {
	groups := [][]driver.Value{
		{"alpha", nil, int64(3)},
		{int64(7), time.Date(2024, 8, 14, 0, 0, 0, 0, time.UTC), []byte("2")},
		{0.5, true, int64(1)},
	}
	s := &script{answers: []answer{
		{columns: []string{"prompt", "model", `a"b`}},
		{columns: make([]string, 3), values: slices.Repeat(groups, 1000)},
	}}
	lines, ledger, err := walk(t, s, "model", `a"b`, "model")
	want := slices.Repeat([]string{"alpha||alpha", "7|2024-08-14T00:00:00Z|7", "0.5|true|0.5"}, 1000)
	if err != nil || !slices.Equal(lines, want) || ledger.Rows != 6000 {
		t.Errorf("got %d groups of %d rows, error %v", len(lines), ledger.Rows, err)
	}
	wantQueries := []string{
		`SELECT * FROM "arena"."votes" WHERE 1 = 0`,
		"SELECT\n  t.\"model\",\n  t.\"a\"\"b\",\n  COUNT(*)\nFROM \"arena\".\"votes\" t\nGROUP BY t.\"model\", t.\"a\"\"b\"",
	}
	if !slices.Equal(s.queries, wantQueries) {
		t.Errorf("ran %q", s.queries)
	}
}

func TestResultThatBreaksOffIsAnError(t *testing.T) {
	lost := errors.New("connection lost")
	for _, answers := range [][]answer{
		{{err: lost}},
		{{columns: []string{"model"}}, {columns: make([]string, 2), values: [][]driver.Value{{"alpha", int64(1)}}, err: lost}},
	} {
		_, _, err := walk(t, &script{answers: answers}, "model")
		if !errors.Is(err, lost) || !strings.Contains(err.Error(), "arena.votes") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNilDatabaseIsAnError(t *testing.T) {
	for _, db := range []votesql.Queryer{nil, (*sql.DB)(nil), (*sql.Tx)(nil)} {
		err := rows.Each(t.Context(), votesql.Table{Name: "votes"}.Source(db), rows.Hint{}, nil)
		if err == nil || !strings.Contains(err.Error(), "the database is nil") {
			t.Errorf("%T: got %v", db, err)
		}
	}
}

func TestMissingColumnIsNamed(t *testing.T) {
	_, _, err := walk(t, &script{answers: []answer{{columns: []string{"model"}}}}, "modl")
	if err == nil || !strings.Contains(err.Error(), `did you mean "model"?`) {
		t.Errorf("got %v", err)
	}
}
