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

// jacobi is the Jacobi–Newton iteration, θ[v] ← θ[v] + g[v]/H[v,v]: each competitor moves as if its opponents
// stood still. In a large graph that is well mixed their moves mostly cancel, and each step gains a digit.
func (s *solver) jacobi(ctx context.Context) (converged bool) {
	// The first steps are damped and shrink slowly, so they are held to a falling ceiling and not to each other.
	for ceiling := 20.0; ctx.Err() == nil; ceiling *= maxRate {
		for v, own := range s.own {
			s.step[v] = own.Slope / own.Curvature
		}
		size := maxAbs(s.step)
		if !(size <= ceiling) {
			return false
		}
		for v, step := range s.step {
			s.point[v] += step * damping(math.Abs(step))
		}
		// Such steps understate the error in slow directions, as in [laplacian.solve].
		if size <= refitAccuracy/100 {
			s.graph.centre(s.point, s.sums)
			return true
		}
		if !s.setOdds(s.point) {
			return false
		}
		s.diagonalPlain(&s.problem)
	}
	return false
}
