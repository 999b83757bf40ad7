package decide

import (
	"io"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// Schema is the value of [Result.Schema] in the results that this version writes.
const Schema = "btrank.decision/1"

// Verdict is the answer of a [Result].
type Verdict string

// The verdicts. Only a gate can pass or fail, and only the question of the best can be settled.
const (
	Undecided Verdict = "undecided" // more votes are needed
	Settled   Verdict = "settled"   // the leader is the best, or within the margin of it
	Pass      Verdict = "pass"      // the candidate is no worse than the baseline, but for the margin
	Fail      Verdict = "fail"      // it has not passed, and is worse than the baseline
)

// Result is one decision. It holds no time, host or path, so the same votes and options give the same bytes.
// A number that does not exist is a nil pointer.
type Result struct {
	Schema   string                 `json:"schema"`
	Version  string                 `json:"version,omitempty"` // of the btrank that made it
	Method   Method                 `json:"method"`
	Input    leaderboard.Input      `json:"input"`
	Clusters []leaderboard.Clusters `json:"clusters,omitempty"` // what the errors allow for

	Verdict Verdict `json:"verdict"`
	// Leader has the highest estimate in the largest group, and is empty if there is no vote.
	// In a gate it is the candidate.
	Leader string `json:"leader"`
	// SettledWithin is the least margin at which the verdict would now be [Settled] or [Pass].
	SettledWithin *float64 `json:"settled_within"`
	Rivals        []Rival  `json:"rivals"` // by rank, and then the entrants

	// Draws are the pairs to judge next, each on its side. There are none once the verdict is in.
	Draws    []pairing.Pair        `json:"draws"`
	Warnings []leaderboard.Warning `json:"warnings"`
}

// Method records every option that shaped the numbers of a [Result], with the defaults filled in.
type Method struct {
	Margin float64 `json:"margin"`
	Level  float64 `json:"level"`
	Seed   int64   `json:"seed"`

	Draws     int      `json:"draws,omitempty"` // how many were asked for
	Candidate string   `json:"candidate,omitempty"`
	Baseline  string   `json:"baseline,omitempty"`
	Add       []string `json:"add,omitempty"`
	Retired   []string `json:"retired,omitempty"`

	Cluster      string   `json:"cluster,omitempty"`
	Controls     []string `json:"controls,omitempty"`
	PositionBias bool     `json:"position_bias,omitempty"`
	Weighted     bool     `json:"weighted,omitempty"`
	Cap          int64    `json:"cap,omitempty"`

	leaderboard.Reading
}

// IsGate reports whether a candidate is set against a baseline.
func (m Method) IsGate() bool { return m.Candidate != "" }

// Rival is a model that the leader has to clear. It has no numbers if no chain of votes links the two.
type Rival struct {
	Model       string   `json:"model"`
	Gap         *float64 `json:"gap"` // the leader's estimate less this model's, in points
	GapStdError *float64 `json:"gap_std_error"`
	// LogEvidence is the natural logarithm of the e-value for a true gap above minus the margin.
	LogEvidence *float64 `json:"log_evidence"`
	Cleared     bool     `json:"cleared"`
	// MoreVotes is how many further votes between the two, on new prompts, would decide between them four
	// times in five if Gap is the true gap. It is nil if they are decided, or level with no margin.
	MoreVotes *int64 `json:"more_votes"`
}

// Contenders returns the rivals that are not cleared, by rank.
func (r *Result) Contenders() []string {
	var models []string
	for _, rival := range r.Rivals {
		if !rival.Cleared {
			models = append(models, rival.Model)
		}
	}
	return models
}

// LogThreshold returns the [Rival.LogEvidence] at which a rival is cleared.
func (r *Result) LogThreshold() float64 {
	if r.Method.IsGate() {
		return float64(evalue.ForPair(r.Method.Level))
	}
	return float64(evalue.ForPlaces(1, 1+len(r.Rivals), r.Method.Level))
}

// WarningCodes returns the codes that this package can give.
func WarningCodes() []leaderboard.WarningCode { return leaderboard.WarningCodes() }

// WriteJSON writes the result in the form that [ReadResult] opens, in this and every later version.
func (r *Result) WriteJSON(w io.Writer) error { return jsondoc.Write(w, r) }

// ReadResult opens a result that [Result.WriteJSON] saved.
func ReadResult(r io.Reader) (*Result, error) {
	return jsondoc.ReadResult(r, Schema, "verdict, or no rival", func(r *Result) bool {
		return r.Verdict != "" && len(r.Rivals) > 0
	})
}
