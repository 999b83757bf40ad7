package estimate

import (
	"math"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/tally"
)

// design lays a unit's votes out as the rows of a fit. Without controls a pair has one row. With them it has
// a row for each set of control values, and one more, of zeros, for its virtual votes.
type design struct {
	*unit
	bt.Design

	// A kind is a number of votes that resampling need not tell apart. One of them adds winA, winB and tie
	// to its row; tie is nil unless ties are a third outcome.
	kinds struct {
		row, cluster    []int32
		count           []int64
		winA, winB, tie []float64
	}
	strata []stratum // of each group

	pairRows  []int32   // the row of each pair's virtual votes
	opponents []float64 // 1 / how many each model met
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

// stratum is where one group's kinds and pairs end.
type stratum struct{ kindsEnd, pairsEnd int }

func newDesign(u *unit) *design {
	d := &design{unit: u, opponents: make([]float64, u.models)}
	d.Design = bt.Design{Competitors: u.models, Ties: u.TieModel}
	d.allocate()
	cell := 0
	for _, group := range u.groups {
		for pair := range Pairs(u.sample.Cells[group.firstCell:group.endCell]) {
			d.addPair(pair, cell)
			cell += len(pair)
		}
		d.strata = append(d.strata, stratum{len(d.kinds.row), len(d.pairRows)})
	}
	for model, opponents := range d.opponents {
		d.opponents[model] = 1 / opponents
	}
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
	d.A, d.B, d.pairRows = make([]int32, 0, rows), make([]int32, 0, rows), make([]int32, 0, pairs)
	k := &d.kinds
	k.row, k.count = make([]int32, 0, cells), make([]int64, 0, cells)
	k.winA, k.winB = make([]float64, 0, cells), make([]float64, 0, cells)
	if d.Ties != bt.HalfWins {
		k.tie = make([]float64, 0, cells)
	}
}

func (d *design) addRow(a, b int32) int32 {
	d.A, d.B = append(d.A, a), append(d.B, b)
	return int32(len(d.A) - 1)
}

func (d *design) addPair(pair []Cell, firstCell int) {
	a, b := pair[0].A-d.offset, pair[0].B-d.offset
	d.opponents[a]++
	d.opponents[b]++
	row := d.addRow(a, b)
	d.pairRows = append(d.pairRows, row)
	for i, cell := range pair {
		if cell.NewControls && len(d.Controls) > 0 {
			row = d.addRow(a, b)
			d.origins = append(d.origins, origin{row, cell.Row, float32(cell.side())})
		}
		d.addKind(row, firstCell+i)
	}
}

func (d *design) addKind(row int32, index int) {
	k, cell, pull := &d.kinds, d.cells[index], d.pull(index)
	share := d.sample.share(cell)
	winA, winB, tie := pull*share, pull*(1-share), 0.0
	if k.tie != nil && (cell.Outcome == tally.Tie || cell.Outcome == tally.BothBad) {
		winA, winB, tie = 0, 0, pull
	}

	// Ties and both-bad votes are neighbours, and mostly one kind.
	if last := len(k.row) - 1; last >= 0 && k.row[last] == row && k.winA[last] == winA && k.winB[last] == winB &&
		(k.tie == nil || k.tie[last] == tie) && (d.clusterOf == nil || k.cluster[last] == d.clusterOf[index]) {
		k.count[last] += cell.Count
		return
	}
	k.row, k.count, k.winA, k.winB = append(k.row, row), append(k.count, cell.Count), append(k.winA, winA), append(k.winB, winB)
	if k.tie != nil {
		k.tie = append(k.tie, tie)
	}
	if d.clusterOf != nil {
		k.cluster = append(k.cluster, d.clusterOf[index])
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
	for kind, row := range d.kinds.row {
		count := float64(d.kinds.count[kind])
		squares, total = squares+count*column[row]*column[row], total+count
	}
	return math.Sqrt(squares / total)
}

func (d *design) newCounts() bt.Counts {
	counts := bt.Counts{WinsA: make([]float64, len(d.A)), WinsB: make([]float64, len(d.A))}
	if d.kinds.tie != nil {
		counts.Ties = make([]float64, len(d.A))
	}
	return counts
}

// fill sets counts from the number of votes of each kind. Drawing votes first and weighing them after
// is what keeps heavy weights from narrowing an interval.
func (d *design) fill(counts bt.Counts, drawn []int64) {
	clear(counts.WinsA)
	clear(counts.WinsB)
	clear(counts.Ties)
	rows, winA, winB := d.kinds.row[:len(drawn)], d.kinds.winA[:len(drawn)], d.kinds.winB[:len(drawn)]
	winsA, winsB := counts.WinsA, counts.WinsB[:len(counts.WinsA)]
	for kind, n := range drawn {
		row := rows[kind]
		winsA[row] += float64(n) * winA[kind]
		winsB[row] += float64(n) * winB[kind]
	}
	for kind, tie := range d.kinds.tie {
		counts.Ties[rows[kind]] += float64(drawn[kind]) * tie
	}
}
