package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

const cellsPerRun = 1 << 15

// sort orders the cells by pair and then by all else that the fit sees, and merges the equal ones.
func (o *Sorter) sort(ctx context.Context, s *Sample) error {
	o.spare = slices.Grow(o.spare[:0], len(s.Cells))[:len(s.Cells)]
	distribute(o.spare, s.Cells, len(s.Models), false)
	distribute(s.Cells, o.spare, len(s.Models), true)

	// Each worker takes a run of the cells, cut between pairs.
	var runs [][]Cell
	for rest := s.Cells; len(rest) > 0; {
		end := min(cellsPerRun, len(rest))
		for end < len(rest) && rest[end].A == rest[end-1].A && rest[end].B == rest[end-1].B {
			end++
		}
		runs = append(runs, rest[:end])
		rest = rest[end:]
	}
	err := parallel.Each(ctx, len(runs), o.Settings.Plan.Workers, func() func(int) error {
		sorter := pairSorter{Sample: s, Settings: o.Settings}
		return func(i int) error {
			runs[i] = sorter.sortRun(runs[i])
			return nil
		}
	})
	s.Cells = s.Cells[:0]
	for _, share := range runs {
		s.Cells = append(s.Cells, share...)
	}
	return err
}

// pairSorter is the scratch space of one goroutine.
type pairSorter struct {
	*Sample
	*Settings
	keyed []keyed
}

// sortRun sorts and merges the cells of each pair, in place.
func (s *pairSorter) sortRun(cells []Cell) []Cell {
	merged := cells[:0]
	for pair := range Pairs(cells) {
		if s.PositionBias || slices.ContainsFunc(pair, func(cell Cell) bool { return cell.Row != Plain }) {
			merged = s.appendSorted(merged, pair)
		} else {
			merged = appendPlain(merged, pair)
		}
	}
	return merged
}

// keyed is a cell with the first thing that it is sorted by. Fetching that once spares the sort
// a cache miss for each comparison.
type keyed struct {
	key float64
	Cell
}

// appendSorted is the sorting and merging of one pair's cells. Those with the same controls end up
// together, to share a row of the fit.
func (s *pairSorter) appendSorted(to, pair []Cell) []Cell {
	s.keyed = s.keyed[:0]
	for _, cell := range pair {
		key := float64(s.cluster(cell))
		if len(s.rows.Controls) > 0 {
			key = cell.side() * s.rows.Controls[0][cell.Row]
		} else if s.PositionBias {
			key = cell.side()
		}
		s.keyed = append(s.keyed, keyed{key, cell})
	}
	sided := s.PositionBias
	slices.SortFunc(s.keyed, func(x, y keyed) int {
		switch {
		case x.key < y.key:
			return -1
		case x.key > y.key:
			return 1
		}
		return cmp.Or(s.compareControls(x.Cell, y.Cell, sided), s.compareRest(x.Cell, y.Cell))
	})

	for i, k := range s.keyed {
		last := len(to) - 1
		k.NewControls = i == 0 || k.key != s.keyed[i-1].key || s.compareControls(to[last], k.Cell, sided) != 0
		if !k.NewControls && !s.Elo && s.compareRest(to[last], k.Cell) == 0 {
			to[last].Count += k.Count
		} else {
			to = append(to, k.Cell)
		}
	}
	return to
}

// distribute is one pass of a counting sort, by A or by B.
func distribute(to, from []Cell, models int, byA bool) {
	key := func(cell *Cell) int32 {
		if byA {
			return cell.A
		}
		return cell.B
	}
	next := make([]int32, models+1)
	for i := range from {
		next[key(&from[i])+1]++
	}
	for model := range models {
		next[model+1] += next[model]
	}
	for i := range from {
		k := key(&from[i])
		to[next[k]] = from[i]
		next[k]++
	}
}

// appendPlain is the sorting and merging of one pair's cells, where they are all plain.
func appendPlain(to, pair []Cell) []Cell {
	var counts [tally.BothBad + 1]int64
	for _, cell := range pair {
		counts[cell.Outcome] += cell.Count
	}
	a, b := pair[0].A, pair[0].B
	for outcome, count := range counts {
		if count > 0 {
			to = append(to, Cell{A: a, B: b, Count: count, Row: Plain, Outcome: tally.Outcome(outcome)})
		}
	}
	return to
}

func (s *Sample) compareRest(x, y Cell) int {
	return cmp.Or(
		cmp.Compare(s.cluster(x), s.cluster(y)), cmp.Compare(s.weight(x), s.weight(y)),
		cmp.Compare(s.fade(x), s.fade(y)), cmp.Compare(x.Outcome, y.Outcome), cmp.Compare(s.share(x), s.share(y)),
	)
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
