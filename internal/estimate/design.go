package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/tally"
)

// design lays votes out as the rows of a fit. Without controls a pair has one row. With them it has
// a row for each set of control values, and one more, of zeros, for its virtual votes.
type design struct {
	*subsample
	bt.Design
	model *bt.Model // of Design, once that is complete

	// A category is a number of votes that resampling need not tell apart. One of them adds winA, winB and
	// tie to its row; tie is nil unless ties are a third outcome.
	categories struct {
		row, cluster    []int32
		count           []int64
		winA, winB, tie []float64
	}
	strata [][]int64 // for each group, its part of categories.count

	pairRows [][]int32 // for each group, the row of each pair's virtual votes
	// perOpponent is the weight of a model's virtual votes that goes to each model that it met.
	perOpponent    []float64
	virtualWeights []float64 // of one virtual vote of each model
	// From here on, a row for each control has that control alone, and the same model on both sides.
	// Virtual votes there keep a coefficient finite in a resample that would leave it none.
	firstGuard int

	origins []origin // of the rows that have controls, until those are filled in
}

// origin says which row of the store, seen from which side, gives a row its controls.
type origin struct {
	row, from int32
	side      float32
}

func newDesign(s *subsample) *design {
	d := &design{subsample: s, perOpponent: make([]float64, s.Models)}
	d.Design = bt.Design{Competitors: s.Models, Ties: s.TieModel}
	d.allocate()
	cell := 0
	for _, group := range s.groups {
		var pairRows []int32
		firstCategory := len(d.categories.count)
		for pair := range Pairs(s.sample.Cells[group.firstCell:group.endCell]) {
			pairRows = append(pairRows, d.addPair(pair, cell))
			cell += len(pair)
		}
		d.pairRows = append(d.pairRows, pairRows)
		d.strata = append(d.strata, d.categories.count[firstCategory:])
	}
	d.virtualWeights = s.weighVirtualVotes()
	floats.DivTo(d.perOpponent, d.virtualWeights, d.perOpponent)
	d.addControls()
	return d
}

func (d *design) allocate() {
	controls, pairs, cells := len(d.sample.rows.Controls), 0, len(d.cells)
	for range Pairs(d.cells) {
		pairs++
	}
	if d.PositionBias {
		controls++
	}
	rows := pairs
	if controls > 0 {
		rows += cells + controls
		d.Controls, d.origins = make([][]float64, controls), make([]origin, 0, cells)
	}
	d.A, d.B = make([]int32, 0, rows), make([]int32, 0, rows)
	c := &d.categories
	c.row, c.count = make([]int32, 0, cells), make([]int64, 0, cells)
	c.winA, c.winB = make([]float64, 0, cells), make([]float64, 0, cells)
	if d.Ties != bt.HalfWins {
		c.tie = make([]float64, 0, cells)
	}
}

func (d *design) addRow(a, b int32) int32 {
	d.A, d.B = append(d.A, a), append(d.B, b)
	return int32(len(d.A) - 1)
}

// addPair adds the cells of one pair, and returns the row for its virtual votes.
func (d *design) addPair(pair []Cell, firstCell int) int32 {
	a, b := pair[0].A-d.Offset, pair[0].B-d.Offset
	d.perOpponent[a]++
	d.perOpponent[b]++
	pairRow := d.addRow(a, b)
	row := pairRow
	for i, cell := range pair {
		if cell.NewControls && len(d.Controls) > 0 {
			row = d.addRow(a, b)
			d.origins = append(d.origins, origin{row, cell.Row, float32(cell.side())})
		}
		d.addCategory(row, firstCell+i)
	}
	return pairRow
}

func (d *design) addCategory(row int32, index int) {
	c, cell, weight := &d.categories, d.cells[index], d.fitWeight(index)
	share := d.sample.share(cell)
	winA, winB, tie := weight*share, weight*(1-share), 0.0
	if c.tie != nil && (cell.Outcome == tally.Tie || cell.Outcome == tally.BothBad) {
		winA, winB, tie = 0, 0, weight
	}

	// Ties and both-bad votes are neighbours, and mostly one category.
	if last := len(c.row) - 1; last >= 0 && c.row[last] == row && c.winA[last] == winA && c.winB[last] == winB &&
		(c.tie == nil || c.tie[last] == tie) && (d.clusterOf == nil || c.cluster[last] == d.clusterOf[index]) {
		c.count[last] += cell.Count
		return
	}
	c.row, c.count = append(c.row, row), append(c.count, cell.Count)
	c.winA, c.winB = append(c.winA, winA), append(c.winB, winB)
	if c.tie != nil {
		c.tie = append(c.tie, tie)
	}
	if d.clusterOf != nil {
		c.cluster = append(c.cluster, d.clusterOf[index])
	}
}

// addControls fills in the controls column by column, which lets the processor overlap the cache misses.
func (d *design) addControls() {
	d.firstGuard = len(d.A)
	for range d.Controls {
		d.addRow(0, 0)
	}
	for j := range d.Controls {
		column := make([]float64, len(d.A))
		if j < len(d.sample.rows.Controls) {
			stored := d.sample.rows.Controls[j]
			for _, o := range d.origins {
				column[o.row] = float64(o.side) * stored[o.from]
			}
		} else {
			for _, o := range d.origins {
				column[o.row] = float64(o.side)
			}
		}
		size := d.rootMeanSquare(column)
		column[d.firstGuard+j] = size
		// Centring as well would make the result depend on sides.
		if d.Standardize && size > 0 {
			for row := range column {
				column[row] /= size
			}
		}
		d.Controls[j] = column
	}
	d.origins = nil
}

func (d *design) rootMeanSquare(column []float64) float64 {
	var squares, total float64
	for category, row := range d.categories.row {
		count := float64(d.categories.count[category])
		squares += count * column[row] * column[row]
		total += count
	}
	return math.Sqrt(squares / total)
}

func (d *design) newCounts() bt.Counts {
	counts := bt.Counts{WinsA: make([]float64, len(d.A)), WinsB: make([]float64, len(d.A))}
	if d.categories.tie != nil {
		counts.Ties = make([]float64, len(d.A))
	}
	return counts
}

// fill sets counts from the number of votes of each category. Drawing votes first and weighing them after
// is what keeps heavy weights from narrowing an interval.
func (d *design) fill(counts bt.Counts, drawn []int64) {
	clear(counts.WinsA)
	clear(counts.WinsB)
	clear(counts.Ties)
	rows, winA, winB := d.categories.row[:len(drawn)], d.categories.winA[:len(drawn)], d.categories.winB[:len(drawn)]
	winsA, winsB := counts.WinsA, counts.WinsB[:len(counts.WinsA)]
	for category, n := range drawn {
		row := rows[category]
		winsA[row] += float64(n) * winA[category]
		winsB[row] += float64(n) * winB[category]
	}
	for category, tie := range d.categories.tie {
		counts.Ties[rows[category]] += float64(drawn[category]) * tie
	}
}
