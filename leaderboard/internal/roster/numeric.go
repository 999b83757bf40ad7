package roster

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/types"
)

// WarnNotANumber is the code of the warning about the other cells of a field that holds mostly numbers.
const WarnNotANumber = "not_a_number"

// amounts reads a field as numbers, one for each row. It returns nil if the field is text.
func (t *Table) amounts(field string) *cell.Amounts {
	return cell.ReadAmounts(lists.Map(t.rows, func(r row) string { return r.fields[field] }))
}

// settleMarks rewrites the likes of 200.000 where only their file's decimal comma says how to read them,
// since a saved result and its page have the texts alone.
func (t *Table) settleMarks() {
	for _, field := range t.fields {
		amounts := t.amounts(field)
		if amounts == nil || !amounts.AssumesPoint {
			continue
		}
		for i, r := range t.rows {
			if r.decimalComma && !math.IsNaN(amounts.Values[i]) {
				r.fields[field] = cell.SwapMarks(r.fields[field])
			}
		}
	}
}

// condition is one of Only. If it compares a field of numbers with a number, it has that field's amounts.
type condition struct {
	rows.Condition
	amounts *cell.Amounts
	orders  bool
}

// parseCondition reads a condition on a column, which is spelled as the table does.
func (t *Table) parseCondition(spec, column string) (condition, error) {
	c := condition{}
	name, operator, value := rows.SplitCondition(spec)
	if amounts := t.amounts(column); amounts != nil && !strings.HasSuffix(operator, "~") {
		c.orders = strings.ContainsAny(operator, "<>")
		x, ok := amounts.Parse(value)
		_, notADate := cell.ParseSpan(value, "")
		if ok {
			c.amounts, spec = amounts, name+operator+plainNumber(value, x)
		} else if c.orders && notADate != nil {
			return c, fmt.Errorf("%s holds numbers, and %s does not compare with them",
				message.Quote(column), message.Quote(value))
		}
	}
	var err error
	c.Condition, err = rows.Times{}.ParseCondition(spec)
	c.Column = column
	return c, err
}

// plainNumber writes the value of a text without signs and separators. Bare digits stay, as 007 is not 7.
func plainNumber(text string, x float64) string {
	if strings.Trim(text, "0123456789") == "" {
		return text
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// cell returns what the condition tests in a row.
func (c *condition) cell(r *row) (text string, decimalComma bool) {
	text = r.cell(c.Column)
	switch {
	case c.amounts == nil:
		return text, r.decimalComma
	case !math.IsNaN(c.amounts.Values[r.index]):
		return plainNumber(text, c.amounts.Values[r.index]), false
	case c.orders:
		return "", false // like a missing number, it is neither more nor less
	}
	return text, r.decimalComma
}

// numberWarnings names, for each field of numbers, those of the models whose cell is something else.
func (r *Roster) numberWarnings(models []string) []types.Warning {
	var warnings []types.Warning
	for _, field := range r.Fields {
		amounts := r.table.amounts(field)
		if amounts == nil {
			continue
		}
		var names, texts []string
		for _, model := range slices.Sorted(slices.Values(models)) {
			row := r.rows[model]
			if row != nil && math.IsNaN(amounts.Values[row.index]) && !cell.IsMissing(row.fields[field]) {
				names, texts = append(names, model), append(texts, r.hidden.Text(row.fields[field]))
			}
		}
		if len(names) > 0 {
			words := fmt.Sprintf("%s holds numbers, but %s for %s; such a cell sorts last, and is neither under nor "+
				"over a limit", message.Quote(field), message.List(message.SortedSet(texts)), message.List(names))
			warnings = append(warnings, types.Warning{Code: WarnNotANumber, Message: words, Models: names})
		}
	}
	return warnings
}
