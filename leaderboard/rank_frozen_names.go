package leaderboard

import (
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// renameFrozen applies the read's Exclude and Rename to the frozen result, which would otherwise publish those names.
func (r *ranking) renameFrozen() error {
	if r.options.Frozen == nil || len(r.reading.Exclude)+len(r.reading.Rename) == 0 {
		return nil
	}
	excluded, renamed := lists.Map(r.reading.Exclude, cell.Clean), maps.Clone(r.reading.Rename)
	for _, name := range slices.Collect(maps.Values(renamed)) {
		delete(renamed, name) // on a saved board, a name that is both old and new has been given already
	}
	frozen := *r.options.Frozen
	frozen.Boards = slices.Clone(frozen.Boards)
	for i := range frozen.Boards {
		board := &frozen.Boards[i]
		listed := lists.Set(lists.Map(board.Entries, func(e Entry) string { return e.Model }))
		var entries []Entry
		for _, e := range board.Entries {
			name, isOld := renamed[e.Model]
			if slices.Contains(excluded, e.Model) || isOld && (listed[name] || slices.Contains(excluded, name)) {
				continue
			}
			if isOld {
				e.Model, listed[name] = name, true
			}
			entries = append(entries, e)
		}
		board.Entries = entries
	}
	if len(frozenEntries(frozen.Overall())) == 0 {
		return usage.Errorf("{Exclude} leaves no model of {Frozen} to place the others against")
	}
	r.options.Frozen = &frozen
	return nil
}

// addFrozenModels counts the frozen models among the board's, as they are listed though they may have no vote.
func (r *ranking) addFrozenModels() {
	if r.options.Frozen == nil {
		return
	}
	r.method.Frozen = len(frozenEntries(r.options.Frozen.Overall()))
	for i := range r.options.Frozen.Boards {
		for _, e := range frozenEntries(&r.options.Frozen.Boards[i]) {
			r.models = append(r.models, e.Model)
		}
	}
	r.models = message.SortedSet(r.models)
}
