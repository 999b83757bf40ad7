package estimate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
)

// Estimate is a number with its uncertainty.
type Estimate struct {
	Value float64 // the fit to all votes
	// Summary holds only where HasInterval. With sandwich errors its Median is Value.
	bootstrap.Summary
	HasInterval bool
	Widening    float64 // the factor by which shared prompts and voters stretched the interval
}

// SetNormal gives the estimate the interval of a normal distribution about its value.
func (e *Estimate) SetNormal(stdError, level float64) {
	z := NormalQuantile(level)
	e.Median, e.StdError, e.HasInterval = e.Value, stdError, true
	e.Lower, e.Upper = e.Value-z*stdError, e.Value+z*stdError
}

// Estimates returns each of the values, and then the gaps between some pairs, each within one group.
func (f *Fitted) Estimates(ctx context.Context, gaps [][2]int32) ([]Estimate, error) {
	estimates := make([]Estimate, len(f.Values)+len(gaps))
	for i, value := range f.Values {
		estimates[i].Value = value
	}
	for i, gap := range gaps {
		estimates[len(f.Values)+i].Value = f.Values[gap[0]] - f.Values[gap[1]]
	}
	if err := f.setPlainIntervals(ctx, estimates, gaps); err != nil || !estimates[0].HasInterval {
		return estimates, err
	}
	for i := range f.Values {
		if !f.isStandIn(i) {
			f.widen(&estimates[i], f.widening(int32(i), int32(i), estimates[i].StdError))
		}
	}
	for i, gap := range gaps {
		e := &estimates[len(f.Values)+i]
		f.widen(e, f.widening(gap[0], gap[1], e.StdError))
	}
	if tie := &estimates[len(f.Values)-1]; f.TieModel != bt.HalfWins {
		tie.Lower = max(tie.Lower, 0)
	}
	return estimates, nil
}

// setPlainIntervals takes each vote to stand alone.
func (f *Fitted) setPlainIntervals(ctx context.Context, estimates []Estimate, gaps [][2]int32) error {
	switch {
	case f.Intervals == Sandwich && !f.LoneBallot:
		return f.setSandwichIntervals(ctx, estimates, gaps)
	case f.Draws != nil:
		f.setBootstrapIntervals(estimates, gaps)
	}
	return nil
}

// setBootstrapIntervals takes quantiles of the draws. A gap has draws of its own: two ratings of one resample
// move together, which is why overlapping intervals do not say whether one model is above another.
func (f *Fitted) setBootstrapIntervals(estimates []Estimate, gaps [][2]int32) {
	draws := make([]float64, f.Plan.Resamples) // a copy, as summarizing sorts it
	for i := range estimates {
		if i < len(f.Draws) {
			copy(draws, f.Draws[i])
		} else {
			gap := gaps[i-len(f.Draws)]
			floats.SubTo(draws, f.Draws[gap[0]], f.Draws[gap[1]])
		}
		estimates[i].Summary, estimates[i].HasInterval = bootstrap.Summarize(draws, f.Plan.Level), true
	}
	if f.remainders != nil {
		f.setSteadyMedians(estimates[:f.Models])
	}
}

// sandwich returns robust standard errors, with those of the strengths and the gaps in points.
func (f *Fitted) sandwich(ctx context.Context, gaps [][2]int32) (bt.StdErrors, error) {
	found, err := f.Fit.Sandwich(ctx, f.design.observations, bt.SandwichOptions{Centre: f.CentreWeights, Gaps: gaps})
	floats.Scale(PointsPerLogit, found.Strengths)
	floats.Scale(PointsPerLogit, found.Gaps)
	return found, err
}

// NormalQuantile returns the z for which a normal interval at a level is ± z standard errors.
func NormalQuantile(level float64) float64 { return math.Sqrt2 * math.Erfinv(level) }

// setSandwichIntervals gives each estimate ± z of its standard errors.
func (f *Fitted) setSandwichIntervals(ctx context.Context, estimates []Estimate, gaps [][2]int32) error {
	found, err := f.sandwich(ctx, gaps)
	if err != nil {
		return err
	}
	for i, stdError := range append(f.design.flatten(nil, found.Parameters), found.Gaps...) {
		estimates[i].SetNormal(stdError, f.Plan.Level)
	}
	return nil
}

// observations yields the real votes, and then the virtual ones.
func (d *design) observations(yield func(bt.Observation) bool) {
	c, run := &d.categories, 0
	for i, count := range d.drawable() {
		category, discount := int32(i), 1.0
		if p := d.portions; p != nil {
			run += int(indicator(i == p.runs[run].end))
			category, discount = p.categories[i], p.runs[run].discount
		}
		e := c.effects[c.kind[category]]
		if !yield(bt.Observation{
			Row: int(c.row[category]), Count: float64(count),
			WinsA: discount * e.winA, WinsB: discount * e.winB, Ties: discount * e.tie,
		}) {
			return
		}
	}
	d.virtualObservations(yield)
}

func (d *design) virtualObservations(yield func(bt.Observation) bool) {
	for group, prior := range d.Priors {
		for _, row := range d.pairRows[group] {
			for _, model := range [2]int32{d.A[row], d.B[row]} {
				weight := d.virtualWeights[model]
				count := prior * d.perOpponent[model] / weight
				wins := bt.Observation{Row: int(row), Count: count, WinsA: weight}
				losses := bt.Observation{Row: int(row), Count: count, WinsB: weight}
				if count > 0 && (!yield(wins) || !yield(losses)) {
					return
				}
			}
		}
	}
}
