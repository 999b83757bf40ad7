package votes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// oneSidedFilters words the conditions on columns that are joined by the name of one side's model. They pass
// a vote whatever its other model is, and so keep models that they were meant to leave out.
func (l *Layout) oneSidedFilters(joinOn string) []Warning {
	key, _, _ := strings.Cut(joinOn, "=")
	if l.form == 0 || l.A == Absent || l.B == Absent {
		return nil
	}
	sides := rows.Matches([]string{l.Header(l.A), l.Header(l.B)}, key)
	if len(sides) != 1 {
		return nil
	}
	var warnings []Warning
	for _, condition := range l.where {
		if slices.Contains(l.Table.Joined, condition.Column) {
			words := fmt.Sprintf("the condition on %s tests only the model in %s, and keeps any opponent",
				message.Quote(condition.Column), message.Quote(sides[0]))
			warnings = append(warnings, newWarning(WarnFilterOneSide, nil, words).
				WithAdvice("to list only some models, give the joined file to {Models} and the condition to {Only}"))
		}
	}
	return warnings
}
