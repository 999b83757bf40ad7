package bt

import (
	"errors"
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bt/internal/vector"
)

// meat is Σ s sᵀ, the middle of the sandwich. It is shaped like the curvature.
type meat struct {
	*Model
	curvature
}

// Derivatives returns those of one of an observation's votes, at the maximum. They are zero for an observation that
// the fit's design has no row for.
func (f *Fit) Derivatives(o Observation) Derivatives {
	if f == nil || f.solver == nil || o.Row < 0 || o.Row >= len(f.solver.design.A) {
		return Derivatives{}
	}
	return f.solver.termsOf(o)
}

func (s *solver) termsOf(o Observation) Derivatives {
	logit := s.point[s.design.A[o.Row]] - s.point[s.design.B[o.Row]]
	if s.design.Offsets != nil {
		logit += s.design.Offsets[o.Row]
	}
	for j, control := range s.design.Controls {
		logit += s.point[s.graph.vertices+j] * control[o.Row]
	}
	return s.problem.model.terms(logit, s.point[len(s.point)-1], o.WinsA, o.WinsB, o.Ties)
}

func newMeat(fitted *solver, observations iter.Seq[Observation]) (*meat, error) {
	if observations == nil {
		return nil, errors.New("the observations are nil")
	}
	m := &meat{Model: fitted.Model, curvature: newCurvature(fitted.Model)}
	design, model := &m.design, fitted.problem.model
	squares, mixed := make([]float64, len(design.A)), make([]float64, len(design.A))
	d := newDerivatives(m.Model)
	wins, losses := d.chances(fitted.point)
	for o := range observations {
		if err := o.check(len(design.A)); err != nil {
			return nil, err
		}
		if model == HalfWins {
			slope := (o.WinsA+o.Ties/2)*losses[o.Row] - (o.WinsB+o.Ties/2)*wins[o.Row]
			squares[o.Row] += o.Count * slope * slope
			continue
		}
		t := fitted.termsOf(o)
		squares[o.Row] += o.Count * t.Slope * t.Slope
		mixed[o.Row] += o.Count * t.Slope * t.TieSlope
		m.corner[len(m.corner)-1] += o.Count * t.TieSlope * t.TieSlope
	}

	d.eachChunk(func(c *chunk, rows int) {
		copy(c.curvature, squares[c.start:])
		copy(c.mixed, mixed[c.start:])
		d.addCurvature(&m.curvature, rows, model != HalfWins)
	})
	return m, nil
}

// chances returns σ(logit) and σ(−logit) of each row. Whole columns are several times as quick as row after row.
func (d *derivatives) chances(point []float64) (wins, losses []float64) {
	wins, losses = make([]float64, len(d.design.A)), make([]float64, len(d.design.A))
	ones, zeros := slices.Repeat([]float64{1}, chunkRows), make([]float64, chunkRows)
	d.eachChunk(func(c *chunk, rows int) {
		d.setLogits(point, rows)
		// The slope of one win is σ(−logit).
		vector.LogisticTerms(losses[c.start:], c.curvature, c.logit[:rows], ones, zeros)
		floats.DivTo(wins[c.start:][:rows], c.curvature[:rows], losses[c.start:][:rows])
	})
	return wins, losses
}

// multiply sets product to the meat times x.
func (m *meat) multiply(product, x []float64) {
	n := m.graph.vertices
	m.graph.multiply(product, m.edges, x)
	for j, border := range m.border {
		floats.AddScaled(product[:n], x[n+j], border)
		product[n+j] = floats.Dot(border, x[:n])
		for k := range m.extras {
			product[n+j] += m.corner[min(j, k)*m.extras+max(j, k)] * x[n+k]
		}
	}
}
