package leaderboard

import (
	"cmp"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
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

	gathered []estimate.Cell // if not nil, all its votes, in place of tags and rows
}

// selections lists the boards: overall, the matched ones by name, then each dimension's slices by value.
// A slice holds the votes in which both sides have its value.
func (r *ranking) selections() ([]selection, error) {
	var matched, sliced []selection
	for index, dimension := range r.dimensions {
		rowsAt := r.RowsByTag(index)
		agreeing := selection{dimension: DimensionMatched, value: dimension, index: index}
		byValue := map[string]*selection{}
		for id, tag := range r.Tags[index].Values {
			if tag.A != tag.B || !tag.A.Complete() {
				continue
			}
			agreeing.add(id, rowsAt[id])
			if value := tag.A.String(); !r.hides(tag.A) {
				if byValue[value] == nil {
					byValue[value] = &selection{dimension: dimension, value: value, index: index}
				}
				byValue[value].add(id, rowsAt[id])
			}
		}
		if r.report.PerSide[dimension] {
			matched = append(matched, agreeing)
		}
		for _, value := range slices.Sorted(maps.Keys(byValue)) {
			sliced = append(sliced, *byValue[value])
		}
		if len(sliced) >= tally.MostTags(false) {
			return nil, tally.ErrTooManyBoards(dimension)
		}
	}
	slices.SortFunc(matched, func(x, y selection) int { return cmp.Compare(x.value, y.value) })
	overall := selection{DimensionOverall, "all", tally.Overall, []int32{tally.NoTag}, r.Rows.Held(), nil}
	return slices.Concat([]selection{overall}, matched, sliced), nil
}

func (s *selection) add(tag int, rows []int32) {
	s.tags, s.rows = append(s.tags, int32(tag)), append(s.rows, rows...)
}

func (s *selection) minVotes(asked int64) int64 {
	if s.index == tally.Overall {
		return cmp.Or(asked, defaultMinVotesOverall)
	}
	return cmp.Or(asked, defaultMinVotesInSlice)
}

// cells gathers the votes of a selection.
func (r *ranking) cells(s selection) []estimate.Cell {
	if s.gathered != nil {
		return s.gathered
	}
	size := len(s.rows)
	for _, tag := range s.tags {
		size += r.MostCounts(s.index, tag)
	}

	cells := make([]estimate.Cell, 0, size)
	for _, tag := range s.tags {
		for c := range r.Counts(s.index, tag) {
			cell := estimate.Cell{A: c.A, B: c.B, Count: c.Votes, Row: estimate.Plain, Outcome: c.Outcome}
			cells = append(cells, cell)
		}
	}
	for _, row := range s.rows {
		cells = append(cells, estimate.RowCell(&r.Rows, row))
	}
	return cells
}
