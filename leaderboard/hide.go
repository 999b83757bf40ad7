package leaderboard

import (
	"slices"

	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
)

// visible returns names without the hidden ones. It is never nil.
func (r *ranking) visible(names []string) []string { return r.hiding.Visible(names) }

// hides reports whether a slice's value would give a hidden name away, as "birch vs ash" does.
func (r *ranking) hides(value tally.Value) bool {
	return r.hiding.Names != nil && slices.ContainsFunc(value.Parts(1), r.hiding.In)
}

// recordedMethod returns the method as the result shows it, with no secret name.
func (r *ranking) recordedMethod(boards []Board) Method {
	method := r.method
	method.Weighted = r.Rows.Weighted()
	method.Cluster = r.usedColumns(boards)
	method.Add(r.hiding.Reading(r.reading))
	method.Hidden = r.hiding.Voted
	if method.Anchor != nil && r.hidden[method.Anchor.Model] {
		method.Anchor = &Anchor{Model: conceal.Mask, Rating: method.Anchor.Rating}
	}
	return method
}
