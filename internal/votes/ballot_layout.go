package votes

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// BallotCluster is what a result records as its cluster where each ballot is one.
const BallotCluster = "ballot"

// ballotLayout says where a table states its ballots.
type ballotLayout struct {
	name, unit    string   // of the table
	ballotHeaders []string // of byEntries
	modelHeader   string   // of byEntries

	ballot    []Column // of byEntries: those that tell ballots apart, the narrowest first
	ranking   Column   // of byRanking
	entries   []entry  // of the other forms; byEntries has one
	measure   ballotMeasure
	direction direction
	metric    Column // says what each row measures
	caption   Column // of byColumns: a first column that says what each row is
	overflow  Column // in JSON, the next numbered model, which the first records lack
}

// entry is where a row has one model and its rank or score.
type entry struct {
	model  Column // Absent if the model is the header of number
	number Column
}

// HoldsBallots reports whether the table's rows go to [Reader.Ballots], and not to a sink.
func (l *Layout) HoldsBallots() bool { return l.form >= byEntries }

// wantBallots is [Payload.Want] for a form that holds ballots.
func (l *Layout) wantBallots(found bindings) (func(*Part) Decoder, error) {
	if len(found) > limit.BallotModels && (l.form == byColumns || len(found) > 2*limit.BallotModels) {
		return nil, fmt.Errorf("%s: %w", l.tableName, hugeBallot)
	}
	b := &ballotLayout{name: l.Table.Name, unit: l.Table.Unit, caption: Absent, overflow: Absent}
	columns, role := l.takeAll(found), found[len(found)-1].role
	b.takeMeasure(l, role)
	switch l.form {
	case byEntries:
		model := len(columns) - 2
		b.ballot, b.entries = columns[:model], []entry{{columns[model], columns[model+1]}}
		b.ballotHeaders, b.modelHeader = found[:model].columns(), found[model].column
		for _, c := range b.ballot {
			l.wants[c].ID = true
		}
		l.wants[columns[model+1]].MayBeDistinct = true
		l.promptHeader = promptOf(l.Table, b.ballotHeaders)
	case byRanking:
		b.ranking, l.wants[columns[0]].Lists = columns[0], true
	case byColumns:
		if len(columns) < 2 {
			l.fail(usage.Errorf("{Columns}: %[1]s needs a column for each model, as %[1]s=NAME+NAME", role))
		}
		for _, column := range columns {
			b.entries = append(b.entries, entry{Absent, column})
		}
		if first := l.Table.Columns[0]; !l.isWanted(first) && !l.Table.Grouped {
			b.caption = l.want(rows.Want{Name: first, Optional: true, Lenient: true, ID: true})
		}
	case byNumbered:
		l.checkNumbered(role)
		models := len(columns) / 2
		for i := range models {
			b.entries = append(b.entries, entry{columns[i], columns[models+i]})
		}
		b.overflow = l.takeNextNumbered(found[models-1].column)
	}
	if role == "score" && b.direction.flag == Absent {
		l.checkScoreName(found[len(found)-1].column)
	}
	l.takeCountAndWeight()
	l.Summary = "ballots from " + strings.Join(l.taken, ", ")
	if l.form == byEntries {
		return func(p *Part) Decoder { return newEntryDecoder(p, b) }, l.err
	}
	return func(p *Part) Decoder { return &ballotDecoder{meritReader: meritReader{ballotLayout: b, p: p}} }, l.err
}

// takeMeasure settles what the numbers in the columns of a role mean.
func (b *ballotLayout) takeMeasure(l *Layout, role string) {
	b.direction, b.metric = moreIsBetter, l.takeMetric()
	switch role {
	case "score", "scores":
		b.measure, b.direction = scores, l.takeDirection()
	case "rank", "ranks":
		b.measure, b.direction = ranks, lessIsBetter
	case "lower":
		b.direction = lessIsBetter
	}
}

// promptOf returns the narrowest of a ballot's columns that is no fold, seed or turn, or "" if that is not plain.
func promptOf(table *rows.Table, columns []string) string {
	if parts := strings.Split(columns[0], "+"); len(columns) == 1 && hasAll(table, parts) {
		columns = parts
	}
	tasks := lists.Filter(columns, func(column string) bool { return !isAmong(column, repeatHeaders) })
	if len(tasks) == 1 && len(columns) > 1 {
		return tasks[0]
	}
	for _, header := range taskHeaders {
		if found := rows.Matches(tasks, header); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

// checkNumbered refuses numbered columns in which a model lacks its measure, or a measure its model.
func (l *Layout) checkNumbered(measure string) {
	models, numbers := l.header.byMark("model"), l.header.byMark(measure)
	if !slices.Equal(slices.Sorted(maps.Keys(models)), slices.Sorted(maps.Keys(numbers))) {
		l.fail(fmt.Errorf("%s has the models %s, but %s; every model needs a %s with the same number",
			l.tableName, listColumns(l.header.numbered("model").columns()),
			listColumns(l.header.numbered(measure).columns()), measure))
	}
}

// takeNextNumbered watches, in JSON, for the field that would follow the last numbered one.
func (l *Layout) takeNextNumbered(last string) Column {
	end := strings.LastIndexAny(last, "0123456789") + 1
	start := len(strings.TrimRight(last[:end], "0123456789"))
	number, err := strconv.Atoi(last[start:end])
	if !l.Table.Sparse || err != nil {
		return Absent
	}
	return l.TakePath(last[:start] + strconv.Itoa(number+1) + last[end:])
}

// checkBallotOptions refuses what takes a vote to have two sides, or a place in a sequence.
func (l *Layout) checkBallotOptions(needs Needs) error {
	if !l.HoldsBallots() {
		return nil
	}
	switch {
	case needs.Ordered:
		return fmt.Errorf("%s holds ballots, whose pairs have no order for online Elo to follow; "+
			"use the default method", l.tableName)
	case len(l.match) > 0 || len(l.controls) > 0:
		return option.Errorf("%s holds ballots, which have no two sides for {Match} or {Controls} to compare",
			l.tableName)
	}
	for i, parts := range l.by {
		if slices.ContainsFunc(parts, func(part sides) bool { return part.a != part.b }) {
			return option.Errorf("%s holds ballots, so %s must be one column, and not one for each side; "+
				"choose the slices with {By}", l.tableName, message.Quote(needs.By[i]))
		}
	}
	return nil
}
