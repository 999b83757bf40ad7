package leaderboard

import (
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
)

// unlisted returns the names of the hidden models and the retired ones.
func (r *ranking) unlisted() map[string]bool {
	names := lists.Set(lists.Map(r.options.Retired, cell.Clean))
	maps.Copy(names, r.hiding.Models)
	return names
}

// visible returns names without those that are not listed. It is never nil.
func (r *ranking) visible(names []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return r.hidden[name] })
}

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
	method.Hidden = len(r.models) - len(r.visible(r.models))
	method.AlignedToOverall = method.AlignedToOverall && len(boards) > 1
	if method.Anchor != nil && r.hiding.Models[method.Anchor.Model] {
		method.Anchor = &Anchor{Model: conceal.Mask, Rating: method.Anchor.Rating}
	}
	return method
}
