// Package evalue holds the one rule by which a lead is called settled.
//
// A p-value keeps its level for one look at the votes. An e-value keeps it however often one looks: if the
// true gap is 0 or less, the chance that it ever reaches 1/α is at most α (Ville's inequality).
package evalue

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message/limit"
)

// mixture is the prior on a true gap: two half-normals, with deviations in points.
// The narrow one finds small gaps soonest, and the wide one large gaps.
var mixture = [...]struct{ weight, deviation float64 }{{0.75, 50}, {0.25, 400}}

const (
	// MaxMargin bounds a margin, in points.
	MaxMargin = 100_000

	minTail     = 1e-300 // keeps a normal quantile finite
	minStdError = 1e-9   // keeps z finite
	// power is the chance that more votes should have of settling a gap.
	power = 0.8
	// maxTieShare keeps a board of nearly all ties from promising that a few votes will do.
	maxTieShare = 0.9
)

// Gap is one model's estimate less another's.
type Gap struct {
	Points   float64
	StdError float64
	Freedom  float64 // the degrees of freedom of StdError; +Inf for independent votes
}

// Reversed returns the gap as the other model sees it.
func (g Gap) Reversed() Gap {
	g.Points = -g.Points
	return g
}

// LogEvidence returns ln E for a true gap above −margin. E is the likelihood ratio of a one-sided normal
// mixture test (Robbins's method of mixtures). For a gap g with the error s, and each deviation c,
//
//	z = (g + margin) / s,  k = c² / (c² + s²),  e(c) = 2·√(1 − k)·Φ(z·√k)·exp(k·z²/2)
//
// and E is the weighted mean of the e(c).
func (g Gap) LogEvidence(margin float64) float64 {
	s := max(g.StdError, minStdError)
	z := normalScore((g.Points+margin)/s, g.Freedom)
	var terms [len(mixture)]float64
	for i, part := range mixture {
		both := math.Hypot(part.deviation, s)
		terms[i] = math.Log(2*part.weight*s/both) + logScaledCDF(z*part.deviation/both)
	}
	return floats.LogSumExp(terms[:])
}

// normalScore returns the normal value that has the same tail as Student's t.
func normalScore(t, freedom float64) float64 {
	if math.IsInf(freedom, 1) {
		return t
	}
	tail := max(estimate.TwoSidedP(t, freedom)/2, minTail)
	return math.Copysign(distuv.UnitNormal.Quantile(tail), t)
}

// logScaledCDF returns ln(Φ(x)·exp(x²/2)).
func logScaledCDF(x float64) float64 {
	if x < -30 { // Φ is about to underflow, and the series for Mills's ratio is good to 8 digits
		return math.Log((1 - 1/(x*x) + 3/(x*x*x*x)) / (-x * math.Sqrt(2*math.Pi)))
	}
	return math.Log(math.Erfc(-x/math.Sqrt2)/2) + x*x/2
}

// Threshold is the log evidence at which a gap is settled.
type Threshold float64

// ForPair returns ln(1/α), for two models that were named before their votes were seen. α is 1 − level.
func ForPair(level float64) Threshold { return Threshold(-math.Log(1 - level)) }

// ForPlaces returns ln(places·models/α), for the gaps between the first places and the rest.
// The votes chose who holds those places, and Bonferroni's correction pays for that.
func ForPlaces(places, models int, level float64) Threshold {
	return ForPair(level) + Threshold(math.Log(float64(places)*float64(models)))
}

// Clears reports whether the true gap is settled to be above −margin.
func (t Threshold) Clears(g Gap, margin float64) bool { return g.LogEvidence(margin) >= float64(t) }

// MinMargin returns the least margin, in whole hundredths of a point, at which all the gaps are cleared.
// It is nil if a gap is, or if not even [MaxMargin] will do.
func (t Threshold) MinMargin(gaps ...*Gap) *float64 {
	const steps = 100 * MaxMargin
	needed := 0
	for _, g := range gaps {
		if g == nil {
			return nil
		}
		needed = max(needed, sort.Search(steps+1, func(n int) bool { return t.Clears(*g, float64(n)/100) }))
	}
	if needed > steps {
		return nil
	}
	return new(float64(needed) / 100)
}

// MoreVotes returns how many further votes between two models, each on a new prompt, would clear their gap
// four times in five if it is the true one. It is nil if the gap is not above −margin.
//
// Information adds up. After v votes, with a chance p at that gap and a share t of ties, the error s′ has
// 1/s′² = 1/s² + v·p·(1 − p)/(1 − t) in log-odds. The answer is the least v at which g − 0.8416·s′ is cleared.
func (t Threshold) MoreVotes(g Gap, margin, tieShare float64) *int64 {
	distance := g.Points + margin
	if distance <= estimate.SameRating {
		return nil
	}
	// Few degrees of freedom count as a larger error, or a gap on three prompts would seem to need no vote.
	s := max(g.StdError, minStdError)
	s = max(s, distance/normalScore(distance/s, g.Freedom))

	perVote := estimate.WinChance(g.Points) * estimate.WinChance(-g.Points) / (1 - min(tieShare, maxTieShare))
	perVote /= estimate.PointsPerLogit * estimate.PointsPerLogit
	shortfall := distuv.UnitNormal.Quantile(power)
	low, high := int64(0), int64(limit.Votes)
	for low < high {
		votes := (low + high) / 2
		later := 1 / math.Sqrt(1/(s*s)+float64(votes)*perVote)
		if t.Clears(Gap{g.Points - shortfall*later, later, math.Inf(1)}, margin) {
			high = votes
		} else {
			low = votes + 1
		}
	}
	return &low
}
