package estimate

import (
	"math"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
)

// Ratings centre on Centre, and 400 points are odds of 10 to 1.
const (
	Centre         = 1000
	PointsPerLogit = 400 / math.Ln10
)

// WinChance returns the chance that a model beats one whose rating is lower by gap.
func WinChance(gap float64) float64 { return Logistic(gap / PointsPerLogit) }

// Intervals is a way to find intervals. Package leaderboard's Intervals has the same values.
type Intervals string

// The interval methods.
const (
	Bootstrap   Intervals = "bootstrap"
	Sandwich    Intervals = "sandwich"
	NoIntervals Intervals = "none"
)

// Settings are the options of a fit, already checked.
type Settings struct {
	Intervals Intervals
	Plan      bootstrap.Plan // with no resamples unless the intervals need them
	Steady    bool           // the median of a rating's draws is to be the steady one

	AutoPrior bool
	Prior     float64 // unless AutoPrior

	TieModel              bt.TieModel
	DropTies, DropBothBad bool
	BalancePairs          bool
	Standardize           bool
	PositionBias          bool

	Independent bool // each vote stands alone, whatever its prompt, voter or ballot
	Judges      bool // the voters are judges, so that a few of them are a chosen panel

	Elo bool
	K   float64

	// StandIn, if not nil, is [Placement.StandIn]. Its group is centred on it, and the first control is an offset.
	StandIn *int32

	KeepFits bool // in [Result.Fits]

	// Resampled, if not nil, is called after each resample of a board's largest group, from any goroutine.
	Resampled func()
}
