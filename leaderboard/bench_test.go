package leaderboard_test

import (
	"math/rand/v2"
	"testing"

	"github.com/btrank/btrank/internal/cli/sample"
	lb "github.com/btrank/btrank/leaderboard"
)

func BenchmarkAdd(b *testing.B) {
	votes := messyVotes(rand.New(rand.NewPCG(1, 1)), 1024, false)
	var tally lb.Tally
	for i := 0; b.Loop(); i++ {
		if err := tally.Add(votes[i%len(votes)]); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkRank is what a service pays to rank on a request, with 100 resamples.
func BenchmarkRank(b *testing.B) {
	_, arena := simulation{models: 130, votes: 2_000_000}.draw(rand.New(rand.NewPCG(1, 1)))
	for name, tally := range map[string]*lb.Tally{
		"the sample, 27 boards": read(b, lb.Records("sample", sample.Votes(1)), lb.TallyOptions{}, lb.ReadOptions{}),
		"130 models, overall":   tallyOf(b, lb.TallyOptions{}, arena),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				rank(b, tally, lb.Options{})
			}
		})
	}
}
