// Package pool lets the slices of one dimension borrow strength from each other.
//
// A model's strength in a slice is μ + δ. μ is shared by all slices, and has no prior but the virtual votes of
// the overall board. Each δ is normal about 0 with the deviation τ, which the votes decide: where slices are
// alike τ is small and they all come near the overall board, and where they differ each keeps more to itself.
//
// For each group of the overall board:
//
//  1. Every count is divided by the dispersion φ, which allows for ties, weights and clusters.
//  2. At one τ, Newton's method finds the mode of μ and δ. The curvature there gives each strength a variance,
//     and τ its evidence, which is the log-likelihood with μ and δ integrated out (Laplace's method).
//  3. The strengths are averaged over a grid of τ, each with the weight of its evidence.
//
// The dimension matters if some τ has much more evidence than τ = 0. A standout is a model whose record in a
// slice is far from what the overall board predicts. Nothing is random.
package pool

import (
	"context"
	"math"

	"github.com/btrank/btrank/internal/estimate"
)

// Result is the pooled slices of one dimension.
type Result struct {
	// Ratings holds, for each slice, the rating of each of its models by its id in the store.
	// They are centred as the overall board is.
	Ratings   []map[int32]estimate.Estimate
	Verdict   Verdict    // from the largest group
	Standouts []Standout // from every group, the most surprising first
}

// Fit pools slices, which between them hold each of the whole's votes once.
func Fit(ctx context.Context, whole *estimate.Whole, slices []*estimate.Sample, workers int) (*Result, error) {
	groups, err := split(ctx, whole, slices, workers)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	for range slices {
		result.Ratings = append(result.Ratings, map[int32]estimate.Estimate{})
	}
	var tested []Standout
	for number, g := range groups {
		verdict, err := g.pool(ctx, result.Ratings)
		if err != nil {
			return nil, err
		}
		cells, variance, err := g.surprises(ctx)
		if err != nil {
			return nil, err
		}
		if matters := verdict.Matters; matters != nil && *matters && variance < minVariance {
			verdict.Matters = nil
		}
		if number == 0 {
			result.Verdict = verdict
		}
		tested = append(tested, cells...)
	}
	result.Standouts = holm(tested)
	return result, nil
}

// group is one group of the overall board, with its votes in each slice that has some.
type group struct {
	fit        *estimate.Fitted
	ids        []int32   // of its models, in the store
	strengths  []float64 // on the overall board
	parts      []estimate.Part
	dispersion estimate.Dispersion
	workers    int
}

// With fewer models than this, a slice is too little work to hand to another goroutine.
const minModelsToShare = 20

func split(ctx context.Context, whole *estimate.Whole, slices []*estimate.Sample, workers int) ([]group, error) {
	parts, err := whole.Split(ctx, len(slices), workers, func() estimate.Sampler {
		return func(slice int) (*estimate.Sample, error) { return slices[slice], nil }
	})
	groups := make([]group, len(whole.Fits))
	for number, fit := range whole.Fits {
		groups[number] = group{
			fit: fit, ids: whole.Sample.Models[fit.Offset:][:fit.Models], strengths: fit.Strengths(),
			parts: parts[number], dispersion: estimate.DispersionOf(parts[number]...), workers: workers,
		}
		if fit.Models < minModelsToShare {
			groups[number].workers = 1
		}
	}
	return groups, err
}

// pool adds the group's models to the ratings of each slice.
func (g *group) pool(ctx context.Context, ratings []map[int32]estimate.Estimate) (Verdict, error) {
	p := g.problem()
	grid, err := p.explore(ctx, g.strengths)
	if err != nil {
		return Verdict{}, err
	}
	tau, strengths := grid.average()
	for s, slice := range p.slices {
		for i, model := range slice.models {
			ratings[g.parts[s].Index][g.ids[model]] = g.rating(strengths[s][i])
		}
	}
	atZero, err := evidenceAtZero(divided(g.fit.Wins(), g.dispersion.Value()).Plus(p.virtual), g.strengths)
	return g.verdict(tau, 2*max(grid.maxEvidence()-atZero, 0)), err
}

func (g *group) problem() *problem {
	dispersion := g.dispersion.Value()
	virtual := g.fit.VirtualWins(g.fit.Priors[0])
	p := &problem{virtual: divided(virtual, dispersion), centre: g.fit.CentreWeights, workers: g.workers}
	for _, part := range g.parts {
		wins, models := part.Compact()
		p.slices = append(p.slices, slice{divided(wins, dispersion), models})
	}
	return p
}

// divided divides every count, in place.
func divided(wins estimate.Wins, by float64) estimate.Wins {
	for i := range wins.Pairs {
		wins.Pairs[i].WinsA /= by
		wins.Pairs[i].WinsB /= by
	}
	return wins
}

func (g *group) rating(strength moments) estimate.Estimate {
	e := estimate.Estimate{Value: estimate.Centre + estimate.PointsPerLogit*strength.mean}
	if !g.fit.LoneBallot {
		e.SetNormal(estimate.PointsPerLogit*math.Sqrt(max(strength.variance, 0)), g.fit.Plan.Level)
	}
	return e
}
