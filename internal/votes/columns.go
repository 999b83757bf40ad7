package votes

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// This file gives a table the columns that the options make of its own, or of its name.

// nameRoles are those whose text may be spread over several columns.
var nameRoles = []string{"a", "b", "winner", "second_winner", "winner_name", "loser", "model", "ballot"}

// withNamedColumns gives a table the columns that the user's roles make of its own: several in one, as
// codec+level, one by its position in a format that always has names, a length, or the name of its file.
func (r *Reader) withNamedColumns(table *rows.Table) *rows.Table {
	if r.Roles.wantFileName(table) {
		table = rows.WithConstants(table, map[string]string{tally.FileColumn: fileStem(table.Name)})
	}
	byPosition := map[string][]string{}
	hasOrder := table.FirstRow == nil && !table.Sparse && !IsCountsFile(table.Columns)
	for _, name := range r.Roles.positions() {
		if n := position(name); hasOrder && !table.Has(name) && n <= len(table.Columns) {
			byPosition[name] = table.Columns[n-1 : n]
		}
	}
	table = rows.WithCompounds(table, byPosition)

	compounds := map[string][]string{}
	for _, role := range nameRoles {
		name := r.Roles.Column(role)
		if !strings.Contains(name, "+") || table.Has(name) {
			continue
		}
		parts, found := splitColumns(table, name)
		for i, part := range parts {
			column, err := table.Find(part)
			parts[i], found = column, found && err == nil
		}
		if found { // otherwise the whole name is reported as missing
			compounds[name] = parts
		}
	}
	return r.withLengths(rows.WithCompounds(table, compounds))
}

// wantFileName reports whether some role is to be played by @file. A counts file keeps what it was counted with.
func (r Roles) wantFileName(table *rows.Table) bool {
	for role, column := range r {
		isCounted := IsCountsFile(table.Columns) && (table.Has(role) || slices.Contains(nameRoles, role))
		if slices.Contains(strings.Split(column, "+"), tally.FileColumn) && !isCounted {
			return true
		}
	}
	return false
}

// extension starts with a letter, so that a version such as gpt-3.5 is none. The sheet of a workbook follows it.
var extension = regexp.MustCompile(`(?i)\.[a-z][a-z0-9]{0,6}(\.(?:gz|zst|zstd))?($|#)`)

// fileStem returns the base name of a source without its extension.
func fileStem(name string) string { return extension.ReplaceAllString(filepath.Base(name), "$2") }

// LengthOf returns the column whose characters a name such as len(answer) counts.
func LengthOf(name string) (column string, isLength bool) {
	column, opens := strings.CutPrefix(name, "len(")
	column, closes := strings.CutSuffix(column, ")")
	return strings.TrimSpace(column), opens && closes
}

// withLengths gives a table the columns len(COL) that the user's roles name.
// AlpacaEval's annotations get length_a and length_b unasked, if length is a control.
func (r *Reader) withLengths(table *rows.Table) *rows.Table {
	lengths := map[string]string{}
	for _, name := range r.Roles {
		if inner, isLength := LengthOf(name); isLength && !table.Has(name) {
			if column, err := table.Find(inner); err == nil { // otherwise the whole name is reported as missing
				lengths[name] = column
			}
		}
	}
	if isAmong("length", r.needs.Controls) && r.Roles.Column("a") == "" && holdsOnlyOutputs(table) {
		lengths["length_a"], lengths["length_b"] = "output_1", "output_2"
	}
	return rows.WithLengths(table, lengths)
}

// holdsOnlyOutputs reports whether a table has AlpacaEval's two answers, and no length of its own.
func holdsOnlyOutputs(table *rows.Table) bool {
	lacks := func(name string) bool { return !slices.Contains(table.Columns, name) }
	return !slices.ContainsFunc([]string{"generator_1", "generator_2", "output_1", "output_2"}, lacks) &&
		!slices.ContainsFunc([]string{"length", "length_a", "length_b"}, table.Has)
}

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
