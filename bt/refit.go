package bt

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"
)

// Refitter fits counts that are near those of a [Fit], such as resamples of them. It starts from that
// fit, reuses its factor, and allocates little. It is not safe for concurrent use: make one for each goroutine.
type Refitter struct {
	from, solver *solver
	start        *start
}

// start is where the last refit set out.
type start struct {
	score []float64 // of its counts, at the original fit; empty if they were malformed
	step  []float64 // empty until it has been solved for
}

// NewRefitter returns a refitter that starts from this fit.
func (f *Fit) NewRefitter() *Refitter {
	if f == nil || f.solver == nil {
		return &Refitter{} // whose methods say so
	}
	return &Refitter{from: f.solver, solver: newSolver(f.solver.Model), start: &start{}}
}

// Refit is [Model.Fit], to within about 10^-8. The result does not depend on earlier calls,
// and its slices are overwritten by the next.
func (r *Refitter) Refit(ctx context.Context, counts Counts) (Parameters, error) {
	if r == nil || r.from == nil {
		return Parameters{}, errNoFit
	}
	s := r.solver
	r.start.score, r.start.step = r.start.score[:0], r.start.step[:0]
	if err := s.setCounts(counts); err != nil {
		return Parameters{}, err
	}
	copy(s.point, r.from.point)
	s.system.adopt(r.from.system.laplacian)
	if r.from.problem.model == HalfWins {
		s.startTie()
	}
	byChord := s.plain(&s.problem) && s.system.reusesFactors() && s.setOdds(s.point)
	if byChord {
		s.gradientPlain(&s.problem)
	} else {
		s.evaluate(&s.problem, s.point)
	}
	r.start.score = append(r.start.score, s.gradient...)

	if err := s.checkMaximum(); err != nil {
		return Parameters{}, err
	}
	if byChord {
		if s.chord(r.start) {
			return s.parameters(s.point), nil
		}
		s.evaluate(&s.problem, s.point)
	}
	if err := s.newton(ctx, refitTolerance, true); err != nil {
		return Parameters{}, err
	}
	return s.parameters(s.point), nil
}

// FirstStep returns the change in each strength that the last call of [Refitter.Refit] implies to first order,
// even if those counts had no maximum. That is H⁻¹·g, where H is the information of the original fit and g the
// score of the counts there. Among more than 512 competitors it may be good to only two digits.
// The slice is overwritten by the next call.
func (r *Refitter) FirstStep(ctx context.Context) ([]float64, error) {
	if r == nil || r.start == nil || len(r.start.score) == 0 {
		return nil, errors.New("there is no step before a call of Refit with valid counts")
	}
	s := r.solver
	if len(r.start.step) == 0 {
		r.start.step = append(r.start.step, r.start.score...)
		fitted := r.from.system.sharedWith(s.system.laplacian)
		if err := fitted.solve(ctx, r.start.step, roughly); err != nil {
			r.start.step = r.start.step[:0]
			return nil, err
		}
		s.graph.centre(r.start.step, s.sums)
	}
	return r.start.step[:s.graph.vertices], nil
}

// chord is the chord method: Newton steps with the curvature of the original fit, which cost only a gradient
// each. On well-voted data each gains a digit or two. It gives up, somewhere on the way, if they gain less.
// The gradient at the point must be known.
func (s *solver) chord(start *start) (converged bool) {
	const (
		slowest  = 0.3 // the most that a step may be of the one before
		accuracy = refitTolerance * refitTolerance
	)
	for steps, previous := 0, 1/slowest; ; steps++ {
		s.system.factor.solve(s.gradient, s.system.core)
		s.graph.centre(s.gradient, s.sums)
		if steps == 0 {
			start.step = append(start.step, s.gradient...)
		}
		size := largest(s.gradient)
		rate := size / previous
		if !(rate <= slowest) {
			return false
		}
		floats.Add(s.point, s.gradient)
		// The steps to come form a geometric series.
		if size == 0 || steps > 0 && size*rate/(1-rate) <= accuracy {
			return true
		}
		if !s.setOdds(s.point) {
			return false
		}
		s.gradientPlain(&s.problem)
		previous = size
	}
}
