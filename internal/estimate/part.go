package estimate

import (
	"cmp"
	"context"
	"iter"
	"slices"
)

// WeightedCell is a number of equal votes, as a fit numbers and weighs them.
type WeightedCell struct {
	A, B    int32
	Cluster int32
	Count   int64
	Weight  float64 // of each vote; 0 for those that the fit drops
	Share   float64 // A's share of each win
}

// Part is some of the votes of a fit, such as those of one slice or one period.
type Part []WeightedCell

// Wins sums the votes of a part, with one entry for each run of cells that have the same pair.
func (p Part) Wins(models int) Wins {
	wins := Wins{Models: models}
	for i, cell := range p {
		if i == 0 || cell.A != p[i-1].A || cell.B != p[i-1].B {
			wins.Add(cell.A, cell.B, 0, 0)
		}
		pair, votes := &wins.Pairs[len(wins.Pairs)-1], float64(cell.Count)*cell.Weight
		pair.WinsA += votes * cell.Share
		pair.WinsB += votes * (1 - cell.Share)
	}
	return wins
}

// Whole is the fit of all the votes, against which parts of them are measured.
// It knows nothing of controls, other tie models or Elo.
type Whole struct {
	Sample *Sample
	Fits   []*Fitted // of each group, without resamples

	places map[int32]place      // by a model's id in the store
	scales map[[2]int32]float64 // by pair of the sample's models: what its weights are multiplied by, if anything
}

// place is where a model stands in a [Whole].
type place struct {
	group int
	model int32 // its number in the group's fit
}

// NewWhole fits each group of a sample.
func NewWhole(ctx context.Context, sample *Sample, settings Settings) (*Whole, error) {
	settings.Intervals, settings.Plan.Resamples = NoIntervals, 0
	w := &Whole{Sample: sample, places: map[int32]place{}, scales: map[[2]int32]float64{}}
	for group := range sample.Groups {
		f, err := Fit(ctx, sample, sample.Groups[group:group+1], settings)
		if err != nil {
			return nil, err
		}
		w.Fits = append(w.Fits, f)
		for model := range int32(f.Models) {
			w.places[sample.Models[f.Offset+model]] = place{group, model}
		}
		for i, weight := range f.weights {
			if cell := f.cells[i]; i == 0 || cell.A != f.cells[i-1].A || cell.B != f.cells[i-1].B {
				w.scales[[2]int32{cell.A, cell.B}] = weight / sample.weight(cell)
			}
		}
	}
	return w, nil
}

// Place returns the group of a model, and its number in that group's fit, given its id in the store.
func (w *Whole) Place(id int32) (group int, model int32) {
	found := w.places[id]
	return found.group, found.model
}

// Split takes a sample of some of the whole's votes, and yields those that each group's fit holds, with the
// index of the group. It passes over the groups in which the sample has no model.
func (w *Whole) Split(some *Sample) iter.Seq2[int, Part] {
	return func(yield func(int, Part) bool) {
		numbers := make([]int32, len(some.Models))
		for model, id := range some.Models {
			numbers[model] = w.places[id].model
		}
		var groups []int
		parts := map[int]Part{}
		for _, linked := range some.Groups {
			group, cells := w.places[some.Models[linked.FirstModel]].group, some.Cells[linked.firstCell:linked.endCell]
			if _, seen := parts[group]; !seen {
				groups = append(groups, group)
			}
			parts[group] = w.appendWeighted(parts[group], w.Fits[group], cells, numbers)
		}
		for _, group := range groups {
			if !yield(group, parts[group]) {
				return
			}
		}
	}
}

// appendWeighted relies on both samples numbering a group's models by name, so that A stays below B.
func (w *Whole) appendWeighted(part Part, f *Fitted, cells []Cell, numbers []int32) Part {
	part = slices.Grow(part, len(cells))
	for pair := range Pairs(cells) {
		a, b, scale := numbers[pair[0].A], numbers[pair[0].B], 1.0
		if f.weights != nil {
			scale = w.scales[[2]int32{f.Offset + a, f.Offset + b}]
		}
		for _, cell := range pair {
			weighted := WeightedCell{a, b, w.Sample.cluster(cell), cell.Count, 0, w.Sample.share(cell)}
			if !f.drops(cell.Outcome) {
				weighted.Weight = scale * w.Sample.weight(cell)
			}
			part = append(part, weighted)
		}
	}
	return part
}

// Regroup returns the models and records of a sample of some of the whole's votes, in the groups that the
// whole's votes make of them. It has no cells.
func (w *Whole) Regroup(some *Sample) *Sample {
	groupOf := func(model int32) int { return w.places[some.Models[model]].group }
	sizes := map[int]int{}
	order := Indexes[int32](len(some.Models))
	for _, model := range order {
		sizes[groupOf(model)]++
	}
	slices.SortStableFunc(order, func(x, y int32) int {
		return cmp.Or(sizes[groupOf(y)]-sizes[groupOf(x)], groupOf(x)-groupOf(y))
	})

	regrouped := &Sample{Votes: some.Votes}
	for i, model := range order {
		regrouped.Models = append(regrouped.Models, some.Models[model])
		regrouped.Records = append(regrouped.Records, some.Records[model])
		if i == 0 || groupOf(model) != groupOf(order[i-1]) {
			group := Group{FirstModel: int32(i), EndModel: int32(i + sizes[groupOf(model)])}
			regrouped.Groups = append(regrouped.Groups, group)
		}
	}
	return regrouped
}
