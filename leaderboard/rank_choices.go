package leaderboard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
)

// Algorithm is the way in which votes become ratings.
type Algorithm string

// The algorithms. The zero value means BradleyTerry.
const (
	BradleyTerry Algorithm = "bt"  // maximum likelihood, which does not depend on the order of votes
	OnlineElo    Algorithm = "elo" // one update for each vote, in order; needs [TallyOptions.KeepOrder]
)

// Ties is the way in which ties enter the fit.
type Ties string

// The tie models. The zero value means TiesHalf.
const (
	TiesHalf      Ties = "half"       // half a win for each side
	TiesDrop      Ties = "drop"       // left out of the fit, though not out of the counts shown
	TiesDavidson  Ties = "davidson"   // a third outcome, with chance ∝ ν √(πi πj)
	TiesRaoKupper Ties = "rao-kupper" // a third outcome, where neither side leads by the margin η
)

// BothBadRule is the way in which a vote that both answers are bad enters the fit.
type BothBadRule string

// The rules for both-bad votes. The zero value means BothBadTie.
const (
	BothBadTie  BothBadRule = "tie"  // as a tie does
	BothBadDrop BothBadRule = "drop" // left out of the fit, though not out of the counts shown
)

// Intervals is the way in which intervals are found.
type Intervals string

// The interval methods. The zero value means IntervalsBootstrap.
const (
	IntervalsBootstrap Intervals = "bootstrap" // quantiles of refits to resampled votes
	IntervalsSandwich  Intervals = "sandwich"  // the estimate ± z robust standard errors
	IntervalsNone      Intervals = "none"      // the estimate alone
)

// RankBy is the number that becomes [Entry.Rating] and sets the rank.
type RankBy string

// The numbers to rank by. The zero value means RankByMedian where there are resamples.
const (
	RankByMedian      RankBy = "median"       // the median of the resampled ratings, less the noise of the draws
	RankByPlainMedian RankBy = "plain-median" // their median as drawn, which depends more on the seed
	RankByEstimate    RankBy = "estimate"     // the fit to all votes; steadier on a board that is often refreshed
)

// Prior is the number of virtual wins, and of virtual losses, that each model is given.
// It keeps the rating of a model that won or lost everything finite.
type Prior float64

// The priors that are not a weight.
const (
	// AutoPrior is 0.5 in a group where some model has fewer than 10 wins or 10 losses,
	// or where the votes alone have no maximum. Elsewhere it is none.
	AutoPrior Prior = 0
	// NoPrior is exact maximum likelihood, which fails with a [*NoMaximumError] if there is none.
	NoPrior Prior = -1
)

// String returns "auto", or the weight.
func (p Prior) String() string {
	if p == AutoPrior {
		return "auto"
	}
	return strconv.FormatFloat(max(float64(p), 0), 'g', -1, 64)
}

// MarshalJSON writes "auto", or the weight as a number, which is 0 for [NoPrior].
func (p Prior) MarshalJSON() ([]byte, error) {
	if p == AutoPrior {
		return json.Marshal(p.String())
	}
	return json.Marshal(max(float64(p), 0))
}

// UnmarshalJSON reads what [Prior.MarshalJSON] writes.
func (p *Prior) UnmarshalJSON(data []byte) error {
	if string(data) == `"auto"` {
		*p = AutoPrior
		return nil
	}
	var weight float64
	if err := json.Unmarshal(data, &weight); err != nil || weight < 0 {
		return fmt.Errorf(`the prior is %.40q, not "auto" or a weight`, data)
	}
	*p = cmp.Or(Prior(weight), NoPrior)
	return nil
}

// Anchor fixes the scale by giving one model a rating.
type Anchor struct {
	Model  string  `json:"model"`
	Rating float64 `json:"rating"`
}
