package estimate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
)

// draws holds the resampled values of some statistics, each statistic's side by side.
type draws struct {
	resamples int
	values    []float64
}

func newDraws(statistics, resamples int) draws {
	return draws{resamples, make([]float64, statistics*resamples)}
}

func (d draws) set(resample int, values []float64) {
	for statistic, value := range values {
		d.values[statistic*d.resamples+resample] = value
	}
}

func (d draws) of(statistic int) []float64 { return d.values[statistic*d.resamples:][:d.resamples] }

// summarize describes each statistic, and then the gaps between some. Two ratings of one resample move
// together, which is why overlapping intervals do not say whether one model is above another.
func (d draws) summarize(level float64, gaps [][2]int32) []bootstrap.Summary {
	statistics := len(d.values) / d.resamples
	summaries, differences := make([]bootstrap.Summary, statistics+len(gaps)), make([]float64, d.resamples)
	for i, gap := range gaps {
		a, b := d.of(int(gap[0])), d.of(int(gap[1]))
		for resample := range differences {
			differences[resample] = a[resample] - b[resample]
		}
		summaries[statistics+i] = bootstrap.Summarize(differences, level)
	}
	for statistic := range statistics {
		summaries[statistic] = bootstrap.Summarize(d.of(statistic), level)
	}
	return summaries
}

// samplers returns one sampler of the clusters, or else one of each group's kinds.
func (d *design) samplers() ([]*bootstrap.Sampler, error) {
	if d.clusters > 0 {
		sampler, err := bootstrap.NewSampler(slices.Repeat([]int64{1}, d.clusters))
		return []*bootstrap.Sampler{sampler}, err
	}
	var samplers []*bootstrap.Sampler
	start := 0
	for _, stratum := range d.strata {
		sampler, err := bootstrap.NewSampler(d.kinds.count[start:stratum.kindsEnd])
		if err != nil {
			return nil, err
		}
		samplers, start = append(samplers, sampler), stratum.kindsEnd
	}
	return samplers, nil
}

func (d *design) bootstrap(ctx context.Context, fit *bt.Fit, statistics int, result *Result) ([]bootstrap.Summary, error) {
	samplers, err := d.samplers()
	if err != nil {
		return nil, err
	}
	all := newDraws(statistics, d.Plan.Resamples)
	var rescued atomic.Int64
	err = d.Plan.Run(ctx, func() bootstrap.Resampler {
		r := &resampler{
			design: d, samplers: samplers, refitter: fit.NewRefitter(),
			drawn: make([]int64, len(d.kinds.row)), counts: d.newCounts(), virtual: make(virtual, d.models),
		}
		var values []float64
		return func(number int, rng *rand.Rand) error {
			r.draw(rng)
			parameters, err := r.refitter.Refit(ctx, r.counts)
			if err != nil && ctx.Err() == nil {
				rescued.Add(1)
				parameters, err = r.rescue(ctx, err, rng)
			}
			if err != nil {
				return fmt.Errorf("resample %d: %w", number+1, err)
			}
			values = d.values(values, parameters)
			all.set(number, values)
			d.tick()
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	result.Rescued = max(result.Rescued, int(rescued.Load()))
	return all.summarize(d.Plan.Level, d.gaps), nil
}

// resampler is the scratch space of one goroutine.
type resampler struct {
	*design
	samplers []*bootstrap.Sampler
	refitter *bt.Refitter

	drawn, times []int64 // of each kind, and of each cluster
	counts       bt.Counts
	virtual      virtual
}

func (r *resampler) draw(rng *rand.Rand) {
	if r.clusters > 0 {
		r.times = r.samplers[0].Draw(rng, r.times)
		for kind, cluster := range r.kinds.cluster {
			r.drawn[kind] = r.kinds.count[kind] * r.times[cluster]
		}
	} else {
		rest := r.drawn
		for _, sampler := range r.samplers {
			rest = rest[len(sampler.Draw(rng, rest)):]
		}
	}
	r.fill(r.counts, r.drawn)
	for group, weight := range r.priors {
		if weight > 0 {
			r.addPrior(r.counts, r.virtual, group, weight, rng)
		}
	}
}

// rescue refits a resample that has no maximum, with a prior. Dropping it instead would drop just the
// resamples that show how little is known.
func (r *resampler) rescue(ctx context.Context, cause error, rng *rand.Rand) (bt.Parameters, error) {
	helped := make([]bool, len(r.groups))
	help := func(group int) {
		if !helped[group] && r.priors[group] < AutoWeight {
			r.addPrior(r.counts, r.virtual, group, AutoWeight, rng)
		}
		helped[group] = true
	}
	if none, ok := errors.AsType[*bt.NoMaximumError](cause); ok {
		for _, model := range slices.Concat(none.Unbeaten, none.Winless) {
			help(r.groupOf(model))
		}
		if parameters, err := r.refitter.Refit(ctx, r.counts); err == nil {
			return parameters, nil
		}
	}
	for group := range r.groups {
		help(group)
	}
	for row := r.firstGuard; row < len(r.A); row++ {
		r.counts.WinsA[row], r.counts.WinsB[row] = AutoWeight, AutoWeight
	}
	return r.refitter.Refit(ctx, r.counts)
}
