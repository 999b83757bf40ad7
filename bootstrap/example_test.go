package bootstrap_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/btrank/btrank/bootstrap"
)

// An interval for a share: 620 successes in 1,000 trials.
func Example() {
	plan, err := bootstrap.NewPlan(bootstrap.Options{Resamples: 2000})
	if err != nil {
		log.Fatal(err)
	}
	sampler, err := bootstrap.NewSampler([]int64{620, 380})
	if err != nil {
		log.Fatal(err)
	}

	shares := make([]float64, plan.Resamples)
	err = plan.Run(context.Background(), func() bootstrap.Resampler {
		var counts []int64 // one worker's scratch space
		return func(number int, rng *rand.Rand) error {
			counts = sampler.Draw(rng, counts)
			shares[number] = float64(counts[0]) / 1000
			return nil
		}
	})
	if err != nil {
		log.Fatal(err)
	}

	summary := bootstrap.Summarize(shares, plan.Level)
	fmt.Printf("%.2f, from %.2f to %.2f\n", summary.Median, summary.Lower, summary.Upper)
	// Output: 0.62, from 0.59 to 0.65
}
