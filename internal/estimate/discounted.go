package estimate

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// portion is the votes of one cell that have the same discount.
type portion struct {
	cell, level int32
	count       int64
}

// discounted is a sample's votes under some discounts.
type discounted struct {
	levels   []float64   // the discounts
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
	if s.faded != nil {
		s.sumFadedVotes()
	}
	if s.discounted = cmp.Or(s.capped, s.faded); s.capped != nil && s.faded != nil {
		s.discounted, err = s.split(s.discounts)
	}
	return err
}

func (s *Sample) sumFadedVotes() {
	s.fadedVotes = make([]float64, len(s.Models))
	for i, cell := range s.Cells {
		votes := s.faded.sums[i].votes
		s.fadedVotes[cell.A] += votes
		s.fadedVotes[cell.B] += votes
	}
}

// split returns nil if there are no discounts.
func (s *Sample) split(by discounts) (*discounted, error) {
	if by.levelOf == nil {
		return nil, nil
	}
	d := &discounted{sums: make([]discountSums, len(s.Cells))}
	d.levels = append(slices.Clip(by.levels), 1) // for the votes that are left
	counter := cellCounter{counts: make([]int64, len(s.Cells)), marks: make([]uint64, len(s.Cells)/64+1)}
	left := lists.Map(s.Cells, func(cell Cell) int64 { return cell.Count })
	size := 0
	for i, group := range s.Groups {
		var portions []portion
		for level, members := range by.byLevel(s.membersOf(s.Groups[i : i+1])) {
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
