package estimate

import (
	"github.com/btrank/btrank/internal/tally"
)

// maxTabledModels is the most models whose cells are found in a table rather than in a map.
const maxTabledModels = 1024

// cellIndex finds a cell by its two models and its outcome, which is not Scored. It starts empty.
type cellIndex struct {
	models int
	table  []int32 // the index + 1, or 0
	sparse map[int]int32
}

func newCellIndex(models int) *cellIndex {
	if models > maxTabledModels {
		return &cellIndex{models: models, sparse: map[int]int32{}}
	}
	return &cellIndex{models: models, table: make([]int32, 4*models*models)}
}

func (c *cellIndex) key(cell Cell) int {
	return 4*(int(cell.A)*c.models+int(cell.B)) + int(cell.Outcome-tally.WinA)&3
}

// get returns −1 for a cell that has not been set.
func (c *cellIndex) get(cell Cell) int32 {
	if c.sparse != nil {
		return c.sparse[c.key(cell)] - 1
	}
	return c.table[c.key(cell)] - 1
}

func (c *cellIndex) set(cell Cell, index int32) {
	if c.sparse != nil {
		c.sparse[c.key(cell)] = index + 1
	} else {
		c.table[c.key(cell)] = index + 1
	}
}

// forget empties the index, which holds none but the given cells.
func (c *cellIndex) forget(cells []Cell) {
	clear(c.sparse)
	for i := 0; c.sparse == nil && i < len(cells); i++ {
		c.set(cells[i], -1)
	}
}

// folder counts together the rows that the fit cannot tell apart, such as those that differ only in their ids.
// That leaves the sort a cell for each pair and outcome, rather than one for each vote.
type folder struct {
	rows    *tally.Rows
	index   *cellIndex
	enabled bool
	cells   []Cell
}

// add returns the index of the cell that took the votes.
func (f *folder) add(cell Cell) int32 {
	if f.enabled && cell.Outcome != tally.Scored && f.rows.WeightOf(int(cell.Row)) == 1 {
		fade := f.rows.Fade
		if i := f.index.get(cell); i >= 0 && (fade == nil || fade[f.cells[i].Row] == fade[cell.Row]) {
			f.cells[i].Count += cell.Count
			return i
		}
		if fade == nil {
			cell.Row = Plain
		}
		f.index.set(cell, int32(len(f.cells)))
	}
	f.cells = append(f.cells, cell)
	return int32(len(f.cells) - 1)
}

// Fold returns the cells of some votes, by the store's ids and on their own sides. It takes over their counts.
func (o *Sorter) Fold(v Votes) ([]Cell, error) { return o.fold(v, nil) }

// fold also says, if there are members, which cell each single row went into.
func (o *Sorter) fold(v Votes, members []member) ([]Cell, error) {
	if len(v.Rows) == 0 {
		return v.Counts, nil
	}
	if o.folded == nil {
		o.folded = newCellIndex(len(o.places))
	}
	f := folder{v.Store, o.folded, !o.Settings.Elo && len(v.Store.Controls) == 0, v.Counts}
	defer func() { o.folded.forget(f.cells) }()
	for i, row := range v.Rows {
		if !v.Store.IsBallot(int(row)) {
			cell := f.add(rowCell(v.Store, row))
			if members != nil {
				members[i] = member{row, cell}
			}
			continue
		}
		for pair := range (Votes{Store: v.Store, Rows: v.Rows[i : i+1]}).All() {
			f.add(pair)
		}
		if err := tally.CheckBallotPairs(int64(len(f.cells))); err != nil {
			return nil, err
		}
	}
	return f.cells, nil
}
