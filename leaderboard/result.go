package leaderboard

import (
	"errors"
	"io"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/leaderboard/types"
)

// Schema is the value of [Result.Schema] in the results that this version writes.
const Schema = "btrank.leaderboard/1"

// The dimensions of the boards that are not slices.
const (
	DimensionOverall = "overall" // the first board, whose value is "all"
	DimensionMatched = "matched" // votes whose sides agree on the dimension that the value names
	DimensionAspect  = "aspect"  // the votes on the one of [TallyOptions.Aspects] that the value names
	DimensionPeriod  = "period"  // in a history, the board at the end of the period that the value names
)

// Result is a set of leaderboards, with how they were made. It holds no time, host or path, so the
// same votes and options give the same bytes. A number that does not exist is a nil pointer.
type Result struct {
	Schema   string    `json:"schema"`
	Version  string    `json:"version,omitempty"` // of the btrank that made it
	Method   Method    `json:"method"`
	Input    Input     `json:"input"`
	Boards   []Board   `json:"boards"` // overall, matched, aspects, then the slices of each dimension
	WinRates []WinRate `json:"win_rates"`
	Warnings []Warning `json:"warnings"` // about the input; each board has its own too

	Dimensions []Dimension `json:"dimensions,omitzero"` // those that were pooled

	// Changes is what [History] found, the clearest first. It is nil if they were not looked for.
	Changes []Change `json:"changes,omitzero"`
	// Unchanged lists, sorted, the models that were tested and have no change. One in neither list was not tested.
	// It is nil where Changes is, and in a result that was saved without it.
	Unchanged []string `json:"unchanged,omitzero"`
	// Models describes, by name, the listed models that [Options.Models] has. It is nil without that table.
	Models []Model `json:"models,omitzero"`
}

// Input accounts for the rows that were read: Rows = Used + Filtered + Skipped.
type Input = types.Input

// Board ranks the models on all the votes, or on one slice of them.
type Board struct {
	Dimension string  `json:"dimension"` // such as "language"
	Value     string  `json:"value"`     // such as "Go"
	Votes     int64   `json:"votes"`
	Groups    int     `json:"groups"` // sets of models that never meet; ratings compare only within one
	Prior     float64 `json:"prior"`  // the largest weight of prior that a group was given
	// Pooled marks a slice that borrows strength from the others. Its groups and its scale are the overall board's.
	Pooled bool `json:"pooled,omitempty"`

	// Widening is the median factor by which shared prompts, voters and ballots stretched the ratings' intervals.
	// It is 1 where nothing repeats, and 0 on a board that is pooled or has no intervals.
	Widening float64    `json:"widening,omitempty"`
	Clusters []Clusters `json:"clusters,omitempty"` // what they allow for

	Entries      []Entry       `json:"entries"` // by group, then by rank
	HeadToHead   []HeadToHead  `json:"head_to_head,omitzero"`
	Coefficients []Coefficient `json:"coefficients,omitempty"`
	Warnings     []Warning     `json:"warnings"`
}

// Entry is one model on one board. Ratings centre on 1000, and 400 points are odds of 10 to 1.
type Entry struct {
	Rank      int    `json:"rank"`       // among the listed models of its group
	RankBest  *int   `json:"rank_best"`  // the best rank that the intervals allow
	RankWorst *int   `json:"rank_worst"` // the worst rank that the intervals allow
	Group     int    `json:"group"`      // 1 has the most models
	Model     string `json:"model"`

	Rating   float64  `json:"rating"` // sets the rank: the median of the resamples, or Estimate
	Lower    *float64 `json:"lower"`
	Upper    *float64 `json:"upper"`
	Estimate float64  `json:"estimate"` // the fit to all votes
	StdError *float64 `json:"std_error"`

	Votes   int64   `json:"votes"`
	Wins    int64   `json:"wins"`
	Losses  int64   `json:"losses"`
	Ties    int64   `json:"ties"`
	BothBad int64   `json:"both_bad"`
	WinRate float64 `json:"win_rate"` // a tie or a both-bad vote counts as half a win

	// Frozen marks a model of [Options.Frozen]. All but its ranks are as they were there.
	Frozen bool `json:"frozen,omitempty"`
	// PeriodVotes is set on the board of a period: how many of its votes were cast in that period itself.
	PeriodVotes *int64 `json:"period_votes,omitempty"`
}

// Provisional reports whether the model has under 30 votes on the board, so that its rating may still move far.
func (e *Entry) Provisional() bool {
	return e != nil && e.Votes < estimate.ProvisionalVotes && (e.Votes > 0 || !e.Frozen) // a table gives no votes
}

// HeadToHead compares two models of one group, of which A is listed first.
type HeadToHead struct {
	A       string `json:"a"`
	B       string `json:"b"`
	WinsA   int64  `json:"wins_a"`
	WinsB   int64  `json:"wins_b"`
	Ties    int64  `json:"ties"`
	BothBad int64  `json:"both_bad"`

	PA       float64  `json:"p_a"` // the chance that A beats B, as Gap implies
	Gap      float64  `json:"gap"` // A's estimate less B's
	GapLower *float64 `json:"gap_lower"`
	GapUpper *float64 `json:"gap_upper"`
	Ahead    Ahead    `json:"ahead,omitempty"`
}

// Coefficient is the effect of a control, in log-odds per unit. The name "position" stands for the
// advantage of side A, and "tie" for Davidson's ν or Rao and Kupper's η.
type Coefficient struct {
	Name     string   `json:"name"`
	Estimate float64  `json:"estimate"`
	Lower    *float64 `json:"lower"`
	Upper    *float64 `json:"upper"`
	StdError *float64 `json:"std_error"`
}

// WinRate is one cell of a heatmap: a model's plain share of wins where its own side had the value.
type WinRate struct {
	Dimension string  `json:"dimension"`
	Value     string  `json:"value"`
	Model     string  `json:"model"`
	Votes     int64   `json:"votes"`
	WinRate   float64 `json:"win_rate"`
}

// Overall returns the board of all votes, or nil if the result has none.
func (r *Result) Overall() *Board { return r.Board(DimensionOverall, "all") }

// Board returns the board of one slice, or nil if the result has none.
func (r *Result) Board(dimension, value string) *Board {
	if r == nil {
		return nil
	}
	return lists.Find(r.Boards, func(b *Board) bool { return b.Dimension == dimension && b.Value == value })
}

// Entry returns the entry of a model, or nil if the board is nil or does not list it.
func (b *Board) Entry(model string) *Entry {
	if b == nil {
		return nil
	}
	return lists.Find(b.Entries, func(e *Entry) bool { return e.Model == model })
}

// WriteJSON writes the result in the form that [ReadResult] opens, in this and every later version.
func (r *Result) WriteJSON(w io.Writer) error {
	if r == nil {
		return errors.New("the result is nil")
	}
	return jsondoc.Write(w, r)
}

// ReadResult opens a result that [Result.WriteJSON] saved.
func ReadResult(r io.Reader) (*Result, error) {
	return jsondoc.ReadResult(r, Schema, "overall board", func(r *Result) bool { return r.Overall() != nil })
}
