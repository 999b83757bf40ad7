package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// dimension returns the columns that hold a named thing: one for each side, or one for the vote, which
// is then returned twice. If the table lacks it, the error says so and found is false.
func (r Roles) dimension(table *rows.Table, name string) (a, b string, found bool, err error) {
	if column := r.Column(name); column != "" && r.Column(name+"_a") == "" {
		a, err = table.Find(column)
		return a, a, true, err
	}
	h := newHeader(table, r, nil)
	clear(h.taken) // a side or an outcome may be a dimension too
	for _, alias := range append([]string{name}, aliases[cell.Fold(name)]...) {
		if r.IsOff(name) {
			break
		}
		perSide := [][]string{
			{alias + "_a", alias + "_b"}, {"model_a_" + alias, "model_b_" + alias},
			{"left_" + alias, "right_" + alias}, {alias + "_left", alias + "_right"},
		}
		pair, err := h.only(pairSlot("", name+"_a", name+"_b", perSide))
		if pair[0] != "" || err != nil {
			return pair[0], pair[1], true, err
		}
		if table.Has(alias) {
			a, err = table.Find(alias)
			return a, a, true, err
		}
	}
	a, err = table.Find(name)
	return a, a, false, err
}

// aliases holds the other headers under which arenas keep a dimension, the likeliest first.
var aliases = map[string][]string{
	"language":    {"code_language"},
	"environment": {"sandbox_environment"},
	"topic":       {"category_name", "category"},
	"file":        {tally.FileColumn},
}

// conditions returns the conditions on the columns of a table. One on a dimension with a column for
// each side must hold for both, so that it keeps the votes of that slice.
func (r Roles) conditions(table *rows.Table, where []rows.Condition) ([]rows.Condition, error) {
	var conditions []rows.Condition
	for _, condition := range where {
		a, b, _, err := r.dimension(table, condition.Column)
		if err != nil {
			return nil, err
		}
		for _, column := range slices.Compact([]string{a, b}) {
			condition.Column = column
			conditions = append(conditions, condition)
		}
	}
	return conditions, nil
}
