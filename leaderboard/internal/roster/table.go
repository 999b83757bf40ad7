// Package roster reads a table of models, and picks from it those that a result is to list.
//
// A [Table] has a row for each model. Its columns other than the model's name are its fields, whose cells are
// text. A [Roster] is a table under the names that a result uses, with the models that meet some conditions.
package roster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/types"
)

const (
	nameColumn = "model"
	maxFields  = 200 // each is repeated on every board of a page or a tidy table
)

// Table is a table of models. It has no exported methods, so that package leaderboard can hand it out as an
// opaque value.
type Table struct {
	name   string
	fields []string // in the order of the columns
	rows   []row
	saved  bool // it comes from a result, whose models are already renamed
}

type row struct {
	model        string
	fields       map[string]string
	place        rows.Error // its file and line
	decimalComma bool
	index        int // among the table's rows
}

var unnamed = &cell.Fault{Cause: "empty name", Advice: "name the model that the row describes, or remove the row"}

// Read reads every table of a source into one.
func Read(ctx context.Context, source rows.Source) (*Table, error) {
	t := new(Table)
	hint := rows.Hint{IsHeader: func(names []string) bool { return len(rows.Matches(names, nameColumn)) > 0 }}
	if err := rows.Each(ctx, source, hint, func(from *rows.Table) error { return t.read(ctx, from) }); err != nil {
		return nil, err
	}
	if _, err := t.byName(nil); err != nil {
		return nil, err
	}
	t.settleMarks()
	return t, nil
}

func (t *Table) read(ctx context.Context, from *rows.Table) error {
	t.name = from.Name
	wants, err := t.want(from)
	if err != nil {
		return err
	}
	_, err = rows.Walk(ctx, from, wants, rows.Rules{}, func(r rows.Row) error {
		switch {
		case !slices.ContainsFunc(r.Cells, func(text string) bool { return text != "" }):
			return nil
		case r.Cells[0] == "":
			r.Reject(0, unnamed)
			return nil
		case len(t.rows) == limit.Models:
			return limit.Errorf("%s has more than %s models; keep the rows of those that have votes",
				message.Printable(from.Name), message.Integer(limit.Models))
		}
		fields := map[string]string{}
		for i := 1; i < len(wants); i++ {
			if r.Cells[i] != "" {
				fields[cell.Clean(wants[i].Name)] = r.Cells[i]
			}
		}
		place := rows.Error{File: from.Name, Line: r.Position(), Unit: from.Unit}
		t.rows = append(t.rows, row{r.Cells[0], fields, place, from.DecimalComma, len(t.rows)})
		return nil
	})
	return err
}

// want returns the column of names and then those of the fields, which it adds to the table's.
func (t *Table) want(from *rows.Table) ([]rows.Want, error) {
	if !from.Has(nameColumn) {
		return nil, option.Errorf("{Models}: %w", from.Missing(nameColumn))
	}
	names, err := from.Detect(nameColumn)
	if err != nil {
		return nil, err
	}
	wants := []rows.Want{{Name: names}}
	for _, column := range from.Columns {
		field := cell.Clean(column)
		isIndex := field == "" || strings.HasPrefix(field, "__index_level_") // as pandas saves its own
		if column == names || isIndex {
			continue
		}
		if _, err := from.Detect(column); err != nil {
			return nil, err
		}
		wants = append(wants, rows.Want{Name: column, Optional: true, Lenient: true})
		if !slices.Contains(t.fields, field) {
			t.fields = append(t.fields, field)
		}
		if len(t.fields) > maxFields {
			return nil, limit.Errorf("%s has more than %d columns beside the model; keep those to be shown",
				message.Printable(from.Name), maxFields)
		}
	}
	return wants, nil
}

// TableOr returns t, or if that is nil the table that a result holds, which may be none.
func TableOr(t *Table, fields []string, models []types.Model) *Table {
	if t != nil || models == nil {
		return t
	}
	t = &Table{name: "the saved table of models", fields: fields, saved: true}
	for i, m := range models {
		place := rows.Error{File: t.name, Line: int64(i + 1), Unit: "row"}
		t.rows = append(t.rows, row{model: m.Model, fields: m.Fields, place: place, index: i})
	}
	return t
}

// byName returns the rows under their new names.
func (t *Table) byName(renamed map[string]string) (map[string]*row, error) {
	found := make(map[string]*row, len(t.rows))
	for i := range t.rows {
		r := &t.rows[i]
		name := cmp.Or(renamed[r.model], r.model)
		if earlier := found[name]; earlier != nil {
			return nil, r.errorAt(nameColumn, r.repeats(earlier))
		}
		found[name] = r
	}
	return found, nil
}

func (r *row) repeats(earlier *row) error {
	place := fmt.Sprintf("%s %d", cmp.Or(earlier.place.Unit, "line"), earlier.place.Line)
	if earlier.place.File != r.place.File {
		place += " of " + message.Printable(earlier.place.File)
	}
	if earlier.model != r.model {
		place += " under another name"
	}
	return fmt.Errorf("this model is also on %s; keep one row for each model", place)
}

// cell returns the row's text in the column of names, or in a field.
func (r *row) cell(column string) string {
	if column == nameColumn {
		return r.model
	}
	return r.fields[column]
}

func (r *row) errorAt(column string, cause error) error {
	err := r.place
	err.Column, err.Value, err.Err = column, r.cell(column), cause
	return &err
}
