package bt

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bt/internal/vector"
)

// On a well-mixed graph, conjugate gradients with a diagonal preconditioner need fewer steps than this.
const maxPlainSteps = 100

// laplacian solves systems in the curvature of the strengths, which is a weighted graph Laplacian.
// With a fresh, exact factor that is one substitution. Otherwise the factor preconditions conjugate
// gradients: because the core is too large to factor, or because an older factor is close enough.
type laplacian struct {
	*graph
	weights []float64 // of each edge

	factor *factor // the one in use
	own    *factor // storage for a new one; factor may instead be shared with other goroutines
	fresh  bool    // factor is of the present weights
	mixing mixing

	// The diagonal now, and when factor was computed. Scaling an old factor by their ratio
	// follows the competitors whose few votes change the most between resamples.
	diagonal, factored []float64

	residual, preconditioned, direction, image, scale, core, sums []float64
}

func newLaplacian(g *graph) *laplacian {
	column := func() []float64 { return make([]float64, g.vertices) }
	return &laplacian{
		graph: g, diagonal: column(), factored: column(), scale: column(),
		residual: column(), preconditioned: column(), direction: column(), image: column(),
		core: g.elimination.newCoreScratch(), sums: make([]float64, 2*len(g.sizes)),
	}
}

// reusesFactors reports whether factoring costs more than a few steps with an old factor.
func (l *laplacian) reusesFactors() bool {
	return l.elimination.exact() && l.elimination.solvesPerFactoring() >= 8
}

// adopt starts from the factor of another laplacian, which stays unchanged.
func (l *laplacian) adopt(other *laplacian) {
	l.factor, l.fresh, l.mixing = other.factor, false, other.mixing
	copy(l.factored, other.factored)
}

// set changes the weights. With reuse, it keeps the old factor for as long as that pays.
func (l *laplacian) set(weights []float64, reuse bool) error {
	l.weights, l.fresh = weights, false
	if l.reusesFactors() || !l.elimination.exact() {
		l.setDiagonal()
	}
	if !reuse || l.factor == nil || !l.reusesFactors() {
		return l.refactor()
	}
	for v, now := range l.diagonal {
		l.scale[v] = 1
		if now > 0 {
			l.scale[v] = math.Sqrt(l.factored[v] / now)
		}
	}
	return nil
}

func (l *laplacian) setDiagonal() {
	diagonal, weights := l.diagonal, l.weights
	a, b := l.a[:len(weights)], l.b[:len(weights)]
	clear(diagonal)
	for edge := 0; edge < len(weights); {
		v, sum := a[edge], 0.0
		for ; edge < len(weights) && a[edge] == v; edge++ {
			if b[edge] != v {
				diagonal[b[edge]] += weights[edge]
				sum += weights[edge]
			}
		}
		diagonal[v] += sum
	}
}

func (l *laplacian) refactor() error {
	if l.own == nil {
		l.own = newFactor(l.graph)
	}
	l.factor, l.fresh, l.own.mixing = l.own, true, l.mixing
	copy(l.factored, l.diagonal)
	ok := l.factor.compute(l.weights, l.diagonal)
	l.mixing = l.factor.mixing
	if !ok {
		return ErrNotConverged
	}
	return nil
}

// accuracy returns the error that a solution may have, given its largest element.
type accuracy func(size float64) float64

// fully is as accurate as rounding allows.
func fully(size float64) float64 { return 1e-11 * size }

// roughly is for a step that is itself an approximation. [laplacian.solve] holds it to about two digits.
func roughly(size float64) float64 { return size }

// forNewton is accurate enough to keep Newton's convergence quadratic.
func forNewton(size float64) float64 { return max(1e-10, size*min(0.05, 0.1*size)) }

// solve replaces x, which sums to 0 in each group, by the solution of Laplacian·solution = x.
func (l *laplacian) solve(ctx context.Context, x []float64, accurate accuracy) error {
	if !l.fresh {
		if l.conjugateGradients(ctx, x, accurate, l.elimination.solvesPerFactoring()) {
			return nil
		}
		if err := l.refactor(); err != nil {
			return err
		}
	}
	if l.elimination.exact() {
		l.factor.solve(x, l.core)
		return nil
	}
	// Such a preconditioner understates the error in slow directions, so it is held to a finer accuracy.
	finer := func(size float64) float64 { return accurate(size) / 100 }
	if l.mixing == wellMixed {
		if l.conjugateGradients(ctx, x, finer, maxPlainSteps) {
			return nil
		}
		l.mixing = bottlenecked
		if err := l.refactor(); err != nil {
			return err
		}
	}
	if l.conjugateGradients(ctx, x, finer, 1000+10*l.vertices) {
		return nil
	}
	return cmp.Or(ctx.Err(), ErrNotConverged)
}

// balance removes what rounding has added to the sum of each group, which iterating could never remove.
// The heaviest vertices take it, as they notice it least.
func (l *laplacian) balance(x []float64) {
	clear(l.sums)
	for v, group := range l.group {
		l.sums[2*group] += x[v]
		l.sums[2*group+1] += l.diagonal[v]
	}
	for v, group := range l.group {
		x[v] -= l.diagonal[v] * l.sums[2*group] * invert(l.sums[2*group+1])
	}
}

// conjugateGradients solves by preconditioned conjugate gradients. It leaves x as it was unless it converges.
func (l *laplacian) conjugateGradients(
	ctx context.Context, x []float64, accurate accuracy, steps int,
) (converged bool) {
	solution := make([]float64, len(x))
	copy(l.residual, x)
	clear(l.direction)
	previous := 1.0
	for range steps + 1 {
		l.precondition()
		if maxAbs(l.preconditioned) <= accurate(maxAbs(solution)) {
			copy(x, solution)
			return true
		}
		progress := floats.Dot(l.residual, l.preconditioned)
		floats.AddScaledTo(l.direction, l.preconditioned, progress/previous, l.direction)
		l.multiply(l.image, l.weights, l.direction)
		length := progress / floats.Dot(l.direction, l.image)
		if !(length > 0) || math.IsInf(length, 0) || ctx.Err() != nil {
			return false
		}
		floats.AddScaled(solution, length, l.direction)
		floats.AddScaled(l.residual, -length, l.image)
		previous = progress
	}
	return false
}

func (l *laplacian) precondition() {
	if l.fresh {
		l.balance(l.residual)
		copy(l.preconditioned, l.residual)
		l.factor.solve(l.preconditioned, l.core)
		return
	}
	floats.MulTo(l.preconditioned, l.residual, l.scale)
	l.factor.solve(l.preconditioned, l.core)
	floats.Mul(l.preconditioned, l.scale)
}

// multiply sets product to the Laplacian of weights times x.
func (g *graph) multiply(product, weights, x []float64) {
	clear(product)
	var start int32
	for _, run := range g.runs {
		vector.AddFlows(product, x, run.a, g.b[start:run.end], weights[start:])
		start = run.end
	}
}

// maxAbs returns the largest absolute value, or NaN if there is one.
func maxAbs(values []float64) float64 {
	var bits uint64 // without their sign, floats are ordered as their bits are, with NaN above all
	for _, x := range values {
		bits = max(bits, math.Float64bits(x)&^(1<<63))
	}
	return math.Float64frombits(bits)
}
