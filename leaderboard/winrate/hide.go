package winrate

import (
	"slices"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
)

// hide takes the hidden models out of a result, and the slices that would give one away.
// A hidden baseline keeps its boards, under [conceal.Mask].
func (r *Result) hide(hidden conceal.Hidden) {
	r.Warnings = append(hidden.Warnings(r.Warnings), hidden.UnknownWarnings()...)
	if hidden.Names == nil {
		return
	}
	r.Method.Hidden = hidden.Voted
	if hidden.Models[r.Method.Baseline] {
		r.Method.Baseline = conceal.Mask
	}
	r.Boards = slices.DeleteFunc(r.Boards, func(b Board) bool {
		return b.Dimension != leaderboard.DimensionOverall && hidden.In(b.Value)
	})
	for i := range r.Boards {
		b := &r.Boards[i]
		if hidden.Models[b.Baseline] {
			b.Baseline = conceal.Mask
		}
		b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool { return hidden.Models[e.Model] })
		setRanks(b.Entries)
		b.Warnings = hidden.Warnings(slices.DeleteFunc(b.Warnings, func(w leaderboard.Warning) bool {
			return len(w.Models) > 0 && len(hidden.Visible(w.Models)) == 0
		}))
	}
}
