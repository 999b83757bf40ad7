package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate/dependence"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/parallel"
)

// Part is the votes that one group of a [Whole] has in one slice or one period.
type Part struct {
	Wins           // with the weights that the fit gave them
	Index      int // of the slice or period
	Dispersion Dispersion
}

// DispersionOf returns that of some parts together.
func DispersionOf(parts ...Part) (all Dispersion) {
	for _, part := range parts {
		all.Units += part.Dispersion.Units
		all.squares += part.Dispersion.squares
		all.expected += part.Dispersion.expected
	}
	return all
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

// Sampler returns the sample of one slice or period. It may be scratch space for one goroutine.
type Sampler func(index int) (*Sample, error)

// Split returns the parts of each group, in order, from n samples of the whole's votes. A group has no part in a
// sample that has none of its models.
func (w *Whole) Split(ctx context.Context, n, workers int, newSampler func() Sampler) ([][]Part, error) {
	bySample := make([]map[int]*Part, n)
	err := parallel.PerWorker(ctx, n, workers, func() func(int) error {
		sampleOf := newSampler()
		return func(index int) error {
			some, err := sampleOf(index)
			if err == nil {
				bySample[index], err = w.partsOf(ctx, some, index)
			}
			return err
		}
	})
	byGroup := make([][]Part, len(w.Fits))
	for _, parts := range bySample {
		for group, part := range parts {
			byGroup[group] = append(byGroup[group], *part)
		}
	}
	return byGroup, err
}

// partsOf returns the parts of one sample, by group.
func (w *Whole) partsOf(ctx context.Context, some *Sample, index int) (map[int]*Part, error) {
	parts, cells := map[int]*Part{}, make([]dependence.Cell, 0, len(some.Cells))
	places := lists.Map(some.Models, func(id int32) place { return w.places[id] })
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
			weight, share := scale*some.weight(cell), some.Score(cell)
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
			parts[a.group] = &Part{Wins: Wins{Models: f.Models}, Index: index}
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
	groups := lists.GroupBy(lists.Indexes[int32](len(some.Models)), groupOf)
	slices.SortFunc(groups, func(x, y []int32) int { return cmp.Or(len(y)-len(x), groupOf(x[0])-groupOf(y[0])) })

	regrouped := &Sample{Votes: some.Votes}
	for _, models := range groups {
		first := int32(len(regrouped.Models))
		regrouped.Groups = append(regrouped.Groups, Group{FirstModel: first, EndModel: first + int32(len(models))})
		for _, model := range models {
			regrouped.Models = append(regrouped.Models, some.Models[model])
			regrouped.Records = append(regrouped.Records, some.Records[model])
		}
	}
	return regrouped
}
