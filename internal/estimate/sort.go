package estimate

import (
	"context"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

// cellsPerRun is about how many cells a worker sorts at a time, so that they stay in its cache.
const cellsPerRun = 1 << 15

// sort orders the cells by pair and then by all else that the fit sees, and merges the equal ones.
func (o *Sorter) sort(ctx context.Context, s *Sample, keepSides bool) error {
	runs := partition(s.Cells, len(s.Models))
	s.sides = make([]sides, len(runs))
	err := parallel.PerWorker(ctx, len(runs), o.Settings.Plan.Workers, func() func(int) error {
		sorter := pairSorter{Sample: s, Settings: o.Settings}
		return func(i int) error {
			sorter.sortByPair(runs[i])
			if keepSides {
				for pair := range Pairs(runs[i]) {
					s.sides[i].add(s, pair)
				}
			}
			runs[i] = sorter.merge(runs[i])
			return nil
		}
	})
	s.Cells = s.Cells[:0]
	for _, share := range runs {
		s.Cells = append(s.Cells, share...)
	}
	return err
}

// partition moves cells, in place, into runs that each have a range of A to themselves.
func partition(cells []Cell, models int) (runs [][]Cell) {
	if len(cells) <= 2*cellsPerRun {
		return [][]Cell{cells}
	}
	modelsPerRun := models / (len(cells) / cellsPerRun)
	shift := bits.Len(uint(modelsPerRun / 4)) // halved, as low numbers are A more often
	next, ends := make([]int, models>>shift+1), make([]int, models>>shift+1)
	for i := range cells {
		ends[cells[i].A>>shift]++
	}
	for run := 1; run < len(ends); run++ {
		next[run] = ends[run-1]
		ends[run] += next[run]
	}
	start := 0
	for run, end := range ends {
		// Each swap puts one cell in its run for good. The cell that comes back waits for the next sweep,
		// so that no swap has to wait for the one before.
		for next[run] < end {
			for i := next[run]; i < end; i++ {
				to := &next[cells[i].A>>shift]
				cells[i], cells[*to] = cells[*to], cells[i]
				*to++
			}
		}
		runs = append(runs, cells[start:end])
		start = end
	}
	return runs
}

// pairSorter is the scratch space of one goroutine.
type pairSorter struct {
	*Sample
	*Settings
	spare []Cell
	leads []float64
	keys  []keyed
}

func (s *pairSorter) sortByPair(cells []Cell) {
	s.spare = tally.Sized(s.spare, len(cells))
	distribute(s.spare, cells, len(s.Models), false)
	distribute(cells, s.spare, len(s.Models), true)
}

// merge sorts and merges the cells of each pair, in place.
func (s *pairSorter) merge(cells []Cell) []Cell {
	merged := cells[:0]
	for pair := range Pairs(cells) {
		if s.PositionBias || slices.ContainsFunc(pair, func(cell Cell) bool { return cell.Row != Plain }) {
			merged = s.appendSorted(merged, pair)
		} else {
			merged = mergePlain(merged, pair)
		}
	}
	return merged
}

// appendSorted is the sorting and merging of one pair's cells. Those with the same controls end up
// together, to share a row of the fit.
func (s *pairSorter) appendSorted(to, pair []Cell) []Cell {
	pair = append(s.spare[:0], pair...) // as to may overwrite them
	s.keys = tally.Sized(s.keys, len(pair))
	s.leads = tally.Sized(s.leads, len(pair))
	for i := range pair { // a loop of its own, so that the cache misses overlap
		s.leads[i] = s.leading(&pair[i])
	}
	for i, lead := range s.leads {
		s.keys[i] = newKeyed(floatKey(lead), int32(i))
	}
	sided := s.PositionBias
	slices.Sort(s.keys)
	for equals := range lists.Runs(s.keys, func(i, j keyed) bool { return i.key() == j.key() }) {
		if len(equals) > 1 {
			slices.SortFunc(equals, func(i, j keyed) int {
				return s.compareWithinKey(pair[i.index()], pair[j.index()])
			})
		}
	}

	controlled := sided || len(s.rows.Controls) > 0
	for i, k := range s.keys {
		cell, last := pair[k.index()], len(to)-1
		sameKey := i > 0 && k.key() == s.keys[i-1].key()
		cell.NewControls = !sameKey || controlled && s.compareControls(to[last], cell, sided) != 0
		if !cell.NewControls && !s.Elo && s.compareRest(to[last], cell) == 0 {
			to[last].Count += cell.Count
		} else {
			to = append(to, cell)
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
	accumulate(next)
	for i := range from {
		k := key(&from[i])
		to[next[k]] = from[i]
		next[k]++
	}
}

// mergePlain is the sorting and merging of one pair's cells, where they are all plain.
func mergePlain(to, pair []Cell) []Cell {
	var counts [tally.BothBad + 1]int64
	for _, cell := range pair {
		counts[cell.Outcome] += cell.Count
	}
	a, b := pair[0].A, pair[0].B
	for outcome, count := range counts {
		if count > 0 {
			to = AppendPlain(to, tally.Count{A: a, B: b, Outcome: tally.Outcome(outcome), Votes: count})
		}
	}
	return to
}
