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
// On well-voted data each gains a digit or two. What changes most in the curvature is the diagonal of the
// competitors with few votes, so that is measured once, after the first step, and corrected for.
func (s *solver) chord(start *start) (converged bool) {
	corrections := s.trial
	clear(corrections)
	for steps, previous := 0, 1/maxRate; ; steps++ {
		floats.MulTo(s.step, corrections, s.gradient)
		s.system.factor.solve(s.gradient, s.system.core)
		floats.Add(s.gradient, s.step)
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
		if steps == 0 {
			s.diagonalPlain(&s.problem)
			s.setCorrections(corrections)
		} else {
			s.gradientPlain(&s.problem)
		}
		previous = size
	}
}

// setCorrections sets 1/H[v,v] − 1/H₀[v,v] for each competitor, to be added to the diagonal of H₀⁻¹.
// The diagonal is clamped so that the preconditioner stays positive definite. Otherwise a small step
// would not imply a small gradient.
func (s *solver) setCorrections(corrections []float64) {
	for v, old := range s.system.factored {
		corrections[v] = invert(min(max(s.own[v].Curvature, old/1.5), old*1.5)) - invert(old)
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
