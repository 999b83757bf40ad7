package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// Sorter makes the samples of one store. It is scratch space for one goroutine.
type Sorter struct {
	Settings *Settings
	places   []int32 // by a model's id in the store: where its name stands in alphabetical order

	numbers   []int32 // likewise: its number in the sample at hand
	present   []bool
	folded    *cellIndex // nil until there are rows
	cellOfRow []int32    // right only for the rows that the sample's cells name
	capper    tally.Capper
}

// NewSorter returns a sorter for a store whose models have the given [Places].
func NewSorter(places []int32, settings *Settings) *Sorter {
	return &Sorter{
		Settings: settings, places: places, numbers: make([]int32, len(places)), present: make([]bool, len(places)),
	}
}

// Sample returns some votes in canonical form. It takes over their counts.
func (o *Sorter) Sample(ctx context.Context, votes Votes) (*Sample, error) {
	var into []int32 // the cell that each row is folded into, if its place in the sample is needed
	clustered := !o.Settings.Independent && votes.hasMembers()
	discounts := votes.caps.times(votes.fades)
	if clustered || len(discounts.levelOf) > 0 {
		into = make([]int32, len(votes.Rows))
	}
	cells, err := o.fold(votes, o.Settings.PositionBias || votes.KeepSides, into)
	if err != nil {
		return nil, err
	}
	s := &Sample{Cells: cells, rows: votes.Store, settings: o.Settings, discounts: discounts}
	if into != nil {
		s.Cells = slices.Clone(cells)
	}
	o.numberByName(s)
	s.numberByGroup()
	if err := o.sort(ctx, s, votes.KeepSides); err != nil {
		return nil, err
	}
	s.sumRecords()
	if into == nil {
		return s, nil
	}
	o.placeMembers(s, votes, cells, into)
	if err := s.splitCells(votes); err != nil {
		return nil, err
	}
	if !clustered {
		s.members = members{}
	}
	return s, nil
}

func (o *Sorter) numberByName(s *Sample) {
	meet := func(id int32) {
		if !o.present[id] {
			o.present[id], s.Models = true, append(s.Models, id)
		}
	}
	for i := range s.Cells {
		meet(s.Cells[i].A)
		meet(s.Cells[i].B)
		s.Votes += s.Cells[i].Count
	}
	slices.SortFunc(s.Models, func(x, y int32) int { return int(o.places[x] - o.places[y]) })
	for number, id := range s.Models {
		o.numbers[id], o.present[id] = int32(number), false
	}
	s.renumber(o.numbers)
}

func (s *Sample) renumber(numbers []int32) {
	for i := range s.Cells {
		s.Cells[i].renumber(numbers)
	}
}

func (s *Sample) numberByGroup() {
	a, b := make([]int32, len(s.Cells)), make([]int32, len(s.Cells))
	for i, cell := range s.Cells {
		a[i], b[i] = cell.A, cell.B
	}
	groupOf, _ := bt.Groups(len(s.Models), a, b) // the numbers are in range by construction
	if slices.Max(groupOf) == 0 {
		s.Groups = []Group{{EndModel: int32(len(s.Models)), Votes: s.Votes}}
		return
	}
	models := make([][]int32, slices.Max(groupOf)+1) // of each group
	for model, group := range groupOf {
		models[group] = append(models[group], int32(model))
	}
	votes := make([]int64, len(models))
	for _, cell := range s.Cells {
		votes[groupOf[cell.A]] += cell.Count
	}
	largestFirst := lists.Indexes[int32](len(models))
	slices.SortStableFunc(largestFirst, func(x, y int32) int {
		return cmp.Or(len(models[y])-len(models[x]), cmp.Compare(votes[y], votes[x]))
	})

	ids, numbers := make([]int32, 0, len(s.Models)), make([]int32, len(s.Models))
	for _, group := range largestFirst {
		first := int32(len(ids))
		for _, model := range models[group] {
			numbers[model] = int32(len(ids))
			ids = append(ids, s.Models[model])
		}
		s.Groups = append(s.Groups, Group{FirstModel: first, EndModel: int32(len(ids)), Votes: votes[group]})
	}
	s.Models = ids
	s.renumber(numbers)
}
