package bt

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// A step moves a rating in a logistic tail by about 1, and counts of 10^15 put it 35 out.
	maxSteps = 300
	// After this many steps, Newton's method gives up its short cuts.
	maxShortcutSteps = 30

	// Newton's method stops after a step that changes no logit by more than this. As it converges
	// quadratically, the error that is left is about the square: 10^-12 for a fit and 10^-8 for a refit.
	fitTolerance   = 1e-6
	refitTolerance = 1e-4
)

// solver is the scratch space of one goroutine's fits.
type solver struct {
	*derivatives
	system *system
	search *search

	problem            problem
	point, step, trial []float64
	sums               []float64 // one for each group
}

func newSolver(m *Model) *solver {
	size := m.graph.vertices + m.extras
	return &solver{
		derivatives: newDerivatives(m), system: newSystem(m), search: newSearch(m),
		point: make([]float64, size), step: make([]float64, size), trial: make([]float64, size),
		sums: make([]float64, len(m.graph.sizes)),
	}
}

// setCounts checks counts and makes them the problem to solve.
func (s *solver) setCounts(counts Counts) error {
	total, err := s.total(counts)
	if err != nil {
		return err
	}
	s.problem = problem{counts, total, s.design.Ties}
	if total.ties == 0 {
		s.problem.Ties, s.problem.model = nil, HalfWins
	}
	return nil
}

// checkMaximum returns an error if the problem is seen to have no maximum.
func (s *solver) checkMaximum() error {
	if err := s.search.checkMaximum(s.problem.Counts); err != nil {
		return err
	}
	if s.problem.model != HalfWins && s.problem.wins == 0 {
		return errOnlyTies
	}
	return nil
}

// newton is the damped Newton–Raphson method, θ ← θ + t·H⁻¹g, for the score g, the information H and a share
// t ≤ 1. The point must have been evaluated. With reuse, an old factor may precondition the solves.
func (s *solver) newton(ctx context.Context, tolerance float64, reuse bool) error {
	for steps := range maxSteps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if steps == maxShortcutSteps {
			// Rough solves can miss a weak link that these counts have and the first ones had not.
			reuse, s.system.mixing = false, bottlenecked
		}
		accuracy := fully
		if reuse {
			accuracy = forNewton
		}
		copy(s.step, s.gradient)
		err := s.system.set(ctx, &s.curvature, reuse)
		if err == nil {
			err = s.system.solve(ctx, s.step, accuracy)
		}
		if err != nil {
			return s.explain(err, steps)
		}

		worst, usual := s.stepSize()
		if worst <= tolerance {
			floats.Add(s.point, s.step)
			s.graph.centre(s.point, s.sums)
			return nil
		}
		if math.IsNaN(worst) || math.IsInf(worst, 0) {
			return ErrNotConverged
		}
		s.advance(damping(usual), damping(worst))
	}
	return s.explain(ErrNotConverged, maxSteps)
}

// stepSize returns how far the step could move the logit of any row, and how far if controls had their usual size.
func (s *solver) stepSize() (worst, usual float64) {
	n := s.graph.vertices
	var bits uint64 // as in maxAbs
	for edge, a := range s.graph.a {
		bits = max(bits, math.Float64bits(s.step[a]-s.step[s.graph.b[edge]])&^(1<<63))
	}
	worst = math.Float64frombits(bits)
	if s.problem.model != HalfWins {
		change := math.Abs(s.step[len(s.step)-1])
		if s.problem.model == RaoKupper {
			change *= 3 / math.Tanh(s.point[len(s.point)-1]) // curvature grows without bound as η nears 0
		}
		worst += change
	}
	usual = worst
	for j := range s.largest {
		worst += math.Abs(s.step[n+j]) * s.largest[j]
		usual += math.Abs(s.step[n+j]) * s.typical[j]
	}
	return worst, usual
}

// damping returns the share of a Newton step that is sure to raise the likelihood, given the step's size:
// max(1, log(1 + size)) / size, and at most 1. A logistic curvature changes by at most a factor of e for each
// unit that its logit moves (generalized self-concordance). So this needs no line search, and no likelihood,
// whose differences large counts would round away.
func damping(size float64) float64 {
	if size <= 1 {
		return 1
	}
	return max(1, math.Log1p(size)) / size
}

// advance moves by a share of the step, and evaluates there. An outlier in a control makes the safe share
// tiny, so it first tries bolder ones: the likelihood is concave, and has risen wherever it is still rising.
func (s *solver) advance(bold, safe float64) {
	if last := len(s.point) - 1; s.problem.model == RaoKupper && s.step[last] < 0 {
		maxShare := s.point[last] / -s.step[last] / 2 // keeps η positive
		bold, safe = min(bold, maxShare), min(safe, maxShare)
	}
	for share := bold; ; share /= 2 {
		if share < 2*safe {
			share = safe
		}
		floats.AddScaledTo(s.trial, s.point, share, s.step)
		s.evaluate(&s.problem, s.trial)
		if share == safe || floats.Dot(s.gradient, s.step) >= 0 {
			s.point, s.trial = s.trial, s.point
			return
		}
	}
}

// explain names the extra that is to blame for a failure after some steps. The strengths alone are known
// to have a maximum, so an iteration that does not end is running away along an extra.
func (s *solver) explain(err error, steps int) error {
	extra, isUndetermined := errors.AsType[undetermined](err)
	if !isUndetermined {
		if s.extras == 0 || !errors.Is(err, ErrNotConverged) {
			return err
		}
		extra = undetermined(s.furthestExtra(s.extras))
	}
	switch j := int(extra); {
	case j == len(s.largest):
		return errOnlyTies
	case steps > 0:
		return &ControlError{j, Separating}
	case s.corner[j*s.extras+j] == 0:
		return &ControlError{j, AllZero}
	default:
		return &ControlError{j, Collinear}
	}
}

// furthestExtra returns, of the first n extras, the one that has come to move logits the most.
func (s *solver) furthestExtra(n int) int {
	effects := slices.Clone(s.point[s.graph.vertices:])
	floats.Mul(effects[:len(s.typical)], s.typical)
	for j, effect := range effects {
		effects[j] = math.Abs(effect)
	}
	return floats.MaxIdx(effects[:n])
}
