package estimate

import (
	"context"
	"errors"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate/dependence"
)

// Fitted is the fit of some groups, with its resamples. Intervals are functions of it.
// Its models are numbered from 0, which is the sample's model Offset.
type Fitted struct {
	*subsample
	Values []float64   // the ratings, then the coefficients
	Draws  [][]float64 // for each of Values, what it was in each resample; nil without resamples
	Fit    *bt.Fit     // nil for Elo

	Thin    []int32 // the sample's models that called for the automatic prior or, under Elo, would have
	Rescued int     // the resamples that had no maximum, and were given a prior

	Clusters [2]ClusterColumn // by column of the tally
	// LoneBallot says that the votes are a single ballot, which shows no spread, and so gives no intervals.
	LoneBallot bool

	rule       *dependence.Rule // nil if the votes stand alone
	design     *design          // nil for Elo
	remainders [][]float64      // the draws of each rating, less their linear part; nil unless Steady
}

// Fit fits consecutive groups of a sample together, and then the resamples that the settings ask for.
// The models in a [*bt.NoMaximumError] are the sample's.
func Fit(ctx context.Context, sample *Sample, groups []Group, settings Settings) (*Fitted, error) {
	f := &Fitted{subsample: newSubsample(sample, groups, &settings)}
	f.LoneBallot = f.isLoneBallot()
	fit := []func(context.Context) error{f.maximize, f.findDependence, f.bootstrap}
	if settings.Elo {
		fit = []func(context.Context) error{f.playElo, f.findDependence}
	}
	for _, step := range fit {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// maximize finds the maximum of the likelihood of the real and the virtual votes.
func (f *Fitted) maximize(ctx context.Context) error {
	d := newDesign(f.subsample)
	model, err := bt.NewModel(d.Design)
	if err != nil {
		return err
	}
	d.model = model
	counts := d.newCounts()
	d.newFiller()(counts, d.drawable())
	f.Thin = d.choosePriors(counts)
	d.addPriors(counts, make(virtualVotes, d.Models), nil)

	f.Fit, err = model.Fit(ctx, counts)
	if none, ok := errors.AsType[*bt.NoMaximumError](err); ok {
		for _, models := range [][]int{none.Unbeaten, none.Winless} {
			for i := range models {
				models[i] += int(f.Offset)
			}
		}
	}
	if err != nil {
		return err
	}
	f.design, f.Values = d, d.values(nil, f.Fit.Parameters)
	return nil
}

// values returns the ratings and then the coefficients, in the storage of into.
func (d *design) values(into []float64, p bt.Parameters) []float64 {
	into = d.flatten(into, p)
	d.setRatings(into, p.Strengths)
	return into
}

func (d *design) flatten(into []float64, p bt.Parameters) []float64 {
	into = append(append(into[:0], p.Strengths...), p.Coefficients...)
	if d.Ties != bt.HalfWins {
		into = append(into, p.Tie)
	}
	return into
}
