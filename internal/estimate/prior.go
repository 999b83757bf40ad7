package estimate

import (
	"errors"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/bt"
)

// A drawn virtual count is at least this, which keeps a rating within about 2,400 points.
const leastVirtual = 1e-6

// choosePriors sets each group's prior, and returns the sample's models that called for an automatic one.
func (d *design) choosePriors(model *bt.Model, counts bt.Counts) (thin []int32) {
	if !d.AutoPrior {
		for group := range d.Priors {
			d.Priors[group] = d.Prior
		}
		return nil
	}
	for number := d.Offset; number < d.Offset+int32(d.Models); number++ {
		if wins, losses, _, _ := d.sample.Records[number].Counts(); min(wins, losses) < FewOutcomes {
			thin = append(thin, number)
		}
	}
	if none, ok := errors.AsType[*bt.NoMaximumError](model.CheckMaximum(counts)); ok {
		for _, number := range slices.Concat(none.Unbeaten, none.Winless) {
			thin = append(thin, d.Offset+int32(number))
		}
	}
	for _, number := range thin {
		d.Priors[d.groupOf(number)] = AutoWeight
	}
	return thin
}

// virtualVotes is each model's virtual wins and losses against each one of its opponents.
type virtualVotes []struct{ wins, losses float64 }

// addPriors adds the virtual votes of each group that has a prior.
func (d *design) addPriors(counts bt.Counts, scratch virtualVotes, rng *rand.Rand) {
	for group, weight := range d.Priors {
		if weight > 0 {
			d.addPrior(counts, scratch, group, weight, rng)
		}
	}
}

// addPrior gives each model of a group virtual wins and losses, shared equally among the opponents that
// it met. One virtual opponent for all would be simpler, but where like plays like it pulls the whole scale in.
//
// With rng, the numbers are drawn from Gamma(weight, 1). Were they fixed, every resample would give an
// undefeated model much the same rating, and its interval would have no width.
func (d *design) addPrior(counts bt.Counts, scratch virtualVotes, group int, weight float64, rng *rand.Rand) {
	start, end := d.span(d.groups[group])
	for model := start; model < end; model++ {
		scratch[model].wins = drawVirtual(weight, rng) * d.perOpponent[model]
		scratch[model].losses = drawVirtual(weight, rng) * d.perOpponent[model]
	}
	for _, row := range d.pairRows[group] {
		a, b := scratch[d.A[row]], scratch[d.B[row]]
		counts.WinsA[row] += a.wins + b.losses
		counts.WinsB[row] += a.losses + b.wins
	}
}

func drawVirtual(weight float64, rng *rand.Rand) float64 {
	switch {
	case rng == nil:
		return weight
	case weight == 0.5:
		z := rng.NormFloat64() // half its square is Gamma(½, 1), at a fifth of the cost
		return max(z*z/2, leastVirtual)
	}
	return max(distuv.Gamma{Alpha: weight, Beta: 1, Src: rng}.Rand(), leastVirtual)
}
