package pairing_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// arena is a simulated arena that makes a new sampler after each round of votes.
type arena struct {
	models int
	spread float64 // the standard deviation of the true ratings
	round  int     // votes
	width  float64 // the mean width of the 95% intervals to reach
}

// votesNeeded returns the votes at which the mean width falls to a.width, and the mean squared error of
// the ratings then. The sampler sees only what a service would: the board of the votes so far.
func (a arena) votesNeeded(tb testing.TB, strategy pairing.Strategy, seed uint64) (votes, squaredError float64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	truth, options := map[string]float64{}, pairing.Options{Strategy: strategy}
	for i := range a.models {
		name := fmt.Sprint("m", i)
		truth[name], options.Add = a.spread*rng.NormFloat64(), append(options.Add, name)
	}
	tally := leaderboard.NewTally(leaderboard.TallyOptions{OverallOnly: true})
	var soFar *leaderboard.Result
	for before := math.Inf(1); ; {
		sampler, err := pairing.New(soFar, options)
		if err != nil {
			tb.Fatal(err)
		}
		for range a.round {
			pair := sampler.Draw(rng)
			vote := leaderboard.Vote{A: pair.A, B: pair.B, Outcome: leaderboard.WinB}
			if rng.Float64() < 1/(1+math.Pow(10, (truth[pair.B]-truth[pair.A])/400)) {
				vote.Outcome = leaderboard.WinA
			}
			if err := tally.Add(vote); err != nil {
				tb.Fatal(err)
			}
		}
		// Sandwich intervals have no noise of their own, which would blur the round at which they are narrow enough.
		if soFar, err = leaderboard.Rank(tb.Context(), tally, leaderboard.Options{Intervals: leaderboard.IntervalsSandwich}); err != nil {
			tb.Fatal(err)
		}
		var width float64
		var errors []float64
		for _, e := range soFar.Overall().Entries {
			width += (*e.Upper - *e.Lower) / float64(a.models)
			errors = append(errors, e.Estimate-truth[e.Model])
		}
		if width <= a.width {
			return float64(tally.Votes()) - float64(a.round)*(a.width-width)/(before-width), stat.Variance(errors, nil)
		}
		before = width
	}
}

// mean returns the mean votes needed in some arenas, and the root mean squared error in rating points.
func (a arena) mean(tb testing.TB, strategy pairing.Strategy, arenas int) (votes, rmse float64) {
	for seed := range arenas {
		needed, squaredError := a.votesNeeded(tb, strategy, uint64(seed))
		votes, rmse = votes+needed/float64(arenas), rmse+squaredError/float64(arenas)
	}
	return votes, math.Sqrt(rmse)
}

func TestAdaptiveSavesVotesWhereRatingsSpread(t *testing.T) {
	a := arena{models: 20, spread: 200, round: 250, width: 80}
	weights, _ := a.mean(t, pairing.StrategyWeights, 8)
	adaptive, rmse := a.mean(t, pairing.StrategyAdaptive, 8)
	if adaptive > 0.95*weights {
		t.Errorf("the adaptive strategy needed %.0f votes, and weights %.0f", adaptive, weights)
	}
	// The narrower intervals must be earned: the error is no more than they claim.
	if claimed := a.width / (2 * 1.96); rmse > 1.2*claimed {
		t.Errorf("the ratings are off by %.1f points, where the intervals claim %.1f", rmse, claimed)
	}
}

// BenchmarkVotesSaved measures the savings that docs/commands.md reports.
func BenchmarkVotesSaved(b *testing.B) {
	for _, a := range []arena{{10, 60, 200, 40}, {50, 100, 1000, 40}, {50, 200, 1000, 40}, {50, 400, 1000, 80}} {
		b.Run(fmt.Sprintf("models=%d,spread=%v,width=%v", a.models, a.spread, a.width), func(b *testing.B) {
			for b.Loop() {
				weights, weightsError := a.mean(b, pairing.StrategyWeights, 40)
				adaptive, adaptiveError := a.mean(b, pairing.StrategyAdaptive, 40)
				b.ReportMetric(weights, "votes-weights")
				b.ReportMetric(adaptive, "votes-adaptive")
				b.ReportMetric(100*(1-adaptive/weights), "%saved")
				b.ReportMetric(weightsError, "rmse-weights")
				b.ReportMetric(adaptiveError, "rmse-adaptive")
			}
		})
	}
}
