package agreement

import (
	"io"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/leaderboard"
)

// Schema is the value of [Result.Schema] in the results that this version writes.
const Schema = "btrank.agreement/1"

// LabelInvalid stands in a [Cell] for every answer that is none of the reference's labels.
const LabelInvalid = "(invalid)"

// Result holds the scores of judges, with how they were made. It holds no time, host or path, so the
// same labels and options give the same bytes. A number that does not exist is a nil pointer.
type Result struct {
	Schema      string                `json:"schema"`
	Version     string                `json:"version,omitempty"` // of the btrank that made it
	Method      Method                `json:"method"`
	Input       leaderboard.Input     `json:"input"`       // the rows of the reference
	Results     []Scores              `json:"results"`     // by slice, overall first, then by judge
	Differences []Difference          `json:"differences"` // by slice, for every two judges
	Warnings    []leaderboard.Warning `json:"warnings"`
}

// BothBadRule is the way in which a vote that both answers are bad is scored.
type BothBadRule string

// The rules for both-bad votes. The zero value means BothBadTie.
const (
	BothBadTie  BothBadRule = "tie"  // as a tie
	BothBadKeep BothBadRule = "keep" // as a class of its own
	BothBadDrop BothBadRule = "drop" // not at all: an item is left out if either side says so
)

// InvalidRule is the way in which an answer that is none of the reference's labels is scored.
type InvalidRule string

// The rules for invalid answers, which are counted under both. The zero value means InvalidWrong.
const (
	InvalidWrong InvalidRule = "wrong" // as a wrong answer
	InvalidDrop  InvalidRule = "drop"  // not at all, which flatters a judge that gives up on hard items
)

// Method records every option that shaped the numbers of a [Result], with the defaults filled in.
type Method struct {
	On        []string    `json:"on"`    // the columns that name an item
	Label     []string    `json:"label"` // the column of each rater, the reference first
	BothBad   BothBadRule `json:"both_bad"`
	DropTies  bool        `json:"drop_ties,omitempty"`
	Invalid   InvalidRule `json:"invalid"`
	Resamples int         `json:"resamples"`
	Level     float64     `json:"level"`
	Seed      int64       `json:"seed"`
	Cluster   string      `json:"cluster,omitempty"`

	leaderboard.Reading
}

// Scores holds one judge to one reference, on all the items or on one slice of them.
// Every count is of rows of the reference.
type Scores struct {
	Reference string `json:"reference"`
	Judge     string `json:"judge"`
	Dimension string `json:"dimension"` // such as "topic", or "overall"
	Value     string `json:"value"`     // such as "Web Design", or "all"

	Items        int64 `json:"items"`        // scored
	Missing      int64 `json:"missing"`      // the judge lacks them; outside Items
	Invalid      int64 `json:"invalid"`      // the answer is no label; inside Items unless [InvalidDrop]
	Inconsistent int64 `json:"inconsistent"` // the judge's verdicts disagree, which makes a tie
	Dropped      int64 `json:"dropped"`      // ties or both-bad votes left out on request; outside Items

	Accuracy         Score `json:"accuracy"`
	BalancedAccuracy Score `json:"balanced_accuracy"` // the mean recall of the reference's classes
	MacroF1          Score `json:"macro_f1"`
	Kappa            Score `json:"kappa"` // Cohen's
	MCC              Score `json:"mcc"`   // Matthews' correlation

	Classes   []Class `json:"classes"`   // the labels that either side used
	Confusion []Cell  `json:"confusion"` // each class against each, then against [LabelInvalid] if that occurs
}

// Score is a number with its bootstrap interval.
type Score struct {
	Estimate *float64 `json:"estimate"`
	Lower    *float64 `json:"lower"`
	Upper    *float64 `json:"upper"`
}

// Class holds the scores of one label.
type Class struct {
	Label     string   `json:"label"`
	Precision *float64 `json:"precision"` // nil if the judge never gave the label
	Recall    *float64 `json:"recall"`    // nil if the reference never did
	F1        float64  `json:"f1"`
	Support   int64    `json:"support"` // the items to which the reference gave the label
}

// Cell is one cell of a confusion matrix.
type Cell struct {
	Reference string `json:"reference"` // the reference's label
	Judge     string `json:"judge"`     // the judge's
	Items     int64  `json:"items"`
}

// Difference compares two judges on the items that were scored for both.
type Difference struct {
	Left      string `json:"left"`
	Right     string `json:"right"`
	Dimension string `json:"dimension"`
	Value     string `json:"value"`
	Items     int64  `json:"items"`
	Accuracy  Score  `json:"accuracy"` // Left's less Right's
}

// The warnings that only this package gives.
const (
	WarnMissingItems   leaderboard.WarningCode = "missing_items"   // a judge lacks items of the reference
	WarnExtraItems     leaderboard.WarningCode = "extra_items"     // a judge has items that the reference lacks
	WarnInvalidAnswers leaderboard.WarningCode = "invalid_answers" // a judge gave answers that are no label
	WarnInconsistent   leaderboard.WarningCode = "inconsistent"    // a judge's verdicts on one item disagree
)

// WarningCodes returns the codes of this package, and those that it shares with package leaderboard.
func WarningCodes() []leaderboard.WarningCode {
	return append(leaderboard.WarningCodes(),
		WarnMissingItems, WarnExtraItems, WarnInvalidAnswers, WarnInconsistent)
}

// WriteJSON writes the result in the form that [ReadResult] opens, in this and every later version.
func (r *Result) WriteJSON(w io.Writer) error { return jsondoc.Write(w, r) }

// ReadResult opens a result that [Result.WriteJSON] saved.
func ReadResult(r io.Reader) (*Result, error) {
	return jsondoc.ReadResult(r, Schema, "scores", func(r *Result) bool { return len(r.Results) > 0 })
}
