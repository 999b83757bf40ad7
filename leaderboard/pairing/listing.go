package pairing

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/leaderboard/internal/warn"
)

const (
	maxDraws        = 10_000_000
	maxListedModels = 1000   // half a million pairs
	maxSummedModels = 50_000 // the adaptive strategy's chances are a sum over all pairs
)

// ResultOptions say what [Sampler.Result] draws. The zero value draws nothing.
type ResultOptions struct {
	// Draws is how many pairs to draw, with replacement. Asking for more only adds to the list.
	Draws int
	// Seed picks the draws. 0 means one that follows from the votes, so that new votes bring new pairs,
	// and [leaderboard.ZeroSeed] means 0.
	Seed int64
}

// defaultSeed is a hash of how many votes each model has, or 1 if there are none.
func (s *Sampler) defaultSeed() int64 {
	if s.isEmpty() || s.input == nil {
		return 1
	}
	var seed uint32 // a sum, as the order of the models follows the options
	for _, m := range s.models {
		seed += crc32.ChecksumIEEE(fmt.Appendf(nil, "%s %d", m.name, m.votes))
	}
	return 1 + int64(seed)
}

// Result lists the chance of every model and every pair, and draws pairs from a seed.
// Over 1,000 models, it leaves the list of pairs empty, with a warning.
func (s *Sampler) Result(ctx context.Context, options ResultOptions) (*Result, error) {
	plan, err := bootstrap.NewPlan(bootstrap.Options{Seed: cmp.Or(options.Seed, s.defaultSeed())})
	switch {
	case err != nil:
		return nil, err
	case s.isEmpty():
		return nil, usage.Errorf("the sampler has no models; make one with New or FromTally")
	case options.Draws < 0 || options.Draws > maxDraws:
		return nil, usage.Errorf("{Draws} is %d; it must lie between 0 and %s",
			options.Draws, message.Integer(maxDraws))
	case s.method.Strategy == StrategyAdaptive && len(s.models) > maxSummedModels:
		return nil, limit.Errorf("the chances of {Strategy %s} are listed for at most %s models; use {Strategy %s}",
			StrategyAdaptive, message.Integer(maxSummedModels), StrategyWeights)
	}
	masses, err := s.masses(ctx)
	if err != nil {
		return nil, err
	}
	total := 0.0
	for _, mass := range masses {
		total += mass / 2
	}

	result := &Result{
		Schema: Schema, Version: version.Current(), Method: s.method, Input: s.input,
		Probabilities: []Probability{}, Draws: make([]Pair, options.Draws), Warnings: slices.Clone(s.warnings),
	}
	result.Method.Seed = plan.SeedOption()
	for i, m := range s.models {
		chance := min(masses[i]/total, 1)
		result.Models = append(result.Models, Model{Model: m.name, Votes: m.votes, Weight: m.weight, P: chance})
	}
	slices.SortFunc(result.Models, func(a, b Model) int { return strings.Compare(a.Model, b.Model) })
	if len(s.models) <= maxListedModels {
		result.Probabilities = s.probabilities(total)
	} else {
		(*warn.List)(&result.Warnings).Add(WarnPairsNotListed, nil,
			"%s models make too many pairs to list; the draws and each model's chance still cover them all",
			message.Integer(len(s.models)))
	}

	rng := rand.New(rand.NewPCG(uint64(plan.Seed), 0))
	for i := range result.Draws {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		result.Draws[i] = s.Draw(rng)
	}
	return result, nil
}

// mass is a pair's probability, up to a constant factor.
func (s *Sampler) mass(a, b *model) float64 {
	if s.method.Strategy == StrategyAdaptive {
		return a.weight * b.weight * evenness(a, b)
	}
	return a.weight * b.weight
}

// masses returns, for each model, the mass of the pairs that it is in.
func (s *Sampler) masses(ctx context.Context) ([]float64, error) {
	masses := make([]float64, len(s.models))
	heavier := 0.0
	for i, m := range s.models {
		if s.method.Strategy == StrategyWeights {
			masses[i] = m.weight * (heavier + s.tails[i+1])
			heavier += m.weight
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for j := i + 1; j < len(s.models); j++ {
			mass := s.mass(&s.models[i], &s.models[j])
			masses[i] += mass
			masses[j] += mass
		}
	}
	return masses, nil
}

func (s *Sampler) probabilities(total float64) []Probability {
	all := make([]Probability, 0, len(s.models)*(len(s.models)-1)/2)
	for i := range s.models {
		for j := range i {
			a, b := &s.models[i], &s.models[j]
			all = append(all, Probability{A: min(a.name, b.name), B: max(a.name, b.name), P: s.mass(a, b) / total})
		}
	}
	slices.SortFunc(all, func(x, y Probability) int {
		return cmp.Or(cmp.Compare(y.P, x.P), strings.Compare(x.A, y.A), strings.Compare(x.B, y.B))
	})
	return all
}
