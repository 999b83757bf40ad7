package votes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// maxSampled is how many rows and columns of a table are looked at where its header says nothing. It is
// enough for the largest square table, with its names.
const maxSampled = limit.BallotModels + 1

// sample is the first rows of a table.
type sample struct {
	table   *rows.Table
	columns []string   // the distinct names of the header
	cells   [][]string // by row, then by column
	lines   []int64    // by row
	cut     error      // why cells lacks some rows
}

// readSample uses up the table's scan.
func readSample(ctx context.Context, table *rows.Table) *sample {
	s := &sample{table: table}
	var wants []rows.Want
	for _, name := range table.Columns[:min(len(table.Columns), maxSampled)] {
		if !slices.Contains(s.columns, name) {
			s.columns, wants = append(s.columns, name), append(wants, rows.Want{Name: name})
		}
	}
	_, s.cut = rows.Walk(ctx, table, wants, rows.Rules{}, func(row rows.Row) error {
		if len(s.cells) == maxSampled {
			return fmt.Errorf("%s: %w", message.Printable(table.Name), hugeBallot)
		}
		s.cells, s.lines = append(s.cells, slices.Clone(row.Cells)), append(s.lines, row.Position())
		return nil
	})
	return s
}

// readUndetected looks at the cells of a table whose columns could not be taken, as cause says. It may be
// a square table, or lack a header.
func (r *Reader) readUndetected(ctx context.Context, table *rows.Table, payload Payload, cause error) error {
	mayBeMatrix := errors.Is(cause, errUndetected) && len(r.Roles) == 0
	mayLackHeader := !payload.IsHeader(table.Columns) && table.FirstRow == nil
	if table.Grouped || !mayBeMatrix && !mayLackHeader {
		return cause
	}
	if err := table.CheckDecoded(table.Columns...); err != nil && errors.Is(cause, errUndetected) {
		return err
	}
	s := readSample(ctx, table)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if mayBeMatrix {
		if m, err := s.matrix(); err != nil {
			return err
		} else if m != nil {
			return r.readMatrix(ctx, m, payload)
		}
	}
	if mayLackHeader && s.seemsHeaderless() {
		return errNoHeader(table)
	}
	return cause
}

func errNoHeader(table *rows.Table) error {
	return option.Errorf("%s seems to have no header, since its first row (%s) looks like those below it; "+
		"name the columns by position, with {Columns a=#N,b=#N,winner=#N} or other roles, or add a header above it",
		message.Printable(table.Name), message.List(table.Columns))
}

// seemsHeaderless reports whether the first row is data, by how its words come again in the next rows.
// Numbers come again by chance, and prove nothing.
func (s *sample) seemsHeaderless() bool {
	if s.table.Nested || len(s.table.Joined) > 0 {
		return false
	}
	again := 0       // the words that come again
	telling := false // one does so in its own column
	isLabel := false // and is a side's label
	var twice []string
	for i, name := range s.columns {
		if s.isNumeric(name) {
			continue
		}
		inOwn, inAny, words := false, false, 0
		for _, row := range s.cells {
			inOwn, inAny = inOwn || row[i] == name, inAny || slices.Contains(row, name)
			if !s.isNumeric(row[i]) {
				words++
			}
		}
		if words == 0 && !inAny && slices.ContainsFunc(s.cells, func(row []string) bool { return !isBlank(row[i]) }) {
			return false // a word above numbers is their heading
		}
		isTwice := len(rows.Matches(s.table.Columns, name)) > 1
		if isTwice {
			twice = append(twice, name)
		}
		if inAny || isTwice {
			again++
		}
		telling = telling || inOwn
		isLabel = isLabel || inOwn && (UsualLabel(name) == tally.WinA || UsualLabel(name) == tally.WinB)
	}
	// In a vote, the winner's name may stand twice, but no other.
	return isLabel || again > 1 && (telling || len(twice) == 1)
}

// isNumbered reports whether a header is 0, 1, 2, as pandas heads unnamed columns. Models' ids may look the same.
func isNumbered(header []string) bool { return len(header) > 1 && header[0] == "0" && header[1] == "1" }

// headerIsVote reports whether Columns has named the cells of a first vote as if they were a header:
// a side's heading is one of the models, and the outcome's heading, if there is one, is an outcome.
func (p *Part) headerIsVote() bool {
	if p.B == Absent || p.Table.Nested || p.Table.Grouped || isNumbered(p.Table.Columns) {
		return false
	}
	switch {
	case p.form == byLoser && p.Roles.Column("loser") != "" && !(Roles{}).IsHeader(p.Table.Columns):
	case p.Roles.Column("a") == "" || p.outcome == Absent || !p.isOutcome(p.Header(p.outcome)):
		return false
	}
	isModel := func(c Column) bool {
		return slices.Contains(p.Texts(p.A), p.Header(c)) || slices.Contains(p.Texts(p.B), p.Header(c))
	}
	return isModel(p.A) || isModel(p.B)
}

func (p *Part) isOutcome(text string) bool {
	_, notNumber := cell.Number([]byte(text), p.Table.DecimalComma)
	return UsualLabel(text) != 0 || p.reader.Labels.Outcome(text) != 0 || notNumber == nil
}

// position returns the number in a column's name such as #2, or 0.
func position(name string) int {
	digits, found := strings.CutPrefix(name, "#")
	if n, err := strconv.Atoi(digits); found && err == nil && n > 0 {
		return n
	}
	return 0
}

// positions returns the names such as #2 among the user's columns.
func (r Roles) positions() []string {
	var names []string
	for _, column := range r {
		for name := range strings.SplitSeq(column, "+") {
			if position(name) > 0 {
				names = append(names, name)
			}
		}
	}
	return names
}

// hint tells a format how to find the header, and that there may be none.
func (r *Reader) hint(payload Payload) rows.Hint {
	positions := r.Roles.positions()
	if len(positions) == 0 {
		return rows.Hint{IsHeader: payload.IsHeader}
	}
	return rows.Hint{MayLackHeader: true, IsHeader: func(names []string) bool {
		return IsCountsFile(names) || !slices.ContainsFunc(positions, func(name string) bool {
			return !slices.Contains(names, name)
		})
	}}
}

// checkNoHeader refuses positions in a table whose first row names its columns after all.
func (l *Layout) checkNoHeader() error {
	first := l.Table.FirstRow
	var names []string
	for _, role := range []string{"a", "b", "winner", "loser", "model", "ranking"} {
		n := position(l.Roles.Column(role))
		// Models may well be called a and b, and a winner model_a.
		if n > 0 && n <= len(first) && len(first[n-1]) > 1 && (role != "winner" || l.form == byLoser) {
			names = append(names, first[n-1])
		}
	}
	table := &rows.Table{Columns: names}
	if (Roles{}).IsHeader(names) || slices.ContainsFunc([]string{"model", "rejected", "loser_name"}, table.Has) {
		return option.Errorf("%s starts with a header, which names %s; give {Columns} those names, and not positions",
			l.tableName, message.List(names))
	}
	return nil
}
