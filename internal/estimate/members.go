package estimate

import (
	"sort"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// members are the rows of a sample that may be in clusters: single votes and ballots. They are numbered by
// their place in [Votes.Rows]. The zero members are none.
type members struct {
	held    []int32  // the row of each
	cellOf  []int32  // the index of its cell in the sample or, if it is a ballot, the complement of the ballot's
	byModel []int32  // all of them, by their first model; nil where there is one group
	ballots []ballot // sorted
	// plainCells finds the cells of the ballots that have no weight.
	plainCells *cellIndex

	shared    *sharedOrders
	fromWhole []int32 // with those: [sharedOrders.cellsOn]
}

// copies returns how many times a member was cast.
func (s *Sample) copies(member int32) int64 {
	if s.rows.Count == nil {
		return 1
	}
	return s.rows.Count[s.held[member]]
}

// votesOf is copies with each pair of a ballot counted.
func (s *Sample) votesOf(member int32) int64 {
	if s.rows.Links == nil {
		return s.copies(member)
	}
	return s.rows.Total(int(s.held[member]))
}

// hasMembers reports whether some of the votes may depend on each other.
func (v Votes) hasMembers() bool {
	return len(v.Rows) > 0 && (v.Store.HasIDs() || v.Store.Links != nil)
}

// locate returns the index in the sample of each of the cells that it was made from.
func (o *Sorter) locate(s *Sample, folded []Cell) []int32 {
	o.cellOfRow = tally.Sized(o.cellOfRow, len(s.rows.A))
	for i, cell := range s.Cells {
		if cell.Row != Plain {
			o.cellOfRow[cell.Row] = int32(i)
		} else if !s.settings.PositionBias {
			o.folded.set(o.folded.key(cell.A, cell.B, cell.Outcome), int32(i))
		}
	}
	defer o.folded.forget(s.Cells)

	found := make([]int32, len(folded))
	for j, cell := range folded {
		cell.renumber(o.numbers)
		i := o.folded.get(o.folded.key(cell.A, cell.B, cell.Outcome))
		if cell.Row != Plain {
			i = o.cellOfRow[cell.Row]
		}
		// It may have been merged into an equal cell. Elo keeps those apart, in no set order, so the first serves.
		if i < 0 || int(i) >= len(s.Cells) || s.Cells[i].Row != cell.Row || s.settings.Elo {
			i = s.find(cell)
		}
		found[j] = i
	}
	return found
}

// placeMembers takes over into, which gives the index among the folded cells of each single row.
func (o *Sorter) placeMembers(s *Sample, v Votes, folded []Cell, into []int32) {
	for number, id := range s.Models {
		o.numbers[id] = int32(number)
	}
	located := o.locate(s, folded)
	for i, cell := range into {
		into[i] = located[cell]
	}
	s.members = members{held: v.Rows, cellOf: into, shared: v.shared}
	if v.Store.Links != nil {
		s.placeBallots(o.numbers)
	}
	if s.shared != nil {
		s.fromWhole = s.shared.cellsOn(s)
	}
	if len(s.Groups) > 1 {
		s.orderMembersByModel()
	}
}

// orderMembersByModel is a counting sort, which puts the members of each group together.
func (s *Sample) orderMembersByModel() {
	next := make([]int32, len(s.Models)+1)
	for member := range int32(len(s.held)) {
		next[s.firstModel(member)+1]++
	}
	accumulate(next)
	s.byModel = make([]int32, len(s.held))
	for member := range int32(len(s.held)) {
		at := &next[s.firstModel(member)]
		s.byModel[*at] = member
		*at++
	}
}

func (s *Sample) firstModel(member int32) int32 {
	cell := s.cellOf[member]
	if cell < 0 {
		return s.ballots[^cell].placed[0].Model
	}
	return s.Cells[cell].A
}

// membersOf returns the members of consecutive groups.
func (s *Sample) membersOf(groups []Group) []int32 {
	if s.byModel == nil {
		return lists.Indexes[int32](len(s.held))
	}
	start, end := within(groups, len(s.byModel), func(i int) int32 { return s.firstModel(s.byModel[i]) })
	return s.byModel[start:end]
}

// within returns the range of those among n things, which are sorted by a model, that are in consecutive groups.
func within(groups []Group, n int, model func(int) int32) (start, end int) {
	start = sort.Search(n, func(i int) bool { return model(i) >= groups[0].FirstModel })
	end = sort.Search(n, func(i int) bool { return model(i) >= groups[len(groups)-1].EndModel })
	return start, end
}
