package pairing

import (
	"io"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/leaderboard"
)

// Schema is the value of [Result.Schema] in the results that this version writes.
const Schema = "btrank.pairs/1"

// Result says which pairs to show next, and why. It holds no time, host or path, so the same
// votes and options give the same bytes.
type Result struct {
	Schema        string                `json:"schema"`
	Version       string                `json:"version,omitempty"` // of the btrank that made it
	Method        Method                `json:"method"`
	Input         *leaderboard.Input    `json:"input"`         // nil if no votes were read
	Models        []Model               `json:"models"`        // by name
	Probabilities []Probability         `json:"probabilities"` // each unordered pair once, the likeliest first
	Draws         []Pair                `json:"draws"`
	Warnings      []leaderboard.Warning `json:"warnings"`
}

// Strategy is the way in which pairs get their chances.
type Strategy string

// The strategies. The zero value means StrategyWeights.
const (
	StrategyWeights  Strategy = "weights"  // p(i, j) ∝ wi·wj, with more weight for newcomers
	StrategyAdaptive Strategy = "adaptive" // favours the pairs whose votes would narrow the intervals most
)

// Method records every option that shaped the numbers of a [Result], with the defaults filled in.
type Method struct {
	Strategy Strategy `json:"strategy"`
	Seed     int64    `json:"seed"`

	Weights        map[string]float64 `json:"weights,omitempty"`
	Add            []string           `json:"add,omitempty"`
	NewcomerWeight float64            `json:"newcomer_weight,omitempty"`
	Established    int64              `json:"established,omitempty"`

	leaderboard.Reading
}

// Model is one model that can be drawn.
type Model struct {
	Model  string  `json:"model"`
	Votes  int64   `json:"votes"` // so far
	Weight float64 `json:"weight"`
	P      float64 `json:"p"` // the chance that it is in a drawn pair; these add up to 2
}

// Probability is the chance that two models are drawn, on either side. A comes before B by name.
type Probability struct {
	A string  `json:"a"`
	B string  `json:"b"`
	P float64 `json:"p"`
}

// Pair is two models to show, each on its side.
type Pair struct {
	A string `json:"a"`
	B string `json:"b"`
}

// WarnPairsNotListed says that there are too many pairs for [Result.Probabilities], which is empty.
const WarnPairsNotListed leaderboard.WarningCode = "pairs_not_listed"

// WarningCodes returns the codes of this package, and those that it shares with package leaderboard.
func WarningCodes() []leaderboard.WarningCode {
	return append(leaderboard.WarningCodes(), WarnPairsNotListed)
}

// WriteJSON writes the result in the form that [ReadResult] opens, in this and every later version.
func (r *Result) WriteJSON(w io.Writer) error { return jsondoc.Write(w, r) }

// ReadResult opens a result that [Result.WriteJSON] saved.
func ReadResult(r io.Reader) (*Result, error) {
	return jsondoc.ReadResult(r, Schema, "models", func(r *Result) bool { return len(r.Models) > 0 })
}
