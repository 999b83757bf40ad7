package bt

import (
	"context"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// An extra is undetermined if the other parameters leave it less than this share of its curvature.
const minOwnCurvature = 1e-10

// system solves equations in the whole curvature [L B; Bᵀ C] by block elimination: for the strengths in the
// Laplacian L, and for the extras in the Schur complement C − BᵀL⁻¹B.
type system struct {
	*laplacian
	responses [][]float64 // L⁻¹B: how the strengths adjust to a unit of each extra
	schur     blas64.Symmetric
	cholesky  blas64.Triangular
}

func newSystem(m *Model) *system {
	s := &system{laplacian: newLaplacian(m.graph)}
	s.schur = blas64.Symmetric{Uplo: blas.Upper, Stride: m.extras, Data: make([]float64, m.extras*m.extras)}
	for range m.extras {
		s.responses = append(s.responses, make([]float64, m.graph.vertices))
	}
	return s
}

// sharedWith returns a system that solves as s does, in the scratch space of l. It leaves s unchanged,
// so any number of goroutines can have one.
func (s *system) sharedWith(l *laplacian) system {
	l.adopt(s.laplacian)
	l.weights, l.fresh = s.weights, s.fresh
	copy(l.diagonal, s.diagonal)
	shared := *s
	shared.laplacian = l
	return shared
}

// undetermined is the error for an extra, by its index, that the curvature does not pin down.
type undetermined int

func (undetermined) Error() string { return "a parameter is undetermined" }

// set prepares to solve in c. With reuse, an old factor may serve.
func (s *system) set(ctx context.Context, c *curvature, reuse bool) error {
	extras := len(c.border)
	if err := s.laplacian.set(c.edges, reuse && extras == 0); err != nil || extras == 0 {
		return err
	}
	for j, column := range c.border {
		copy(s.responses[j], column)
		if err := s.laplacian.solve(ctx, s.responses[j], fully); err != nil {
			return err
		}
	}
	if s.factorSchur(c, extras) {
		return nil
	}
	culprit := 0
	for s.factorSchur(c, culprit+1) {
		culprit++
	}
	return undetermined(culprit)
}

// factorSchur factors the Schur complement for the first n extras, and reports whether all are determined.
func (s *system) factorSchur(c *curvature, n int) (ok bool) {
	stride := s.schur.Stride
	for j := range n {
		for k := j; k < n; k++ {
			s.schur.Data[j*stride+k] = c.corner[j*stride+k] - floats.Dot(c.border[j], s.responses[k])
		}
	}
	s.schur.N = n
	s.cholesky, ok = lapack64.Potrf(s.schur)
	// Rounding lets a singular matrix through as often as not, so look at the pivots too.
	for j := 0; j < n && ok; j++ {
		pivot := s.cholesky.Data[j*stride+j]
		ok = pivot*pivot > minOwnCurvature*c.corner[j*stride+j]
	}
	return ok
}

// solve replaces x by the solution of curvature·solution = x.
func (s *system) solve(ctx context.Context, x []float64, accurate accuracy) error {
	strengths, extras := x[:s.vertices], x[s.vertices:]
	for j, response := range s.responses {
		extras[j] -= floats.Dot(response, strengths)
	}
	if err := s.laplacian.solve(ctx, strengths, accurate); err != nil || len(extras) == 0 {
		return err
	}
	lapack64.Potrs(s.cholesky, blas64.General{Rows: len(extras), Cols: 1, Stride: 1, Data: extras})
	for j, response := range s.responses {
		floats.AddScaled(strengths, -extras[j], response)
	}
	return nil
}
