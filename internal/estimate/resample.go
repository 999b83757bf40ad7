package estimate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/message/limit"
)

func (f *Fitted) needsDraws() bool { return f.Plan.Resamples > 0 && !f.LoneBallot }

func newDraws(values, resamples int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, values*resamples), resamples))
}

// setDraw records the values of one resample.
func (f *Fitted) setDraw(resample int, values []float64) {
	for i, value := range values {
		f.Draws[i][resample] = value
	}
	if f.Resampled != nil && f.Offset == 0 {
		f.Resampled()
	}
}

// bootstrap refits the resamples of a Bradley–Terry fit.
func (f *Fitted) bootstrap(ctx context.Context) error {
	if !f.needsDraws() {
		return nil
	}
	d := f.design
	samplers := make([]*bootstrap.Sampler, len(d.strata))
	for group, counts := range d.strata {
		var err error
		if samplers[group], err = bootstrap.NewSampler(counts); err != nil {
			return err
		}
	}
	f.Draws = newDraws(len(f.Values), f.Plan.Resamples)
	if f.Steady {
		f.remainders = newDraws(f.Models, f.Plan.Resamples)
	}
	var rescued atomic.Int64
	list := d.listByKind()
	err := f.Plan.Run(ctx, func() bootstrap.Resampler {
		r := &resampler{design: d, refitter: f.Fit.NewRefitter(), rescued: &rescued}
		r.counts, r.virtual = d.newCounts(), make(virtualVotes, d.Models)
		drawn, fill := make([]int64, len(d.drawable())+1), d.newFiller()
		if list != nil {
			fill = list.fill
		}
		return func(number int, rng *rand.Rand) error {
			rest := drawn
			for _, sampler := range samplers {
				rest = rest[len(sampler.Draw(rng, rest)):]
			}
			fill(r.counts, drawn)
			r.addPriors(r.counts, r.virtual, rng)
			if err := r.refitInto(ctx, f, number, rng); err != nil {
				return fmt.Errorf("resample %d: %w", number+1, err)
			}
			return nil
		}
	})
	f.Rescued = int(rescued.Load())
	return err
}

// resampler refits resamples. It is the scratch space of one goroutine.
type resampler struct {
	*design
	refitter *bt.Refitter
	rescued  *atomic.Int64 // shared by all

	counts   bt.Counts
	virtual  virtualVotes
	refitted []float64
}

// refitInto fits the counts that were drawn, and records them as one of f's resamples.
func (r *resampler) refitInto(ctx context.Context, f *Fitted, number int, rng *rand.Rand) (err error) {
	parameters, failure := r.refitter.Refit(ctx, r.counts)
	var linear []float64 // taken before a rescue, whose prior is no part of it
	if r.Steady {
		linear, err = r.refitter.FirstStep(ctx)
	}
	if failure != nil && err == nil {
		r.rescued.Add(1)
		parameters, err = r.rescue(ctx, failure, rng)
	}
	if err != nil {
		return err
	}

	r.refitted = r.values(r.refitted, parameters)
	f.setDraw(number, r.refitted)
	if r.Steady {
		r.setRatings(r.refitted, floats.SubTo(linear, parameters.Strengths, linear))
		for model, remainders := range f.remainders {
			remainders[number] = r.refitted[model]
		}
	}
	return nil
}

// heaviestRescue is a prior that outweighs any number of votes.
const heaviestRescue = 100 * limit.Votes

// rescue refits a resample that has no maximum, with a prior. Dropping it instead would drop just the
// resamples that show how little is known.
func (r *resampler) rescue(ctx context.Context, cause error, rng *rand.Rand) (bt.Parameters, error) {
	helped := make([]bool, len(r.groups))
	help := func(group int) {
		if !helped[group] && r.Priors[group] < AutoWeight {
			r.addPrior(r.counts, r.virtual, group, AutoWeight, rng)
		}
		helped[group] = true
	}
	if none, ok := errors.AsType[*bt.NoMaximumError](cause); ok {
		for _, model := range slices.Concat(none.Unbeaten, none.Winless) {
			help(r.groupOf(r.Offset + int32(model)))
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
	parameters, err := r.refitter.Refit(ctx, r.counts)

	// There is now a maximum. But beside heavy votes a light prior can leave it too flat to be found,
	// and the original fit may be too far out to start from.
	for weight := AutoWeight; err != nil && ctx.Err() == nil && weight < heaviestRescue; weight *= 10 {
		var fit *bt.Fit
		fit, err = r.model.Fit(ctx, r.counts)
		if err == nil {
			return fit.Parameters, nil
		}
		for group := range r.groups {
			r.addPrior(r.counts, r.virtual, group, weight, nil)
		}
		for row := r.firstGuard; row < len(r.A); row++ {
			r.counts.WinsA[row] += weight
			r.counts.WinsB[row] += weight
		}
	}
	return parameters, err
}
