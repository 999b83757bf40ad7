package bt

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Observation is a number of equal votes. Summed over all observations,
// Count times WinsA, WinsB and Ties gives the [Counts] that were fitted.
type Observation struct {
	Row                int
	Count              float64
	WinsA, WinsB, Ties float64 // what one vote adds to its row
}

func (o Observation) check(rows int) error {
	if o.Row < 0 || o.Row >= rows {
		return fmt.Errorf("an observation is of row %d, but there are %d rows", o.Row, rows)
	}
	if !(min(o.Count, o.WinsA, o.WinsB, o.Ties) >= 0) || math.IsInf(o.Count+o.WinsA+o.WinsB+o.Ties, 0) {
		return fmt.Errorf("an observation of row %d has a number that is negative, or not finite", o.Row)
	}
	return nil
}

// SandwichOptions say which standard errors to find.
type SandwichOptions struct {
	// Centre gives each competitor a positive weight. A strength's error is that of its distance from its
	// group's weighted mean. Nil means equal weights.
	Centre []float64
	// Gaps lists pairs of competitors, each within one group, whose differences are wanted too.
	Gaps [][2]int32
}

// StdErrors holds the standard error of each parameter, and of each of [SandwichOptions.Gaps].
type StdErrors struct {
	Parameters
	Gaps []float64
}

// Sandwich returns robust standard errors, from H⁻¹ (Σ s sᵀ) H⁻¹. H is the curvature of the
// log-likelihood, and s the score of one vote. It solves two systems for each competitor.
func (f *Fit) Sandwich(
	ctx context.Context, observations iter.Seq[Observation], options SandwichOptions,
) (StdErrors, error) {
	if f == nil || f.solver == nil {
		return StdErrors{}, errNoFit
	}
	m := f.solver.Model
	shares, err := options.shares(m.graph)
	if err != nil {
		return StdErrors{}, err
	}
	meat, err := newMeat(f.solver, observations)
	if err != nil {
		return StdErrors{}, err
	}
	bread := newSystem(m)
	if err := bread.set(ctx, &f.solver.curvature, false); err != nil {
		return StdErrors{}, err
	}

	n := m.graph.vertices
	gapsAt := make([][]int, n)
	for i, gap := range options.Gaps {
		gapsAt[gap[0]], gapsAt[gap[1]] = append(gapsAt[gap[0]], i), append(gapsAt[gap[1]], i)
	}
	variances, gaps := make([]float64, n+m.extras), make([]float64, len(options.Gaps))
	response, column := make([]float64, len(variances)), make([]float64, len(variances))
	for i := range variances {
		clear(response)
		for v := 0; v < n && i < n; v++ {
			if m.graph.group[v] == m.graph.group[i] {
				response[v] = -shares[v]
			}
		}
		response[i]++
		if err := errors.Join(ctx.Err(), bread.solve(ctx, response, fully)); err != nil {
			return StdErrors{}, err
		}
		meat.multiply(column, response)
		variances[i] = floats.Dot(response, column)
		if i >= n || len(gapsAt[i]) == 0 {
			continue
		}
		// Now column becomes the covariance of i with every parameter, which gives each gap half its variance.
		if err := bread.solve(ctx, column, fully); err != nil {
			return StdErrors{}, err
		}
		for _, g := range gapsAt[i] {
			gaps[g] += column[i] - column[options.Gaps[g][0]^options.Gaps[g][1]^int32(i)]
		}
	}

	result := StdErrors{Parameters: f.solver.parameters(roots(variances)), Gaps: roots(gaps)}
	if f.solver.problem.model == Davidson {
		result.Tie = f.Tie * variances[len(variances)-1] // the fit was of log ν
	}
	return result, nil
}

func roots(variances []float64) []float64 {
	for i, variance := range variances {
		variances[i] = math.Sqrt(max(variance, 0))
	}
	return variances
}

// shares checks the options, and returns each competitor's share of its group's mean.
func (o SandwichOptions) shares(g *graph) ([]float64, error) {
	if o.Centre != nil && len(o.Centre) != g.vertices {
		return nil, fmt.Errorf("the centre has %d weights for %d competitors", len(o.Centre), g.vertices)
	}
	for _, gap := range o.Gaps {
		if min(gap[0], gap[1]) < 0 || int(max(gap[0], gap[1])) >= g.vertices || g.group[gap[0]] != g.group[gap[1]] {
			return nil, fmt.Errorf("%d and %d are not competitors of one group", gap[0], gap[1])
		}
	}
	shares, totals := slices.Repeat([]float64{1}, g.vertices), make([]float64, len(g.sizes))
	copy(shares, o.Centre)
	for v, group := range g.group {
		if !(shares[v] > 0) || math.IsInf(shares[v], 0) {
			return nil, fmt.Errorf("competitor %d has weight %v in the centre; it must be positive and finite",
				v, shares[v])
		}
		totals[group] += shares[v]
	}
	for v, group := range g.group {
		shares[v] /= totals[group]
	}
	return shares, nil
}
