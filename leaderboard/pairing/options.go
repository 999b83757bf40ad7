package pairing

import (
	"cmp"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/internal/overall"
)

const (
	defaultNewcomerWeight = 4
	// Within these bounds, no sum of products of weights overflows or vanishes.
	minWeight, maxWeight = 1e-100, 1e100
)

// Options say which models are drawn, and how often. The zero value draws the models of a
// leaderboard evenly, but for its newcomers.
type Options struct {
	// Strategy is the way in which pairs get their chances. Empty means [StrategyWeights].
	Strategy Strategy
	// Weights gives models a weight in place of the newcomer rule; under [StrategyAdaptive], it
	// multiplies the strategy's. A model of weight 0 is never drawn.
	Weights map[string]float64
	// Add names entrants, which need not have a vote yet, and hidden models that are to be drawn.
	Add []string
	// Exclude names models that are not to be drawn, such as retired ones.
	Exclude []string

	// NewcomerWeight is the weight of a model with no vote, under [StrategyWeights]. 0 means 4.
	NewcomerWeight float64
	// Established is the number of votes at which that weight has faded to 1, in a straight line.
	// 0 means half the votes of the median model that has any.
	Established int64
}

// Check returns the error that [New] would give for the options, whatever the votes.
func (o Options) Check() error {
	_, err := o.checked()
	return err
}

// checked returns the options with their defaults filled in and their names cleaned.
func (o Options) checked() (Options, error) {
	o.Strategy = cmp.Or(o.Strategy, StrategyWeights)
	switch {
	case o.Strategy != StrategyWeights && o.Strategy != StrategyAdaptive:
		return o, usage.Errorf("{Strategy} is %s; it must be %s or %s",
			message.Quote(string(o.Strategy)), StrategyWeights, StrategyAdaptive)
	case o.Strategy == StrategyAdaptive && (o.NewcomerWeight != 0 || o.Established != 0):
		return o, usage.Errorf("{NewcomerWeight} and {Established} are for {Strategy %s}; "+
			"%s favours newcomers by itself", StrategyWeights, StrategyAdaptive)
	case o.NewcomerWeight != 0 && !(o.NewcomerWeight >= 1 && o.NewcomerWeight <= maxWeight):
		return o, usage.Errorf("{NewcomerWeight} is %v; it must lie between 1 and %v", o.NewcomerWeight, maxWeight)
	case o.Established < 0:
		return o, usage.Errorf("{Established} is %d; it cannot be negative", o.Established)
	}
	if o.Strategy == StrategyWeights {
		o.NewcomerWeight = cmp.Or(o.NewcomerWeight, defaultNewcomerWeight)
	}

	weights := make(map[string]float64, len(o.Weights))
	for _, name := range slices.Sorted(maps.Keys(o.Weights)) {
		weight := o.Weights[name]
		if weight != 0 && !(weight >= minWeight && weight <= maxWeight) {
			return o, usage.Errorf("{Weights} gives %s the weight %v; it must be 0, or lie between %v and %v",
				message.Quote(name), weight, minWeight, maxWeight)
		}
		if _, twice := weights[cell.Clean(name)]; twice {
			return o, usage.Errorf("{Weights} names %s twice", message.Quote(cell.Clean(name)))
		}
		weights[cell.Clean(name)] = weight
	}
	o.Weights, o.Add, o.Exclude = weights, overall.CleanNames(o.Add), overall.CleanNames(o.Exclude)
	for _, name := range slices.AppendSeq(slices.Clone(o.Add), maps.Keys(weights)) {
		if name == "" || len(name) > limit.NameBytes {
			return o, usage.Errorf("the name %s in {Add} or {Weights} must have from 1 to %d bytes",
				message.Quote(name), limit.NameBytes)
		}
	}
	return o, nil
}
