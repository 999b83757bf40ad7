package leaderboard

import "github.com/btrank/btrank/leaderboard/reading"

// Method records every option that shaped the numbers of a [Result], with the defaults filled in.
// "(hidden)" stands in for the name of a hidden model.
type Method struct {
	Name      Algorithm `json:"name"`
	Ties      Ties      `json:"ties"`
	Intervals Intervals `json:"intervals"`
	Resamples int       `json:"resamples"`
	Level     float64   `json:"level"`
	Seed      int64     `json:"seed"`
	RankBy    RankBy    `json:"rank_by"`
	Prior     Prior     `json:"prior"`

	Steady       bool        `json:"steady,omitempty"`   // the median had the noise of the draws taken out
	BothBad      BothBadRule `json:"both_bad,omitempty"` // empty for the default, a tie
	K            float64     `json:"k,omitempty"`
	Cluster      string      `json:"cluster,omitempty"`
	Controls     []string    `json:"controls,omitempty"`
	Standardize  bool        `json:"standardize,omitempty"`
	PositionBias bool        `json:"position_bias,omitempty"`
	BalancePairs bool        `json:"balance_pairs,omitempty"`
	Weighted     bool        `json:"weighted,omitempty"` // some vote had a weight other than 1
	Cap          int64       `json:"cap,omitempty"`
	MinVotes     int64       `json:"min_votes,omitempty"`
	Anchor       *Anchor     `json:"anchor,omitempty"`
	Aligned      bool        `json:"aligned,omitempty"` // shifted to the scale of an earlier result
	Frozen       int         `json:"frozen,omitempty"`  // how many models kept an earlier rating on the overall board
	Hidden       int         `json:"hidden,omitempty"`  // how many models were fitted but not shown

	Pool             bool     `json:"pool,omitempty"`
	AlignedToOverall bool     `json:"aligned_to_overall,omitempty"`
	Aspects          []string `json:"aspects,omitempty"`

	Fields []string `json:"fields,omitempty"` // of [Result.Models], in the order of the table's columns
	Only   []string `json:"only,omitempty"`   // the conditions that the listed models meet

	// Only a history has these.
	Every    Period  `json:"every,omitempty"`
	Window   int     `json:"window,omitempty"`
	HalfLife float64 `json:"half_life,omitempty"`

	Reading
}

// Reading records the [ReadOptions] that decided which rows became which votes.
type Reading = reading.Record
