package estimate

import (
	"context"
	"errors"
	"math"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
)

// fit estimates a unit by maximum likelihood.
func (u *unit) fit(ctx context.Context, result *Result) error {
	d := newDesign(u)
	model, err := bt.NewModel(d.Design)
	if err != nil {
		return err
	}
	counts, scratch := d.newCounts(), make(virtual, d.models)
	d.fill(counts, d.kinds.count)
	result.Thin = append(result.Thin, d.choosePriors(model, counts)...)
	for group, weight := range d.priors {
		if weight > 0 {
			d.addPrior(counts, scratch, group, weight, nil)
		}
	}
	fit, err := model.Fit(ctx, counts)
	if none, ok := errors.AsType[*bt.NoMaximumError](err); ok {
		for _, models := range [][]int{none.Unbeaten, none.Winless} {
			for i := range models {
				models[i] += int(u.offset)
			}
		}
	}
	if err != nil {
		return err
	}

	values := d.values(nil, fit.Parameters)
	var summaries []bootstrap.Summary
	switch {
	case d.clusters == 1: // resampling one cluster, or summing its score, shows no spread
	case d.Sandwich:
		summaries, err = d.sandwich(ctx, fit, values)
	case d.Plan.Resamples > 0:
		summaries, err = d.bootstrap(ctx, fit, len(values), result)
	}
	d.report(result, values, summaries)
	return err
}

// values returns the ratings and then the coefficients, in the storage of into.
func (d *design) values(into []float64, p bt.Parameters) []float64 {
	into = d.flatten(into, p)
	d.rate(into, p.Strengths)
	return into
}

func (d *design) flatten(into []float64, p bt.Parameters) []float64 {
	into = append(append(into[:0], p.Strengths...), p.Coefficients...)
	if d.Ties != bt.HalfWins {
		into = append(into, p.Tie)
	}
	return into
}

// sandwich returns normal intervals about the values and the gaps.
func (d *design) sandwich(ctx context.Context, fit *bt.Fit, values []float64) ([]bootstrap.Summary, error) {
	found, err := fit.Sandwich(ctx, d.observations, bt.SandwichOptions{Centre: d.says, Gaps: d.gaps})
	if err != nil {
		return nil, err
	}
	z := math.Sqrt2 * math.Erfinv(d.Plan.Level)
	var summaries []bootstrap.Summary
	add := func(value, stdError float64) {
		summaries = append(summaries, bootstrap.Summary{Median: value, Lower: value - z*stdError, Upper: value + z*stdError, StdError: stdError})
	}
	for i, stdError := range d.flatten(nil, found.Parameters) {
		if i < d.models {
			stdError *= PointsPerLogit
		}
		add(values[i], stdError)
	}
	if tie := &summaries[len(summaries)-1]; d.Ties != bt.HalfWins {
		tie.Lower = max(tie.Lower, 0)
	}
	for i, gap := range d.gaps {
		add(values[gap[0]]-values[gap[1]], found.Gaps[i]*PointsPerLogit)
	}
	return summaries, nil
}

// observations yields the real votes, and then the virtual ones, each of which stands alone.
func (d *design) observations(yield func(bt.Observation) bool) {
	k := &d.kinds
	for kind, row := range k.row {
		o := bt.Observation{Row: int(row), Count: float64(k.count[kind]), WinsA: k.winA[kind], WinsB: k.winB[kind]}
		if k.tie != nil {
			o.Ties = k.tie[kind]
		}
		if k.cluster != nil {
			o.Cluster = int(k.cluster[kind]) + 1
		}
		if !yield(o) {
			return
		}
	}
	for group, weight := range d.priors {
		for _, row := range d.pairsOf(group) {
			count := weight * (d.opponents[d.A[row]] + d.opponents[d.B[row]])
			if count > 0 && (!yield(bt.Observation{Row: int(row), Count: count, WinsA: 1}) || !yield(bt.Observation{Row: int(row), Count: count, WinsB: 1})) {
				return
			}
		}
	}
}
