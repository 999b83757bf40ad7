package leaderboard

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// minCellVotes is how many votes a model needs in a cell of the heatmaps.
const minCellVotes = 3

// dimensionRecords is each model's record under each value of one dimension. Unlike a slice, it counts a
// vote under each side's own value.
type dimensionRecords struct {
	records        map[valueAndModel]estimate.Record
	votes.Coverage // the values in some vote, sorted, and the votes in which a side has none
}

type valueAndModel struct {
	value tally.Value
	model int32
}

// sideRecords gathers one side of one tag in an array, as a map is too slow to touch for every count.
type sideRecords struct {
	records []estimate.Record // by model
	touched []int32
}

func (s *sideRecords) add(model int32, outcome tally.Outcome, share float64, count int64) {
	if s.records[model].Votes() == 0 {
		s.touched = append(s.touched, model)
	}
	s.records[model].Add(outcome, share, count)
}

// flush moves the records to a value, and returns the number of their votes.
func (s *sideRecords) flush(to map[valueAndModel]estimate.Record, value tally.Value) (total int64) {
	complete := value.Complete()
	for _, model := range s.touched {
		total += s.records[model].Votes()
		if complete {
			record := to[valueAndModel{value, model}]
			record.Merge(s.records[model])
			to[valueAndModel{value, model}] = record
		}
		s.records[model] = estimate.Record{}
	}
	s.touched = s.touched[:0]
	return total
}

func (r *ranking) recordsOf(dimension int) dimensionRecords {
	found := dimensionRecords{records: map[valueAndModel]estimate.Record{}}
	found.Missing = r.Votes
	a := sideRecords{records: make([]estimate.Record, len(r.Models.Values))}
	b := sideRecords{records: make([]estimate.Record, len(r.Models.Values))}
	rows, rowsAt := &r.Rows, r.rowsByTag[dimension]
	for id, tag := range r.Tags[dimension].Values {
		for c := range r.Counts(dimension, int32(id)) {
			a.add(c.A, c.Outcome, 0, c.Votes)
			b.add(c.B, c.Outcome.Swapped(), 0, c.Votes)
		}
		for c := range (estimate.Votes{Store: rows, Rows: rowsAt[id]}).All() {
			var share float64
			if c.Outcome == tally.Scored {
				share = estimate.Share(c.Outcome, rows.Score[c.Row])
			}
			a.add(c.A, c.Outcome, share, c.Count)
			b.add(c.B, c.Outcome.Swapped(), 1-share, c.Count)
		}
		a.flush(found.records, tag.A)
		if total := b.flush(found.records, tag.B); tag.A.Complete() && tag.B.Complete() {
			found.Missing -= total
		}
	}
	for key := range found.records {
		if r.hides(key.value) {
			delete(found.records, key)
		} else {
			found.Values = append(found.Values, key.value.String())
		}
	}
	found.Values = message.SortedSet(found.Values)
	return found
}

// addDimensions adds the win rates of each dimension to a result, the warnings about its values, and what
// pooling found.
func (r *ranking) addDimensions(ctx context.Context, result *Result) error {
	records := make([]dimensionRecords, len(r.dimensions))
	err := parallel.Each(ctx, len(records), r.settings.Plan.Workers, func(index int) error {
		records[index] = r.recordsOf(index)
		return nil
	})
	if err != nil {
		return err
	}

	result.Dimensions = r.verdicts()
	for index, dimension := range r.dimensions {
		found, first := records[index], len(result.WinRates)
		for key, record := range found.records {
			if model := r.Models.Values[key.model]; record.Votes() >= minCellVotes && !r.hidden[model] {
				rate := WinRate{dimension, key.value.String(), model, record.Votes(), record.WinRate()}
				result.WinRates = append(result.WinRates, rate)
			}
		}
		slices.SortFunc(result.WinRates[first:], func(x, y WinRate) int {
			return cmp.Or(cmp.Compare(x.Value, y.Value), cmp.Compare(x.Model, y.Model))
		})
		result.Warnings = append(result.Warnings, found.Warnings(dimension, "vote", r.slicesAsked)...)
	}
	return nil
}
