package estimate

import (
	"math/bits"

	"github.com/btrank/btrank/internal/tally"
)

// Record is how one model's votes went. The zero Record is empty.
type Record struct {
	counts [4]int64 // by outcome, with the model on side A

	// For the votes with a fractional score: how many half-points their counts above stand for,
	// and the sum of their real shares, in shareUnits and 128 bits.
	roundedHalves int64
	high, low     uint64
}

// Add adds count votes with the model on side A. A score counts as a win above a half, and a loss below.
func (r *Record) Add(outcome tally.Outcome, share float64, count int64) {
	if outcome == tally.Scored {
		outcome = r.addScore(share, count)
	}
	r.counts[(outcome-tally.WinA)&3] += count
}

func (r *Record) addScore(share float64, count int64) tally.Outcome {
	outcome := Rounded(share)
	r.roundedHalves += int64(2*Share(outcome, 0)) * count
	r.addShares(bits.Mul64(uint64(share*shareUnits), uint64(count)))
	return outcome
}

// Rounded returns the outcome that a share is shown as.
func Rounded(share float64) tally.Outcome {
	switch {
	case share > 0.5:
		return tally.WinA
	case share < 0.5:
		return tally.WinB
	}
	return tally.Tie
}

func (r *Record) addShares(high, low uint64) {
	var carry uint64
	r.low, carry = bits.Add64(r.low, low, 0)
	r.high += high + carry
}

// Merge adds another record to this one.
func (r *Record) Merge(other Record) {
	for i, count := range other.counts {
		r.counts[i] += count
	}
	r.roundedHalves += other.roundedHalves
	r.addShares(other.high, other.low)
}

// Counts returns the number of votes with each outcome.
func (r *Record) Counts() (wins, losses, ties, bothBad int64) {
	return r.counts[0], r.counts[1], r.counts[2], r.counts[3]
}

// Thin reports whether there are few wins or few losses.
func (r *Record) Thin() bool { return min(r.counts[0], r.counts[1]) < FewOutcomes }

// Votes returns the number of votes.
func (r *Record) Votes() int64 { return r.counts[0] + r.counts[1] + r.counts[2] + r.counts[3] }

// WinRate returns the model's share of the wins, with a tie as a half and a score as it is.
func (r *Record) WinRate() float64 {
	halves := 2*r.counts[0] + r.counts[2] + r.counts[3] - r.roundedHalves
	return (float64(halves)/2 + (float64(r.high)*(1<<64)+float64(r.low))/shareUnits) / float64(r.Votes())
}
