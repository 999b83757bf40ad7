// Package estimate turns the votes of one board into ratings with intervals.
//
// A [Sampler] puts the votes into one canonical order, so that nothing after it depends on the order of
// rows, the side that a model stood on, or the split among workers. [Run] then fits each group of
// models, with its prior, and resamples it or takes its sandwich errors. Models are numbers here;
// package leaderboard gives them names and ranks.
package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/tally"
)

// Cell is a number of equal votes.
type Cell struct {
	A, B    int32
	Count   int64
	Row     int32 // in [tally.Rows], or Plain
	Outcome tally.Outcome
	Flipped bool // A stood on side B
	// NewControls marks, in a sample with controls, the first of the cells of a pair that have the same ones.
	NewControls bool
}

// Plain is the Row of a cell that has nothing to it but an outcome.
const Plain = -1

// Sample is the votes of one board. Its models are numbered by group, and by name within each.
type Sample struct {
	Models  []int32  // the id that each had in the store
	Records []Record // of each model
	Groups  []Group  // the one with the most models first
	Cells   []Cell   // sorted by pair, with A < B
	Votes   int64

	rows     *tally.Rows
	clusters []int32 // the place of each cluster among them all, by name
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

// Places returns where each name would stand if they were sorted.
func Places[S ~string](names []S) []int32 {
	ids := identity(len(names))
	slices.SortFunc(ids, func(x, y int32) int { return cmp.Compare(names[x], names[y]) })
	return inverse(ids)
}

func identity(n int) []int32 {
	ids := make([]int32, n)
	for i := range ids {
		ids[i] = int32(i)
	}
	return ids
}

func inverse(permutation []int32) []int32 {
	places := make([]int32, len(permutation))
	for place, id := range permutation {
		places[id] = int32(place)
	}
	return places
}

// Sampler makes the samples of one store. It is scratch space for one goroutine.
type Sampler struct {
	rows     *tally.Rows
	order    Order
	settings *Settings

	local []int32 // for each model of the store, its number in the sample + 1, or 0
	spare []Cell
}

// NewSampler returns a sampler of the votes in a store.
func NewSampler(s *tally.Store, order Order, settings *Settings) *Sampler {
	return &Sampler{rows: &s.Rows, order: order, settings: settings, local: make([]int32, len(order.Models))}
}

// Sample takes over cells, which use the store's ids, and returns them in canonical form.
func (p *Sampler) Sample(ctx context.Context, cells []Cell) (*Sample, error) {
	s := &Sample{Cells: cells, rows: p.rows, clusters: p.order.Clusters}
	p.numberByName(s)
	s.numberByGroup()
	if err := p.sort(ctx, s); err != nil {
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
	return s, nil
}

func (p *Sampler) numberByName(s *Sample) {
	for _, cell := range s.Cells {
		for _, id := range [2]int32{cell.A, cell.B} {
			if p.local[id] == 0 {
				p.local[id], s.Models = 1, append(s.Models, id)
			}
		}
		s.Votes += cell.Count
	}
	slices.SortFunc(s.Models, func(x, y int32) int { return int(p.order.Models[x] - p.order.Models[y]) })
	for number, id := range s.Models {
		p.local[id] = int32(number)
	}
	s.renumber(p.local)
	for _, id := range s.Models {
		p.local[id] = 0
	}
}

// renumber also turns each cell so that A < B.
func (s *Sample) renumber(numbers []int32) {
	for i := range s.Cells {
		cell := &s.Cells[i]
		if cell.A, cell.B = numbers[cell.A], numbers[cell.B]; cell.A > cell.B {
			cell.A, cell.B, cell.Outcome, cell.Flipped = cell.B, cell.A, cell.Outcome.Swapped(), !cell.Flipped
		}
	}
}

func (s *Sample) numberByGroup() {
	a, b := make([]int32, 0, len(s.Cells)), make([]int32, 0, len(s.Cells))
	for i, cell := range s.Cells {
		if i == 0 || cell.A != s.Cells[i-1].A || cell.B != s.Cells[i-1].B {
			a, b = append(a, cell.A), append(b, cell.B)
		}
	}
	groupOf, _ := bt.Groups(len(s.Models), a, b) // the numbers are in range by construction
	groups := make([]Group, slices.Max(groupOf)+1)
	for _, group := range groupOf {
		groups[group].EndModel++ // its size, for now
	}
	for _, cell := range s.Cells {
		groups[groupOf[cell.A]].Votes += cell.Count
	}
	if len(groups) == 1 {
		s.Groups = groups
		return
	}

	ranking := identity(len(groups))
	slices.SortStableFunc(ranking, func(x, y int32) int {
		return cmp.Or(cmp.Compare(groups[y].EndModel, groups[x].EndModel), cmp.Compare(groups[y].Votes, groups[x].Votes))
	})
	var first int32
	for _, group := range ranking {
		s.Groups = append(s.Groups, Group{FirstModel: first, EndModel: first + groups[group].EndModel, Votes: groups[group].Votes})
		groups[group].FirstModel, first = first, first+groups[group].EndModel
	}
	numbers, models := make([]int32, len(s.Models)), make([]int32, len(s.Models))
	for model, group := range groupOf {
		numbers[model] = groups[group].FirstModel
		groups[group].FirstModel++
		models[numbers[model]] = s.Models[model]
	}
	s.Models = models
	s.renumber(numbers)
}
