package votes

import (
	"path/filepath"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// fileSlice returns the slice that a table's file makes, or "" if votes are not sliced by file.
func (r *Reader) fileSlice(table *rows.Table) string {
	if !slices.ContainsFunc(r.needs.By, tally.IsByFile) {
		return ""
	}
	return filepath.Base(table.Name)
}

// withFileColumn gives a table the column [tally.FileColumn], if it is to be sliced by.
// Counts that were made with it have the column already, and keep the names of the files that they came from.
func (r *Reader) withFileColumn(table *rows.Table) *rows.Table {
	base := r.fileSlice(table)
	if base == "" || table.Has(tally.FileColumn) {
		return table
	}
	if first, seen := r.files[base]; !seen {
		r.files[base] = table.Name
	} else if first != table.Name {
		r.note(option.Textf("it has the same name as %s, so {By @file} puts them in one slice",
			message.Printable(first)))
	}
	return rows.WithConstants(table, map[string]string{tally.FileColumn: base})
}
