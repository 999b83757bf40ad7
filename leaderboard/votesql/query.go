package votesql

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// QueryOptions describe the table to [Table.Query], which cannot look at it. The zero value is a table
// with one vote in each row, in the columns model_a, model_b and winner.
type QueryOptions struct {
	// Columns maps a role to the column that plays it, as in leaderboard.ReadOptions. A column of counts,
	// weights or tie flags is used only if it is named here. In Spark and DuckDB a dotted path reaches into structs.
	Columns map[string]string
	// By lists the dimensions to keep. Each is the column of that name, unless Columns names its column,
	// or one for each side.
	By []string
	// Cluster names the column of prompts, that of voters, or both, as in "question_id,user". The result has their
	// ids as they are, as prompt_id and voter. Without them every vote stands alone, and intervals may be far
	// too narrow.
	Cluster string

	// Every keeps a column "period", in UTC, so that the result has a history. Time must then name the column of
	// times, which may hold timestamps, dates, Unix time or text. The Standard dialect has no periods.
	Every leaderboard.Period
	Time  string
}

// idNames are the headers that a reader tries first, so that no dimension is taken for the ids.
var idNames = [2]string{tally.Prompts: "prompt_id", tally.Voters: "voter"}

// Query returns a SELECT statement, without a semicolon, that counts the table's votes. The columns of
// its result are named after their roles, so that it is read without further options. Only swapped and
// swapped_winner, which are never detected, must be named again.
func (t Table) Query(options QueryOptions) (string, error) {
	from, err := t.from()
	if err != nil {
		return "", err
	}
	ids, err := votes.ParseIDColumns(options.Cluster)
	if err != nil {
		return "", err
	}
	// The roles must pass the same checks as when a file is read.
	named := slices.DeleteFunc(slices.Concat(options.By, ids.Named[:]), func(name string) bool { return name == "" })
	if _, err := votes.NewReader(votes.Options{Columns: options.Columns}, votes.Needs{By: named}); err != nil {
		return "", err
	}
	roles := votes.Roles{}
	for role, column := range options.Columns {
		roles[cell.Fold(role)] = column
	}
	asked := roles.Asked(named)
	for _, role := range asked {
		if !slices.Contains([]string{"rank_a", "rank_b", "second_winner", "swapped_winner"}, role) {
			return "", usage.Errorf("a query counts votes between two models, and has no use for the role %s; "+
				"export the table as it is, and rank that", role)
		}
	}
	keys, totals := outcomeColumns(roles, asked)
	for _, role := range []string{"tie", "swapped", "anony", "weight"} {
		if column := roles.Column(role); column != "" {
			keys = append(keys, output{column, role})
		}
	}
	for _, dimension := range options.By {
		if dimension == "" {
			return "", usage.Errorf("{By} has an empty name")
		}
		if tally.IsByFile(dimension) {
			return "", usage.Errorf("a query reads one table, so it has no use for {By @file}")
		}
		for _, name := range tally.Crossed(dimension) {
			for _, key := range dimensionColumns(roles, name) {
				if !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
		}
	}

	for column, name := range ids.Named {
		key := output{cmp.Or(roles.Column(name), name), idNames[column]}
		if name != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}

	if err := options.checkPeriods(from); err != nil {
		return "", err
	}
	if options.Every != "" {
		keys = append(keys, output{options.Time, votes.PeriodColumn})
	}

	taken := map[string]bool{}
	for _, outputs := range [][]output{keys, totals} {
		for i, out := range outputs {
			if taken[cell.Fold(out.name)] {
				return "", usage.Errorf("the result would have two columns called %s; give the dimension "+
					"another name, as with {By kind} {Columns kind=NAME}", message.Quote(out.name))
			}
			taken[cell.Fold(out.name)] = true
			outputs[i].value, err = t.expression(from, out)
			if err != nil {
				return "", err
			}
		}
	}
	if options.Every != "" {
		period := &keys[len(keys)-1]
		period.value, from.hint = from.calendar.period(period.value, options.Every), from.inUTC
	}
	return from.query(keys, totals), nil
}

func (o *QueryOptions) checkPeriods(from from) error {
	switch {
	case o.Every == "" && o.Time == "":
		return nil
	case o.Every == "":
		return usage.Errorf("{Time} needs {Every}, which says how long a period is")
	case cell.Containers(o.Every) == nil:
		return usage.Errorf("{Every} %s: choose day, week, month, quarter or year", message.Quote(string(o.Every)))
	case o.Time == "":
		return usage.Errorf("{Every} needs {Time} to name the column of times, since the query cannot look for it")
	case from.calendar == nil:
		return usage.Errorf("{Every} needs a dialect, since each database has its own functions of time")
	}
	return nil
}

// outcomeColumns returns the columns that state who won and how often, with the user's names as their values.
// asked lists the roles of two ranks or two verdicts.
func outcomeColumns(roles votes.Roles, asked []string) (keys, totals []output) {
	named := func(names ...string) bool {
		return slices.ContainsFunc(names, func(role string) bool { return roles.Column(role) != "" })
	}
	column := func(role, name string) output { return output{cmp.Or(roles.Column(role), name), name} }
	keys = []output{column("a", "model_a"), column("b", "model_b")}
	totals = []output{{roles.Column("count"), "count"}}
	switch {
	case slices.Contains(asked, "second_winner"):
		first := cmp.Or(roles.Column("winner"), "winner")
		keys = append(keys, output{first, "g1_winner"}, column("second_winner", "g2_winner"))
	case slices.Contains(asked, "swapped_winner"):
		keys = append(keys, column("winner", "winner"), column("swapped_winner", "swapped_winner"))
	case len(asked) > 0:
		keys = append(keys, column("rank_a", "rank_a"), column("rank_b", "rank_b"))
	case named("loser") || named("tie") && !named("a", "b"):
		winner := cmp.Or(roles.Column("winner_name"), roles.Column("winner"), "winner")
		keys = []output{{winner, "winner"}, column("loser", "loser")}
	case named("winner_name"):
		keys = append(keys, column("winner_name", "winner_name"))
	case named("score"):
		keys = append(keys, column("score", votes.ShareColumn))
	case named("score_a", "score_b"):
		keys = append(keys, column("score_a", "score_a"), column("score_b", "score_b"))
	case named("wins_a", "wins_b", "ties", "both_bad"):
		totals = []output{column("wins_a", "wins_a"), column("wins_b", "wins_b")}
		for _, role := range []string{"ties", "both_bad"} {
			if named(role) {
				totals = append(totals, column(role, role))
			}
		}
	default:
		keys = append(keys, column("winner", "winner"))
	}
	return keys, totals
}

func dimensionColumns(roles votes.Roles, name string) []output {
	if a := roles.Column(name + "_a"); a != "" {
		return []output{{a, name + "_a"}, {roles.Column(name + "_b"), name + "_b"}}
	}
	return []output{{cmp.Or(roles.Column(name), name), name}}
}

// expression turns the user's name for a column into SQL.
func (t Table) expression(from from, out output) (string, error) {
	if name, isLength := votes.LengthOf(out.value); isLength && name != "" {
		column, err := t.expression(from, output{name, out.name})
		return "COALESCE(" + cmp.Or(from.length, "CHAR_LENGTH") + "(" + column + "), 0)", err
	}
	if err := cmp.Or(t.checkName(out.value), t.checkName(out.name)); err != nil || out.value == "" {
		return "", err
	}
	if !from.nested {
		return from.column(out.value), nil
	}
	path, err := splitName(out.value)
	if slices.Contains(path, "@last") {
		return "", usage.Errorf("%s: a query cannot pick @last, which depends on the column's type; pick it in a view",
			message.Quote(out.value))
	}
	return from.column(path...), err
}
