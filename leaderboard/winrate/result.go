package winrate

import (
	"io"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/leaderboard"
)

// Schema is the value of [Result.Schema] in the results that this version writes.
const Schema = "btrank.winrate/1"

// Result is a set of win-rate boards, with how they were made. It holds no time, host or path, so the
// same votes and options give the same bytes. A number that does not exist is a nil pointer.
type Result struct {
	Schema   string                `json:"schema"`
	Version  string                `json:"version,omitempty"` // of the btrank that made it
	Method   Method                `json:"method"`
	Input    leaderboard.Input     `json:"input"`
	Boards   []Board               `json:"boards"`   // the overall board of each baseline, then the slices
	Warnings []leaderboard.Warning `json:"warnings"` // about the input; each board has its own too

	// Models describes, by name, the listed models that [Options.Models] has. It is nil without that table.
	Models []leaderboard.Model `json:"models,omitzero"`
}

// Method records every option that shaped the numbers of a [Result], with the defaults filled in.
type Method struct {
	Baseline     string   `json:"baseline,omitempty"` // as it was asked for; each board names its own
	StrongWeight float64  `json:"strong_weight"`
	KeepJudge    bool     `json:"keep_judge,omitempty"`
	Resamples    int      `json:"resamples"`
	Level        float64  `json:"level"`
	Seed         int64    `json:"seed"`
	Cluster      string   `json:"cluster,omitempty"` // the column of prompts; empty if single votes were resampled
	Controls     []string `json:"controls,omitempty"`
	Hidden       int      `json:"hidden,omitempty"` // how many models were measured but not shown

	Fields []string `json:"fields,omitempty"` // of [Result.Models], in the order of the table's columns
	Only   []string `json:"only,omitempty"`   // the conditions that the listed models meet

	leaderboard.Reading
}

// Board holds the win rates against one baseline, on all the votes or on one slice of them.
type Board struct {
	Dimension string `json:"dimension"` // such as "topic"
	Value     string `json:"value"`     // such as "Web Design"
	Baseline  string `json:"baseline"`
	Votes     int64  `json:"votes"`

	Entries  []Entry               `json:"entries"` // by rank, the baseline among them
	Warnings []leaderboard.Warning `json:"warnings"`

	Coefficients []leaderboard.Coefficient `json:"coefficients,omitempty"` // one for each control
}

// Entry is one model on one board. The baseline has a rate of 0.5, no interval, and the counts of the whole board.
type Entry struct {
	Rank  int    `json:"rank"`
	Model string `json:"model"`

	WinRate float64  `json:"win_rate"` // the weighted share of wins, from 0 to 1; a tie is half a win
	Lower   *float64 `json:"lower"`
	Upper   *float64 `json:"upper"`

	// RawWinRate is nil without controls. With them it is the share of wins, and the three above are controlled.
	RawWinRate *float64 `json:"raw_win_rate,omitempty"`

	Prompts  int64 `json:"prompts"`  // what was resampled; equal to Votes if no column names the prompts
	Votes    int64 `json:"votes"`    // a raw judgment holds two, however strong they are
	Unjudged int64 `json:"unjudged"` // raw judgments left out because a game has no verdict
}

// The warnings that only this package gives.
const (
	WarnJudgeLeftOut     leaderboard.WarningCode = "judge_left_out"    // a model is also the judge
	WarnUnjudged         leaderboard.WarningCode = "unjudged"          // judgments that lack a verdict were left out
	WarnSeveralBaselines leaderboard.WarningCode = "several_baselines" // each has its own boards, which do not compare
	WarnSeveralJudges    leaderboard.WarningCode = "several_judges"    // several judges' raw judgments were pooled
	WarnOtherPairs       leaderboard.WarningCode = "other_pairs"       // votes without the baseline were left out
	WarnNeverMet         leaderboard.WarningCode = "never_met"         // models have no vote against the baseline
	WarnExtrapolated     leaderboard.WarningCode = "extrapolated"      // a controlled board has under three models
)

// WarningCodes returns the codes of this package, and those that it shares with package leaderboard.
func WarningCodes() []leaderboard.WarningCode {
	return append(leaderboard.WarningCodes(),
		WarnJudgeLeftOut, WarnSeveralBaselines, WarnSeveralJudges, WarnOtherPairs, WarnNeverMet, WarnExtrapolated)
}

// AllWarnings returns the warnings about the input, then those of each board.
func (r *Result) AllWarnings() []leaderboard.Warning {
	if r == nil {
		return nil
	}
	all := append([]leaderboard.Warning{}, r.Warnings...)
	for _, board := range r.Boards {
		all = append(all, board.Warnings...)
	}
	return all
}

// Overall returns the board of all votes, or nil if the result has none.
// Of several baselines, it is that of the one with the most votes.
func (r *Result) Overall() *Board { return r.Board(leaderboard.DimensionOverall, "all") }

// Board returns the first board of one slice, or nil if the result has none.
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
func (r *Result) WriteJSON(w io.Writer) error { return jsondoc.Write(w, r) }

// ReadResult opens a result that [Result.WriteJSON] saved.
func ReadResult(r io.Reader) (*Result, error) {
	return jsondoc.ReadResult(r, Schema, "overall board", func(r *Result) bool { return r.Overall() != nil })
}
