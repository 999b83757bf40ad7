package votes

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/rows"
)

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
