package cli

import (
	"context"
	"slices"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/votesql"
)

var sqlCommand = command{
	name: "sql", operands: "--dialect D --table T",
	summary: "print the query that counts votes in a database or in Spark",
	examples: []example{
		{"sql --dialect spark --table arena.votes --by topic --cluster prompt_id,user_id", "rank what Spark writes"},
		{"sql --dialect postgres --table votes --columns winner=verdict,count=n", "name the columns yourself"},
		{"sql --dialect duckdb --table votes --every day --time tstamp", "keep the day of each vote, for history"},
	},
	common:  "dialect table",
	declare: declareSQL,
}

func declareSQL(s *session, flags *flagSet) action {
	var table votesql.Table
	var options votesql.QueryOptions
	g := flags.group(readingFlags)
	textVar(g, &table.Dialect, "dialect", "the kind of SQL, `D`: postgres, duckdb, spark, sqlite or mysql")
	g.StringVar(&table.Name, "table", "", "the table or view `T` that holds the votes, as NAME or SCHEMA.NAME")
	g.Var(mapValue{entries: &options.Columns, several: true}, "columns", "`ROLE=NAME,...` with the roles of rank, "+
		"except win_rate and those of ballots "+
		"(default: a=model_a,b=model_b,winner=winner). In Spark and DuckDB a nested field is a dotted path")
	g.Func("by", "keep `COL,...` to slice or filter by later (default: none)", addNames(&options.By))
	g.Func("cluster", "keep the prompt and the voter in `COL[,COL]`, which intervals allow for; or none",
		addToList(&options.Cluster))
	g = flags.group(timeFlags)
	textVar(g, &options.Every, "every",
		"keep each vote's `PERIOD`, for history: day, week, month, quarter or year")
	g.StringVar(&options.Time, "time", "", "the `COL` of times, which --every needs")
	flags.group(everywhereFlags).BoolVarP(&s.quiet, "quiet", "q", false, "print no notes")
	return func(_ context.Context, operands []string) error { return printQuery(s, table, options, operands) }
}

func printQuery(s *session, table votesql.Table, options votesql.QueryOptions, operands []string) error {
	switch {
	case len(operands) > 0:
		return usage.Errorf("sql only prints a query, and takes no file or URL; name the table with --table")
	case table.Dialect == votesql.Standard:
		return usage.Errorf("choose the kind of SQL with --dialect: postgres, duckdb, spark, sqlite or mysql")
	case slices.Contains(options.By, "none") && len(options.By) > 1:
		return usage.Errorf("--by none cannot stand beside other columns")
	case slices.Contains(options.By, "none"):
		options.By = nil
	}
	query, err := table.Query(options)
	if err != nil {
		return err
	}
	if options.Columns["count"]+options.Columns["weight"]+options.Columns["wins_a"] == "" {
		s.note("the query takes each row for one vote; " +
			"if the table has counts or weights, add --columns count=NAME or weight=NAME")
	}
	if options.Cluster == "" {
		s.note("the query loses which votes share a prompt or a voter, so intervals may be far too narrow; " +
			"name those columns with --cluster, or say --cluster none")
	}
	return s.print(query + "\n")
}
