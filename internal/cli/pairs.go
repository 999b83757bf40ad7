package cli

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
)

var pairsCommand = command{
	name: "pairs", operands: "[FILE...]", summary: "choose which pairs to show next",
	examples: []example{
		{"pairs --weights ash=1,birch=1,cedar=3", "list each pair's chance under given weights"},
		{"pairs votes.csv --add newcomer --draw 100 -o next.csv", "draw pairs, favouring the models with few votes"},
		{"pairs votes.csv --strategy adaptive --draw 100", "favour the pairs that narrow the intervals most"},
	},
	common:  "weights add strategy draw seed",
	declare: declarePairs,
}

// pairs holds the flags of the pairs command.
type pairs struct {
	flags *flagSet
	in    *input
	out   *output

	weights map[string]string
	options pairing.Options
	result  pairing.ResultOptions
}

func declarePairs(s *session, flags *flagSet) action {
	p := &pairs{flags: flags}
	o := &p.options
	g := flags.group("Pairs")
	g.Var(mapValue{entries: &p.weights, several: true, freeKey: true}, "weights",
		"give models the weights `NAME=W,...`; a pair's chance follows their product")
	g.StringArrayVar(&o.Add, "add", nil, "enter the model `NAME`, which need not have a vote; repeatable")
	textVar(g, &o.Strategy, "strategy",
		"`weights` (default), or adaptive to favour the pairs that would narrow the intervals most")
	g.Func("newcomer-weight", "the weight `W` of a model with no vote (default 4)", setAtLeastOne(&o.NewcomerWeight))
	g.Func("established", "the `N` votes at which that weight has faded to 1 (default: half the median model's)",
		withWhole(1, func(n int64) { o.Established = n }))
	g.Func("draw", "draw `N` pairs, with their sides shuffled",
		withWhole(0, func(n int64) { p.result.Draws = toInt(n) }))
	g.Func("seed", "the seed `N` of the draws (default 1)", setSeed(&p.result.Seed))
	p.in = declareInput(s, flags)
	g = flags.group(choosingFlags)
	g.Lookup("exclude").Usage = "never draw the model `NAME`, though its votes still count for the others; repeatable"
	refuseSlices(flags, "pairs")
	p.out = declareOutput(s, flags, pairing.WarningCodes())
	return p.run
}

func (p *pairs) run(ctx context.Context, operands []string) error {
	p.options.Exclude, p.in.options.Exclude = p.in.options.Exclude, nil
	p.options.Weights = map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(p.weights)) {
		weight, err := parseNumber(p.weights[name])
		if err != nil {
			return usage.Errorf("--weights for %s: %w", message.Quote(name), err)
		}
		p.options.Weights[name] = weight
	}
	sampler, err := p.sampler(ctx, operands)
	if err != nil {
		return err
	}
	result, err := sampler.Result(ctx, p.result)
	if err != nil {
		return err
	}
	return p.out.write(report.Pairs(result), result.Warnings)
}

func (p *pairs) sampler(ctx context.Context, operands []string) (*pairing.Sampler, error) {
	if len(operands) == 0 {
		if err := p.checkNeedsNoVotes(); err != nil {
			return nil, err
		}
		return pairing.New(nil, p.options)
	}
	source, err := p.in.source(operands)
	if err != nil {
		return nil, err
	}
	tally, err := p.in.readTally(ctx, source, leaderboard.TallyOptions{OverallOnly: true})
	if err != nil {
		return nil, err
	}
	if tally.Votes() == 0 {
		// An arena may be empty, but so may a mistyped filter leave it. Ranking says which.
		_, why := leaderboard.Rank(ctx, tally, leaderboard.Options{})
		if len(p.options.Add)+len(p.options.Weights) == 0 {
			return nil, why
		}
		p.in.say("warning: " + p.in.inFlags(why))
	}
	return pairing.FromTally(ctx, tally, p.options)
}

// checkNeedsNoVotes refuses the flags that mean nothing without a file of votes.
func (p *pairs) checkNeedsNoVotes() (err error) {
	if p.options.Strategy == pairing.StrategyAdaptive {
		return usage.Errorf("--strategy adaptive learns from votes, and no file is given")
	}
	for _, heading := range []string{readingFlags, choosingFlags} {
		p.flags.group(heading).VisitAll(func(flag *pflag.Flag) {
			if flag.Changed && flag.Name != "exclude" {
				err = usage.Errorf("--%s reads votes, and no file is given", flag.Name)
			}
		})
	}
	return err
}
