package pool

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/parallel"
)

const (
	// falseAlarms is how often slices that are alike give a standout.
	falseAlarms = 0.05
	// criticalRatio is the 90% point of χ²(1). As τ cannot fall below 0, it too is passed 5% of the time.
	criticalRatio = 2.705543
	// With fewer votes or clusters than this for each slice, φ is too uncertain to test with.
	minUnitsPerSlice = 3
	// minVariance is the sum of V, over all models and slices, that it takes to matter. Where the favourite hardly
	// ever loses, a large τ gains evidence just by easing the pull of the virtual votes, however alike the slices.
	minVariance = 5
)

// Verdict says whether slices differ by more than chance.
type Verdict struct {
	Matters    *bool   // nil if there is too little to tell
	Tau        float64 // the mean of τ, in points
	Ratio      float64 // twice the evidence of the best τ less that of τ = 0
	Dispersion float64
}

// Standout is a model in a slice.
type Standout struct {
	Slice int
	Model int32 // its id in the store
	estimate.Surprise
}

// slices counts those in which the group has votes that the fit uses.
func (g *group) slices() (count int64) {
	for _, part := range g.parts {
		count += min(part.Dispersion.Units, 1)
	}
	return count
}

func (g *group) testable() bool {
	return g.slices() > 1 && g.dispersion.Units >= minUnitsPerSlice*g.slices()
}

func (g *group) verdict(tau, ratio float64) Verdict {
	verdict := Verdict{Tau: tau, Ratio: ratio, Dispersion: g.dispersion.Value()}
	if g.testable() {
		units := g.dispersion.Units // where they are few φ is uncertain, which raises the bar
		verdict.Matters = new(ratio > criticalRatio*float64(units-1)/float64(units-g.slices()))
	}
	return verdict
}

// surprises returns each model in each slice that can be tested, and the sum of V over them all.
func (g *group) surprises(ctx context.Context) (cells []Standout, variance float64, err error) {
	if !g.testable() {
		return nil, 0, nil
	}
	inverse, err := g.fit.Covariance()
	if err != nil {
		return nil, 0, err
	}
	tested, variances := make([][]Standout, len(g.parts)), make([]float64, len(g.parts))
	err = parallel.Each(ctx, len(g.parts), g.workers, func(s int) error {
		for model, surprise := range g.parts[s].Surprises(g.strengths, inverse, g.dispersion.Value()) {
			variances[s] += surprise.Variance
			if surprise.Testable() {
				tested[s] = append(tested[s], Standout{g.parts[s].Index, g.ids[model], surprise})
			}
		}
		return nil
	})
	return slices.Concat(tested...), floats.Sum(variances), err
}

// holm returns those that pass Holm's rule, which allows for the number of tests.
func holm(tested []Standout) []Standout {
	// Rounding keeps a mirror image, such as the two sides of one pair, in the order of slices and names.
	size := func(s Standout) float64 { return math.Round(1e6 * math.Abs(s.Z)) }
	slices.SortStableFunc(tested, func(x, y Standout) int { return cmp.Compare(size(y), size(x)) })
	for i, cell := range tested {
		if cell.P()*float64(len(tested)-i) > falseAlarms {
			return tested[:i]
		}
	}
	return tested
}
