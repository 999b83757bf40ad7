package leaderboard

import "github.com/btrank/btrank/leaderboard/types"

// Warning is something that a reader of the result should know: its Code, Message, Models and Advice.
type Warning = types.Warning

// WarningCode names a kind of warning. Later versions may add codes.
type WarningCode = types.WarningCode

// The warnings about a board.
const (
	WarnPriorApplied      WarningCode = "prior_applied"      // thin data was given the automatic prior
	WarnDisconnected      WarningCode = "disconnected"       // the models fall into groups that never meet
	WarnUnstableResamples WarningCode = "unstable_resamples" // over 2.5% of resamples needed a prior
	WarnTooFewVotes       WarningCode = "too_few_votes"      // models were fitted but not listed
	WarnFewClusters       WarningCode = "few_clusters"       // too few clusters, or votes under Elo, for an interval
	WarnNotAligned        WarningCode = "not_aligned"        // a group lacks the anchor or any earlier model
	WarnFrozenVotes       WarningCode = "frozen_votes"       // votes between two frozen models were left out
	WarnSideBias          WarningCode = "side_bias"          // overall, one side wins far more than the ratings predict
)

// The warnings about the input.
const (
	WarnSkippedRows       WarningCode = "skipped_rows"        // bad rows were left out
	WarnSelfVotes         WarningCode = "self_votes"          // votes of a model against itself were left out
	WarnUnjudged          WarningCode = "unjudged"            // failed judgments were left out
	WarnNotAnonymous      WarningCode = "not_anonymous"       // rows whose anony is false were left out
	WarnRepeatedVotes     WarningCode = "repeated_votes"      // rows with a vote id already seen were left out
	WarnZeroWeight        WarningCode = "zero_weight"         // rows of weight 0 were left out
	WarnMissingSliceValue WarningCode = "missing_slice_value" // votes count overall, but in no slice of a dimension
	WarnSimilarNames      WarningCode = "similar_names"       // names or slice values differ only in case
	WarnUnknownName       WarningCode = "unknown_name"        // a model to exclude, rename or hide is in no vote
	WarnUnreadColumn      WarningCode = "unread_column"       // a column that may change the votes was not read
	WarnJoinUnmatched     WarningCode = "join_unmatched"      // rows have a key that the joined source lacks
	WarnJoinRepeated      WarningCode = "join_repeated"       // the joined source repeats keys, with equal values
	WarnOneSided          WarningCode = "one_sided"           // as the options read the outcome, a side never wins
	WarnNullLikeName      WarningCode = "null_like_name"      // a model or a slice is called NA, NULL or the like
	WarnFilterUnreadable  WarningCode = "filter_unreadable"   // a != kept cells that are not of its value's kind
	WarnFilterIdle        WarningCode = "filter_idle"         // a != or !~ matched no row
	WarnFilterOneSide     WarningCode = "filter_one_side"     // a condition on a joined column tests one side alone
	WarnShareWithCount    WarningCode = "share_with_count"    // numbers may be shares of many votes
	WarnMissingVoter      WarningCode = "missing_voter"       // votes have no voter for a ban or a cap to reach
	WarnSliceLeftOut      WarningCode = "slice_left_out"      // a slice could not be fitted
	WarnUnclustered       WarningCode = "unclustered"         // in older results: votes of one prompt stood alone
	WarnChangesUntested   WarningCode = "changes_untested"    // a history could not look for changes
)

// The warnings about [Options.Models].
const (
	WarnUndescribedModels WarningCode = "undescribed_models" // the table lacks some models
	WarnNotANumber        WarningCode = "not_a_number"       // a field of numbers has other cells too
	WarnVerdictsDropped   WarningCode = "verdicts_dropped"   // [Result.WithModels] could not redo the verdicts
)

// WarningCodes returns the codes that this package can give.
func WarningCodes() []WarningCode {
	return []WarningCode{
		WarnPriorApplied, WarnDisconnected, WarnUnstableResamples, WarnTooFewVotes, WarnFewClusters, WarnNotAligned,
		WarnSkippedRows, WarnSelfVotes, WarnRepeatedVotes, WarnZeroWeight, WarnMissingSliceValue, WarnSimilarNames,
		WarnUnknownName, WarnUnreadColumn, WarnJoinUnmatched, WarnJoinRepeated, WarnSliceLeftOut, WarnMissingVoter,
		WarnUnclustered, WarnOneSided, WarnNullLikeName, WarnFilterUnreadable, WarnFilterIdle, WarnChangesUntested,
		WarnShareWithCount, WarnFilterOneSide, WarnUndescribedModels, WarnNotANumber,
		WarnVerdictsDropped, WarnFrozenVotes, WarnSideBias, WarnUnjudged,
		WarnNotAnonymous,
	}
}

// AllWarnings returns the warnings about the input, then those of each board.
func (r *Result) AllWarnings() []Warning {
	if r == nil {
		return []Warning{}
	}
	all := append([]Warning{}, r.Warnings...)
	for _, board := range r.Boards {
		all = append(all, board.Warnings...)
	}
	return all
}
