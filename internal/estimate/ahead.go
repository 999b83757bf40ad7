package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/internal/estimate/dependence"
)

// Ahead says of each pair whether its first model is ahead (+1), its second (−1), or neither (0).
// The pairs are sorted, and gaps holds their estimates. Each group's pairs are judged together by [Verdicts].
func (f *Fitted) Ahead(ctx context.Context, pairs [][2]int32, gaps []Estimate) ([]int, error) {
	if len(gaps) == 0 || !gaps[0].HasInterval {
		return make([]int, len(gaps)), nil
	}
	pValues := f.pValues(ctx, pairs, gaps)
	var verdicts []int
	for _, group := range f.groups {
		start, end := len(verdicts), len(verdicts)
		for end < len(pairs) && f.Offset+pairs[end][0] < group.EndModel {
			end++
		}
		verdicts = append(verdicts, Verdicts(gaps[start:end], pValues[start:end], f.Plan.Level)...)
	}
	return verdicts, ctx.Err()
}

// pValues tests each gap against 0.
func (f *Fitted) pValues(ctx context.Context, pairs [][2]int32, gaps []Estimate) []float64 {
	pValues := make([]float64, len(gaps))
	for i, e := range f.GapErrors(ctx, pairs) {
		pValues[i] = TwoSidedP(gaps[i].Value/e.StdError, e.Freedom)
		// Elo has no prior, so the resamples of a few votes can all agree.
		if f.Elo && min(f.votes(pairs[i][0]), f.votes(pairs[i][1])) < ProvisionalVotes {
			pValues[i] = 1
		}
	}
	return pValues
}

// GapError is what a test of a gap goes by.
type GapError struct {
	StdError float64 // in points, allowing for shared prompts and voters; infinite if it cannot be found
	Freedom  float64 // its degrees of freedom, which may be infinite
}

// GapErrors returns the errors of the gaps between some pairs, each within one group.
func (f *Fitted) GapErrors(ctx context.Context, pairs [][2]int32) []GapError {
	stdErrors, freedom := f.plainGapErrors(ctx, pairs)
	found := make([]GapError, len(pairs))
	for i, pair := range pairs {
		w := f.widening(pair[0], pair[1], stdErrors[i])
		found[i] = GapError{w.Ratio * stdErrors[i], min(w.TestFreedom, freedom)}
	}
	return found
}

// plainGapErrors takes the sandwich's standard errors where it can, since those of a hundred resamples are too
// noisy for the far tails in which many pairs are judged. For many models it would take several times as long as
// the resamples, and a fit may be too flat for one.
func (f *Fitted) plainGapErrors(ctx context.Context, pairs [][2]int32) (stdErrors []float64, freedom float64) {
	if f.Fit != nil && !f.LoneBallot && (f.Draws == nil || f.Models <= dependence.MaxDenseModels) {
		if found, err := f.sandwich(ctx, pairs); err == nil {
			return found.Gaps, math.Inf(1)
		}
	}
	stdErrors = slices.Repeat([]float64{math.Inf(1)}, len(pairs))
	draws := make([]float64, f.Plan.Resamples)
	for i := 0; f.Draws != nil && i < len(pairs); i++ {
		stdErrors[i] = stat.StdDev(floats.SubTo(draws, f.Draws[pairs[i][0]], f.Draws[pairs[i][1]]), nil)
	}
	return stdErrors, float64(max(f.Plan.Resamples-1, 1))
}

// TwoSidedP returns the chance that Student's t lies further from 0 than z does. With infinite degrees of
// freedom that is the normal's. It is 1 if z is not a number.
func TwoSidedP(z, freedom float64) float64 {
	switch {
	case math.IsNaN(z):
		return 1
	case math.IsInf(freedom, 1):
		return math.Erfc(math.Abs(z) / math.Sqrt2)
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: max(freedom, 1)}.CDF(-math.Abs(z))
}

// Verdicts returns the sign of each gap of one group that is shown to differ from 0, and 0 for the others.
//
// Among many pairs some intervals miss 0 by chance. So a gap must also pass Benjamini and Hochberg's rule:
// with the n p-values in rising order, those pass up to the last whose p(k) ≤ (1 − level)·k/n.
func Verdicts(gaps []Estimate, pValues []float64, level float64) []int {
	threshold := -1.0
	for k, p := range slices.Sorted(slices.Values(pValues)) {
		if p <= (1-level)*float64(k+1)/float64(len(pValues)) {
			threshold = p
		}
	}
	verdicts := make([]int, len(gaps))
	for i, gap := range gaps {
		if pValues[i] <= threshold && (min(gap.Value, gap.Lower) > 0 || max(gap.Value, gap.Upper) < 0) {
			verdicts[i] = cmp.Compare(gap.Value, 0)
		}
	}
	return verdicts
}
