package bootstrap_test

import (
	"testing"

	"github.com/btrank/btrank/bootstrap"
)

func TestNilAndZeroValues(t *testing.T) {
	for _, empty := range []*bootstrap.Sampler{nil, {}} {
		if drawn := empty.Draw(nil, []int64{7}); len(drawn) != 0 {
			t.Errorf("an empty sampler drew %v", drawn)
		}
	}

	for _, newResampler := range []func() bootstrap.Resampler{nil, func() bootstrap.Resampler { return nil }} {
		if err := (bootstrap.Plan{Resamples: 1}).Run(t.Context(), newResampler); err == nil {
			t.Error("a nil resampler gave no error")
		}
		if err := (bootstrap.Plan{}).Run(t.Context(), newResampler); err != nil {
			t.Errorf("a plan of no resamples: %v", err)
		}
	}
}
