package estimate

import (
	"cmp"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// discounts are weights that one board gives its members, beside their own: a cap on voters, or a fading with age.
// They would make nearly every vote a cell. So a sample's cells leave them out, and are split into portions.
type discounts struct {
	levels  []float64 // the different ones, which are at most 1
	levelOf []int32   // by member; nil if there are none
}

func (d discounts) of(member int32) float64 {
	if d.levelOf == nil {
		return 1
	}
	return d.levels[d.levelOf[member]]
}

// times returns the product of two discounts.
func (d discounts) times(other discounts) discounts {
	if d.levelOf == nil {
		return other
	}
	if other.levelOf == nil {
		return d
	}
	var levels tally.Interner[float64]
	levelOf := make([]int32, len(d.levelOf))
	for member := range int32(len(levelOf)) {
		levelOf[member] = levels.ID(d.of(member) * other.of(member))
	}
	return discounts{levels.Values, levelOf}
}

// portion is the votes of one cell that have the same discount.
type portion struct {
	cell, level int32
	count       int64
}

// discounted is a sample's votes under some discounts.
type discounted struct {
	discounts
	portions [][]portion // of each group: by discount, the least first, and then by cell
	sums     []discountSums
}

// discountSums are Σ d and Σ d² over the discounts of the votes of one cell.
type discountSums struct{ votes, squares float64 }

// sumsOf returns those of a sample's cell. A nil discounted has no discounts.
func (d *discounted) sumsOf(s *Sample, cell int) discountSums {
	if d == nil {
		return discountSums{float64(s.Cells[cell].Count), float64(s.Cells[cell].Count)}
	}
	return d.sums[cell]
}

// splitCells finds the portions of a sample whose members have been placed.
func (s *Sample) splitCells(v Votes) (err error) {
	if s.capped, err = s.split(v.caps); err != nil {
		return err
	}
	if s.faded, err = s.split(v.fades); err != nil {
		return err
	}
	if s.discounted = cmp.Or(s.capped, s.faded); s.capped != nil && s.faded != nil {
		s.discounted, err = s.split(s.discounts)
	}
	return err
}

func (s *Sample) split(by discounts) (*discounted, error) {
	if by.levelOf == nil {
		return nil, nil
	}
	d := &discounted{discounts: by, sums: make([]discountSums, len(s.Cells))}
	d.levels = append(slices.Clip(d.levels), 1) // for the votes that are left
	counter := cellCounter{counts: make([]int64, len(s.Cells)), marks: make([]uint64, len(s.Cells)/64+1)}
	left := make([]int64, len(s.Cells))
	for i, cell := range s.Cells {
		left[i] = cell.Count
	}
	size := 0
	for i, group := range s.Groups {
		var portions []portion
		for level, members := range d.byLevel(s.membersOf(s.Groups[i : i+1])) {
			counter.add(s, members)
			portions = counter.flush(portions, group, level)
			if err := tally.CheckBallotPairs(int64(size + len(portions) - len(s.held))); err != nil {
				return nil, err
			}
		}
		for _, p := range portions {
			left[p.cell] -= p.count
		}
		for cell := group.firstCell; cell < group.endCell; cell++ {
			if left[cell] > 0 {
				portions = append(portions, portion{int32(cell), int32(len(by.levels)), left[cell]})
			}
		}
		for _, p := range portions {
			sums, discount := &d.sums[p.cell], d.levels[p.level]
			sums.votes += float64(p.count) * discount
			sums.squares += float64(p.count) * discount * discount
		}
		d.portions, size = append(d.portions, portions), size+len(portions)
	}
	return d, nil
}

// byLevel yields the members of each discount under 1, the least first.
func (d discounts) byLevel(members []int32) iter.Seq2[int32, []int32] {
	return func(yield func(int32, []int32) bool) {
		byLevel := map[int32][]int32{}
		for start, end := 0, 0; start < len(members); start = end { // those of a period come together
			level := d.levelOf[members[start]]
			for end < len(members) && d.levelOf[members[end]] == level {
				end++
			}
			if d.levels[level] == 1 {
				continue
			}
			if list := byLevel[level]; list == nil {
				byLevel[level] = members[start:end:end]
			} else {
				byLevel[level] = append(list, members[start:end]...)
			}
		}
		least := func(x, y int32) int { return cmp.Compare(d.levels[x], d.levels[y]) }
		for _, level := range slices.SortedFunc(maps.Keys(byLevel), least) {
			if !yield(level, byLevel[level]) {
				return
			}
		}
	}
}

// cellCounter counts votes by cell, and lists the cells that have some without a sort.
type cellCounter struct {
	counts []int64
	marks  []uint64 // a bit for each cell
	cells  []int32  // scratch space
}

func (c *cellCounter) add(s *Sample, members []int32) {
	count := func(cell, member int32) {
		c.counts[cell] += s.copies(member)
		c.marks[cell>>6] |= 1 << (cell & 63)
	}
	for _, member := range members {
		if cell := s.cellOf[member]; cell >= 0 {
			count(cell, member)
			continue
		}
		c.cells = s.appendCells(c.cells[:0], s.ballots[^s.cellOf[member]])
		for _, cell := range c.cells {
			count(cell, member)
		}
	}
}

// flush moves the counts, which are of one group, to a list.
func (c *cellCounter) flush(to []portion, group Group, level int32) []portion {
	for word := group.firstCell / 64; word <= group.endCell/64; word++ {
		for marks := c.marks[word]; marks != 0; marks &= marks - 1 {
			cell := 64*word + bits.TrailingZeros64(marks)
			to = append(to, portion{int32(cell), level, c.counts[cell]})
			c.counts[cell] = 0
		}
		c.marks[word] = 0
	}
	return to
}
