package agreement

import (
	"io"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/leaderboard"
)

// ComparisonSchema is the value of [Comparison.Schema] in the comparisons that this version writes.
const ComparisonSchema = "btrank.comparison/1"

// Comparison says how far boards agree, and who moved between them. It holds no time, host or path.
// A number that does not exist is a nil pointer.
type Comparison struct {
	Schema   string                `json:"schema"`
	Version  string                `json:"version,omitempty"` // of the btrank that made it
	Results  []Correlation         `json:"results"`           // one for every two boards, in the order given
	Warnings []leaderboard.Warning `json:"warnings"`
}

// Correlation compares two boards on the models that they share.
type Correlation struct {
	Left   string `json:"left"`
	Right  string `json:"right"`
	Shared int    `json:"shared"`

	// Both are nil with under two shared models, or if one board ranks them all equal.
	Spearman *float64 `json:"spearman"`
	Kendall  *float64 `json:"kendall"` // tau-b

	OnlyLeft  []string `json:"only_left"`
	OnlyRight []string `json:"only_right"`
	Moves     []Move   `json:"moves"` // every shared model, in the order of the right board

	// DifferentSlices is set if the boards hold different parts of the votes, as a slice and the overall board do.
	// [Move.NewVotes] is then only a difference, and not votes that came in.
	DifferentSlices bool `json:"different_slices,omitempty"`
}

// Move is one model's change from the left board to the right.
type Move struct {
	Model     string `json:"model"`
	RankLeft  int    `json:"rank_left"` // as on the board, among all its models
	RankRight int    `json:"rank_right"`
	// Places is how far it rose among the shared models alone, so that an entrant moves nobody.
	Places int `json:"places"`
	// RatingChange is the right score less the left, once the shared models have the same mean on both.
	// It is nil unless both boards hold the same kind of score.
	RatingChange *float64 `json:"rating_change"`
	NewVotes     *int64   `json:"new_votes"` // right less left; nil unless both boards count votes
}

// The warnings about a comparison.
const (
	WarnMethodChanged leaderboard.WarningCode = "method_changed" // two boards were made with different options
	WarnFewShared     leaderboard.WarningCode = "few_shared"     // two boards share too few models to say much
)

// ComparisonWarningCodes returns the codes of this package, and those that it shares with package leaderboard.
func ComparisonWarningCodes() []leaderboard.WarningCode {
	return append(leaderboard.WarningCodes(), WarnMethodChanged, WarnFewShared)
}

// WriteJSON writes the comparison in the form that [ReadComparison] opens, in this and every later version.
func (c *Comparison) WriteJSON(w io.Writer) error { return jsondoc.Write(w, c) }

// ReadComparison opens a comparison that [Comparison.WriteJSON] saved.
func ReadComparison(r io.Reader) (*Comparison, error) {
	return jsondoc.ReadResult(r, ComparisonSchema, "boards", func(c *Comparison) bool { return len(c.Results) > 0 })
}
