package report

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// WithModels returns the document of the result that [leaderboard.Result.WithModels] gives, or its
// counterpart for win rates. It refuses results of other kinds.
func (d *Document) WithModels(table *leaderboard.ModelTable, only ...string) (*Document, error) {
	switch r := d.result.(type) {
	case ranking:
		result, err := r.WithModels(table, only...)
		if err != nil {
			return nil, err
		}
		return Leaderboard(result), nil
	case winRates:
		result, err := r.WithModels(table, only...)
		if err != nil {
			return nil, err
		}
		return WinRates(result), nil
	}
	return nil, usage.Errorf("{Models} and {Only} need a result of rank, history or winrate")
}

// describeModels adds the fields to the main table of each section whose rows are models.
// width is a terminal's, or 0.
func describeModels(d *view.Document, width int) {
	if d.Models == nil {
		return
	}
	for i := range d.Sections {
		section := &d.Sections[i]
		if len(section.Tables) > 0 && section.Tables[0].Find(view.Score) != nil {
			d.Models.Describe(&section.Tables[0], width)
		}
	}
}

// withFields adds a column of text for each field to the end of a tidy table.
// A field whose name is taken gets model_ in front.
func withFields(table *leaderboard.Table, fields []string, models []leaderboard.Model) *leaderboard.Table {
	byName := make(map[string]map[string]string, len(models))
	for _, m := range models {
		byName[m.Model] = m.Fields
	}
	var names []string
	own := []string{"baseline", "group"} // compare would take these for a board's own, in a table that lacks them
	for _, column := range table.Columns {
		own = append(own, cell.Fold(column.Name))
		if column.Name == "model" {
			names = column.Texts
		}
	}
	taken := slices.Concat(own, lists.Map(fields, cell.Fold))
	for _, field := range fields {
		heading := field
		if slices.Contains(own, cell.Fold(field)) {
			for slices.Contains(taken, cell.Fold(heading)) {
				heading = "model_" + heading
			}
			taken = append(taken, cell.Fold(heading))
		}
		texts := lists.Map(names, func(name string) string { return byName[name][field] })
		table.Columns = append(table.Columns, leaderboard.Column{Name: heading, Texts: texts})
	}
	return table
}
