package estimate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/tally"
)

// discounts are the weights that one board gives its members, beside their own: a cap on voters, and a fading with
// age. They would make nearly every vote a cell. So a sample's cells leave them out, and are split into portions.
type discounts struct {
	byMember   []float64 // the product of the two; nil if there is neither
	discounted *portions // by that product
	// A cap is scaled back to average 1, as the votes' own weights are. Fading is not.
	capped, faded *portions
}

// portions splits the votes of each cell by their discount, the least first. Nil portions split none.
type portions struct {
	starts    []int32 // of each cell, and then their end
	discounts []float64
	counts    []int64
}

// sums returns Σ d and Σ d² over the discounts of the votes of a sample's cell.
func (p *portions) sums(s *Sample, cell int) (votes, squares float64) {
	if p == nil {
		return float64(s.Cells[cell].Count), float64(s.Cells[cell].Count)
	}
	for i := p.starts[cell]; i < p.starts[cell+1]; i++ {
		votes += float64(p.counts[i]) * p.discounts[i]
		squares += float64(p.counts[i]) * p.discounts[i] * p.discounts[i]
	}
	return votes, squares
}

func (d *discounts) discountOf(member int32) float64 {
	if d.byMember == nil {
		return 1
	}
	return d.byMember[member]
}

// discounts returns the product of the votes' caps and fades, or nil.
func (v Votes) discounts() []float64 {
	switch {
	case v.caps == nil:
		return v.fades
	case v.fades == nil:
		return v.caps
	}
	return floats.MulTo(make([]float64, len(v.caps)), v.caps, v.fades)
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
		s.discounted, err = s.split(s.byMember)
	}
	return err
}

// split is a counting sort of the discounted votes by cell. The last portion of each cell is for all its other votes.
func (s *Sample) split(discounts []float64) (*portions, error) {
	if discounts == nil {
		return nil, nil
	}
	// Votes come period by period, so most have the discount that their cell met last, and join its portion.
	type cursor struct {
		discount float64
		at       int32
	}
	cursors := make([]cursor, len(s.Cells))
	s.eachDiscounted(discounts, func(cell, _ int32, discount float64) {
		c := &cursors[cell]
		c.at, c.discount = c.at+indicator(c.discount != discount), discount
	})
	p := &portions{starts: make([]int32, len(s.Cells)+1)}
	size := 0
	for cell, c := range cursors {
		cursors[cell] = cursor{at: int32(size - 1)}
		size += int(c.at) + 1
		p.starts[cell+1] = int32(size)
	}
	if err := tally.CheckBallotPairs(int64(size - len(s.held) - len(s.Cells))); err != nil {
		return nil, err
	}

	p.discounts, p.counts = make([]float64, size), make([]int64, size)
	s.eachDiscounted(discounts, func(cell, member int32, discount float64) {
		c := &cursors[cell]
		c.at, c.discount = c.at+indicator(c.discount != discount), discount
		p.discounts[c.at] = discount
		p.counts[c.at] += s.copies(member)
	})
	p.merge(s.Cells)
	return p, nil
}

// eachDiscounted visits the cell of each vote that counts for less, the pairs of ballots included.
func (s *Sample) eachDiscounted(discounts []float64, visit func(cell, member int32, discount float64)) {
	for member, cell := range s.cellOf {
		if discounts[member] < 1 && cell >= 0 {
			visit(cell, int32(member), discounts[member])
		}
	}
	var cells []int32
	for _, b := range s.ballots {
		if discounts[b.member] < 1 {
			cells = s.appendCells(cells[:0], b)
			for _, cell := range cells {
				visit(cell, b.member, discounts[b.member])
			}
		}
	}
}

// merge sorts each cell's portions, joins the equal ones, and fills in the last.
func (p *portions) merge(cells []Cell) {
	var list []sortable[int64]
	var start, merged int32
	for i, cell := range cells {
		end, rest := p.starts[i+1], cell.Count
		list = list[:0]
		for j := start; j < end-1; j++ {
			list = append(list, sortable[int64]{math.Float64bits(p.discounts[j]), p.counts[j]})
			rest -= p.counts[j]
		}
		if rest > 0 {
			list = append(list, sortable[int64]{math.Float64bits(1), rest})
		}
		sortNearlySorted(list)
		for j, portion := range list {
			if j == 0 || portion.key != list[j-1].key {
				p.discounts[merged], p.counts[merged] = math.Float64frombits(portion.key), 0
				merged++
			}
			p.counts[merged-1] += portion.value
		}
		start, p.starts[i+1] = end, merged
	}
	p.discounts, p.counts = slices.Clip(p.discounts[:merged]), slices.Clip(p.counts[:merged])
}
