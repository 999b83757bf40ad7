package types

// Input accounts for the rows that were read: Rows = Used + Filtered + Skipped.
// Each vote that a program adds is one row.
type Input struct {
	Rows     int64 `json:"rows"`
	Used     int64 `json:"used"`
	Votes    int64 `json:"votes"`    // in the used rows, of which one may hold many
	Filtered int64 `json:"filtered"` // left out because an option asked for it
	Skipped  int64 `json:"skipped"`  // left out as bad, self-votes included

	SkippedByCause map[string]int64 `json:"skipped_by_cause,omitempty"`
}
