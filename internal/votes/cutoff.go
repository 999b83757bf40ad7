package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
)

// CutOff reports whether a filter keeps the votes on one side of a date, and whether those are the earlier ones.
// A number is a date only in a column of times: one of the usual names, or timeColumn.
func CutOff(filter, timeColumn string) (cuts, upper bool) {
	column, operator, value := rows.SplitCondition(filter)
	if operator == "" || operator[0] != '<' && operator[0] != '>' {
		return false, false
	}
	_, fault := cell.ParseSpan(value, "")
	cuts = fault != cell.NotADate // the order of its day and month does not matter here
	if !cuts && (rows.Times{Column: timeColumn}).Holds(column) {
		_, fault = cell.ParseInstant(value, "")
		_, spellsTime := cell.NumberSpan(value)
		// Under this name, four digits are as likely to be a duration.
		cuts = fault == nil || spellsTime && cell.Fold(column) != "time"
	}
	return cuts, cuts && operator[0] == '<'
}
