package votes

import (
	"path/filepath"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// withFileColumn gives a table the column [tally.FileColumn], if it is to be sliced by.
// Counts that were made with it have the column already, and keep the names of the files that they came from.
func (r *Reader) withFileColumn(table *rows.Table) *rows.Table {
	if !slices.ContainsFunc(r.needs.By, tally.IsByFile) || table.Has(tally.FileColumn) {
		return table
	}
	base := filepath.Base(table.Name)
	if first, seen := r.files[base]; !seen {
		r.files[base] = table.Name
	} else if first != table.Name {
		r.note("it has the same name as " + message.Printable(first) + ", so --by @file puts them in one slice")
	}
	return rows.WithConstants(table, map[string]string{tally.FileColumn: base})
}
