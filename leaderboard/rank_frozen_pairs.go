package leaderboard

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// comparePairs completes the head-to-head table, while the board still holds the newcomers alone with their own
// intervals. Two frozen models keep their saved comparison, if they have one.
func (f *frozenDraft) comparePairs() error {
	listed := func(name string) bool { return !f.hidden[name] && f.roster.Lists(name) }
	newcomers := lists.Filter(f.Entries, func(e Entry) bool { return e.Group == 1 && listed(e.Model) })
	if maxPairs := cmp.Or(f.options.MaxPairs, limit.ComparedPairs); len(newcomers)*len(f.frozen) > maxPairs {
		return limit.Errorf("{HeadToHead} gives more than %s, the most for this output",
			message.Count(maxPairs, "pair"))
	}
	isNewcomer := lists.Set(lists.Map(newcomers, func(e Entry) string { return e.Model }))
	fresh := lists.Filter(f.HeadToHead, func(h HeadToHead) bool { return isNewcomer[h.A] })
	rest := lists.Filter(f.HeadToHead, func(h HeadToHead) bool { return !isNewcomer[h.A] })
	for i := range fresh {
		if h := &fresh[i]; f.inherited != nil {
			f.widenGap(h, floats.Distance(f.inherited[h.A], f.inherited[h.B], 2))
		}
	}

	records, isFrozen := f.pairRecords(), map[string]bool{}
	for index, frozen := range f.frozen {
		isFrozen[frozen.Model] = listed(frozen.Model)
		for i := 0; i < len(newcomers) && isFrozen[frozen.Model]; i++ {
			h := f.againstFrozen(newcomers[i], index)
			record := records[[2]string{h.A, h.B}]
			h.WinsA, h.WinsB, h.Ties, h.BothBad = record.Counts()
			fresh = append(fresh, h)
		}
	}
	f.judgePairs(fresh)
	saved := lists.Filter(f.saved.HeadToHead, func(h HeadToHead) bool { return isFrozen[h.A] && isFrozen[h.B] })
	for i, h := range saved { // copied, as a pair may be reversed in place
		if h.GapLower != nil && h.GapUpper != nil {
			saved[i].GapLower, saved[i].GapUpper = new(*h.GapLower), new(*h.GapUpper)
		}
	}
	f.HeadToHead = append([]HeadToHead{}, slices.Concat(saved, fresh, rest)...)
	return nil
}

// pairRecords returns the record of the first of each two models against the second.
func (f *frozenDraft) pairRecords() map[[2]string]estimate.Record {
	records := map[[2]string]estimate.Record{}
	for row, cell := range f.placement.Cells {
		a, b, outcome := f.Models.Values[cell.A], f.Models.Values[cell.B], f.placement.Outcome(row)
		ab, ba := records[[2]string{a, b}], records[[2]string{b, a}]
		ab.Add(outcome, 0, cell.Count)
		ba.Add(outcome.Swapped(), 0, cell.Count)
		records[[2]string{a, b}], records[[2]string{b, a}] = ab, ba
	}
	return records
}

// againstFrozen compares a newcomer with a frozen model. What it inherits from that model cancels in their gap.
func (f *frozenDraft) againstFrozen(newcomer Entry, index int) HeadToHead {
	frozen := f.frozen[index]
	h := HeadToHead{A: newcomer.Model, B: frozen.Model, Gap: newcomer.Estimate - frozen.Estimate}
	h.PA = estimate.WinChance(h.Gap)
	if newcomer.Lower == nil {
		return h
	}
	h.GapLower, h.GapUpper = new(*newcomer.Lower-frozen.Estimate), new(*newcomer.Upper-frozen.Estimate)
	if moves := slices.Clone(f.inherited[h.A]); moves != nil {
		moves[index] -= f.savedError(frozen)
		f.widenGap(&h, floats.Norm(moves, 2))
	}
	return h
}

func (f *frozenDraft) widenGap(h *HeadToHead, inherited float64) {
	if h.GapLower != nil {
		h.GapLower, h.GapUpper = f.widened(h.Gap, *h.GapLower, *h.GapUpper, inherited)
	}
}

// judgePairs gives verdicts on the pairs that have a newcomer, from the errors that their intervals imply.
func (f *frozenDraft) judgePairs(pairs []HeadToHead) {
	freedom := math.Inf(1)
	if f.method.Resamples > 0 {
		freedom = float64(f.method.Resamples - 1)
	}
	gaps, pValues := make([]estimate.Estimate, len(pairs)), slices.Repeat([]float64{1}, len(pairs))
	for i, h := range pairs {
		if h.GapLower != nil {
			gaps[i].Value, gaps[i].Lower, gaps[i].Upper = h.Gap, *h.GapLower, *h.GapUpper
			pValues[i] = estimate.TwoSidedP(h.Gap/f.impliedError(*h.GapLower, *h.GapUpper), freedom)
		}
	}
	for i, sign := range estimate.Verdicts(gaps, pValues, f.method.Level) {
		pairs[i].Ahead = aheadOf(sign)
	}
}
