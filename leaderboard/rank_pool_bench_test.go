package leaderboard_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func BenchmarkPool(b *testing.B) {
	for _, models := range []int{130, 500} {
		b.Run(fmt.Sprintf("%d models in 8 slices", models), func(b *testing.B) {
			rng, tally := rand.New(rand.NewPCG(1, 1)), lb.NewTally(lb.TallyOptions{})
			for slice := range 8 {
				vote := lb.Vote{Tags: map[string]string{"topic": fmt.Sprint(slice)}}
				strengths := make([]float64, models)
				for model := range strengths {
					strengths[model] = 2*float64(model)/float64(models) + 0.15*rng.NormFloat64()
				}
				for range 50_000 {
					x, y := drawPair(rng, models)
					vote.A, vote.B, vote.Outcome = modelName(x), modelName(y), drawOutcome(rng, strengths[x]-strengths[y])
					if err := tally.Add(vote); err != nil {
						b.Fatal(err)
					}
				}
			}
			for b.Loop() {
				rank(b, tally, lb.Options{Pool: true, Intervals: lb.IntervalsNone})
			}
		})
	}
}
