package leaderboard

import (
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/tally"
)

// aspectSelections gathers the votes that judge each aspect, with that outcome in place of their own.
func (r *ranking) aspectSelections() []selection {
	var selections []selection
	for i, name := range r.aspects {
		s := selection{dimension: DimensionAspect, value: name, index: len(r.dimensions) + i}
		judged := r.Rows
		judged.Outcome = make([]tally.Outcome, len(r.Rows.Outcome))
		s.gathered = &estimate.Votes{Store: &judged}
		for id, rows := range r.RowsByTag(s.index) {
			outcome := tally.AspectOutcome(r.Tags[s.index].Values[id])
			if outcome == 0 {
				continue
			}
			for count := range r.Counts(s.index, int32(id)) {
				count.Outcome = outcome
				s.gathered.Counts = estimate.AppendPlain(s.gathered.Counts, count)
			}
			for _, row := range rows {
				judged.Outcome[row] = outcome
			}
			s.gathered.Rows = append(s.gathered.Rows, rows...)
		}
		selections = append(selections, s)
	}
	return selections
}

// isAspect tells an aspect from a slice of a dimension that happens to have that name.
func (r *ranking) isAspect(s selection) bool {
	return s.dimension == DimensionAspect && len(r.aspects) > 0
}
