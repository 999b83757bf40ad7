package pairing

import (
	"math"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/leaderboard"
)

// The constants of [StrategyAdaptive].
const (
	// A sampler serves many draws before it learns of their votes, so no model may take them all,
	// and none may starve. These bound a weight, the median model's being 1.
	minNeed, maxNeed = 0.1, 10
	// minEvenness keeps lopsided pairs in play, and bounds the expected tries of a draw by its inverse.
	minEvenness = 0.02
)

// model is one model that can be drawn.
type model struct {
	name   string
	votes  int64
	weight float64

	group    int     // strengths compare only within one; 0 without a rating
	strength float64 // exp of the rating in log-odds
	variance float64 // of the rating, in log-odds
}

// virtualVote is the information in one evenly matched vote. It keeps every variance finite.
const virtualVote = 0.25

func entrant(name string) model { return model{name: name, variance: 1 / virtualVote} }

func rated(entry leaderboard.Entry) model {
	logOdds := (entry.Estimate - estimate.Centre) / estimate.PointsPerLogit
	strength := math.Exp(max(-150, min(150, logOdds))) // bounded, so that its square is finite
	m := model{name: entry.Model, votes: entry.Votes, group: entry.Group, strength: strength}
	// The standard error knows how well the model is linked to the rest, but a few equal
	// outcomes can make it tiny. The model's own record bounds the variance from below.
	share := max(0, min(1, entry.WinRate))
	m.variance = 1 / (virtualVote + float64(max(entry.Votes, 0))*share*(1-share))
	if entry.StdError != nil {
		stdError := *entry.StdError / estimate.PointsPerLogit
		m.variance = max(m.variance, stdError*stdError)
	}
	return m
}

// establishedVotes returns half the votes of the median model that has any, and at least 1.
func establishedVotes(models []model) int64 {
	var votes []int64
	for _, m := range models {
		if m.votes > 0 {
			votes = append(votes, m.votes)
		}
	}
	if len(votes) == 0 {
		return 1
	}
	slices.Sort(votes)
	return max(votes[len(votes)/2]/2, 1)
}

func weighNewcomers(models []model, options Options) {
	for i, m := range models {
		weight, given := options.Weights[m.name]
		if !given {
			weight = 1 + (options.NewcomerWeight-1)*max(0, 1-float64(m.votes)/float64(options.Established))
		}
		models[i].weight = weight
	}
}

// weighByNeed gives each model a weight in step with what a vote would take off its interval.
// The width goes as √v, and a vote takes v²·p(1-p) off the variance v, hence v^1.5.
func weighByNeed(models []model, options Options) {
	variances := lists.Map(models, func(m model) float64 { return m.variance })
	slices.Sort(variances)
	median := variances[(len(variances)-1)/2]
	for i, m := range models {
		models[i].weight = max(minNeed, min(maxNeed, math.Pow(m.variance/median, 1.5)))
		if weight, given := options.Weights[m.name]; given {
			models[i].weight *= weight
		}
	}
}

// evenness is 1 for equals, and for models that have no common scale yet. It falls with the
// information 4p(1-p) in their vote, and faster, to move votes from the poorer pairs to the better.
func evenness(a, b *model) float64 {
	if a.group == 0 || a.group != b.group {
		return 1
	}
	sum := a.strength + b.strength
	information := 4 * a.strength * b.strength / (sum * sum)
	return minEvenness + (1-minEvenness)*information*information*information
}
