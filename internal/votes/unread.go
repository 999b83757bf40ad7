package votes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// Unread words the columns of a table that are neither wanted nor filtered on, but may have been meant.
type Unread struct {
	Table *rows.Table
	Wants []rows.Want
	Where []rows.Condition
}

// Counts words those that may hold counts.
func (u Unread) Counts() []string {
	return u.among(slices.Concat(countHeaders, vagueCountHeaders), "if it counts votes, add --columns count=NAME")
}

// Ties words those that may mark ties beside a column of labels.
func (u Unread) Ties() []string {
	return u.among(tieFlagHeaders, "if it marks ties, the winner column must say tie in those rows too")
}

// Weights words those that hold weights, for a reader that has no use for them.
func (u Unread) Weights() []string { return u.among(weightHeaders, "here every row weighs the same") }

func (u Unread) among(headers []string, advice string) []string {
	var doubts []string
	for _, header := range headers {
		for _, name := range rows.Matches(u.Table.Columns, header) {
			if !slices.ContainsFunc(u.Wants, func(w rows.Want) bool { return w.Name == name }) &&
				!slices.ContainsFunc(u.Where, func(c rows.Condition) bool { return c.Column == name }) {
				doubts = append(doubts, fmt.Sprintf("the column %s was not read; %s", message.Quote(name), strings.ReplaceAll(advice, "NAME", message.Printable(name))))
			}
		}
	}
	return doubts
}
