package estimate

import (
	"context"
	"math"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// Ratings centre on Centre, and 400 points are odds of 10 to 1.
const (
	Centre         = 1000
	PointsPerLogit = 400 / math.Ln10
)

// Settings are the options of a fit, already checked.
type Settings struct {
	Plan     bootstrap.Plan // with no resamples if there is to be no bootstrap
	Sandwich bool

	AutoPrior bool
	Prior     float64 // unless AutoPrior

	TieModel              bt.TieModel
	DropTies, DropBothBad bool
	BalancePairs          bool
	Standardize           bool
	PositionBias          bool

	Elo bool
	K   float64

	// Resampled, if not nil, is called after each resample of a board's largest group, from any goroutine.
	Resampled func()
}

// Estimate is a number with its uncertainty.
type Estimate struct {
	Value float64 // the fit to all votes
	// Summary holds only where HasInterval. With sandwich errors its Median is Value.
	bootstrap.Summary
	HasInterval bool
}

// Result holds the estimates of one board.
type Result struct {
	Ratings      []Estimate // of each model
	Gaps         []Estimate // of each pair that was asked for, in rating points
	Coefficients []Estimate // the controls, then position, then the tie parameter
	Priors       []float64  // of each group
	Thin         []int32    // the models that called for the automatic prior

	Rescued  int // the most resamples, in any group, that had no maximum and were given a prior
	Clusters int // the fewest clusters in any group; 0 without clusters
	// Isolated lists the models whose votes fall in under FewClustersForModel clusters.
	Isolated []int32
}

// Run estimates the ratings of a sample, and the gaps between some pairs, which are each within one
// group and are sorted. The models in a [*bt.NoMaximumError] are the sample's.
func Run(ctx context.Context, sample *Sample, settings Settings, gaps [][2]int32) (*Result, error) {
	if err := checkSize(len(sample.Models), settings); err != nil {
		return nil, err
	}
	// Groups are fitted apart, unless they share coefficients.
	together := 1
	if len(sample.rows.Controls) > 0 || settings.PositionBias || settings.TieModel != bt.HalfWins {
		together = len(sample.Groups)
	}
	result := &Result{}
	for first := 0; first < len(sample.Groups); first += together {
		u := newUnit(sample, sample.Groups[first:first+together], &settings)
		for len(gaps) > 0 && gaps[0][0] < u.offset+int32(u.models) {
			u.gaps, gaps = append(u.gaps, [2]int32{gaps[0][0] - u.offset, gaps[0][1] - u.offset}), gaps[1:]
		}
		estimate := u.fit
		if settings.Elo {
			estimate = u.elo
		}
		if err := estimate(ctx, result); err != nil {
			return nil, err
		}
		if u.clusters > 0 && (result.Clusters == 0 || u.clusters < result.Clusters) {
			result.Clusters = u.clusters
		}
		result.Isolated = append(result.Isolated, u.isolated()...)
	}
	return result, nil
}

func checkSize(models int, settings Settings) error {
	if settings.Sandwich && models > limit.SandwichModels {
		return limit.Errorf("sandwich intervals take at most %s, and the board has %s; use --intervals bootstrap",
			message.Count(limit.SandwichModels, "model"), message.Integer(models))
	}
	if int64(models)*int64(settings.Plan.Resamples) > limit.ResampledValues {
		return limit.Errorf("%s of %s are more than %s ratings; lower --resamples",
			message.Count(settings.Plan.Resamples, "resample"), message.Count(models, "model"), message.Integer(limit.ResampledValues))
	}
	return nil
}

// report adds a unit's estimates to the result. values holds the ratings and then the coefficients, and
// summaries, if not nil, the same followed by the gaps.
func (u *unit) report(result *Result, values []float64, summaries []bootstrap.Summary) {
	coefficientsEnd := len(values)
	for _, gap := range u.gaps {
		values = append(values, values[gap[0]]-values[gap[1]])
	}
	estimates := make([]Estimate, len(values))
	for i, value := range values {
		if estimates[i].Value = value; summaries != nil {
			estimates[i].Summary, estimates[i].HasInterval = summaries[i], true
		}
	}
	result.Ratings = append(result.Ratings, estimates[:u.models]...)
	result.Coefficients = estimates[u.models:coefficientsEnd]
	result.Gaps = append(result.Gaps, estimates[coefficientsEnd:]...)
	result.Priors = append(result.Priors, u.priors...)
}
