package estimate

import (
	"slices"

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

func (c *cellIndex) key(a, b int32, outcome tally.Outcome) int {
	return 4*(int(a)*c.models+int(b)) + int(outcome-tally.WinA)&3
}

// get returns −1 for a key that has not been set.
func (c *cellIndex) get(key int) int32 {
	if c.sparse != nil {
		return c.sparse[key] - 1
	}
	return c.table[key] - 1
}

func (c *cellIndex) set(key int, index int32) {
	if c.sparse != nil {
		c.sparse[key] = index + 1
	} else {
		c.table[key] = index + 1
	}
}

// forget empties the index, which holds none but the given cells.
func (c *cellIndex) forget(cells []Cell) {
	clear(c.sparse)
	for i := 0; c.sparse == nil && i < len(cells); i++ {
		c.table[c.key(cells[i].A, cells[i].B, cells[i].Outcome)] = 0
	}
}

// folder counts together the rows that the fit cannot tell apart, such as those that differ only in their ids.
// That leaves the sort a cell for each pair and outcome, rather than one for each vote.
type folder struct {
	rows   *tally.Rows // that cells refer to
	index  *cellIndex
	sided  bool // A beating B is not the same vote as B losing to A
	cells  []Cell
	counts []int64 // of each cell, apart from the rest so that they stay in the cache
}

// add takes some votes of a row, which may be one pair of a ballot. It returns the index of the cell that took them.
func (f *folder) add(row, a, b int32, outcome tally.Outcome, count int64) int32 {
	fade := f.rows.Fade
	if outcome != tally.Scored && f.rows.WeightOf(int(row)) == 1 {
		if !f.sided {
			a, b, outcome = turned(a, b, outcome)
		}
		key := f.index.key(a, b, outcome)
		if i := f.index.get(key); i >= 0 && (fade == nil || fade[f.cells[i].Row] == fade[row]) {
			f.counts[i] += count
			return i
		}
		f.index.set(key, int32(len(f.cells)))
		if fade == nil {
			row = Plain
		}
	}
	f.cells, f.counts = append(f.cells, Cell{A: a, B: b, Row: row, Outcome: outcome}), append(f.counts, count)
	return int32(len(f.cells) - 1)
}

// turned returns a vote with its lower id first. In this form the compiler needs no branch, which would be
// mispredicted half the time.
func turned(a, b int32, outcome tally.Outcome) (int32, int32, tally.Outcome) {
	swapped := outcome.Swapped()
	if a > b {
		outcome = swapped
	}
	return min(a, b), max(a, b), outcome
}

// Fold returns the cells of some votes, by the store's ids and on their own sides. It takes over their counts.
func (o *Sorter) Fold(v Votes) ([]Cell, error) { return o.fold(v, true, nil) }

// fold also says, unless into is nil, which cell each single row went into.
func (o *Sorter) fold(v Votes, sided bool, into []int32) ([]Cell, error) {
	if len(v.Rows) == 0 {
		return v.Counts, nil
	}
	rows := v.Store
	if o.folded == nil {
		o.folded = newCellIndex(len(o.places))
	}
	if o.Settings.Elo || len(rows.Controls) > 0 { // no two rows are alike, and none is a ballot
		cells := append(slices.Grow(v.Counts, len(v.Rows)), make([]Cell, len(v.Rows))...)
		for i, row := range v.Rows {
			cells[len(v.Counts)+i].setRow(rows, row)
			cells[len(v.Counts)+i].Row = v.cellRow(i)
			if into != nil {
				into[i] = int32(len(v.Counts) + i)
			}
		}
		return cells, nil
	}
	f := folder{rows: v.cellRows(), index: o.folded, sided: sided, cells: v.Counts, counts: make([]int64, len(v.Counts))}
	defer func() { o.folded.forget(f.cells) }()
	if rows.Weight == nil && v.weighed == nil && rows.Score == nil && rows.Links == nil && f.index.sparse == nil {
		f.addPlain(v.Rows, into)
	} else if err := f.addAll(v, into); err != nil {
		return nil, err
	}
	for i, count := range f.counts {
		f.cells[i].Count += count
	}
	return f.cells, nil
}

func (f *folder) addAll(v Votes, into []int32) error {
	var ballot []tally.Placed
	rows := v.Store
	for i, row := range v.Rows {
		count := rows.Votes(int(row))
		if !rows.IsBallot(int(row)) {
			if cell := f.add(v.cellRow(i), rows.A[row], rows.B[row], rows.Outcome[row], count); into != nil {
				into[i] = cell
			}
			continue
		}
		ballot = rows.Ballot(ballot[:0], int(row))
		for j, x := range ballot {
			for _, y := range ballot[j+1:] {
				f.add(v.cellRow(i), x.Model, y.Model, x.Against(y), count)
			}
		}
		if err := tally.CheckBallotPairs(int64(len(f.cells))); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) addPlain(held, into []int32) {
	var keys [batchSize]int32
	rows, table := f.rows, f.index.table
	for start := 0; start < len(held); start += batchSize {
		batch := held[start:min(start+batchSize, len(held))]
		cells := keys[:len(batch)]
		for i, row := range batch {
			a, b, outcome := rows.A[row], rows.B[row], rows.Outcome[row]
			if !f.sided {
				a, b, outcome = turned(a, b, outcome)
			}
			cells[i] = int32(f.index.key(a, b, outcome))
		}
		for i, key := range cells {
			cells[i] = table[key] - 1
		}
		for i, cell := range cells {
			if row := batch[i]; cell < 0 {
				cells[i] = f.add(row, rows.A[row], rows.B[row], rows.Outcome[row], rows.Votes(int(row)))
			} else {
				f.counts[cell] += rows.Votes(int(row))
			}
		}
		if into != nil {
			copy(into[start:], cells)
		}
	}
}
