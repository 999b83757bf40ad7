package estimate

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/lists"
)

// SameRating is how near two ratings must be to count as equal.
const SameRating = 1e-6

// setSteadyMedians replaces the median of each rating's draws by a less noisy estimate of the same thing.
//
// Nearly all the spread of a resampled rating lies in its linear part L = H⁻¹·g, the first Newton step of
// its refit. L is nearly symmetric about 0, so taking it out leaves the median where it is.
func (f *Fitted) setSteadyMedians(ratings []Estimate) {
	draws := make([]float64, f.Plan.Resamples)
	for model, remainders := range f.remainders {
		copy(draws, remainders)
		ratings[model].Median = bootstrap.Summarize(draws, f.Plan.Level).Median
	}
	for _, group := range f.groups {
		start, end := f.span(group)
		var sorted []*Estimate
		for model := start; model < end; model++ {
			sorted = append(sorted, &ratings[model])
		}
		slices.SortStableFunc(sorted, func(x, y *Estimate) int { return cmp.Compare(y.Value, x.Value) })
		tied := func(above, below *Estimate) bool { return above.Value-below.Value <= SameRating }
		for equals := range lists.Runs(sorted, tied) {
			shareMedian(equals)
		}
	}
}

// shareMedian gives models with equal estimates, or a model alone, one median inside all their intervals.
func shareMedian(equals []*Estimate) {
	var shared float64
	for _, e := range equals {
		shared += e.Median / float64(len(equals))
	}
	for _, e := range equals {
		shared = min(max(shared, e.Lower), e.Upper)
	}
	for _, e := range equals {
		e.Median = shared
	}
}
