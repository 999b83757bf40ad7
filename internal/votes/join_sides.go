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
func (l *Layout) oneSidedFilters(joinOn string) []string {
	key, _, _ := strings.Cut(joinOn, "=")
	if l.form == 0 || l.A == Absent || l.B == Absent {
		return nil
	}
	sides := rows.Matches([]string{l.Header(l.A), l.Header(l.B)}, key)
	if len(sides) != 1 {
		return nil
	}
	var messages []string
	for _, condition := range l.where {
		if slices.Contains(l.Table.Joined, condition.Column) {
			messages = append(messages, fmt.Sprintf(
				"--where on %s tests only the model in %s, and keeps any opponent; "+
					"to list only some models, give the joined file to --models and the condition to --only",
				message.Quote(condition.Column), message.Quote(sides[0])))
		}
	}
	return messages
}
