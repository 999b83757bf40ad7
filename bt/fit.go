package bt

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Parameters holds a number for each parameter of a model.
type Parameters struct {
	Strengths    []float64 // θ of each competitor, in log-odds; the mean in each group is 0
	Coefficients []float64 // β of each control, in log-odds per unit
	Tie          float64   // Davidson's ν or Rao and Kupper's η; 0 without ties, and under HalfWins
}

// Fit is the maximum of the likelihood. Its methods are safe for concurrent use.
type Fit struct {
	Parameters
	solver *solver // left at the maximum, and only read from then on
}

// Fit finds the parameters under which counts are likeliest. Besides the context's, its errors are
// [*NoMaximumError], [ErrNoMaximum], [*ControlError], [ErrNotConverged], and those for malformed counts.
func (m *Model) Fit(ctx context.Context, counts Counts) (*Fit, error) {
	s := newSolver(m)
	if err := s.setCounts(counts); err != nil {
		return nil, err
	}
	s.startTie()
	if err := s.newton(ctx, fitTolerance, false); err != nil {
		return nil, err
	}
	s.problem.Counts = Counts{} // the caller may reuse them
	return &Fit{s.parameters(append([]float64{}, s.point...)), s}, nil
}

func (s *solver) startTie() {
	if s.problem.model != HalfWins {
		s.point[len(s.point)-1] = s.problem.model.start(s.problem.totals)
	}
}

// parameters returns a point in its public form, sharing its storage.
func (s *solver) parameters(point []float64) Parameters {
	n := s.graph.vertices
	p := Parameters{Strengths: point[:n:n], Coefficients: point[n : n+len(s.design.Controls)]}
	switch s.problem.model {
	case Davidson:
		p.Tie = math.Exp(point[len(point)-1])
	case RaoKupper:
		p.Tie = point[len(point)-1]
	}
	return p
}

// Refitter fits counts that are near those of a [Fit], such as resamples of them. It starts from that
// fit, reuses its factor, and allocates little. It is not safe for concurrent use: make one for each goroutine.
type Refitter struct {
	from, solver *solver
}

// NewRefitter returns a refitter that starts from this fit.
func (f *Fit) NewRefitter() *Refitter { return &Refitter{f.solver, newSolver(f.solver.Model)} }

// Refit is [Model.Fit], to within about 10^-8. The result does not depend on earlier calls,
// and its slices are overwritten by the next.
func (r *Refitter) Refit(ctx context.Context, counts Counts) (Parameters, error) {
	s := r.solver
	if err := s.setCounts(counts); err != nil {
		return Parameters{}, err
	}
	copy(s.point, r.from.point)
	s.system.adopt(r.from.system.laplacian)
	if r.from.problem.model == HalfWins {
		s.startTie()
	}
	if !s.chord() {
		if err := s.newton(ctx, refitTolerance, true); err != nil {
			return Parameters{}, err
		}
	}
	return s.parameters(s.point), nil
}

// chord is the chord method: Newton steps with the curvature of the original fit, which cost only a gradient each.
// On well-voted data each gains a digit or two. It gives up, somewhere on the way, if they gain less.
func (s *solver) chord() (converged bool) {
	const (
		slowest  = 0.3 // the most that a step may be of the one before
		accuracy = refitTolerance * refitTolerance
	)
	if !s.plain(&s.problem) || !s.system.reusesFactors() {
		return false
	}
	for steps, previous := 0, 1/slowest; s.setOdds(s.point); steps++ {
		s.gradientPlain(&s.problem)
		s.system.factor.solve(s.gradient, s.system.core)
		s.graph.centre(s.gradient, s.sums)
		size := largest(s.gradient)
		rate := size / previous
		if !(rate <= slowest) {
			break
		}
		floats.Add(s.point, s.gradient)
		// The steps to come form a geometric series.
		if size == 0 || steps > 0 && size*rate/(1-rate) <= accuracy {
			return true
		}
		previous = size
	}
	return false
}
