package bt

import (
	"context"
	"errors"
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
	if !m.prepared() {
		return nil, errNoModel
	}
	s := newSolver(m)
	if err := s.maximize(ctx, counts); err != nil {
		return nil, s.blame(ctx, counts, err)
	}
	s.problem.Counts = Counts{} // the caller may reuse them
	return &Fit{s.parameters(append([]float64{}, s.point...)), s}, nil
}

func (s *solver) maximize(ctx context.Context, counts Counts) error {
	if err := s.setCounts(counts); err != nil {
		return err
	}
	if err := s.checkMaximum(); err != nil {
		return err
	}
	s.startTie()
	s.evaluate(&s.problem, s.point)
	return s.newton(ctx, fitTolerance, false)
}

// blame tells whether the ties or a control made a fit run away. The tie parameter and a coefficient can go
// to infinity together, and then the ties are at fault only if they cannot be fitted without the controls either.
func (s *solver) blame(ctx context.Context, counts Counts, err error) error {
	control, isControl := errors.AsType[*ControlError](err)
	ranAway := errors.Is(err, errOnlyTies) || isControl && control.Problem == Separating
	if !ranAway || s.problem.model == HalfWins || len(s.design.Controls) == 0 {
		return err
	}
	design := s.design
	design.Controls = nil
	without, _ := NewModel(design)
	if _, errWithout := without.Fit(ctx, counts); errWithout != nil {
		return errWithout
	}
	if isControl {
		return err
	}
	return &ControlError{s.furthestExtra(len(s.design.Controls)), Separating}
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
