package winrate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
	"github.com/btrank/btrank/leaderboard/internal/roster"
)

// Options say how win rates are measured. The zero value gives 95% intervals from 100 resamples of
// the prompts, overall and by language, environment and topic where the source has them.
type Options struct {
	// Baseline is the model that the others are held against. Empty means the one that each raw
	// judgment names, and for plain votes the one model that is in every vote.
	Baseline string
	// StrongWeight is how many plain verdicts a strong one, such as A>>B, is worth.
	// 0 means that of Read, which is 3 by default.
	StrongWeight float64
	// KeepJudge lists a model although it is also the judge, which tends to favour its own answers.
	KeepJudge bool
	// By lists the dimensions to slice by. "language+topic" crosses two.
	// Empty means language, environment and topic, where the source has them.
	By []string
	// OverallOnly asks for no slices at all.
	OverallOnly bool
	// Cluster names the column whose votes are resampled together.
	// Empty means the prompts, found as [leaderboard.TallyOptions.Cluster] finds them.
	// Without those, or with [leaderboard.NoClusters], each vote stands alone.
	Cluster string
	// Controls names measures of style, as in [leaderboard.TallyOptions]. With any, a rate is the model's chance where
	// the two answers are alike in them, from one fit of all the models. In raw judgments side A is the baseline.
	Controls []string
	// Hide names models that are measured, but shown nowhere, as in [leaderboard.Options].
	Hide []string
	// Models and Only are as in [leaderboard.Options]. The baseline too is listed only if it meets Only.
	Models *leaderboard.ModelTable
	Only   []string

	// Resamples, Level, Seed and Workers are as in [leaderboard.Options].
	Resamples int
	Level     float64
	Seed      int64
	Workers   int

	// Read says which rows become which votes. Besides the roles of plain votes, its Columns
	// may name those of raw judgments: model, baseline, judge and games.
	Read leaderboard.ReadOptions
}

// Measure reads source, and returns every model's win rate against the baseline.
// The error wraps [leaderboard.ErrNoVotes] if no vote is left to measure.
func Measure(ctx context.Context, source leaderboard.Source, options Options) (*Result, error) {
	plan, err := bootstrap.NewPlan(bootstrap.Options{
		Resamples: options.Resamples, Level: options.Level, Seed: options.Seed, Workers: options.Workers,
	})
	if err != nil {
		return nil, err
	}
	options.StrongWeight, options.Read.StrongWeight = cmp.Or(options.StrongWeight, options.Read.StrongWeight), 0
	strongWeight := cmp.Or(options.StrongWeight, votes.DefaultStrongWeight)
	reading := votes.Options(options.Read).Record()
	listing, err := roster.New((*roster.Table)(options.Models), options.Only, reading.Rename)
	if err != nil {
		return nil, err
	}
	p, report, err := read(ctx, source, options)
	if err != nil {
		return nil, err
	}
	result := &Result{Schema: Schema, Version: version.Current(), Method: Method{
		Baseline: p.baseline, StrongWeight: strongWeight, KeepJudge: options.KeepJudge,
		Controls:  slices.Clone(options.Controls),
		Resamples: plan.Resamples, Level: plan.Level, Seed: plan.SeedOption(), Cluster: p.promptColumns(report),
	}}
	verdicts, err := p.settle(report, result)
	if err != nil {
		return nil, err
	}
	hidden, err := conceal.Hide(options.Hide, p.models, reading)
	if err != nil {
		return nil, err
	}
	result.Method.Reading = hidden.Reading(reading, options.Cluster)
	if err := result.addBoards(ctx, verdicts, p.slicer, plan); err != nil {
		return nil, err
	}
	result.hide(hidden)
	listing.Conceal(hidden)
	if err := result.list(listing); err != nil {
		return nil, err
	}
	return result, nil
}
