package leaderboard

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
)

// headToHeadPairs returns the pairs to compare, sorted.
func (d *draft) headToHeadPairs() [][2]int32 {
	if !d.options.HeadToHead {
		return nil
	}
	return d.sample.ComparedPairs(func(model int32) bool { return d.listed(model) && d.roster.Lists(d.name(model)) })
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
	for i, pair := range pairs {
		h, gap, sign := &d.HeadToHead[i], d.found.Gaps[i], d.found.Ahead[i]
		h.A, h.B = d.name(pair[0]), d.name(pair[1])
		if place[h.A] > place[h.B] {
			h.A, h.B, h.WinsA, h.WinsB = h.B, h.A, h.WinsB, h.WinsA
			gap.Value, gap.Lower, gap.Upper = 0-gap.Value, 0-gap.Upper, 0-gap.Lower // 0-x, as -x would turn 0 into -0
			sign = -sign
		}
		h.Gap, h.PA = gap.Value, estimate.WinChance(gap.Value)
		h.GapLower, h.GapUpper, _ = interval(gap)
		h.Ahead = aheadOf(sign)
	}
	slices.SortFunc(d.HeadToHead, func(x, y HeadToHead) int {
		return cmp.Or(place[x.A]-place[y.A], place[x.B]-place[y.B])
	})
}
