package estimate

import (
	"cmp"
	"math"
	"slices"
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
		ratings[model].Median = median(draws)
	}
	for _, group := range f.groups {
		start, end := f.span(group)
		var sorted []*Estimate
		for model := start; model < end; model++ {
			sorted = append(sorted, &ratings[model])
		}
		slices.SortStableFunc(sorted, func(x, y *Estimate) int { return cmp.Compare(y.Value, x.Value) })
		for equals := range runsOfEquals(sorted, SameRating, func(e *Estimate) float64 { return e.Value }) {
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

// median reorders values, by quickselect. That is several times as quick as sorting them.
func median(values []float64) float64 {
	middle := len(values) / 2
	for low, high := 0, len(values); ; {
		// Those from low to high are neither below any before them, nor above any after.
		pivot := values[middle]
		below := low + moveBelow(values[low:high], pivot)
		if middle < below {
			high = below
			continue
		}
		low = below + moveBelow(values[below:high], math.Nextafter(pivot, math.Inf(1)))
		if middle < low || low == below { // the latter only if the pivot is not finite
			break
		}
	}
	if len(values)%2 == 1 {
		return values[middle]
	}
	lower := slices.Max(values[:middle])
	return lower + (values[middle]-lower)/2
}

// moveBelow moves the values that are below a bound to the front, and returns their number.
func moveBelow(values []float64, bound float64) (moved int) {
	for i, x := range values {
		values[i], values[moved] = values[moved], x
		var below int // in this form the compiler needs no branch
		if x < bound {
			below = 1
		}
		moved += below
	}
	return moved
}
