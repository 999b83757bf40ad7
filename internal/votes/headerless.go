package votes

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// mostProbed is how many columns are searched for the texts of the header.
const mostProbed = 50

var errProbed = errors.New("one batch is enough")

func errNoHeader(table *rows.Table) error {
	return fmt.Errorf("%s seems to have no header, since its first row (%s) looks like those below it; "+
		"name the columns by position, with --columns a=#N,b=#N,winner=#N or other roles, or add a header above it",
		message.Printable(table.Name), message.List(table.Columns))
}

// seemsHeaderless reports whether the first row of a table whose columns cannot be told is data, by how its
// texts come again in the next rows. It uses up the table's scan.
func seemsHeaderless(ctx context.Context, table *rows.Table) bool {
	if table.Nested || table.Grouped || len(table.Joined) > 0 || isNumbered(table.Columns) {
		return false
	}
	var wants []rows.Want
	again := map[string]bool{} // the texts that come again
	telling := false           // one does so in its own column, or in the first row itself as a winner's name would
	for _, name := range table.Columns[:min(len(table.Columns), mostProbed)] {
		if slices.Contains(wants, rows.Want{Name: name}) {
			again[name], telling = true, true
		} else if name != "" {
			wants = append(wants, rows.Want{Name: name})
		}
	}
	labelAgain := false // a side's label does so in its own column
	probe := func(batch *rows.Batch) error {
		for i := range wants {
			for _, code := range batch.Columns[i].Codes {
				if text := rows.CleanCell(batch.Columns[i].Text(code)); slices.Contains(wants, rows.Want{Name: text}) {
					again[text] = true
					if text == wants[i].Name {
						telling = true
						labelAgain = labelAgain || UsualLabel(text) == tally.WinA || UsualLabel(text) == tally.WinB
					}
				}
			}
		}
		return errProbed
	}
	// A table that cannot be scanned gives no evidence, and the error about its columns stands.
	_ = table.Scan(ctx, rows.Request{Columns: wants, Workers: 1, NewSink: func() rows.Sink { return probe }})
	return labelAgain || telling && len(again) > 1
}

// isNumbered reports whether a header is 0, 1, 2, as pandas heads unnamed columns. Models' ids may look the same.
func isNumbered(header []string) bool { return len(header) > 1 && header[0] == "0" && header[1] == "1" }

// headerIsVote reports whether --columns has named the cells of a first vote as if they were a header:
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
