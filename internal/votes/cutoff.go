package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
)

// CutOff reports whether a filter keeps the votes on one side of a date, and whether those are the earlier ones.
// A number is a date only in a column of times: one of the usual names, or timeColumn.
func CutOff(filter, timeColumn string) (cuts, upper bool) {
	conditions, err := rows.ParseConditions([]string{filter})
	if err != nil {
		return false, false
	}
	column := conditions[0].Column
	value, upper := conditions[0].Bound()
	_, fault := cell.ParseSpan(value)
	if column == timeColumn || len(rows.Matches(timeHeaders, column)) > 0 {
		_, fault = cell.ParseInstant(value)
	}
	return fault == nil, fault == nil && upper
}
