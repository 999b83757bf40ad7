package votes

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// nameRoles are those whose text may be spread over several columns.
var nameRoles = []string{"a", "b", "winner", "second_winner", "winner_name", "loser", "model", "ballot"}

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
