// Package rowstest collects what a format delivers, for tests to compare.
package rowstest

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/rows"
)

// Row is a row of a table, or one that the format could not take apart.
type Row struct {
	Position int64
	Cells    []string // as they were delivered
	Err      error
}

// Scan returns the rows of table in order, up to any error.
func Scan(ctx context.Context, table *rows.Table, workers int, wants []rows.Want) ([]Row, error) {
	var mu sync.Mutex
	var found []Row
	sink := func(batch *rows.Batch) error {
		mu.Lock()
		defer mu.Unlock()
		for row := range batch.Len {
			cells := make([]string, len(wants))
			for i := range cells {
				cells[i] = string(batch.Columns[i].Text(batch.Columns[i].Codes[row]))
			}
			found = append(found, Row{Position: batch.Position(row), Cells: cells})
		}
		for _, bad := range batch.Bad {
			found = append(found, Row{Position: bad.Line, Err: bad})
		}
		return nil
	}
	err := table.Scan(ctx, rows.Request{Columns: wants, Workers: workers, NewSink: func() rows.Sink { return sink }})
	slices.SortStableFunc(found, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Position, b.Position), len(b.Cells)-len(a.Cells)) // on one line, bad rows go last
	})
	return found, err
}

// Wants returns a required column for each name.
func Wants(names ...string) []rows.Want {
	return lists.Map(names, func(name string) rows.Want { return rows.Want{Name: name} })
}

// Hint accepts a header that has all the given columns.
func Hint(columns ...string) rows.Hint {
	return rows.Hint{IsHeader: func(names []string) bool {
		missing := func(column string) bool { return len(rows.Matches(names, column)) == 0 }
		return !slices.ContainsFunc(columns, missing)
	}}
}
