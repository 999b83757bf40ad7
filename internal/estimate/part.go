package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate/dependence"
)

// Subset is some of the votes of one group of a fit, such as those of one slice or one period.
type Subset struct {
	Wins       // with the weights that the fit gave them
	Dispersion Dispersion
}

// Whole is the fit of all the votes, against which parts of them are measured.
// It knows nothing of controls, other tie models or Elo.
type Whole struct {
	Sample *Sample
	Fits   []*Fitted // of each group, without resamples

	// OneColumn is the clusters that the dispersion of its parts allows for.
	OneColumn OneColumn

	strengths [][]float64          // of each group
	places    map[int32]place      // by a model's id in the store
	scales    map[[2]int32]float64 // by pair of the sample's models: what its weights are multiplied by, if anything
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
		w.Fits, w.strengths = append(w.Fits, f), append(w.strengths, f.Strengths())
		for model := range int32(f.Models) {
			w.places[sample.Models[f.Offset+model]] = place{group, model}
		}
		for i, weight := range f.weights {
			if cell := f.cells[i]; i == 0 || cell.A != f.cells[i-1].A || cell.B != f.cells[i-1].B {
				w.scales[[2]int32{cell.A, cell.B}] = weight / sample.weight(cell)
			}
		}
	}
	w.OneColumn = sample.oneColumn()
	return w, nil
}

// Place returns the group of a model, and its number in that group's fit, given its id in the store.
func (w *Whole) Place(id int32) (group int, model int32) {
	found := w.places[id]
	return found.group, found.model
}

// Split takes a sample of some of the whole's votes, and returns those that each group's fit holds, by the index
// of the group. It passes over the groups in which the sample has no model.
func (w *Whole) Split(ctx context.Context, some *Sample) (map[int]*Subset, error) {
	parts, cells := map[int]*Subset{}, make([]dependence.Cell, 0, len(some.Cells))
	places := make([]place, len(some.Models))
	for model, id := range some.Models {
		places[model] = w.places[id]
	}
	for pair := range Pairs(some.Cells) {
		// Both samples number a group's models by name, so that A stays below B.
		a, b := places[pair[0].A], places[pair[0].B]
		f, scale := w.Fits[a.group], 1.0
		if f.weights != nil {
			scale = w.scales[[2]int32{f.Offset + a.model, f.Offset + b.model}]
		}
		chance := Logistic(w.strengths[a.group][a.model] - w.strengths[a.group][b.model])
		var winsA, winsB float64
		for _, cell := range pair {
			weight, share := scale*some.weight(cell), some.share(cell)
			if f.Drops(cell.Outcome) {
				weight = 0
			}
			winsA += float64(cell.Count) * weight * share
			winsB += float64(cell.Count) * weight * (1 - share)
			cells = append(cells, dependence.Cell{
				A: cell.A, B: cell.B, Residual: weight * (share - chance), Information: weight * chance * (1 - chance),
			})
		}
		if parts[a.group] == nil {
			parts[a.group] = &Subset{Wins: Wins{Models: f.Models}}
		}
		parts[a.group].Add(a.model, b.model, winsA, winsB)
	}
	of := func(model int32) *Dispersion { return &parts[places[model].group].Dispersion }
	return parts, some.disperse(ctx, cells, w.OneColumn, of)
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
