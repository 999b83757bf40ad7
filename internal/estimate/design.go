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

	categories categories
	portions   *drawnPortions          // nil without discounts
	strata     [][]int64               // for each group, the votes of its categories or else of its portions
	weighted   bool                    // some votes have a weight or a score
	kinds      [tally.Scored + 1]int32 // of each outcome; a branch on it would often be mispredicted

	categoryOf []int32   // by cell; nil without discounts
	cellRows   []int32   // the row of each cell; nil if the votes stand alone
	pairRows   [][]int32 // for each group, the row of each pair's virtual votes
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
	pairs := 0
	for range Pairs(d.cells) {
		pairs++
	}
	d.allocate(pairs)
	d.setKinds()
	pairRows := make([]int32, 0, pairs)
	cell := 0
	for _, group := range s.groups {
		firstPair, firstCategory := len(pairRows), len(d.categories.count)
		for pair := range Pairs(s.sample.CellsOf(group)) {
			pairRows = append(pairRows, d.addPair(pair, cell))
			cell += len(pair)
		}
		d.pairRows = append(d.pairRows, pairRows[firstPair:])
		d.strata = append(d.strata, d.categories.count[firstCategory:])
	}
	if s.sample.discounted != nil {
		d.drawPortions()
	}
	d.virtualWeights = s.weighVirtualVotes()
	floats.DivTo(d.perOpponent, d.virtualWeights, d.perOpponent)
	d.addOffsets()
	d.addControls()
	return d
}

func (d *design) allocate(pairs int) {
	controls, cells := len(d.storedControls()), len(d.cells)
	if d.PositionBias {
		controls++
	}
	rows := pairs
	if controls > 0 || d.StandIn != nil {
		rows += cells + controls
		d.Controls, d.origins = make([][]float64, controls), make([]origin, 0, cells)
	}
	d.A, d.B = make([]int32, 0, rows), make([]int32, 0, rows)
	stored := d.sample.rows
	d.weighted = d.weights != nil || stored.Score != nil
	d.categories = newCategories(cells, d.Ties, d.weighted)
	if d.sample.discounted != nil {
		d.categoryOf = make([]int32, cells)
	}
	if len(d.sample.held) > 0 {
		d.cellRows = make([]int32, cells)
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
		if cell.NewControls && d.origins != nil {
			row = d.addRow(a, b)
			d.origins = append(d.origins, origin{row, cell.Row, float32(cell.side())})
		}
		d.addCategory(row, firstCell+i)
	}
	return pairRow
}

func (d *design) addCategory(row int32, index int) {
	cell := &d.cells[index]
	if d.cellRows != nil {
		d.cellRows[index] = row
	}
	if d.weighted {
		d.categories.addWeighted(row, d.kinds[cell.Outcome], d.effectOf(index), cell.Count)
	} else {
		d.categories.add(row, d.kinds[cell.Outcome], cell.Count)
	}
	if d.categoryOf != nil {
		d.categoryOf[index] = int32(len(d.categories.row) - 1)
	}
}

func (d *design) setKinds() {
	for outcome := tally.WinA; outcome <= tally.Scored; outcome++ {
		d.kinds[outcome] = int32(min(outcome, tally.Tie) - tally.WinA)
		if d.Drops(outcome) {
			d.kinds[outcome] = droppedKind
		}
	}
}

// effectOf returns what each vote of a cell adds to its row.
func (d *design) effectOf(index int) effect {
	cell, weight := d.cells[index], d.fitWeight(index)
	if d.Ties != bt.HalfWins && (cell.Outcome == tally.Tie || cell.Outcome == tally.BothBad) {
		return effect{tie: weight}
	}
	share := d.sample.Score(cell)
	return effect{winA: weight * share, winB: weight * (1 - share)}
}

// addControls fills in the controls column by column, which lets the processor overlap the cache misses.
func (d *design) addControls() {
	d.firstGuard = len(d.A)
	for range d.Controls {
		d.addRow(0, 0)
	}
	for j := range d.Controls {
		column := make([]float64, len(d.A))
		if j < len(d.storedControls()) {
			stored := d.storedControls()[j]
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
	if d.Ties != bt.HalfWins {
		counts.Ties = make([]float64, len(d.A))
	}
	return counts
}
