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
	most := cmp.Or(r.options.MaxPairs, limit.ComparedPairs)
	models := float64(len(r.models))
	if !r.options.HeadToHead || float64(len(boards))*models*(models-1)/2 <= float64(most) {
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
		if pairs > most {
			return limit.Errorf("{HeadToHead} gives more than %s, the most for this output; "+
				"list fewer models with {MinVotes}, or make fewer boards", message.Count(most, "pair"))
		}
	}
	return ctx.Err()
}

// addHeadToHead lists the pairs in the order of the entries, with the one listed first as A.
func (d *draft) addHeadToHead(pairs [][2]int32) {
	d.HeadToHead = make([]HeadToHead, len(pairs))
	for cells := range estimate.Pairs(d.sample.Cells) {
		if i, ok := slices.BinarySearchFunc(pairs, [2]int32{cells[0].A, cells[0].B}, estimate.ComparePairs); ok {
			record, h := d.sample.PairRecord(cells), &d.HeadToHead[i]
			h.WinsA, h.WinsB, h.Ties, h.BothBad = record.Counts()
		}
	}

	place := make(map[string]int, len(d.Entries))
	for i, entry := range d.Entries {
		place[entry.Model] = i
	}
	ends := make([][2]float64, len(pairs)) // in one allocation, as there may be millions
	for i, pair := range pairs {
		h, gap, sign := &d.HeadToHead[i], d.found.Gaps[i], d.found.Ahead[i]
		h.A, h.B = d.name(pair[0]), d.name(pair[1])
		if place[h.A] > place[h.B] {
			h.A, h.B, h.WinsA, h.WinsB = h.B, h.A, h.WinsB, h.WinsA
			gap.Value, gap.Lower, gap.Upper = 0-gap.Value, 0-gap.Upper, 0-gap.Lower // 0-x, as -x would turn 0 into -0
			sign = -sign
		}
		h.Gap, h.PA = gap.Value, estimate.WinChance(gap.Value)
		if gap.HasInterval {
			ends[i] = [2]float64{gap.Lower, gap.Upper}
			h.GapLower, h.GapUpper = &ends[i][0], &ends[i][1]
		}
		h.Ahead = aheadOf(sign)
	}
	slices.SortFunc(d.HeadToHead, func(x, y HeadToHead) int {
		return cmp.Or(place[x.A]-place[y.A], place[x.B]-place[y.B])
	})
}
