package bt

import (
	"errors"
	"iter"

	"gonum.org/v1/gonum/floats"
)

// meat is Σ s sᵀ, the middle of the sandwich. Votes that stand alone add up to a matrix shaped like the
// curvature. Clusters would fill a dense one, so their scores are kept apart.
type meat struct {
	*Model
	alone curvature

	clusters    map[int]int32
	scores      []clusterScore
	extraScores []float64 // clusters × extras
	projections []float64 // one for each cluster
}

// clusterScore is what one cluster's votes on one pair add to the score of a, and take from that of b.
type clusterScore struct {
	cluster, a, b int32
	score         float64
}

func newMeat(fitted *solver, observations iter.Seq[Observation]) (*meat, error) {
	if observations == nil {
		return nil, errors.New("the observations are nil")
	}
	m := &meat{Model: fitted.Model, alone: newCurvature(fitted.Model), clusters: map[int]int32{}}
	design, n, model := &m.design, m.graph.vertices, fitted.problem.model
	squares, mixed := make([]float64, len(design.A)), make([]float64, len(design.A))
	for o := range observations {
		if err := o.check(len(design.A)); err != nil {
			return nil, err
		}
		logit := fitted.point[design.A[o.Row]] - fitted.point[design.B[o.Row]]
		for j, control := range design.Controls {
			logit += fitted.point[n+j] * control[o.Row]
		}
		t := model.terms(logit, fitted.point[len(fitted.point)-1], o.WinsA, o.WinsB, o.Ties)
		if o.Cluster != 0 {
			m.addToCluster(o, t)
			continue
		}
		squares[o.Row] += o.Count * t.slope * t.slope
		if model != HalfWins {
			mixed[o.Row] += o.Count * t.slope * t.tieSlope
			m.alone.corner[len(m.alone.corner)-1] += o.Count * t.tieSlope * t.tieSlope
		}
	}
	if len(m.clusters) == 1 {
		return nil, errors.New("one cluster gives no standard error")
	}
	m.projections = make([]float64, len(m.clusters))

	d := newDerivatives(m.Model)
	d.eachChunk(func(c *chunk, rows int) {
		copy(c.curvature, squares[c.start:])
		copy(c.mixed, mixed[c.start:])
		d.addCurvature(&m.alone, rows, model != HalfWins)
	})
	return m, nil
}

func (m *meat) addToCluster(o Observation, t terms) {
	cluster, ok := m.clusters[o.Cluster]
	if !ok {
		cluster = int32(len(m.clusters))
		m.clusters[o.Cluster] = cluster
		m.extraScores = append(m.extraScores, make([]float64, m.extras)...)
	}
	m.scores = append(m.scores, clusterScore{cluster, m.design.A[o.Row], m.design.B[o.Row], o.Count * t.slope})
	extras := m.extrasOf(int(cluster))
	for j, control := range m.design.Controls {
		extras[j] += o.Count * t.slope * control[o.Row]
	}
	if m.design.Ties != HalfWins {
		extras[m.extras-1] += o.Count * t.tieSlope
	}
}

func (m *meat) extrasOf(cluster int) []float64 {
	return m.extraScores[cluster*m.extras:][:m.extras]
}

// multiply sets product to the meat times x.
func (m *meat) multiply(product, x []float64) {
	n := m.graph.vertices
	m.graph.multiply(product, m.alone.edges, x)
	for j, border := range m.alone.border {
		floats.AddScaled(product[:n], x[n+j], border)
		product[n+j] = floats.Dot(border, x[:n])
		for k := range m.extras {
			product[n+j] += m.alone.corner[min(j, k)*m.extras+max(j, k)] * x[n+k]
		}
	}

	clear(m.projections)
	for _, s := range m.scores {
		m.projections[s.cluster] += s.score * (x[s.a] - x[s.b])
	}
	clusters := float64(len(m.clusters))
	for cluster := range m.projections {
		m.projections[cluster] += floats.Dot(m.extrasOf(cluster), x[n:])
		m.projections[cluster] *= clusters / (clusters - 1)
		addScaled(product[n:], m.projections[cluster], m.extrasOf(cluster))
	}
	for _, s := range m.scores {
		product[s.a] += s.score * m.projections[s.cluster]
		product[s.b] -= s.score * m.projections[s.cluster]
	}
}
