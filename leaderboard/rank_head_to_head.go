package leaderboard

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// headToHeadPairs returns the pairs to compare, sorted.
func (d *draft) headToHeadPairs() [][2]int32 {
	if !d.options.HeadToHead {
		return nil
	}
	return d.sample.ComparedPairs(func(model int32) bool { return d.listed(model) && d.roster.Lists(d.name(model)) })
}

// checkPairs refuses boards that would have too many pairs. It sorts their votes only if they might.
func (r *ranking) checkPairs(ctx context.Context, boards []selection, votesOf func(selection) estimate.Votes) error {
	maxPairs := cmp.Or(r.options.MaxPairs, limit.ComparedPairs)
	models := float64(len(r.models))
	if !r.options.HeadToHead || float64(len(boards))*models*(models-1)/2 <= float64(maxPairs) {
		return nil
	}
	sorter, pairs := r.sorter(), 0
	for _, s := range boards {
		votes := votesOf(s)
		if votes.IsEmpty() {
			continue
		}
		sample, err := sorter.Sample(ctx, votes)
		if err != nil {
			continue // the board will fail in the same way
		}
		d := &draft{ranking: r, sample: sample, minVotes: s.minVotes(r.options.MinVotes)}
		pairs += len(d.headToHeadPairs())
		if pairs > maxPairs {
			return limit.Errorf("{HeadToHead} gives more than %s, the most for this output; "+
				"list fewer models with {MinVotes}, or make fewer boards", message.Count(maxPairs, "pair"))
		}
	}
	return ctx.Err()
}

// addHeadToHead gives each pair its record, its gap and its verdict.
func (d *draft) addHeadToHead(pairs [][2]int32) {
	d.HeadToHead = make([]HeadToHead, len(pairs))
	for cells := range estimate.Pairs(d.sample.Cells) {
		if i, ok := slices.BinarySearchFunc(pairs, [2]int32{cells[0].A, cells[0].B}, estimate.ComparePairs); ok {
			record, h := d.sample.PairRecord(cells), &d.HeadToHead[i]
			h.WinsA, h.WinsB, h.Ties, h.BothBad = record.Counts()
		}
	}

	ends := make([][2]float64, len(pairs)) // in one allocation, as there may be millions
	for i, pair := range pairs {
		h, gap := &d.HeadToHead[i], d.found.Gaps[i]
		h.A, h.B = d.name(pair[0]), d.name(pair[1])
		h.Gap, h.PA = gap.Value, estimate.WinChance(gap.Value)
		if gap.HasInterval {
			ends[i] = [2]float64{gap.Lower, gap.Upper}
			h.GapLower, h.GapUpper = &ends[i][0], &ends[i][1]
		}
		h.Ahead = aheadOf(d.found.Ahead[i])
	}
	d.orientPairs()
}

// orientPairs lists the pairs in the order of the entries, with the one listed first as A.
func (b *Board) orientPairs() {
	place := make(map[string]int, len(b.Entries))
	for i, entry := range b.Entries {
		place[entry.Model] = i
	}
	for i := range b.HeadToHead {
		if h := &b.HeadToHead[i]; place[h.A] > place[h.B] {
			h.reverse()
		}
	}
	slices.SortFunc(b.HeadToHead, func(x, y HeadToHead) int {
		return cmp.Or(place[x.A]-place[y.A], place[x.B]-place[y.B])
	})
}

func (h *HeadToHead) reverse() {
	h.A, h.B, h.WinsA, h.WinsB = h.B, h.A, h.WinsB, h.WinsA
	h.Gap = 0 - h.Gap // -x would turn 0 into -0
	h.PA = estimate.WinChance(h.Gap)
	if h.GapLower != nil && h.GapUpper != nil {
		*h.GapLower, *h.GapUpper = 0-*h.GapUpper, 0-*h.GapLower
	}
	switch h.Ahead {
	case AheadA:
		h.Ahead = AheadB
	case AheadB:
		h.Ahead = AheadA
	}
}
