package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message/limit"
)

const (
	// maxChanges bounds the search, since each change adds a model to a matrix that is inverted.
	maxChanges = 1000
	// A round takes one change, or one for each changesPerStride found so far, so that the rounds stay few.
	changesPerStride = 5
	// maxLeak is the share of a change's z that clearer changes may account for, if it is to join their round.
	maxLeak = 0.1
	// falseAlarms is the share of timelines without any change in which one may be reported.
	falseAlarms = 0.05
	// minClustersPerPeriod is how many clusters the average period needs for φ to be measured.
	minClustersPerPeriod = 3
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

// ChangeSearch is what [Timeline.Changes] found.
type ChangeSearch struct {
	Changes []Change  // in the order in which they were found
	Tested  []int32   // the models that had votes enough on both sides of some period
	Cut     bool      // the search stopped with more to find
	Column  OneColumn // the clusters that it allowed for
}

// Changes finds the steps that chance does not explain, by binary segmentation.
//
// For each model and period, it asks whether the model's votes up to then surprise the fit to all votes. If
// the greatest surprise stands Bonferroni's correction, the model's later votes become those of a new model,
// and the search starts again. Otherwise one true change would make its opponents seem changed too.
//
// No voter counts for more than voterCap votes, unless it is 0. Like [Whole], it knows nothing of controls or
// tie models.
func (t *Timeline) Changes(ctx context.Context, places []int32, voterCap int64, settings Settings,
) (ChangeSearch, error) {
	if len(t.Starts) < 2 {
		return ChangeSearch{}, nil
	}
	settings.AutoPrior = true // half a model may be unbeaten, and a large prior would pass for votes
	capped := *t
	if voterCap > 0 { // whose weights make other cells than the shared orders know
		capped.storeRows, capped.shared = t.storeRows.Capped(voterCap), nil
	}
	s := &search{Timeline: &capped, places: slices.Clone(places), settings: settings}
	found, err := s.run(ctx)
	found.Column = s.column
	return found, err
}

func (s *search) run(ctx context.Context) (ChangeSearch, error) {
	var found ChangeSearch
	for {
		whole, err := s.fit(ctx)
		if err != nil {
			return found, err
		}
		steps, err := s.likeliestSteps(ctx, whole)
		if err != nil {
			return found, err
		}
		if len(s.splits) == 0 {
			found.Tested = lists.Map(steps, func(step step) int32 { return step.Model })
		}
		taken := clearSteps(steps, max(1, len(s.splits)/changesPerStride))
		if len(taken) == 0 || len(s.splits) >= maxChanges {
			found.Changes, found.Cut = s.measured(whole), len(taken) > 0
			return found, nil
		}
		for _, change := range taken {
			s.splits = append(s.splits, change)
			s.places = append(s.places, int32(len(s.places)))
		}
	}
}

// clearSteps returns up to n of some steps, which are in order of p, that chance does not explain.
//
// A true step with z moves that of another by about ρ·z, where ρ is their correlation. So a step waits for the
// next fit unless the leak, Σ|ρ·z| over the steps before it, is small, and it would pass even without twice that.
func clearSteps(steps []step, n int) []Change {
	var taken []Change
	for i := 0; i < len(steps) && len(taken) < n && steps[i].P <= falseAlarms; i++ {
		s, leak := &steps[i], 0.0
		for _, clearer := range steps[:i] {
			leak += math.Abs(s.correlation(&clearer) * clearer.Z)
		}
		z := math.Abs(s.Z)
		if i == 0 || leak <= maxLeak*z && s.tests*TwoSidedP(z-2*leak, math.Inf(1)) <= falseAlarms {
			taken = append(taken, s.Change)
		}
	}
	return taken
}

// search is one call of [Timeline.Changes].
type search struct {
	*Timeline
	places   []int32
	settings Settings
	column   OneColumn // as the first fit chose it

	// Each split gives a model's later votes the next id after the store's. Its Model may be such an id too.
	splits []Change
}

// idIn returns the id that a model of the store has in a period.
func (s *search) idIn(period int, id int32) int32 {
	for i := range s.splits {
		if id == s.splits[i].Model && period >= s.splits[i].Since {
			id = int32(s.models + i)
		}
	}
	return id
}

// idsIn is idIn for each model of the store.
func (s *search) idsIn(period int) []int32 {
	return lists.Map(lists.Indexes[int32](s.models), func(id int32) int32 { return s.idIn(period, id) })
}

// fit fits all the votes that have a time, with the splits so far.
func (s *search) fit(ctx context.Context) (*Whole, error) {
	votes, settings := s.votes(0, len(s.Starts)), s.settings
	if len(s.splits) > 0 {
		var err error
		if votes, err = s.splitCounts(); err != nil {
			return nil, err
		}
	}
	sample, err := NewSorter(s.places, &settings).Sample(ctx, votes)
	if err != nil {
		return nil, err
	}
	if len(s.splits) == 0 && sample.Groups[0].EndModel > limit.ChangeModels {
		return nil, ErrTooManyModels
	}
	whole, err := NewWhole(ctx, sample, settings)
	if err != nil {
		return nil, err
	}
	if len(s.splits) == 0 {
		s.column = whole.OneColumn
	}
	whole.OneColumn = s.column
	return whole, nil
}

// splitCounts returns all the votes as cells, with the ids that the splits give their models.
func (s *search) splitCounts() (Votes, error) {
	cuts := []int{0, len(s.Starts)}
	for _, split := range s.splits {
		cuts = append(cuts, split.Since)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	all, sorter := Votes{Store: s.storeRows}, NewSorter(s.places, &s.settings)
	for i, first := range cuts[:len(cuts)-1] {
		cells, err := sorter.fold(s.votes(first, cuts[i+1]), true, nil)
		if err != nil {
			return Votes{}, err
		}
		ids := s.idsIn(first)
		for _, c := range cells {
			c.A, c.B = ids[c.A], ids[c.B]
			all.Counts = append(all.Counts, c)
		}
	}
	return all, nil
}

// measured returns the changes with their gaps, which come from the last fit, so that two steps of one model
// are measured apart. It leaves out a step that the later ones have explained away.
func (s *search) measured(whole *Whole) []Change {
	var changes []Change
	for _, change := range s.splits {
		for int(change.Model) >= s.models {
			change.Model = s.splits[int(change.Model)-s.models].Model
		}
		before := whole.places[s.idIn(change.until, change.Model)]
		after := whole.places[s.idIn(change.Since, change.Model)]
		if before.group != after.group {
			continue
		}
		ratings := whole.Fits[before.group].Values
		change.Gap = ratings[after.model] - ratings[before.model]
		if change.Gap*change.Z > 0 {
			changes = append(changes, change)
		}
	}
	return changes
}

// likeliestSteps returns the likeliest step of each model that can be tested, in order of their adjusted p.
func (s *search) likeliestSteps(ctx context.Context, whole *Whole) ([]step, error) {
	groups, err := s.periodsOf(ctx, whole)
	if err != nil {
		return nil, err
	}
	dispersion := DispersionOf(slices.Concat(groups...)...)
	if s.column.Used && len(s.splits) == 0 && dispersion.Units < minClustersPerPeriod*int64(len(s.Starts)) {
		return nil, ErrTooFewClusters
	}
	var steps []step
	for group, periods := range groups {
		found, err := testSteps(ctx, whole.Fits[group], periods, dispersion.Value())
		if err != nil {
			return nil, err
		}
		steps = append(steps, found...)
	}
	for i := range steps {
		step := &steps[i]
		step.Model = whole.Sample.Models[step.fit.Offset+step.model]
		step.tests *= float64(len(steps))
		step.P *= step.tests
	}
	slices.SortStableFunc(steps, func(x, y step) int {
		return cmp.Or(cmp.Compare(x.P, y.P), cmp.Compare(math.Abs(y.Z), math.Abs(x.Z)))
	})
	return steps, nil
}

// periodsOf returns the votes of each group of a whole, in the periods in which it has some.
func (s *search) periodsOf(ctx context.Context, whole *Whole) ([][]Part, error) {
	alone := s.settings
	alone.Plan.Workers, alone.Independent = 1, !s.column.Used
	return whole.Split(ctx, len(s.Starts), s.settings.Plan.Workers, func() Sampler {
		sorter := NewSorter(s.places, &alone)
		return func(period int) (*Sample, error) {
			votes := s.votes(period, period+1)
			if len(s.splits) > 0 {
				votes = votes.Renamed(s.idsIn(period))
			}
			return sorter.Sample(ctx, votes)
		}
	})
}
