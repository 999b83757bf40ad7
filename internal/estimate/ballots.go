package estimate

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// ballot is a ranking among a sample's models.
type ballot struct {
	member int32
	row    int32
	placed []tally.Placed // by model
}

// placeBallots lists the ballots among the members. numbers gives the sample's number of each model of the store.
func (s *Sample) placeBallots(numbers []int32) {
	for member, row := range s.held {
		if s.rows.IsBallot(int(row)) {
			s.ballots = append(s.ballots, ballot{int32(member), row, placedBy(numbers, s.rows, row)})
		}
	}
	slices.SortFunc(s.ballots, s.compareBallots)
	for i, b := range s.ballots {
		s.cellOf[b.member] = ^int32(i)
	}
	s.plainCells = newCellIndex(len(s.Models))
	for i, cell := range s.Cells {
		if cell.Outcome != tally.Scored && s.weight(cell) == 1 {
			s.plainCells.set(s.plainCells.key(cell.A, cell.B, cell.Outcome), int32(i))
		}
	}
}

// placedBy returns the ballot that starts at a row, by other numbers for its models.
func placedBy(numbers []int32, rows *tally.Rows, row int32) []tally.Placed {
	placed := rows.Ballot(make([]tally.Placed, 0, rows.Links[row]+1), int(row))
	for i := range placed {
		placed[i].Model = numbers[placed[i].Model]
	}
	slices.SortFunc(placed, func(x, y tally.Placed) int { return int(x.Model - y.Model) })
	return placed
}

// compareBallots orders ballots by all that they say, so that no sum depends on the order of their rows.
func (s *Sample) compareBallots(x, y ballot) int {
	order := slices.CompareFunc(x.placed, y.placed, func(p, q tally.Placed) int {
		return cmp.Or(int(p.Model-q.Model), cmp.Compare(p.Merit, q.Merit))
	})
	if order != 0 {
		return order
	}
	return cmp.Or(
		s.compareRest(Cell{Row: x.row}, Cell{Row: y.row}),
		cmp.Compare(s.discounts.of(x.member), s.discounts.of(y.member)),
		cmp.Compare(s.rows.ID(tally.Prompts, int(x.row)), s.rows.ID(tally.Prompts, int(y.row))),
		cmp.Compare(s.rows.ID(tally.Voters, int(x.row)), s.rows.ID(tally.Voters, int(y.row))),
	)
}

// appendCells appends the index of the cell of each pair of a ballot, in order.
func (s *Sample) appendCells(cells []int32, b ballot) []int32 {
	plain := s.rows.WeightOf(int(b.row)) == 1
	for i, x := range b.placed {
		for _, y := range b.placed[i+1:] {
			if outcome := x.Against(y); plain {
				cells = append(cells, s.plainCells.get(s.plainCells.key(x.Model, y.Model, outcome)))
			} else {
				cells = append(cells, s.find(Cell{A: x.Model, B: y.Model, Row: b.row, Outcome: outcome}))
			}
		}
	}
	return cells
}

// ballotsOf returns the indexes of the ballots of consecutive groups.
func (s *Sample) ballotsOf(groups []Group) (ballots []int32) {
	start, end := within(groups, len(s.ballots), func(i int) int32 { return s.ballots[i].placed[0].Model })
	for i := start; i < end; i++ {
		ballots = append(ballots, int32(i))
	}
	return ballots
}
