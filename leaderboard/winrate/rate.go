package winrate

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/estimate"
)

// record is one model's verdicts on one board.
type record struct {
	Entry
	verdicts []*counted // by prompt

	thin      bool // the resamples get virtual votes
	clustered bool // some verdict names its prompt
}

// prompt is the weight of the verdicts on one prompt, and how much of it the model won.
type prompt struct{ won, weight float64 }

// prompts returns the distinct prompts and how often each occurs. They are sorted by value, so the
// resamples depend on neither the order of the rows nor the prompts' names.
func (r *record) prompts() ([]prompt, []int64) {
	occurs := map[prompt]int64{}
	var wins, losses int64
	var sum prompt
	for i, v := range r.verdicts {
		if v.share > 0.5 {
			wins += v.count
		} else if v.share < 0.5 {
			losses += v.count
		}
		if v.prompt == "" {
			occurs[prompt{v.share * v.weight, v.weight}] += v.count
			continue
		}
		r.clustered = true
		weight := v.weight * float64(v.count)
		sum = prompt{sum.won + v.share*weight, sum.weight + weight}
		if i+1 == len(r.verdicts) || r.verdicts[i+1].prompt != v.prompt {
			occurs[sum]++
			sum = prompt{}
		}
	}
	r.thin = min(wins, losses) < estimate.FewOutcomes

	prompts := slices.SortedFunc(maps.Keys(occurs), func(a, b prompt) int {
		return cmp.Or(cmp.Compare(a.won, b.won), cmp.Compare(a.weight, b.weight))
	})
	counts := make([]int64, len(prompts))
	for i, p := range prompts {
		counts[i] = occurs[p]
		r.Prompts += occurs[p]
	}
	return prompts, counts
}

func total(prompts []prompt, counts []int64) (sum prompt) {
	for i, p := range prompts {
		sum.won += p.won * float64(counts[i])
		sum.weight += p.weight * float64(counts[i])
	}
	return sum
}

// measure fills in the rate and its interval.
func (r *record) measure(ctx context.Context, plan bootstrap.Plan) error {
	prompts, counts := r.prompts()
	all := total(prompts, counts)
	r.WinRate = all.won / all.weight
	if plan.Resamples == 0 || r.clustered && r.Prompts == 1 {
		return nil
	}

	sampler, err := bootstrap.NewSampler(counts)
	if err != nil {
		return err
	}
	// A virtual vote weighs as much as a real one, but no less than half a prompt: many votes on
	// each of a few prompts would otherwise drown it, although they say little more than two do.
	virtualWeight := all.weight / float64(min(r.Votes, 2*r.Prompts))
	rates := make([]float64, plan.Resamples)
	err = plan.Run(ctx, func() bootstrap.Resampler {
		var drawn []int64
		return func(number int, rng *rand.Rand) error {
			drawn = sampler.Draw(rng, drawn)
			sum := total(prompts, drawn)
			if r.thin {
				// The model and the baseline each bring Gamma(½) virtual wins and as many losses.
				// Two such draws add up to one exponential.
				wins, losses := virtualWeight*rng.ExpFloat64(), virtualWeight*rng.ExpFloat64()
				sum = prompt{sum.won + wins, sum.weight + wins + losses}
			}
			rates[number] = sum.won / sum.weight
			return nil
		}
	})
	if err != nil {
		return err
	}
	// Virtual votes keep every resample off 0 and 1, where the rate itself may lie.
	summary := bootstrap.Summarize(rates, plan.Level)
	r.Lower, r.Upper = new(min(summary.Lower, r.WinRate)), new(max(summary.Upper, r.WinRate))
	return nil
}
