package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

// Sample is the votes of one board. Its models are numbered by group, and by name within each.
type Sample struct {
	Models  []int32  // the id that each had in the store
	Records []Record // of each model
	Groups  []Group  // the one with the most models first
	Cells   []Cell   // sorted by pair, with A < B
	Votes   int64

	rows       *tally.Rows
	clusters   []int32   // the place of each cluster among them all, by name
	fadedVotes []float64 // of each model; nil unless votes fade
}

// Group is a set of models that are linked by votes, as ranges of a sample's models and cells.
type Group struct {
	FirstModel, EndModel int32
	firstCell, endCell   int
	Votes                int64
}

// Order tells where names stand in alphabetical order, by their ids in a store.
type Order struct {
	Models, Clusters []int32
}

// NewOrder sorts the names of a store.
func NewOrder(s *tally.Store) Order { return Order{Places(s.Models.Values), Places(s.Clusters.Values)} }

// Indexes returns the numbers from 0 up to n.
func Indexes[T int | int32](n int) []T {
	indexes := make([]T, n)
	for i := range indexes {
		indexes[i] = T(i)
	}
	return indexes
}

// Sorter makes the samples of one store. It is scratch space for one goroutine.
type Sorter struct {
	Settings *Settings
	rows     *tally.Rows
	order    Order

	local []int32 // for each model of the store, its number in the sample + 1, or 0
}

// NewSorter returns a sorter of cells that refer to rows.
func NewSorter(rows *tally.Rows, order Order, settings *Settings) *Sorter {
	return &Sorter{rows: rows, order: order, Settings: settings, local: make([]int32, len(order.Models))}
}

// Sample takes over cells, which use the store's ids, and returns them in canonical form.
func (o *Sorter) Sample(ctx context.Context, cells []Cell) (*Sample, error) {
	s := &Sample{Cells: cells, rows: o.rows, clusters: o.order.Clusters}
	o.numberByName(s)
	s.numberByGroup()
	if err := o.sort(ctx, s); err != nil {
		return nil, err
	}
	s.Records = make([]Record, len(s.Models))
	group := 0
	for i, cell := range s.Cells {
		if cell.A >= s.Groups[group].EndModel {
			group++
			s.Groups[group].firstCell = i
		}
		s.Groups[group].endCell = i + 1
		share := s.share(cell)
		s.Records[cell.A].Add(cell.Outcome, share, cell.Count)
		s.Records[cell.B].Add(cell.Outcome.Swapped(), 1-share, cell.Count)
	}
	if s.rows.Fade != nil {
		s.sumFadedVotes()
	}
	return s, nil
}

func (s *Sample) sumFadedVotes() {
	s.fadedVotes = make([]float64, len(s.Models))
	for _, cell := range s.Cells {
		votes := float64(cell.Count) * s.fade(cell)
		s.fadedVotes[cell.A] += votes
		s.fadedVotes[cell.B] += votes
	}
}

func (o *Sorter) numberByName(s *Sample) {
	for _, cell := range s.Cells {
		for _, id := range [2]int32{cell.A, cell.B} {
			if o.local[id] == 0 {
				o.local[id] = 1
				s.Models = append(s.Models, id)
			}
		}
		s.Votes += cell.Count
	}
	slices.SortFunc(s.Models, func(x, y int32) int { return int(o.order.Models[x] - o.order.Models[y]) })
	for number, id := range s.Models {
		o.local[id] = int32(number)
	}
	s.renumber(o.local, o.Settings.Plan.Workers)
	for _, id := range s.Models {
		o.local[id] = 0
	}
}

// renumber also turns each cell so that A < B.
func (s *Sample) renumber(numbers []int32, workers int) {
	parallel.Spans(len(s.Cells), workers, func(start, end int) {
		for i := start; i < end; i++ {
			cell := &s.Cells[i]
			cell.A, cell.B = numbers[cell.A], numbers[cell.B]
			if cell.A > cell.B {
				cell.A, cell.B = cell.B, cell.A
				cell.Outcome, cell.Flipped = cell.Outcome.Swapped(), !cell.Flipped
			}
		}
	})
}

// groupsOfEvery returns the group of each model, as one in every so many cells shows them.
func (s *Sample) groupsOfEvery(step int) []int32 {
	a, b := make([]int32, 0, len(s.Cells)/step+1), make([]int32, 0, len(s.Cells)/step+1)
	for i := 0; i < len(s.Cells); i += step {
		a, b = append(a, s.Cells[i].A), append(b, s.Cells[i].B)
	}
	groupOf, _ := bt.Groups(len(s.Models), a, b) // the numbers are in range by construction
	return groupOf
}

func (s *Sample) numberByGroup() {
	// A few of the cells are mostly enough to link all the models.
	if slices.Max(s.groupsOfEvery(7)) == 0 {
		s.Groups = []Group{{EndModel: int32(len(s.Models)), Votes: s.Votes}}
		return
	}
	groupOf := s.groupsOfEvery(1)
	members := make([][]int32, slices.Max(groupOf)+1)
	for model, group := range groupOf {
		members[group] = append(members[group], int32(model))
	}
	votes := make([]int64, len(members))
	for _, cell := range s.Cells {
		votes[groupOf[cell.A]] += cell.Count
	}
	largestFirst := Indexes[int32](len(members))
	slices.SortStableFunc(largestFirst, func(x, y int32) int {
		return cmp.Or(len(members[y])-len(members[x]), cmp.Compare(votes[y], votes[x]))
	})

	ids, numbers := make([]int32, 0, len(s.Models)), make([]int32, len(s.Models))
	for _, group := range largestFirst {
		first := int32(len(ids))
		for _, model := range members[group] {
			numbers[model] = int32(len(ids))
			ids = append(ids, s.Models[model])
		}
		s.Groups = append(s.Groups, Group{FirstModel: first, EndModel: int32(len(ids)), Votes: votes[group]})
	}
	if len(s.Groups) > 1 {
		s.Models = ids
		s.renumber(numbers, 1)
	}
}
