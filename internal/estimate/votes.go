package estimate

import (
	"iter"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// Votes is the votes of one board, by the ids of a store and in no order.
type Votes struct {
	Counts []Cell // the plain votes
	Store  *tally.Rows
	Rows   []int32 // of Store: single votes, and the first links of ballots

	KeepSides bool // for [Sample.SideRecord]

	caps, fades discounts     // of each of Rows
	shared      *sharedOrders // may be nil
}

// IsEmpty reports whether there are no votes.
func (v Votes) IsEmpty() bool { return len(v.Counts)+len(v.Rows) == 0 }

// All yields the counts, each row, and each pair of each ballot.
func (v Votes) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, cell := range v.Counts {
			if !yield(cell) {
				return
			}
		}
		var ballot []tally.Placed
		for _, row := range v.Rows {
			var cell Cell
			cell.setRow(v.Store, row)
			if !v.Store.IsBallot(int(row)) {
				if !yield(cell) {
					return
				}
				continue
			}
			ballot = v.Store.Ballot(ballot[:0], int(row))
			for i, x := range ballot {
				for _, y := range ballot[i+1:] {
					cell.A, cell.B, cell.Outcome = x.Model, y.Model, x.Against(y)
					if !yield(cell) {
						return
					}
				}
			}
		}
	}
}

func (c *Cell) setRow(rows *tally.Rows, row int32) {
	c.A, c.B, c.Count, c.Row, c.Outcome = rows.A[row], rows.B[row], rows.Votes(int(row)), row, rows.Outcome[row]
}

// AppendPlain appends the cell of a count. It sets the fields in place, as copying a new cell stalls the processor.
func AppendPlain(cells []Cell, c tally.Count) []Cell {
	cells = append(cells, Cell{})
	cell := &cells[len(cells)-1]
	cell.A, cell.B, cell.Count, cell.Row, cell.Outcome = c.A, c.B, c.Votes, Plain, c.Outcome
	return cells
}

// Capped returns the votes with weights that let no voter count for more than limit of them. 0 is no cap.
func (o *Sorter) Capped(v Votes, limit int64) Votes {
	switch {
	case limit == 0 || v.Store.Voter == nil:
	case o.Settings.Elo: // which plays the rows one by one, in the order of their store
		v.Store = v.Store.Some(slices.Sorted(slices.Values(v.Rows))).Capped(limit)
		v.Rows = v.Store.Held()
	default:
		v.caps.levels, v.caps.levelOf = o.capper.Caps(v.Store, v.Rows, limit)
	}
	return v
}

// Renamed returns the votes with other ids for their models.
func (v Votes) Renamed(ids []int32) Votes {
	rows := v.Store.Some(v.Rows)
	v = Votes{Counts: slices.Clone(v.Counts), Store: rows, Rows: rows.Held()}
	for i, cell := range v.Counts {
		v.Counts[i].A, v.Counts[i].B = ids[cell.A], ids[cell.B]
	}
	for row := range v.Store.A {
		v.Store.A[row], v.Store.B[row] = ids[v.Store.A[row]], ids[v.Store.B[row]]
	}
	return v
}
