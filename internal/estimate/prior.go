package estimate

import (
	"errors"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/bt"
)

// A drawn virtual count is at least this, which keeps a rating within about 2,400 points.
const minVirtual = 1e-6

// thinRecords returns the sample's numbers of the models with few wins or few losses.
func (s *subsample) thinRecords() (thin []int32) {
	for number := s.Offset; number < s.Offset+int32(s.Models); number++ {
		if s.sample.Records[number].Thin() {
			thin = append(thin, number)
		}
	}
	return thin
}

// choosePriors sets each group's prior, and returns the sample's models that called for an automatic one.
func (d *design) choosePriors(counts bt.Counts) (thin []int32) {
	if !d.AutoPrior {
		for group := range d.Priors {
			d.Priors[group] = d.Prior
		}
		return nil
	}
	thin = append(d.thinRecords(), d.cutOff(counts)...)
	for _, number := range thin {
		d.Priors[d.groupOf(number)] = AutoWeight
	}
	return thin
}

// cutOff returns the sample's models that are not thin, but are in a set that never lost to the rest of its
// group, or never beat it. Where that rest is all thin, the rest is to blame, however many they are.
func (d *design) cutOff(counts bt.Counts) []int32 {
	none, ok := errors.AsType[*bt.NoMaximumError](d.model.CheckMaximum(counts))
	if !ok {
		return nil
	}
	named := make([]bool, d.Models)
	for _, model := range slices.Concat(none.Unbeaten, none.Winless) {
		named[model] = true
	}
	var all []int32
	for _, group := range d.groups {
		var own []int32
		var someThin, restIsSound bool
		for number := group.FirstModel; number < group.EndModel; number++ {
			switch {
			case d.sample.Records[number].Thin():
				someThin = true
			case named[number-d.Offset]:
				own = append(own, number)
			default:
				restIsSound = true
			}
		}
		if restIsSound || !someThin {
			all = append(all, own...)
		}
	}
	return all
}

// weighVirtualVotes returns the weight of one virtual vote of each model. That is 1, unless pairs are balanced:
// a newcomer's one vote may then weigh as hundreds do, and its virtual votes must too if they are to hold it.
func (s *subsample) weighVirtualVotes() []float64 {
	if !s.BalancePairs {
		return slices.Repeat([]float64{1}, s.Models)
	}
	means := make([]float64, s.Models)
	for i, cell := range s.cells {
		for _, model := range [2]int32{cell.A - s.Offset, cell.B - s.Offset} {
			means[model] += s.weights[i] * s.cappedVotes(i) / float64(s.votes(model))
		}
	}
	return means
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
	as, bs, winsA, winsB := d.A, d.B[:len(d.A)], counts.WinsA[:len(d.A)], counts.WinsB[:len(d.A)]
	for _, row := range d.pairRows[group] {
		a, b := &scratch[as[row]], &scratch[bs[row]]
		winsA[row] += a.wins + b.losses
		winsB[row] += a.losses + b.wins
	}
}

func drawVirtual(weight float64, rng *rand.Rand) float64 {
	switch {
	case rng == nil:
		return weight
	case weight == 0.5:
		z := rng.NormFloat64() // half its square is Gamma(½, 1), at a fifth of the cost
		return max(z*z/2, minVirtual)
	}
	return max(distuv.Gamma{Alpha: weight, Beta: 1, Src: rng}.Rand(), minVirtual)
}
