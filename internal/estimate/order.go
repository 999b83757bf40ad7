package estimate

import (
	"cmp"
	"sort"
)

// compare is the order of a sample's cells.
func (s *Sample) compare(x, y Cell) int {
	if x.A != y.A || x.B != y.B {
		return ComparePairs([2]int32{x.A, x.B}, [2]int32{y.A, y.B})
	}
	if order := cmp.Compare(floatKey(s.leading(&x)), floatKey(s.leading(&y))); order != 0 {
		return order
	}
	return s.compareWithinKey(x, y)
}

// find returns the index of the sample's cell that equals one.
func (s *Sample) find(cell Cell) int32 {
	return int32(sort.Search(len(s.Cells), func(i int) bool { return s.compare(s.Cells[i], cell) >= 0 }))
}

// leading returns the first thing that the cells of a pair are sorted by.
func (s *Sample) leading(cell *Cell) float64 {
	switch {
	case len(s.rows.Controls) > 0:
		return cell.side() * s.rows.Controls[0][cell.Row]
	case s.settings.PositionBias:
		return cell.side()
	}
	return s.weight(*cell)
}

func (s *Sample) compareWithinKey(x, y Cell) int {
	return cmp.Or(s.compareFirstControl(x, y), s.compareControls(x, y, s.settings.PositionBias), s.compareRest(x, y))
}

// compareFirstControl tells apart what a key, which has fewer digits, cannot.
func (s *Sample) compareFirstControl(x, y Cell) int {
	if len(s.rows.Controls) == 0 {
		return 0
	}
	return cmp.Compare(x.side()*s.rows.Controls[0][x.Row], y.side()*s.rows.Controls[0][y.Row])
}

func (s *Sample) compareControls(x, y Cell, sided bool) int {
	if sided && x.Flipped != y.Flipped {
		return int(x.side())
	}
	for _, control := range s.rows.Controls {
		if a, b := x.side()*control[x.Row], y.side()*control[y.Row]; a != b {
			return cmp.Compare(a, b)
		}
	}
	return 0
}

func (s *Sample) compareRest(x, y Cell) int {
	return cmp.Or(
		cmp.Compare(s.weight(x), s.weight(y)),
		cmp.Compare(x.Outcome, y.Outcome), cmp.Compare(s.Score(x), s.Score(y)),
	)
}
