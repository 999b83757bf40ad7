package votesql_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/votesql"
)

func options(columns, by string) votesql.QueryOptions {
	o := votesql.QueryOptions{Columns: map[string]string{}, By: strings.Fields(by)}
	for _, pair := range strings.Fields(columns) {
		role, name, _ := strings.Cut(pair, "=")
		o.Columns[role] = name
	}
	return o
}

func TestQueryNamesColumnsByRole(t *testing.T) {
	const sides = `t.model_a AS model_a, t.model_b AS model_b, `
	for _, test := range []struct{ columns, by, want string }{
		{"A=x b=y Winner=z", "", "t.x AS model_a, t.y AS model_b, t.z AS winner, COUNT(*) AS count"},
		{"count=n weight=w", "", sides + "t.winner AS winner, t.w AS weight, COUNT(*) * t.n AS count"},
		{"winner_name=best", "", sides + "t.best AS winner_name, COUNT(*) AS count"},
		{"winner_name=best loser=worst", "", "t.best AS winner, t.worst AS loser, COUNT(*) AS count"},
		{
			"winner=best loser=worst tie=drawn", "",
			"t.best AS winner, t.worst AS loser, t.drawn AS tie, COUNT(*) AS count",
		},
		{"score=s", "", sides + "t.s AS share_a, COUNT(*) AS count"},
		{"score_a=x score_b=y", "", sides + "t.x AS score_a, t.y AS score_b, COUNT(*) AS count"},
		{"wins_a=x ties=z", "", sides + "COUNT(*) * t.x AS wins_a, COUNT(*) * t.wins_b AS wins_b, COUNT(*) * t.z AS ties"},
		{
			"language_a=x language_b=y", "language+topic topic",
			sides + "t.winner AS winner, t.x AS language_a, t.y AS language_b, t.topic AS topic, COUNT(*) AS count",
		},
	} {
		query, err := votesql.Table{Name: "votes"}.Query(options(test.columns, test.by))
		query = strings.Join(strings.Fields(strings.ReplaceAll(query, `"`, "")), " ")
		if err != nil || !strings.HasPrefix(query, "SELECT "+test.want+" FROM votes t GROUP BY t.") {
			t.Errorf("%q by %q: got %s, %v", test.columns, test.by, query, err)
		}
	}
}

func TestQueryKeepsIDs(t *testing.T) {
	for _, test := range []struct{ cluster, columns, by, want string }{
		{"user,game", "", "", "t.game AS prompt_id, t.user AS voter"},
		{"worker", "", "topic", "t.topic AS topic, t.worker AS voter"},
		{"prompt", "prompt=p", "", "t.p AS prompt_id"},
		{"prompt_id", "", "prompt_id", "t.prompt_id AS prompt_id"},
	} {
		o := options(test.columns, test.by)
		o.Cluster = test.cluster
		query, err := votesql.Table{Name: "votes"}.Query(o)
		query = strings.Join(strings.Fields(strings.ReplaceAll(query, `"`, "")), " ")
		if err != nil || !strings.Contains(query, "AS winner, "+test.want+", COUNT(*)") {
			t.Errorf("%q: got %s, %v", test.cluster, query, err)
		}
	}
}

func TestOddNamesStayNames(t *testing.T) {
	for _, test := range []struct {
		dialect                            votesql.Dialect
		table, column, wantFrom, wantValue string
	}{
		{votesql.Postgres, `Arena.v";--`, `a".b`, `"Arena"."v"";--"`, `t."a"".b"`},
		{votesql.DuckDB, `"a.""b".c`, `states."v1.5".x`, `"a.""b"."c"`, `t."states"."v1.5"."x"`},
		{votesql.Spark, "parquet.`/logs/v.parquet`", "s.x`y", "`parquet`.`/logs/v.parquet`", "t.`s`.`x``y`"},
		{votesql.SQLite, "select", "from", `"select"`, `t."from"`},
		{votesql.MySQL, "v`", `a\`, "`v```", "t.`a\\`"},
	} {
		query, err := votesql.Table{Name: test.table, Dialect: test.dialect}.Query(options("a="+test.column, ""))
		if err != nil || !strings.Contains(query, "\nFROM "+test.wantFrom+" t\n") || !strings.Contains(query, "("+test.wantValue+" AS ") {
			t.Errorf("%s: got %s, %v", test.dialect, query, err)
		}
	}
}

func TestPeriodsNeedALengthAColumnAndADialect(t *testing.T) {
	for want, test := range map[string]struct {
		dialect votesql.Dialect
		options votesql.QueryOptions
	}{
		"needs Time":      {votesql.Spark, votesql.QueryOptions{Every: "day"}},
		"needs Every":     {votesql.Spark, votesql.QueryOptions{Time: "t"}},
		"choose day":      {votesql.Spark, votesql.QueryOptions{Every: "hour", Time: "t"}},
		"cannot stand":    {votesql.Spark, votesql.QueryOptions{Every: "day", Time: "${t}"}},
		"two columns":     {votesql.Spark, votesql.QueryOptions{Every: "day", Time: "t", By: []string{"period"}}},
		"needs a dialect": {votesql.Standard, votesql.QueryOptions{Every: "day", Time: "t"}},
	} {
		query, err := votesql.Table{Name: "v", Dialect: test.dialect}.Query(test.options)
		if !errors.Is(err, usage.Err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %q, %v", test, query, err)
		}
	}
	table := votesql.Table{Name: "v", Dialect: votesql.DuckDB}
	query, err := table.Query(votesql.QueryOptions{Every: "day", Time: "{day}"})
	if err != nil || !strings.Contains(query, `CAST(t."{day}" AS VARCHAR)`) {
		t.Errorf("got %s, %v", query, err)
	}
}

func TestQueryRefusesBadOptions(t *testing.T) {
	for _, test := range []struct {
		dialect                  votesql.Dialect
		table, columns, by, want string
	}{
		{"oracle", "v", "", "", "choose postgres"},
		{votesql.Postgres, "", "", "", "name the table"},
		{votesql.Postgres, "a..b", "", "", "is not a name"},
		{votesql.Postgres, "a.", "", "", "is not a name"},
		{votesql.Postgres, `"a`, "", "", "is not a name"},
		{votesql.Postgres, `"a"b`, "", "", "is not a name"},
		{votesql.Postgres, "v\x00", "", "", "cannot stand in a query"},
		{votesql.Postgres, "v", "a=\x1b[2J", "", "cannot stand in a query"},
		{votesql.Spark, "v", "", "${env:HOME}", "cannot stand in a query"},
		{votesql.Spark, "v", "a=rounds.@last.model", "", "@last"},
		{votesql.DuckDB, "v", "topic=x", "", "nothing uses the role"},
		{votesql.DuckDB, "v", "winner=x score=y", "", "two ways"},
		{votesql.DuckDB, "v", "", "Count", "two columns called"},
	} {
		query, err := votesql.Table{Name: test.table, Dialect: test.dialect}.Query(options(test.columns, test.by))
		if !errors.Is(err, usage.Err) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %q, %v", test, query, err)
		}
	}
}
