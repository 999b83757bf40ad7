package estimate

import (
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// folder counts together the rows that the fit cannot tell apart, such as those that differ only in their ids.
// That leaves the sort a cell for each pair and outcome, rather than one for each vote.
type folder struct {
	rows   *tally.Rows
	index  *cellIndex
	sided  bool // A beating B is not the same vote as B losing to A
	cells  []Cell
	counts []int64 // of each cell, apart from the rest so that they stay in the cache
}

// add takes a row, or one pair of the ballot that starts there. It returns the index of the cell that took it.
func (f *folder) add(row, a, b int32, outcome tally.Outcome) int32 {
	count := f.rows.Votes(int(row))
	if outcome != tally.Scored && f.rows.WeightOf(int(row)) == 1 {
		key := f.index.key(a, b, outcome)
		if i := f.index.get(key); i >= 0 {
			f.counts[i] += count
			return i
		}
		f.index.set(key, int32(len(f.cells)))
		if !f.sided {
			f.index.set(f.index.key(b, a, outcome.Swapped()), int32(len(f.cells)))
		}
		row = Plain
	}
	f.cells, f.counts = append(f.cells, Cell{A: a, B: b, Row: row, Outcome: outcome}), append(f.counts, count)
	return int32(len(f.cells) - 1)
}

// fold returns the cells of some votes, by the store's ids, and takes over their counts. Unless into is nil, it says
// which cell each single row went into.
func (o *Sorter) fold(v Votes, sided bool, into []int32) ([]Cell, error) {
	if len(v.Rows) == 0 {
		return v.Counts, nil
	}
	rows := v.Store
	if o.folded == nil {
		o.folded = newCellIndex(len(o.places))
	}
	if o.Settings.Elo || len(rows.Controls) > 0 { // no two rows are alike, and none is a ballot
		cells := make([]Cell, len(v.Counts)+len(v.Rows))
		copy(cells, v.Counts)
		for i, row := range v.Rows {
			cells[len(v.Counts)+i].setRow(rows, row)
			if into != nil {
				into[i] = int32(len(v.Counts) + i)
			}
		}
		return cells, nil
	}
	f := folder{rows: rows, index: o.folded, sided: sided, cells: v.Counts, counts: make([]int64, len(v.Counts))}
	defer func() { o.folded.forget(f.cells) }()
	if rows.Weight == nil && rows.Score == nil && rows.Links == nil && f.index.sparse == nil {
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
	if err := tally.CheckBallotPairs(v.weightedPairs()); err != nil {
		return err
	}
	var ballot []tally.Placed
	rows := v.Store
	for i, row := range v.Rows {
		if !rows.IsBallot(int(row)) {
			if cell := f.add(row, rows.A[row], rows.B[row], rows.Outcome[row]); into != nil {
				into[i] = cell
			}
			continue
		}
		ballot = rows.Ballot(ballot[:0], int(row))
		for j, x := range ballot {
			for _, y := range ballot[j+1:] {
				f.add(row, x.Model, y.Model, x.Against(y))
			}
		}
		if err := tally.CheckBallotPairs(int64(len(f.cells))); err != nil {
			return err
		}
	}
	return nil
}

// weightedPairs counts the pairs of the ballots that have a weight, which will each be a cell.
func (v Votes) weightedPairs() (pairs int64) {
	for _, row := range v.Rows {
		if v.Store.IsBallot(int(row)) && v.Store.WeightOf(int(row)) != 1 {
			pairs += tally.PairsAmong(int(v.Store.Links[row]) + 1)
		}
	}
	return pairs
}

// addPlain is addAll for single votes that have no weight or score. It goes step by step through batches of them.
func (f *folder) addPlain(held, into []int32) {
	cells := make([]int32, min(batchSize, len(held)))
	for batch := range slices.Chunk(held, batchSize) {
		f.lookUp(cells, batch)
		for i, row := range batch {
			if cells[i] < 0 {
				cells[i] = f.add(row, f.rows.A[row], f.rows.B[row], f.rows.Outcome[row])
			} else {
				f.counts[cells[i]] += f.rows.Votes(int(row))
			}
		}
		into = into[copy(into, cells[:len(batch)]):]
	}
}

// lookUp finds the cell of each of some plain rows, or else −1.
//
//go:noinline
func (f *folder) lookUp(cells, rows []int32) {
	as, bs, outcomes, index := f.rows.A, f.rows.B, f.rows.Outcome, *f.index
	for i, row := range rows {
		cells[i] = index.table[index.key(as[row], bs[row], outcomes[row])] - 1
	}
}
