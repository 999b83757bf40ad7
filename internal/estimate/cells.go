package estimate

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

const cellsPerShare = 1 << 15

// sort orders the cells by pair and then by all else that the fit sees, and merges the equal ones.
func (p *Sampler) sort(ctx context.Context, s *Sample) error {
	p.spare = slices.Grow(p.spare[:0], len(s.Cells))[:len(s.Cells)]
	distribute(p.spare, s.Cells, len(s.Models), false)
	distribute(s.Cells, p.spare, len(s.Models), true)

	// Each worker takes a share of the cells, cut between pairs.
	var shares [][]Cell
	for rest := s.Cells; len(rest) > 0; {
		end := min(cellsPerShare, len(rest))
		for end < len(rest) && rest[end].A == rest[end-1].A && rest[end].B == rest[end-1].B {
			end++
		}
		shares, rest = append(shares, rest[:end]), rest[end:]
	}
	err := parallel.Each(ctx, len(shares), p.settings.Plan.Workers, func() func(int) error {
		sorter := pairSorter{Sample: s, Settings: p.settings}
		return func(i int) error {
			shares[i] = sorter.sortShare(shares[i])
			return nil
		}
	})
	s.Cells = s.Cells[:0]
	for _, share := range shares {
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

// sortShare sorts and merges the cells of each pair, in place.
func (s *pairSorter) sortShare(cells []Cell) []Cell {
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

// Pairs yields the runs of sorted cells that have the same two models.
func Pairs(cells []Cell) iter.Seq[[]Cell] {
	return func(yield func([]Cell) bool) {
		for start, end := 0, 0; start < len(cells); start = end {
			for end < len(cells) && cells[end].A == cells[start].A && cells[end].B == cells[start].B {
				end++
			}
			if !yield(cells[start:end]) {
				return
			}
		}
	}
}

func (s *Sample) compareRest(x, y Cell) int {
	return cmp.Or(
		cmp.Compare(s.cluster(x), s.cluster(y)), cmp.Compare(s.weight(x), s.weight(y)),
		cmp.Compare(x.Outcome, y.Outcome), cmp.Compare(s.share(x), s.share(y)),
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

// side is 1 if A stood on side A, and otherwise -1.
func (c Cell) side() float64 {
	var flipped int // in this form the compiler needs no branch, which would be mispredicted half the time
	if c.Flipped {
		flipped = 1
	}
	return float64(1 - 2*flipped)
}

func (s *Sample) cluster(cell Cell) int32 {
	if s.rows.Cluster == nil {
		return 0
	}
	return s.clusters[s.rows.Cluster[cell.Row]]
}

func (s *Sample) weight(cell Cell) float64 {
	if cell.Row == Plain {
		return 1
	}
	return s.rows.WeightOf(int(cell.Row))
}

// share returns A's share of the win.
func (s *Sample) share(cell Cell) float64 {
	if cell.Outcome != tally.Scored {
		return Share(cell.Outcome, 0)
	}
	return 0.5 + cell.side()*(Share(tally.Scored, s.rows.Score[cell.Row])-0.5)
}

// shareUnits is the grid that scores are rounded to. On it 1 − (1 − x) is exactly x, so that a score
// gives the same bytes from either side, and sums are exact in any order.
const shareUnits = 1 << 40

// Share returns A's share of the win in a vote. score matters only if the outcome is Scored.
func Share(outcome tally.Outcome, score float64) float64 {
	if outcome == tally.Scored {
		return math.RoundToEven(score*shareUnits) / shareUnits
	}
	return [4]float64{1, 0, 0.5, 0.5}[(outcome-tally.WinA)&3]
}

// PairRecord returns A's record in the cells of one pair.
func (s *Sample) PairRecord(pair []Cell) Record {
	var record Record
	for _, cell := range pair {
		record.Add(cell.Outcome, s.share(cell), cell.Count)
	}
	return record
}
