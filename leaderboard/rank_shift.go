package leaderboard

import (
	"fmt"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
)

// shift moves a group's entries to the scale that the options ask for. It comes last, and adds one
// constant, so that it changes no width and no rank.
func (d *draft) shift(number int, group estimate.Group, entries []Entry) {
	from, to := d.scale(number, group, entries)
	for i := range entries {
		entries[i].shift(from, to)
	}
	if d.Dimension == DimensionOverall && (d.options.alignsToOverall() || d.options.Pool) {
		for model := group.FirstModel; model < group.EndModel; model++ {
			d.overall[d.sample.Models[model]] = overallRating{d.found.Ratings[model].Value, to - from}
		}
	}
}

// shift moves the entry's numbers as far as it is from one rating to another.
func (e *Entry) shift(from, to float64) {
	for _, value := range []*float64{&e.Rating, &e.Estimate, e.Lower, e.Upper} {
		if value != nil {
			*value = to + (*value - from) // in this order, the anchor gets its rating to the last digit
		}
	}
}

// overallRating is a model's estimate on the overall board, and how far that board then moved it.
type overallRating struct{ estimate, shift float64 }

// alignment returns the points that put a group on the overall board's scale.
func (d *draft) alignment(group estimate.Group) float64 {
	shift := d.overall[d.sample.Models[group.FirstModel]].shift
	if d.Pooled {
		return shift // it is centred as the overall board is
	}
	reference := func(model int32) float64 { return d.overall[d.sample.Models[model]].estimate }
	return shift + d.sample.Alignment(group, d.found.Ratings, reference)
}

// scale returns a rating of a group as it was fitted, and what that rating is to become.
func (d *draft) scale(number int, group estimate.Group, entries []Entry) (from, to float64) {
	var ok bool
	var lack string
	switch {
	case len(entries) == 0:
		return 0, 0
	case d.Pooled && d.method.Anchor == nil, d.options.alignsToOverall() && d.Dimension != DimensionOverall:
		return 0, d.alignment(group)
	case d.method.Anchor != nil:
		to, lack = d.method.Anchor.Rating, "lacks the anchor"
		from, ok = d.anchorRating(group)
	case d.options.AlignTo != nil:
		lack = "shares no model with the same board of the earlier result"
		from, to, ok = d.sharedMeans(entries)
	default:
		return 0, 0
	}
	if !ok {
		subject := "this board"
		if d.Groups > 1 {
			subject = "group " + message.Integer(number)
		}
		d.warn(WarnNotAligned, nil,
			fmt.Sprintf("%s %s, so its ratings stay centred on %d", subject, lack, estimate.Centre))
		return 0, 0
	}
	return from, to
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
