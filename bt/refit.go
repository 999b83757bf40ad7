package bt

import (
	"context"
	"errors"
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
	plain := s.plain(&s.problem) && !s.graph.hasLoop
	byChord := plain && s.system.reusesFactors() && s.setOdds(s.point)
	byJacobi := plain && s.system.mixing == wellMixed && s.setOdds(s.point)
	switch {
	case byChord:
		s.setCrosstable(&s.problem)
		s.gradientPlain(&s.problem)
	case byJacobi:
		s.diagonalPlain(&s.problem)
	default:
		s.evaluate(&s.problem, s.point)
	}
	r.start.score = append(r.start.score, s.gradient...)

	if err := s.checkMaximum(); err != nil {
		return Parameters{}, err
	}
	if byChord && s.chord(r.start) || byJacobi && s.jacobi(ctx) {
		return s.parameters(s.point), nil
	}
	if byChord || byJacobi {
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
