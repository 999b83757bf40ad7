package estimate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/internal/parallel"
)

// meeting is one model's votes against one opponent in one period.
type meeting struct {
	period      int
	opponent    int32
	residual    float64 // its wins less those that the fit predicts
	information float64 // n·p·(1 − p)
}

// step is the likeliest step of one model.
type step struct {
	Change
	fit      *Fitted
	model    int32     // its number in the fit
	tests    float64   // how many its P must allow for
	variance float64   // V
	h, sh    []float64 // h is the model's row of the information in the votes before the step, and sh is Σh
}

// testSteps returns the likeliest step of each model of a fit that can be tested. This is a score test for a
// change point: a model's [Surprise] in its votes up to each period in which it played. With Σ the inverse of the
// information in all the votes, V = h[model] − hᵀΣh.
func testSteps(ctx context.Context, f *Fitted, periods []Part, dispersion float64) ([]step, error) {
	if len(periods) < 2 {
		return nil, nil
	}
	inverse, err := f.Covariance()
	if err != nil {
		return nil, err
	}
	covariance := mat.DenseCopyOf(inverse)
	meetings := meetingsOf(periods, f.Strengths())
	steps := make([]step, f.Models)
	err = parallel.Each(ctx, f.Models, f.Plan.Workers, func(model int) error {
		steps[model] = likeliestStep(int32(model), meetings[model], covariance, dispersion)
		steps[model].fit = f
		return nil
	})
	return slices.DeleteFunc(steps, func(s step) bool { return s.h == nil }), err
}

// meetingsOf returns the meetings of each model, oldest first.
func meetingsOf(periods []Part, strengths []float64) [][]meeting {
	meetings := make([][]meeting, len(strengths))
	for _, p := range periods {
		for _, pair := range p.Pairs {
			if residual, information := pair.derivatives(strengths); information > 0 {
				meetings[pair.A] = append(meetings[pair.A], meeting{p.Index, pair.B, residual, information})
				meetings[pair.B] = append(meetings[pair.B], meeting{p.Index, pair.A, -residual, information})
			}
		}
	}
	return meetings
}

// likeliestStep follows one model through its meetings. The step has no h if no period can be tested.
func likeliestStep(model int32, meetings []meeting, covariance *mat.Dense, dispersion float64) step {
	models, _ := covariance.Dims()
	h, sh := make([]float64, models), make([]float64, models)
	add := func(to int32, information float64) {
		h[to] += information
		floats.AddScaled(sh, information, covariance.RawRowView(int(to)))
	}
	var total, before, score float64
	for _, m := range meetings {
		total += m.information
	}

	best := step{model: model}
	for i := 0; i+1 < len(meetings); i++ {
		m, next := meetings[i], meetings[i+1]
		add(m.opponent, -m.information)
		before, score = before+m.information, score+m.residual
		if next.period == m.period {
			continue
		}
		add(model, before-h[model])
		s := newSurprise(score, before-floats.Dot(h, sh), dispersion)
		// One unit of information in the later votes is what V ≥ 1 asks of the earlier ones.
		if total-before < 1 || !s.Testable() {
			continue
		}
		best.tests++
		if best.tests == 1 || math.Abs(s.Z) > math.Abs(best.Z) {
			best.Change = Change{until: m.period, Since: next.period, Z: -s.Z, P: s.P()} // worse before is a rise
			best.variance, best.h, best.sh = s.Variance, append(best.h[:0], h...), append(best.sh[:0], sh...)
		}
	}
	return best
}

// correlation returns that of the z of two steps of different models, were nothing to change.
// The covariance of their scores is the information in the votes that both count, less hᵀΣh′.
func (s *step) correlation(other *step) float64 {
	if s.fit != other.fit {
		return 0
	}
	if other.until < s.until {
		s, other = other, s
	}
	return (s.h[other.model] - floats.Dot(s.h, other.sh)) / math.Sqrt(s.variance*other.variance)
}
