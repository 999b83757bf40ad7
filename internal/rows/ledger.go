package rows

import (
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

// Ledger accounts for every row that was read. The zero Ledger is empty. Saved tallies hold it.
type Ledger struct {
	Rows     int64            `json:"rows"`
	Filtered int64            `json:"filtered"` // left out because the options asked for it
	Skipped  map[string]int64 `json:"skipped"`  // left out as bad, by [cell.Fault.Cause]

	Negations map[string]Negation `json:"negations,omitempty"` // by condition
}

// Skip counts rows that were left out as bad.
func (l *Ledger) Skip(cause string, rows int64) {
	if l.Skipped == nil {
		l.Skipped = map[string]int64{}
	}
	l.Skipped[cause] += rows
}

// Add adds another ledger to this one.
func (l *Ledger) Add(other Ledger) {
	l.Rows += other.Rows
	l.Filtered += other.Filtered
	for cause, rows := range other.Skipped {
		l.Skip(cause, rows)
	}
	for spec, met := range other.Negations {
		l.addNegation(spec, met)
	}
}

// SkippedRows returns the number of bad rows of all causes.
func (l *Ledger) SkippedRows() int64 {
	var total int64
	for _, rows := range l.Skipped {
		total += rows
	}
	return total
}

// Used returns the number of rows that were neither filtered nor skipped.
func (l *Ledger) Used() int64 { return l.Rows - l.Filtered - l.SkippedRows() }

// Causes words the skipped rows: "empty name: 1, unknown label: 3".
func (l *Ledger) Causes() string {
	var parts []string
	for _, cause := range slices.Sorted(maps.Keys(l.Skipped)) {
		parts = append(parts, cause+": "+message.Integer(l.Skipped[cause]))
	}
	return strings.Join(parts, ", ")
}
