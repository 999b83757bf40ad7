package estimate

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/bt"
)

// A drawn virtual count is at least this, which keeps a rating within about 2,400 points.
const leastVirtual = 1e-6

// choosePriors sets each group's prior, and returns the sample's models that called for an automatic one.
func (d *design) choosePriors(model *bt.Model, counts bt.Counts) (thin []int32) {
	if !d.AutoPrior {
		for group := range d.priors {
			d.priors[group] = d.Prior
		}
		return nil
	}
	for number := range int32(d.models) {
		if wins, losses, _, _ := d.sample.Records[d.offset+number].Counts(); min(wins, losses) < FewOutcomes {
			thin = append(thin, d.offset+number)
		}
	}
	if none, ok := errors.AsType[*bt.NoMaximumError](model.CheckMaximum(counts)); ok {
		for _, number := range slices.Concat(none.Unbeaten, none.Winless) {
			thin = append(thin, d.offset+int32(number))
		}
	}
	for _, number := range thin {
		d.priors[d.groupOf(int(number-d.offset))] = AutoWeight
	}
	return thin
}

func (u *unit) groupOf(model int) int {
	return sort.Search(len(u.groups), func(group int) bool { return int(u.groups[group].EndModel-u.offset) > model })
}

// pairsOf returns the rows for the virtual votes of a group's pairs.
func (d *design) pairsOf(group int) []int32 {
	start := 0
	if group > 0 {
		start = d.strata[group-1].pairsEnd
	}
	return d.pairRows[start:d.strata[group].pairsEnd]
}

// virtual is each model's virtual wins and losses against each one of its opponents.
type virtual []struct{ wins, losses float64 }

// addPrior gives each model of a group virtual wins and losses, shared equally among the opponents that
// it met. One virtual opponent for all would be simpler, but where like plays like it pulls the whole scale in.
//
// With rng, the numbers are drawn from Gamma(weight, 1). Were they fixed, every resample would give an
// undefeated model much the same rating, and its interval would have no width.
func (d *design) addPrior(counts bt.Counts, scratch virtual, group int, weight float64, rng *rand.Rand) {
	start, end := d.span(d.groups[group])
	for model := start; model < end; model++ {
		scratch[model].wins = drawVirtual(weight, rng) * d.opponents[model]
		scratch[model].losses = drawVirtual(weight, rng) * d.opponents[model]
	}
	for _, row := range d.pairsOf(group) {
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
