package pool

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/parallel"
)

const (
	tolerance = 1e-6 // of the largest move of a strength in one step
	maxSteps  = 200
	// The curvature is kept from one step to the next while each is at most this share of the one before.
	shrinkage = 0.3
)

// problem is the votes of one group, each count divided by φ.
type problem struct {
	slices  []slice
	virtual estimate.Wins
	centre  []float64 // w: each model's share of the centre
	workers int
}

// slice is the votes of one slice, among only its own models. For the others δ = 0.
type slice struct {
	estimate.Wins
	models []int32 // the group's number for each
}

// point is a value of the parameters.
type point struct {
	mu    []float64
	delta [][]float64 // by slice, and then by the slice's own models
}

func (at point) clone() point {
	return point{mu: slices.Clone(at.mu), delta: lists.Map(at.delta, slices.Clone)}
}

// mode is the likeliest point at one τ, with the curvature there.
type mode struct {
	*problem
	point
	variance float64 // τ², in log-odds

	// a holds each slice's A = (I + τ²·H)⁻¹, which is the share of the prior that its votes leave standing.
	a []*mat.SymDense
	// covariance is that of μ: K⁻¹, where K = H₀ + Σ (I − A)/τ² + J.
	covariance *mat.SymDense
	logDet     float64 // ln det K − Σ ln det A
}

// eachSlice shares the slices among the workers. Sums over slices are made afterwards, in order, so that
// they do not depend on the workers.
func (p *problem) eachSlice(ctx context.Context, job func(s int) error) error {
	return parallel.Each(ctx, len(p.slices), p.workers, job)
}

// findMode maximises Σ loglik(μ + δ) + loglik₀(μ) − Σ δ²/2τ² by Newton's method.
func (p *problem) findMode(ctx context.Context, tau float64, start point) (*mode, error) {
	m := &mode{problem: p, point: start.clone(), variance: tau * tau, a: make([]*mat.SymDense, len(p.slices))}
	stale, last := true, math.Inf(1)
	for range maxSteps {
		if stale {
			if err := m.setCurvature(ctx); err != nil {
				return nil, err
			}
		}
		size, err := m.step(ctx)
		switch {
		case err != nil:
			return nil, err
		case size < tolerance:
			return m, m.setCurvature(ctx)
		}
		stale, last = size > min(shrinkage*last, 1), size
	}
	return nil, bt.ErrNotConverged
}

// strengths returns μ + δ for the models of a slice.
func (m *mode) strengths(s int) []float64 {
	strengths := estimate.Pick(m.mu, m.slices[s].models)
	floats.Add(strengths, m.delta[s])
	return strengths
}

func (m *mode) setCurvature(ctx context.Context) error {
	logDets := make([]float64, len(m.slices))
	err := m.eachSlice(ctx, func(s int) (err error) {
		a := m.slices[s].Information(m.strengths(s))
		floats.Scale(m.variance, a.RawSymmetric().Data)
		for i := range m.slices[s].Models {
			a.SetSym(i, i, a.At(i, i)+1)
		}
		m.a[s] = a
		logDets[s], err = invert(a)
		return err
	})
	if err != nil {
		return err
	}

	m.covariance = m.virtual.Information(m.mu)
	k := m.covariance.RawSymmetric()
	floats.AddConst(1, k.Data)
	for s, slice := range m.slices {
		a := m.a[s].RawSymmetric()
		for i, model := range slice.models {
			row := k.Data[int(model)*k.Stride:]
			row[model] += 1 / m.variance
			for j := i; j < a.N; j++ {
				row[slice.models[j]] -= a.Data[i*a.Stride+j] / m.variance
			}
		}
	}
	m.logDet, err = invert(m.covariance)
	m.logDet += floats.Sum(logDets)
	return err
}

// step takes one Newton step, with each δ eliminated in turn, and returns its size before any shortening:
//
//	u = A·(τ²·g − δ)        Δμ = K⁻¹·(g₀ + Σ (u + δ)/τ²)        Δδ = u − (I − A)·Δμ
func (m *mode) step(ctx context.Context) (size float64, err error) {
	moves := make([][]float64, len(m.slices)) // first u, and then Δδ
	err = m.eachSlice(ctx, func(s int) error {
		gradient := m.slices[s].Score(m.strengths(s))
		floats.Scale(m.variance, gradient)
		floats.Sub(gradient, m.delta[s])
		moves[s] = multiply(m.a[s], gradient)
		return nil
	})
	if err != nil {
		return 0, err
	}
	gradient := m.virtual.Score(m.mu)
	for s, slice := range m.slices {
		for i, model := range slice.models {
			gradient[model] += (moves[s][i] + m.delta[s][i]) / m.variance
		}
	}
	muMove := multiply(m.covariance, gradient)

	size = floats.Norm(muMove, math.Inf(1))
	for s, slice := range m.slices {
		shared := estimate.Pick(muMove, slice.models)
		floats.Add(moves[s], multiply(m.a[s], shared))
		size = max(size, floats.Norm(moves[s], math.Inf(1)))
		floats.Sub(moves[s], shared)
	}
	length := 1 / max(size, 1)
	floats.AddScaled(m.mu, length, muMove)
	for s, move := range moves {
		floats.AddScaled(m.delta[s], length, move)
	}
	return size, nil
}

// evidence returns Laplace's approximation to the log-likelihood of τ, with μ and δ integrated out.
func (m *mode) evidence(ctx context.Context) (float64, error) {
	fits := make([]float64, len(m.slices))
	err := m.eachSlice(ctx, func(s int) error {
		fits[s] = m.slices[s].LogLikelihood(m.strengths(s)) - floats.Dot(m.delta[s], m.delta[s])/(2*m.variance)
		return nil
	})
	return floats.Sum(fits) + m.virtual.LogLikelihood(m.mu) - m.logDet/2, err
}

// evidenceAtZero is the evidence where τ = 0. There, all the votes are one list, and μ is their fit.
func evidenceAtZero(all estimate.Wins, strengths []float64) (float64, error) {
	k := all.Information(strengths)
	floats.AddConst(1, k.RawSymmetric().Data)
	logDet, err := invert(k)
	return all.LogLikelihood(strengths) - logDet/2, err
}

// invert replaces a positive definite matrix by its inverse, and returns the log of its old determinant.
func invert(m *mat.SymDense) (logDet float64, err error) {
	factor, ok := lapack64.Potrf(m.RawSymmetric())
	if !ok {
		return 0, bt.ErrNotConverged
	}
	for i := range factor.N {
		logDet += 2 * math.Log(factor.Data[i*factor.Stride+i])
	}
	if _, ok := lapack64.Potri(factor); !ok {
		return 0, bt.ErrNotConverged
	}
	return logDet, nil
}

func multiply(m *mat.SymDense, x []float64) []float64 {
	product := mat.NewVecDense(len(x), nil)
	product.MulVec(m, mat.NewVecDense(len(x), x))
	return product.RawVector().Data
}
