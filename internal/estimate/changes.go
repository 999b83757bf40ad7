package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

const (
	// MostChanges is how many changes are looked for.
	MostChanges = 10
	// falseAlarms is the share of timelines without any change in which one may be reported.
	falseAlarms = 0.05
	// leastClustersPerPeriod is how many clusters the average period needs for φ to be measured.
	leastClustersPerPeriod = 3
)

// The reasons why changes cannot be looked for.
var (
	ErrTooManyModels  = errors.New("too many models")
	ErrTooFewClusters = errors.New("too few clusters")
)

// Change is a step in the strength of one model.
type Change struct {
	Model int32   // its id in the store
	Since int     // the index of its first period after the step
	Gap   float64 // after less before, in points
	Z     float64 // above 0 for a rise
	P     float64 // adjusted for the number of models and periods tested

	until int // the index of its last period before the step
}

// Changes returns the steps that chance does not explain, in the order in which it finds them.
//
// For each model and period, it asks whether the model's votes up to then surprise the fit to all votes. If
// the greatest surprise stands Bonferroni's correction, the model's later votes become those of a new model,
// and the search starts again. Otherwise one true change would make its opponents seem changed too.
//
// rows are the store's, with any other weights. Like [Whole], it knows nothing of controls or tie models.
func (t *Timeline) Changes(ctx context.Context, rows *tally.Rows, order Order, settings Settings) ([]Change, error) {
	if len(t.Starts) < 2 {
		return nil, nil
	}
	settings.AutoPrior = true // half a model may be unbeaten, and a large prior would pass for votes
	s := &search{Timeline: t, rows: rows, order: order, settings: settings}
	s.order.Models = slices.Clone(order.Models)
	for {
		whole, err := s.fit(ctx)
		if err != nil {
			return nil, err
		}
		if len(s.splits) == MostChanges {
			return s.measured(whole), nil
		}
		likeliest, err := s.likeliest(ctx, whole)
		if err != nil {
			return nil, err
		}
		if likeliest.P > falseAlarms {
			return s.measured(whole), nil
		}
		s.splits = append(s.splits, likeliest)
		s.order.Models = append(s.order.Models, int32(len(s.order.Models)))
	}
}

// search is one call of [Timeline.Changes].
type search struct {
	*Timeline
	rows     *tally.Rows
	order    Order
	settings Settings

	// Each split gives a model's later votes the next id after the store's. Its Model may be such an id too.
	splits []Change
}

// firstNewID is the id that the first split gives.
func (s *search) firstNewID() int32 { return int32(len(s.store.Models.Values)) }

// idIn returns the id that a model of the store has in a period.
func (s *search) idIn(period int, id int32) int32 {
	for i := range s.splits {
		if id == s.splits[i].Model && period >= s.splits[i].Since {
			id = s.firstNewID() + int32(i)
		}
	}
	return id
}

// splitCells returns the votes of some periods, between which there is no split.
func (s *search) splitCells(first, end int) []Cell {
	cells := s.cells(first, end)
	for i, c := range cells {
		cells[i].A, cells[i].B = s.idIn(first, c.A), s.idIn(first, c.B)
	}
	return cells
}

// fit fits all the votes that have a time, with the splits so far.
func (s *search) fit(ctx context.Context) (*Whole, error) {
	cuts := []int{0, len(s.Starts)}
	for _, split := range s.splits {
		cuts = append(cuts, split.Since)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var cells []Cell
	for i := range len(cuts) - 1 {
		cells = append(cells, s.splitCells(cuts[i], cuts[i+1])...)
	}
	sample, err := NewSorter(s.rows, s.order, &s.settings).Sample(ctx, cells)
	if err != nil {
		return nil, err
	}
	if len(s.splits) == 0 && sample.Groups[0].EndModel > limit.ChangeModels {
		return nil, ErrTooManyModels
	}
	return NewWhole(ctx, sample, s.settings)
}

// measured returns the changes with their gaps, which come from the last fit, so that two steps of one model
// are measured apart. It leaves out a step that the later ones have explained away.
func (s *search) measured(whole *Whole) []Change {
	var changes []Change
	for _, change := range s.splits {
		for change.Model >= s.firstNewID() {
			change.Model = s.splits[change.Model-s.firstNewID()].Model
		}
		group, before := whole.Place(s.idIn(change.until, change.Model))
		laterGroup, after := whole.Place(s.idIn(change.Since, change.Model))
		if group != laterGroup {
			continue
		}
		ratings := whole.Fits[group].Values
		change.Gap = ratings[after] - ratings[before]
		if change.Gap*change.Z > 0 {
			changes = append(changes, change)
		}
	}
	return changes
}

// likeliest returns the change with the least adjusted p, or one whose p is infinite if nothing can be tested.
func (s *search) likeliest(ctx context.Context, whole *Whole) (Change, error) {
	groups, dispersion, err := s.periodsOf(ctx, whole)
	if err != nil {
		return Change{}, err
	}
	if s.rows.Cluster != nil && len(s.splits) == 0 && dispersion.Units < leastClustersPerPeriod*int64(len(s.Starts)) {
		return Change{}, ErrTooFewClusters
	}
	var candidates []Change // one for each model that can be tested
	for group, periods := range groups {
		f := whole.Fits[group]
		found, err := testSteps(ctx, f, periods, dispersion.Value())
		if err != nil {
			return Change{}, err
		}
		for _, change := range found {
			change.Model = whole.Sample.Models[f.Offset+change.Model]
			candidates = append(candidates, change)
		}
	}
	if len(candidates) == 0 {
		return Change{P: math.Inf(1)}, nil
	}
	best := slices.MinFunc(candidates, func(x, y Change) int {
		return cmp.Or(cmp.Compare(x.P, y.P), cmp.Compare(math.Abs(y.Z), math.Abs(x.Z)))
	})
	best.P *= float64(len(candidates))
	return best, nil
}

// periodsOf returns the wins of each group of a whole, in the periods in which it has votes, and φ.
func (s *search) periodsOf(ctx context.Context, whole *Whole) ([][]periodWins, Dispersion, error) {
	strengths := make([][]float64, len(whole.Fits))
	for group, f := range whole.Fits {
		strengths[group] = f.Strengths()
	}
	type piece struct {
		group      int
		wins       Wins
		dispersion Dispersion
	}
	pieces := make([][]piece, len(s.Starts)) // by period
	alone := s.settings
	alone.Plan.Workers = 1
	err := parallel.Each(ctx, len(pieces), s.settings.Plan.Workers, func() func(int) error {
		sorter := NewSorter(s.rows, s.order, &alone)
		return func(period int) error {
			sample, err := sorter.Sample(ctx, s.splitCells(period, period+1))
			if err != nil {
				return err
			}
			for group, part := range whole.Split(sample) {
				dispersion := part.Dispersion(strengths[group], s.rows.Cluster != nil)
				pieces[period] = append(pieces[period], piece{group, part.Wins(len(strengths[group])), dispersion})
			}
			return nil
		}
	})

	var dispersion Dispersion
	groups := make([][]periodWins, len(whole.Fits))
	for period := range pieces {
		for _, p := range pieces[period] {
			groups[p.group] = append(groups[p.group], periodWins{period, p.wins})
			dispersion.Add(p.dispersion)
		}
	}
	return groups, dispersion, err
}
