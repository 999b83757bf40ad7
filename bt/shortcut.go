package bt

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// A refit starts near its maximum, where steps with a rough curvature converge almost as fast as Newton's,
// and cost only a gradient each. Either method here gives up if its steps do not shrink fast enough,
// and Newton's goes on from where it stopped. Both need the plain kernels, and the gradient at the point.
const (
	maxRate       = 0.3 // the most that a step may be of the one before
	refitAccuracy = refitTolerance * refitTolerance
)

// chord is the chord method, θ ← θ + H₀⁻¹g: Newton steps with the information H₀ of the original fit.
// On well-voted data each gains a digit or two.
func (s *solver) chord(start *start) (converged bool) {
	for steps, previous := 0, 1/maxRate; ; steps++ {
		s.system.factor.solve(s.gradient, s.system.core)
		s.graph.centre(s.gradient, s.sums)
		if steps == 0 {
			start.step = append(start.step, s.gradient...)
		}
		size := maxAbs(s.gradient)
		rate := size / previous
		if !(rate <= maxRate) {
			return false
		}
		floats.Add(s.point, s.gradient)
		// The steps to come form a geometric series.
		if size == 0 || steps > 0 && size*rate/(1-rate) <= refitAccuracy {
			return true
		}
		if !s.setOdds(s.point) {
			return false
		}
		s.gradientPlain(&s.problem)
		previous = size
	}
}

// jacobi is nonlinear conjugate gradients (Fletcher and Reeves) with a Jacobi preconditioner. Each competitor's own
// step, g[v]/H[v,v], takes its opponents to stand still. In a large graph that is well mixed their moves mostly
// cancel, and each step gains a digit.
func (s *solver) jacobi(ctx context.Context) (converged bool) {
	direction, previous := s.trial, math.Inf(1)
	clear(direction)
	// The first steps are damped and shrink slowly, so they are held to a falling ceiling and not to each other.
	for ceiling := 20.0; ctx.Err() == nil; ceiling *= maxRate {
		for v := range s.own {
			s.step[v] = s.gradient[v] / s.own[v].Curvature
		}
		size := maxAbs(s.step)
		if !(size <= ceiling) {
			return false
		}
		// Such steps understate the error in slow directions, as in [laplacian.solve].
		if size <= refitAccuracy/100 {
			floats.Add(s.point, s.step)
			s.graph.centre(s.point, s.sums)
			return true
		}
		progress := floats.Dot(s.gradient, s.step)
		for v, step := range s.step {
			direction[v] = step*damping(math.Abs(step)) + progress/previous*direction[v]
		}
		if previous = progress; !s.moveAlong(direction) {
			return false
		}
	}
	return false
}

// moveAlong takes a whole step in a direction, and then the small one that the secant rule asks for. The gradient
// after that one is extrapolated, which spares a pass over the pairs.
func (s *solver) moveAlong(direction []float64) (finite bool) {
	before := s.step
	copy(before, s.gradient)
	floats.Add(s.point, direction)
	if !s.setOdds(s.point) {
		return false
	}
	s.diagonalPlain(&s.problem)
	slope := floats.Dot(s.gradient, direction)
	if more := slope / (floats.Dot(before, direction) - slope); math.Abs(more) < maxRate {
		floats.AddScaled(s.point, more, direction)
		floats.Scale(1+more, s.gradient)
		floats.AddScaled(s.gradient, -more, before)
	}
	return true
}
