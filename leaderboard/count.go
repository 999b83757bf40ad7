package leaderboard

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// CountsSchema is the [Table.Schema] of the counts that this version writes.
const CountsSchema = "btrank.counts/2"

// CountOptions say what [Count] keeps of each vote. The zero value keeps its language, environment,
// topic, prompt and voter, where the votes have them.
type CountOptions struct {
	By          []string // the dimensions to keep; any crossing of them can be ranked later
	OverallOnly bool     // keep none
	// Every, if not empty, also keeps the period of each vote, for [History]. Counts by day can give any period
	// later, and counts by week only weeks.
	Every Period
	// Cluster chooses the ids to keep, as [TallyOptions.Cluster] does. [NoClusters] keeps none, and far fewer rows.
	Cluster string
	Read    ReadOptions
}

// Counts is votes reduced to their distinct rows.
type Counts struct {
	// Table is an ordinary vote table with the columns model_a, model_b and winner; share_a and weight if
	// some vote needs them; the dimensions; period, if asked for; the ids, as prompt_hash, voter_hash
	// or ballot_hash; and count. Its rows are sorted.
	// A period is written as a [Board.Value] is, but for a week, which is 2024-W33 so as not to pass for a day.
	Table    *Table
	Input    Input
	Warnings []Warning
	// HoldsIDs says that the table has hashes of prompts' or voters' ids. It is then not for publishing,
	// as whoever can guess an id can find its votes.
	HoldsIDs bool
}

// Count reduces a source to counts. Read back, alone or with other counts and raw votes, they give exactly
// the boards of the raw votes, so that a nightly job need read only the new day. Of a ballot they keep the
// pairs, with an id that holds them together.
func Count(ctx context.Context, source Source, options CountOptions) (*Counts, error) {
	names, err := options.columns()
	if err != nil {
		return nil, err
	}
	// One dimension that crosses them all keeps each vote's whole set of values.
	needs := votes.Needs{
		Optional: len(options.By) == 0, Unlimited: true, Periods: neededPeriods(options.Every), Sources: true,
	}
	needs.IDs, err = votes.ParseIDColumns(options.Cluster)
	if err != nil {
		return nil, err
	}
	needs.IDs.OptionalInCounts = true
	if len(names) > 0 {
		needs.By = []string{strings.Join(names, "+")}
	}
	c, err := readContents(ctx, source, options.Read, needs, false)
	if err != nil {
		return nil, err
	}
	panel := c.dropPanel()
	holdsIDs := c.holdsIDs()
	ids, err := c.keepIDs(ctx, options.Cluster != NoClusters)
	if err == nil {
		err = c.checkVotes()
	}
	if err != nil {
		return nil, err
	}

	input := c.input()
	warnings := append([]Warning{}, slices.Concat(c.countWarnings(names), panel, c.untimedWarnings())...)
	rows, err := sortedRows(ctx, c, cmp.Or(max(options.Read.Workers, 0), runtime.GOMAXPROCS(0)))
	if err != nil {
		return nil, err
	}
	c.Store = tally.New(c.Vocabulary, tally.FoldIntoCounts) // the counts make room for the table

	table := &Table{Schema: CountsSchema, Columns: outcomeColumns(c.Models.Values, rows), Sources: c.report.Sources}
	counts := cellsOf(rows, func(r countRow) int64 { return r.count })
	idColumns := ids.columns(rows)
	rows.rows = nil // and the rows for its other columns
	for part, name := range names {
		// A column that is empty today stays, so that these counts go with those of other days.
		if c.report.Headed[name] || c.report.Valued[name] {
			table.Columns = append(table.Columns, valueColumns(c, rows, names, part)...)
		}
	}
	if options.Every != "" {
		period := func(g countGroup) string { return g.period.Text(options.Every) }
		table.Columns = append(table.Columns, rows.groupTexts(votes.PeriodColumn, period))
	}
	table.Columns = append(table.Columns, idColumns...)
	table.Columns = append(table.Columns, Column{Name: "count", Integers: counts})
	return &Counts{Table: table, Input: input, Warnings: warnings, HoldsIDs: holdsIDs}, ctx.Err()
}

// columns returns the distinct dimensions, with crossed ones taken apart.
func (o *CountOptions) columns() ([]string, error) {
	counted := TallyOptions{By: o.By, OverallOnly: o.OverallOnly}
	var names []string
	for _, dimension := range counted.dimensions() {
		for _, name := range tally.Crossed(dimension) {
			isPeriod := o.Every != "" && cell.Fold(name) == votes.PeriodColumn
			if isPeriod || votes.Reserved(name) || votes.Reserved(name+"_a") || strings.Contains(name, "+") {
				return nil, usage.Errorf("a counts file cannot have a dimension called %s; "+
					"give the column another name with {Columns NAME=%s} {By NAME}",
					message.Quote(name), message.Printable(name))
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, cmp.Or(counted.check(), checkPeriod(o.Every))
}

// countWarnings returns the warnings of counts, whose one dimension, if any, crosses those of the given names.
func (c *contents) countWarnings(names []string) []Warning {
	warnings := append(c.report.Warnings(nil), votes.NullModels(c.VotedModels())...)
	for part, name := range names {
		var values []string
		for _, tag := range c.Tags[0].Values {
			values = append(values, tag.A.Parts(len(names))[part], tag.B.Parts(len(names))[part])
		}
		warnings = append(warnings, votes.NullValues(name, values)...)
	}
	return warnings
}

var winnerLabels = [...]string{WinA: "model_a", WinB: "model_b", Tie: "tie", BothBad: "both_bad"}

func (k countKind) winner() string {
	if k.outcome == tally.Scored {
		return winnerLabels[estimate.Rounded(k.share)]
	}
	return winnerLabels[k.outcome]
}

func outcomeColumns(models []string, rows *countRows) []Column {
	kinds := rows.kinds
	winners := lists.Map(kinds, countKind.winner)
	columns := []Column{
		{Name: "model_a", Texts: cellsOf(rows, func(r countRow) string { return models[r.a] })},
		{Name: "model_b", Texts: cellsOf(rows, func(r countRow) string { return models[r.b] })},
		{Name: "winner", Texts: cellsOf(rows, func(r countRow) string { return winners[r.kind] })},
	}
	if slices.ContainsFunc(kinds, func(k countKind) bool { return k.outcome == tally.Scored }) {
		shares := cellsOf(rows, func(r countRow) float64 {
			if k := kinds[r.kind]; k.outcome == tally.Scored {
				return k.share
			}
			return math.NaN()
		})
		columns = append(columns, Column{Name: votes.ShareColumn, Numbers: shares})
	}
	if slices.ContainsFunc(kinds, func(k countKind) bool { return k.weight != 1 }) {
		weights := cellsOf(rows, func(r countRow) float64 { return kinds[r.kind].weight })
		columns = append(columns, Column{Name: "weight", Numbers: weights})
	}
	return columns
}

// valueColumns returns the column of one part of the crossed dimension, or one for each side.
func valueColumns(c *contents, rows *countRows, names []string, part int) []Column {
	side := func(name string, value func(tally.Tag) tally.Value) Column {
		texts := lists.Map(c.Tags[0].Values, func(l tally.Tag) string { return value(l).Parts(len(names))[part] })
		return rows.groupTexts(name, func(g countGroup) string { return texts[g.tag] })
	}
	a, b := func(l tally.Tag) tally.Value { return l.A }, func(l tally.Tag) tally.Value { return l.B }
	if name := names[part]; c.report.PerSide[name] {
		return []Column{side(name+"_a", a), side(name+"_b", b)}
	}
	return []Column{side(names[part], a)}
}
