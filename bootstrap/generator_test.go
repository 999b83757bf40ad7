package bootstrap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/btrank/btrank/bootstrap"
)

func TestDrawingWithoutAGenerator(t *testing.T) {
	sampler, err := bootstrap.NewSampler([]int64{30, 0, 70})
	if err != nil {
		t.Fatal(err)
	}
	if got := sampler.Draw(nil, nil); got[0]+got[2] != 100 || got[1] != 0 {
		t.Errorf("got %v", got)
	}
}

func TestGeneratorIsThatOfRun(t *testing.T) {
	plan := bootstrap.Plan{Resamples: 5, Seed: 7, Workers: 2}
	err := plan.Run(t.Context(), func() bootstrap.Resampler {
		return func(number int, rng *rand.Rand) error {
			if got, want := plan.Generator(number).Uint64(), rng.Uint64(); got != want {
				t.Errorf("resample %d starts with %d, want %d", number, got, want)
			}
			return nil
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
