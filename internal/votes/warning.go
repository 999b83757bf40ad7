package votes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/types"
)

// The codes of the warnings about the input. Package leaderboard exports and documents them.
const (
	WarnSkippedRows       = "skipped_rows"
	WarnSelfVotes         = "self_votes"
	WarnUnjudged          = "unjudged"
	WarnNotAnonymous      = "not_anonymous"
	WarnRepeatedVotes     = "repeated_votes"
	WarnZeroWeight        = "zero_weight"
	WarnMissingSliceValue = "missing_slice_value"
	WarnSimilarNames      = "similar_names"
	WarnUnknownName       = "unknown_name"
	WarnUnreadColumn      = "unread_column"
	WarnJoinUnmatched     = "join_unmatched"
	WarnJoinRepeated      = "join_repeated"
	WarnMissingVoter      = "missing_voter"
	WarnOneSided          = "one_sided"
	WarnNullLikeName      = "null_like_name"
	WarnFilterUnreadable  = "filter_unreadable"
	WarnShareWithCount    = "share_with_count"
	WarnFilterIdle        = "filter_idle"
	WarnFilterOneSide     = "filter_one_side"
)

// Warning is a warning about the input.
type Warning = types.Warning

var newWarning = types.NewWarning

// Warnings words what a reader of the result should know. It names no model for which hidden, which may
// be nil, is true.
func (r *Report) Warnings(hidden map[string]bool) []Warning {
	var warnings []Warning
	warn := func(code types.WarningCode, n int64, noun, format string, advice option.Text, models ...string) {
		if n > 0 {
			words := fmt.Sprintf(format, message.Count(n, noun))
			warnings = append(warnings, newWarning(code, models, words).WithAdvice("%s", advice))
		}
	}
	bad := rows.Ledger{Skipped: maps.Clone(r.Skipped)}
	for _, cause := range []string{causeSelfVote, causeUnjudged, causeNotAnonymous} {
		delete(bad.Skipped, cause)
	}
	if n := bad.SkippedRows(); n > 0 {
		words := fmt.Sprintf("left out %s (%s)", message.Count(n, "bad row"), bad.Causes())
		warnings = append(warnings, newWarning(WarnSkippedRows, nil, words))
	}
	shown := lists.Filter(r.SelfVoters, func(model string) bool { return !hidden[model] })
	warn(WarnSelfVotes, r.Skipped[causeSelfVote], "row", "left out %s in which a model meets itself", "", shown...)
	warn(WarnNotAnonymous, r.Skipped[causeNotAnonymous], "row",
		"left out %s in which the voter saw the names of the models", "keep them with {Columns anony=}")
	warn(WarnRepeatedVotes, r.Repeats, "row",
		"left out %s whose vote id had been seen before", "keep them with {Unique none}")
	warn(WarnUnjudged, r.Skipped[causeUnjudged]+r.FailedScores, "failed judgment", "left out %s", "")
	warn(WarnZeroWeight, r.ZeroWeights, "row", "left out %s of weight 0", "")
	warn(WarnJoinUnmatched, r.JoinUnmatched, "row",
		"the joined file lacks the key of %s, whose added columns are empty", "")
	warn(WarnJoinRepeated, r.JoinRepeated, "row", "the joined file repeats a key, with the same values, in %s", "")
	warn(WarnUnknownName, int64(len(r.UnknownNames)), "model", // they may be secret
		"found no vote for %s to exclude or rename", "")
	return slices.Concat(warnings, r.Ban.warnings(), r.Findings, r.Wins.warnings(), FilterWarnings(r.Negations))
}

// nulls are the texts that R, pandas, spreadsheets and databases write for a missing value.
var nulls = []string{"#N/A", "<NA>", "N/A", "NA", "NULL", "NaN", "NaT", "None", `\N`, "nan", "null"}

func nullsAmong(names []string) []string {
	return lists.Filter(nulls, func(null string) bool { return slices.Contains(names, null) })
}

// NullModels warns of the models that are called as a missing value is written.
func NullModels(models []string) []Warning {
	found := nullsAmong(models)
	if len(found) == 0 {
		return nil
	}
	return []Warning{newWarning(WarnNullLikeName, found,
		"these names may stand for a missing value, but count as models").WithAdvice("{Exclude} leaves them out")}
}

// NullValues is [NullModels] for the values of a dimension, which may be crossed.
func NullValues(dimension string, values []string) []Warning {
	var parts []string
	for _, value := range values {
		parts = append(parts, strings.Split(value, " + ")...)
	}
	found := nullsAmong(parts)
	if len(found) == 0 {
		return nil
	}
	return []Warning{newWarning(WarnNullLikeName, nil, fmt.Sprintf(
		"these values of %s may stand for a missing one, but make slices unless their cells are emptied: %s",
		message.Printable(dimension), message.List(found)))}
}

// ModelWarnings words what is odd about the names of the models on a board.
func ModelWarnings(models []string) []Warning {
	warnings := NullModels(models)
	for _, names := range SimilarNames(models) {
		warnings = append(warnings, newWarning(WarnSimilarNames, names,
			"these names differ only in letter case, and are ranked apart").WithAdvice("{Rename} merges them"))
	}
	return warnings
}

// Coverage is how the votes fall in one dimension.
type Coverage struct {
	Values  []string // those that make a slice
	Missing int64    // the votes that have none
}

// Warnings words what is odd about a dimension. noun is what Missing counts.
// A dimension that the user has not asked for, and that no vote has, is simply absent.
func (c Coverage) Warnings(dimension, noun string, asked bool) []Warning {
	warnings := NullValues(dimension, c.Values)
	dimension = message.Printable(dimension)
	if c.Missing > 0 && (len(c.Values) > 0 || asked) {
		warnings = append(warnings, newWarning(WarnMissingSliceValue, nil, fmt.Sprintf(
			"no %s is given for %s, counted overall but in none of its slices",
			dimension, message.Count(c.Missing, noun))))
	}
	for _, values := range SimilarNames(c.Values) {
		warnings = append(warnings, newWarning(WarnSimilarNames, nil, fmt.Sprintf(
			"these values of %s differ only in letter case, and are separate slices: %s",
			dimension, message.List(values))))
	}
	return warnings
}

// SimilarNames returns the sets of names that differ only in letter case, each sorted, in order.
func SimilarNames(names []string) [][]string {
	caseless := func(name string) string { return strings.ToLower(strings.ToUpper(name)) }
	var sets [][]string
	for _, set := range lists.GroupBy(names, caseless) {
		if len(set) > 1 {
			sets = append(sets, message.SortedSet(set))
		}
	}
	slices.SortFunc(sets, slices.Compare)
	return sets
}
