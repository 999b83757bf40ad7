package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/btrank/btrank/internal/message/usage"
)

func TestPlanDefaults(t *testing.T) {
	for options, want := range map[Options]Plan{
		{Workers: 2}:                                         {100, 0.95, 1, 2},
		{Workers: 2, Level: 0.99}:                            {199, 0.99, 1, 2},
		{Workers: 2, Level: 0.9, Resamples: 19}:              {19, 0.9, 1, 2},
		{Workers: 2, Resamples: 39, Seed: 7}:                 {39, 0.95, 7, 2},
		{Workers: 2, Resamples: NoResamples, Seed: ZeroSeed}: {0, 0.95, 0, 2},
	} {
		if got, err := NewPlan(options); got != want || err != nil {
			t.Errorf("NewPlan(%+v) = %+v, %v; want %+v", options, got, err, want)
		}
	}
}

func TestPlanRefusals(t *testing.T) {
	for _, options := range []Options{
		{Resamples: 38}, {Resamples: -2}, {Resamples: 1e9}, {Level: 95}, {Level: math.NaN()},
		{Level: 0.9999999}, {Seed: -2}, {Workers: -1},
	} {
		if _, err := NewPlan(options); !errors.Is(err, usage.Err) {
			t.Errorf("NewPlan(%+v) gave %v", options, err)
		}
	}
}

func TestRunDependsOnSeedAndNumberAlone(t *testing.T) {
	run := func(plan Plan) []uint64 {
		drawn := make([]uint64, plan.Resamples)
		err := plan.Run(t.Context(), func() Resampler {
			return func(number int, rng *rand.Rand) error {
				drawn[number] = rng.Uint64()
				return nil
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		return drawn
	}
	alone := run(Plan{Resamples: 50, Seed: 1, Workers: 1})
	if many := run(Plan{Resamples: 80, Seed: 1, Workers: 7}); !slices.Equal(alone, many[:50]) {
		t.Error("workers or the number of resamples changed the draws")
	}
	all := append(run(Plan{Resamples: 50, Seed: 2, Workers: 1}), alone...)
	slices.Sort(all)
	if len(slices.Compact(all)) != 100 {
		t.Error("two resamples share a stream")
	}
}

func TestRunStops(t *testing.T) {
	plan := Plan{Resamples: 100, Workers: 4}
	failing := func() Resampler {
		return func(number int, _ *rand.Rand) error {
			if number >= 17 {
				return fmt.Errorf("resample %d", number)
			}
			return nil
		}
	}
	if err := plan.Run(t.Context(), failing); err == nil || err.Error() != "resample 17" {
		t.Errorf("got %v, want the lowest failure", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := plan.Run(ctx, failing); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

// The reference is numpy: quantile(method="weibull"), and std(ddof=1).
func TestSummarize(t *testing.T) {
	got := Summarize([]float64{9, 1, 4, 25, 16, 49, 36, 64}, 0.6)
	want := Summary{Median: 20.5, Lower: 3.4, Upper: 52, StdError: 22.58317958127243}
	for i, difference := range []float64{got.Median - want.Median, got.Lower - want.Lower, got.Upper - want.Upper, got.StdError - want.StdError} {
		if math.Abs(difference) > 1e-12 {
			t.Errorf("field %d: got %+v, want %+v", i, got, want)
		}
	}
	if got := Summarize(nil, 0.95); !math.IsNaN(got.Median) {
		t.Errorf("no values gave %+v", got)
	}
}
