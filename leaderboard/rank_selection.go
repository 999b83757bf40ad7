package leaderboard

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

const (
	defaultMinVotesOverall = 1
	defaultMinVotesInSlice = 3
)

// selection is the votes of one board.
type selection struct {
	dimension, value string
	index            int     // of the dimension in the store, or tally.Overall
	tags             []int32 // whose plain votes it holds
	rows             []int32 // of the other votes
	hidden           bool    // its value would give a hidden name away

	// A board of a history has these in place of tags and rows.
	period   int // its index in the timeline
	gathered *estimate.Votes
}

// selections lists the boards: overall, the matched ones by name, the aspects, then each dimension's slices.
func (r *ranking) selections(ctx context.Context) ([]selection, error) {
	r.rowsByTag = make([][][]int32, len(r.dimensions))
	err := parallel.Each(ctx, len(r.dimensions), r.settings.Plan.Workers, func(index int) error {
		r.rowsByTag[index] = r.RowsByTag(index)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var matched, sliced []selection
	for index, dimension := range r.dimensions {
		agreeing, own := r.slicesOf(index)
		if r.report.PerSide[dimension] {
			matched = append(matched, agreeing)
		}
		sliced = append(sliced, slices.DeleteFunc(own, func(s selection) bool { return s.hidden })...)
		if len(sliced) >= tally.MaxTags(false) {
			return nil, tally.ErrTooManyBoards(dimension)
		}
	}
	slices.SortFunc(matched, func(x, y selection) int { return cmp.Compare(x.value, y.value) })
	return slices.Concat([]selection{r.allVotes()}, matched, r.aspectSelections(), sliced), nil
}

func (r *ranking) allVotes() selection {
	return selection{
		dimension: DimensionOverall, value: "all", index: tally.Overall,
		tags: []int32{tally.NoTag}, rows: r.Rows.Held(),
	}
}

// slicesOf returns the votes whose sides agree on a dimension, and then its slices, by value.
func (r *ranking) slicesOf(index int) (agreeing selection, sliced []selection) {
	dimension, rowsAt := r.dimensions[index], r.rowsByTag[index]
	agreeing = selection{dimension: DimensionMatched, value: dimension, index: index}
	byValue := map[string]*selection{}
	for id, tag := range r.Tags[index].Values {
		if !isSlice(tag) {
			continue
		}
		value := tag.A.String()
		if byValue[value] == nil {
			byValue[value] = &selection{dimension: dimension, value: value, index: index}
		}
		byValue[value].hidden = byValue[value].hidden || r.hides(tag.A)
		byValue[value].add(id, rowsAt[id])
		if r.report.PerSide[dimension] {
			agreeing.add(id, rowsAt[id])
		}
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		sliced = append(sliced, *byValue[value])
	}
	return agreeing, sliced
}

// isSlice reports whether the votes at a tag are in a slice: both sides have a value, and it is the same.
func isSlice(tag tally.Tag) bool { return tag.A == tag.B && tag.A.Complete() }

func (s *selection) add(tag int, rows []int32) {
	if len(s.rows) > 0 {
		s.rows = append(s.rows, rows...)
	} else {
		s.rows = slices.Clip(rows) // mostly a slice has one tag, and needs no copy
	}
	s.tags = append(s.tags, int32(tag))
}

func (s *selection) minVotes(asked int64) int64 {
	if s.index == tally.Overall {
		return cmp.Or(asked, defaultMinVotesOverall)
	}
	return cmp.Or(asked, defaultMinVotesInSlice)
}

// maxCells returns how many cells a selection can have.
func (r *ranking) maxCells(s selection) int {
	size := len(s.rows)
	for _, tag := range s.tags {
		size += r.MaxCounts(s.index, tag)
	}
	return size
}

// votes gathers the votes of a selection.
func (r *ranking) votes(s selection) estimate.Votes {
	if s.gathered != nil {
		votes := *s.gathered
		votes.Counts = slices.Clone(votes.Counts) // as a sample takes them over
		return votes
	}
	votes := estimate.Votes{Counts: make([]estimate.Cell, 0, r.maxCells(s)-len(s.rows)), Store: &r.Rows, Rows: s.rows}
	for _, tag := range s.tags {
		for c := range r.Counts(s.index, tag) {
			votes.Counts = estimate.AppendPlain(votes.Counts, c)
		}
	}
	return votes
}

// votesInNoSlice gathers the votes that lack a value in a dimension, or whose sides differ in it.
func (r *ranking) votesInNoSlice(index int) estimate.Votes {
	tags := r.Tags[index].Values
	inNone := func(tag int32) bool { return !isSlice(tags[tag]) }
	votes := r.votes(selection{
		index: index,
		tags:  lists.Filter(lists.Indexes[int32](len(tags)), inNone),
		rows:  lists.Filter(r.Rows.Held(), func(row int32) bool { return inNone(r.Rows.Tag(index, int(row))) }),
	})
	for c := range r.Untagged(index) {
		votes.Counts = estimate.AppendPlain(votes.Counts, c)
	}
	return votes
}
