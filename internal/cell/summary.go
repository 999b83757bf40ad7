package cell

import (
	"slices"
	"strings"
)

var summaries = []string{"total", "totals", "subtotal", "grandtotal", "sum", "average", "avg", "mean"}

// IsSummary reports whether a name is one that spreadsheets give to a row or column which sums up the others.
func IsSummary(name string) bool {
	return slices.Contains(summaries, Fold(strings.TrimSuffix(name, ":")))
}
