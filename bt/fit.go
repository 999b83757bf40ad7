package bt

import (
	"context"
	"math"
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
	if err := s.checkMaximum(); err != nil {
		return nil, err
	}
	s.startTie()
	s.evaluate(&s.problem, s.point)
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
