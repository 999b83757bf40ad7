package estimate

import (
	"cmp"
	"slices"
	"sort"

	"github.com/btrank/btrank/internal/tally"
)

// member is a row that may be in a cluster.
type member struct {
	row  int32
	cell int32 // the index of its cell in the sample or, if it is a ballot, the complement of that of the ballot
}

func (m member) isBallot() bool { return m.cell < 0 }

// ballot is a ranking among a sample's models.
type ballot struct {
	row    int32
	placed []tally.Placed // by model
}

// hasMembers reports whether some of the votes may depend on each other.
func (v Votes) hasMembers() bool {
	return len(v.Rows) > 0 && (v.Store.HasIDs() || v.Store.Links != nil)
}

// locate returns the index in the sample of each of the cells that it was made from.
func (o *Sorter) locate(s *Sample, folded []Cell) []int32 {
	o.cellOfRow = tally.Sized(o.cellOfRow, len(s.rows.A))
	var plain []Cell // by the store's ids, as they were folded
	for i, cell := range s.Cells {
		if cell.Row != Plain {
			o.cellOfRow[cell.Row] = int32(i)
		} else if !s.settings.PositionBias {
			cell.renumber(s.Models)
			plain = append(plain, cell)
			o.folded.set(o.folded.key(cell.A, cell.B, cell.Outcome), int32(i))
		}
	}
	defer o.folded.forget(plain)

	found := make([]int32, len(folded))
	for j, cell := range folded {
		i := int32(-1)
		if cell.Row != Plain {
			i = o.cellOfRow[cell.Row]
		} else if cell.A < cell.B {
			i = o.folded.get(o.folded.key(cell.A, cell.B, cell.Outcome))
		}
		// It may have been merged into an equal cell. Elo keeps those apart, in no set order, so the first serves.
		if i < 0 || int(i) >= len(s.Cells) || s.Cells[i].Row != cell.Row || s.settings.Elo {
			cell.renumber(o.numbers)
			i = s.find(cell)
		}
		found[j] = i
	}
	return found
}

// placeMembers lists the single rows and the ballots. into gives the folded cell of each row, and located that
// cell's index in the sample. The sorter knows the sample's number of each model.
func (o *Sorter) placeMembers(s *Sample, v Votes, into, located []int32) {
	s.members = make([]member, 0, len(v.Rows))
	for i, row := range v.Rows {
		if v.Store.IsBallot(int(row)) {
			s.ballots = append(s.ballots, newBallot(v.Store, row, o.numbers))
		} else {
			s.members = append(s.members, member{row, located[into[i]]})
		}
	}
	slices.SortFunc(s.ballots, s.compareBallots)
	for i, b := range s.ballots {
		s.members = append(s.members, member{b.row, ^int32(i)})
	}
	if len(s.Groups) > 1 {
		s.orderMembersByModel()
	}
}

// orderMembersByModel is a counting sort, which puts the members of each group together.
func (s *Sample) orderMembersByModel() {
	next, sorted := make([]int32, len(s.Models)+1), make([]member, len(s.members))
	for _, m := range s.members {
		next[s.firstModel(m)+1]++
	}
	accumulate(next)
	for _, m := range s.members {
		at := &next[s.firstModel(m)]
		sorted[*at] = m
		*at++
	}
	s.members = sorted
}

// newBallot returns the ballot that starts at a row, with other numbers for its models.
func newBallot(rows *tally.Rows, row int32, numbers []int32) ballot {
	placed := rows.Ballot(make([]tally.Placed, 0, rows.Links[row]+1), int(row))
	for i := range placed {
		placed[i].Model = numbers[placed[i].Model]
	}
	slices.SortFunc(placed, func(x, y tally.Placed) int { return int(x.Model - y.Model) })
	return ballot{row, placed}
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
		cmp.Compare(s.rows.ID(tally.Prompts, int(x.row)), s.rows.ID(tally.Prompts, int(y.row))),
		cmp.Compare(s.rows.ID(tally.Voters, int(x.row)), s.rows.ID(tally.Voters, int(y.row))),
	)
}

func (s *Sample) firstModel(m member) int32 {
	if m.isBallot() {
		return s.ballots[^m.cell].placed[0].Model
	}
	return s.Cells[m.cell].A
}

// membersOf returns the members of consecutive groups.
func (s *Sample) membersOf(groups []Group) []member {
	before := func(model int32) int {
		return sort.Search(len(s.members), func(i int) bool { return s.firstModel(s.members[i]) >= model })
	}
	return s.members[before(groups[0].FirstModel):before(groups[len(groups)-1].EndModel)]
}

// find returns the index of the sample's cell that equals one.
func (s *Sample) find(cell Cell) int32 {
	return int32(sort.Search(len(s.Cells), func(i int) bool { return s.compare(s.Cells[i], cell) >= 0 }))
}
