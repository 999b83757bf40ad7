package votes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// BallotCluster is what a result records as its cluster where each ballot is one.
const BallotCluster = "ballot"

// ballotLayout says where a table states its ballots.
type ballotLayout struct {
	ballot    Column  // of byEntries
	ranking   Column  // of byRanking
	entries   []entry // of the other forms; byEntries has one
	lowerWins bool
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

// ballotCandidates returns the forms of ballots that fit the table, the numbered ones first.
func (l *Layout) ballotCandidates(hasSides bool) ([]candidate, error) {
	var found []candidate
	for _, role := range []string{"rank", "score"} {
		c, err := l.numberedCandidates(role)
		if err != nil {
			return nil, err
		}
		found = append(found, c...)
	}
	for _, role := range []string{"ranks", "scores"} {
		if list := l.Roles.Column(role); list != "" && slices.Contains(l.asked, role) {
			columns, _ := splitColumns(l.Table, list)
			found = append(found, candidate{byColumns, slices.Repeat([]string{role}, len(columns)), columns, nil})
		}
	}
	// Beside columns that name the models, a ranking such as A>B is one of labels.
	if l.Roles.Column("ranking") != "" || !hasSides && !l.Table.Has("models") && !l.Table.Has("model") {
		found = append(found, combinations(byRanking, []string{"ranking"}, l.columnsFor("ranking", "ranking"))...)
	}
	if hasSides && len(l.asked) == 0 || strings.Contains(l.Roles.Column("model"), "*") {
		return found, nil
	}
	ballots, models := l.columnsFor("ballot", "ballot"), l.columnsFor("model", "model")
	if len(ballots) == 0 {
		ballots = l.columnsFor("ballot", "prompt", "question_id", "task")
	}
	if len(models) == 0 {
		models = l.columnsFor("model", "method", "system")
	}
	for _, role := range []string{"rank", "score"} {
		roles := []string{"ballot", "model", role}
		found = append(found, combinations(byEntries, roles, ballots, models, l.columnsFor(role, role))...)
	}
	return found, nil
}

// numberedCandidates pairs off columns such as model_1 and rank_1. role is rank or score.
func (l *Layout) numberedCandidates(role string) ([]candidate, error) {
	modelPattern := cmp.Or(l.Roles.Column("model"), "model_*")
	numberPattern := cmp.Or(l.Roles.Column(role), role+"_*")
	if !strings.Contains(modelPattern, "*") || !strings.Contains(numberPattern, "*") {
		return nil, nil
	}
	models, numbers := numbered(l.Table, modelPattern), numbered(l.Table, numberPattern)
	marks := marksOf(models)
	named := l.Roles.Column(role) != ""
	if !named && (len(numbers) == 0 || len(models) < 3 && l.Roles.Column("model") == "") {
		return nil, nil
	}
	if len(models) < 2 || !slices.Equal(marks, marksOf(numbers)) {
		return nil, fmt.Errorf("%s: %s fits %s and %s fits %s; every model needs a %s with the same number, "+
			"for which * stands", message.Printable(l.Table.Name),
			message.Quote(modelPattern), message.Count(len(models), "column"),
			message.Quote(numberPattern), message.Count(len(numbers), "column"), role)
	}
	c := candidate{form: byNumbered}
	for _, mark := range marks {
		c.roles, c.columns = append(c.roles, "model"), append(c.columns, models[mark])
	}
	for _, mark := range marks {
		c.roles, c.columns = append(c.roles, role), append(c.columns, numbers[mark])
	}
	return []candidate{c}, nil
}

// wantBallots is [Payload.Want] for one of [Layout.ballotCandidates].
func (l *Layout) wantBallots(c *candidate) (func(*Part) Decoder, error) {
	if len(c.columns) > limit.BallotModels && (c.form == byColumns || len(c.columns) > 2*limit.BallotModels) {
		return nil, fmt.Errorf("%s: %w", message.Printable(l.Table.Name), hugeBallot)
	}
	columns := l.takeAll(c)
	lastRole := c.roles[len(c.roles)-1]
	b := ballotLayout{lowerWins: lastRole == "rank" || lastRole == "ranks", caption: Absent, overflow: Absent}
	switch c.form {
	case byEntries:
		b.ballot, b.entries = columns[0], []entry{{columns[1], columns[2]}}
	case byRanking:
		b.ranking, l.wants[columns[0]].Lists = columns[0], true
	case byColumns:
		if len(columns) < 2 {
			l.fail(usage.Errorf("--columns: %[1]s needs a column for each model, as %[1]s=NAME+NAME", lastRole))
		}
		for _, column := range columns {
			b.entries = append(b.entries, entry{Absent, column})
		}
		if first := l.Table.Columns[0]; !l.isWanted(first) && !l.Table.Grouped {
			b.caption = l.want(rows.Want{Name: first, Optional: true, Lenient: true})
		}
	case byNumbered:
		models := len(columns) / 2
		for i := range models {
			b.entries = append(b.entries, entry{columns[i], columns[models+i]})
		}
		b.overflow = l.takeNextNumbered(c.columns[models-1])
	}
	l.takeCountAndWeight()
	l.Summary = "ballots from " + strings.Join(l.taken, ", ")
	if c.form == byEntries {
		return func(p *Part) Decoder { return &entryDecoder{p: p, ballotLayout: b} }, l.err
	}
	return func(p *Part) Decoder { return newBallotDecoder(p, b) }, l.err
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
	name := message.Printable(l.Table.Name)
	switch {
	case needs.Ordered:
		return fmt.Errorf("%s holds ballots, whose pairs have no order for online Elo to follow; "+
			"use the default method", name)
	case len(l.match) > 0 || len(l.controls) > 0:
		return fmt.Errorf("%s holds ballots, which have no two sides for --match or --control to compare", name)
	}
	for i, parts := range l.by {
		if slices.ContainsFunc(parts, func(part sides) bool { return part.a != part.b }) {
			return fmt.Errorf("%s holds ballots, so %s must be one column, and not one for each side; "+
				"choose the slices with --by", name, message.Quote(needs.By[i]))
		}
	}
	return nil
}

// splitColumns splits a list such as ash+birch, and reports whether the table has all the columns.
// A header may itself hold a plus sign.
func splitColumns(table *rows.Table, list string) (columns []string, found bool) {
	const mostPlusSigns = 4 // in one header
	headers := map[string]bool{}
	for _, column := range table.Columns {
		headers[cell.Fold(column)] = column != ""
	}
	pieces := strings.Split(list, "+")
	found = true
	for len(pieces) > 0 {
		n := min(len(pieces), 1+mostPlusSigns)
		for n > 1 && !headers[cell.Fold(strings.Join(pieces[:n], "+"))] {
			n--
		}
		column := cell.Clean(strings.Join(pieces[:n], "+"))
		root, _, _ := strings.Cut(column, ".")
		found = found && (headers[cell.Fold(column)] || table.Nested && headers[cell.Fold(root)])
		columns, pieces = append(columns, column), pieces[n:]
	}
	return columns, found
}
