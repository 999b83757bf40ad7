package pool

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
)

const (
	gridSize  = 24
	gridStart = 9 // 33 points
	// A τ whose log weight is this far below the best one's adds nothing that shows.
	negligible = 7
)

// gridTau returns the k-th value of τ, in points. The grid runs from 1 to 550, evenly at first and then by
// even ratios.
func gridTau(k int) float64 { return 10 * math.Sinh((float64(k)+0.5)/5) }

// node is what is kept of the mode at one τ of the grid.
type node struct {
	point
	evidence  float64
	logWeight float64     // the evidence, with a flat prior on τ
	strengths [][]moments // nil where the weight is negligible
}

// grid is the posterior of τ. It has nodes only where they matter, and on the way there.
type grid struct {
	*problem
	nodes [gridSize]*node
	best  int // the node with the most weight
}

// explore climbs to the likeliest τ, and then goes down both sides until the weight is negligible.
func (p *problem) explore(ctx context.Context, strengths []float64) (*grid, error) {
	start := point{mu: strengths}
	for _, slice := range p.slices {
		start.delta = append(start.delta, make([]float64, slice.Models))
	}
	g := &grid{problem: p, best: gridStart}
	if err := g.visit(ctx, gridStart, start); err != nil {
		return nil, err
	}
	for _, stride := range []int{-3, 3, -1, 1} {
		for k := g.best + stride; k >= 0 && k < gridSize; k += stride {
			if err := g.visit(ctx, k, g.nodes[k-stride].point); err != nil {
				return nil, err
			}
			if climbing := stride*stride > 1; climbing && g.best != k || !g.counts(k) {
				break
			}
		}
	}
	return g, nil
}

func (g *grid) counts(k int) bool {
	return g.nodes[k] != nil && g.nodes[k].logWeight > g.nodes[g.best].logWeight-negligible
}

func (g *grid) visit(ctx context.Context, k int, start point) error {
	if g.nodes[k] != nil {
		return nil
	}
	m, err := g.findMode(ctx, gridTau(k)/estimate.PointsPerLogit, start)
	if err != nil {
		return err
	}
	evidence, err := m.evidence(ctx)
	if err != nil {
		return err
	}
	spacing := math.Hypot(gridTau(k), 10)
	g.nodes[k] = &node{point: m.point, evidence: evidence, logWeight: evidence + math.Log(spacing)}
	if g.nodes[k].logWeight > g.nodes[g.best].logWeight {
		g.best = k
	}
	if g.counts(k) {
		g.nodes[k].strengths, err = m.strengthMoments(ctx)
	}
	return err
}

// maxEvidence returns the largest evidence on the grid.
func (g *grid) maxEvidence() float64 {
	most := math.Inf(-1)
	for _, n := range g.nodes {
		if n != nil {
			most = max(most, n.evidence)
		}
	}
	return most
}

// average returns the mean of τ in points, and each strength's moments with τ integrated out.
// Taking the best τ alone would make the intervals too narrow.
func (g *grid) average() (tau float64, strengths [][]moments) {
	var nodes []*node
	var weights, taus []float64
	for k, n := range g.nodes {
		if g.counts(k) {
			nodes = append(nodes, n)
			weights = append(weights, math.Exp(n.logWeight-g.nodes[g.best].logWeight))
			taus = append(taus, gridTau(k))
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)

	parts := make([]moments, len(nodes))
	for s, slice := range g.slices {
		strengths = append(strengths, make([]moments, slice.Models))
		for i := range slice.Models {
			for k, n := range nodes {
				parts[k] = n.strengths[s][i]
			}
			strengths[s][i] = mix(weights, parts)
		}
	}
	return floats.Dot(weights, taus), strengths
}
