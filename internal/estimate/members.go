package estimate

import (
	"cmp"
	"slices"
	"sort"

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

// ballot is a ranking among a sample's models.
type ballot struct {
	member int32
	row    int32
	placed []tally.Placed // by model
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

// placeMembers takes over into, which gives the folded cell of each single row. located gives that cell's index in
// the sample, and the sorter knows the sample's number of each model.
func (o *Sorter) placeMembers(s *Sample, v Votes, into, located []int32) {
	s.members = members{held: v.Rows, cellOf: into, shared: v.shared}
	for i, cell := range into {
		into[i] = located[cell]
	}
	for i := 0; v.Store.Links != nil && i < len(v.Rows); i++ {
		if row := v.Rows[i]; v.Store.IsBallot(int(row)) {
			s.ballots = append(s.ballots, ballot{int32(i), row, placedBy(o.numbers, v.Store, row)})
		}
	}
	slices.SortFunc(s.ballots, s.compareBallots)
	for i, b := range s.ballots {
		into[b.member] = ^int32(i)
	}
	if s.shared != nil {
		s.fromWhole = s.shared.cellsOn(s)
	}
	if len(s.ballots) > 0 {
		s.indexPlainCells()
	}
	if len(s.Groups) > 1 {
		s.orderMembersByModel()
	}
}

func (s *Sample) indexPlainCells() {
	s.plainCells = newCellIndex(len(s.Models))
	for i, cell := range s.Cells {
		if cell.Outcome != tally.Scored && s.weight(cell) == 1 {
			s.plainCells.set(s.plainCells.key(cell.A, cell.B, cell.Outcome), int32(i))
		}
	}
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
		return Indexes[int32](len(s.held))
	}
	start, end := within(groups, len(s.byModel), func(i int) int32 { return s.firstModel(s.byModel[i]) })
	return s.byModel[start:end]
}

// ballotsOf returns the indexes of their ballots.
func (s *Sample) ballotsOf(groups []Group) (ballots []int32) {
	start, end := within(groups, len(s.ballots), func(i int) int32 { return s.ballots[i].placed[0].Model })
	for i := start; i < end; i++ {
		ballots = append(ballots, int32(i))
	}
	return ballots
}

// within returns the range of those among n things, which are sorted by a model, that are in consecutive groups.
func within(groups []Group, n int, model func(int) int32) (start, end int) {
	start = sort.Search(n, func(i int) bool { return model(i) >= groups[0].FirstModel })
	end = sort.Search(n, func(i int) bool { return model(i) >= groups[len(groups)-1].EndModel })
	return start, end
}

// find returns the index of the sample's cell that equals one.
func (s *Sample) find(cell Cell) int32 {
	return int32(sort.Search(len(s.Cells), func(i int) bool { return s.compare(s.Cells[i], cell) >= 0 }))
}
