package leaderboard

import (
	"fmt"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
)

// shift moves a group's entries to the scale that the options ask for. It comes last, and adds one
// constant, so that it changes no width and no rank.
func (d *draft) shift(number int, group estimate.Group, entries []Entry) {
	var from, to float64
	var ok bool
	var lack string
	switch {
	case len(entries) == 0:
		return
	case d.method.Anchor != nil:
		to, lack = d.method.Anchor.Rating, "lacks the anchor"
		from, ok = d.anchorRating(group)
	case d.options.AlignTo != nil:
		lack = "shares no model with the same board of the earlier result"
		from, to, ok = d.sharedMeans(entries)
	default:
		return
	}
	if !ok {
		subject := "this board"
		if d.Groups > 1 {
			subject = "group " + message.Integer(number)
		}
		d.warn(WarnNotAligned, nil,
			fmt.Sprintf("%s %s, so its ratings stay centred on %d", subject, lack, estimate.Centre))
		return
	}
	for i := range entries {
		for _, value := range []*float64{&entries[i].Rating, &entries[i].Estimate, entries[i].Lower, entries[i].Upper} {
			if value != nil {
				*value = to + (*value - from) // in this order, the anchor gets its rating to the last digit
			}
		}
	}
}

func (d *draft) anchorRating(group estimate.Group) (rating float64, ok bool) {
	for model := group.FirstModel; model < group.EndModel; model++ {
		if d.name(model) == d.method.Anchor.Model {
			return d.rating(model), true
		}
	}
	return 0, false
}

func (d *draft) earlierEntries() map[string]Entry {
	entries := map[string]Entry{}
	if earlier := d.options.AlignTo; earlier != nil && earlier.Board(d.Dimension, d.Value) != nil {
		for _, entry := range earlier.Board(d.Dimension, d.Value).Entries {
			entries[entry.Model] = entry
		}
	}
	return entries
}

// sharedMeans returns the mean rating, now and in the earlier result, of the models that both list.
// Earlier ratings compare only within a group, so it takes the group that has the most of them.
func (d *draft) sharedMeans(entries []Entry) (now, before float64, ok bool) {
	type sums struct{ models, now, before float64 }
	var best sums
	byGroup := map[int]sums{}
	for _, entry := range entries {
		if earlier, shared := d.earlier[entry.Model]; shared {
			s := byGroup[earlier.Group]
			s = sums{s.models + 1, s.now + entry.Rating, s.before + earlier.Rating}
			byGroup[earlier.Group] = s
			if s.models > best.models {
				best = s
			}
		}
	}
	return best.now / best.models, best.before / best.models, best.models > 0
}
