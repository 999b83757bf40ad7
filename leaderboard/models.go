package leaderboard

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard/internal/roster"
	"github.com/btrank/btrank/leaderboard/types"
)

// ModelTable is an opaque table that describes models, for [Options.Models]. It never changes once it is read.
type ModelTable roster.Table

// ReadModels reads a table with one row for each model: a column called model, and any others, such as maker,
// licence, price and url. Those are its fields, and stay text. A model that has two rows is a [*RowError].
func ReadModels(ctx context.Context, source Source) (*ModelTable, error) {
	table, err := roster.Read(ctx, source)
	return (*ModelTable)(table), err
}

// Model is what a [ModelTable] says of a listed model: its name, and its Fields.
type Model = types.Model

// WithModels returns a copy of the result with [Options.Models] and [Options.Only] applied, and nothing fitted
// again. A nil table means the result's own. Ranks and spreads are as [Rank] would give them. The verdicts
// of a board that loses models are dropped, with a warning, as they allowed for the number of its pairs.
// The copy shares the parts that do not change.
func (r *Result) WithModels(table *ModelTable, only ...string) (*Result, error) {
	if r == nil {
		return nil, errors.New("the result is nil")
	}
	result := *r
	result.Warnings = roster.StandingWarnings(r.Warnings, r.Method.Only)
	described := roster.TableOr((*roster.Table)(table), r.Method.Fields, r.Models)
	listing, err := roster.New(described, only, r.Method.Rename)
	if err != nil {
		return nil, err
	}
	if err := result.list(listing, r.listedModels()); err != nil {
		return nil, err
	}
	return &result, nil
}

// listedModels returns, sorted, the models that have a place or a win rate.
func (r *Result) listedModels() []string {
	listed := map[string]bool{}
	for _, board := range r.Boards {
		for _, entry := range board.Entries {
			listed[entry.Model] = true
		}
	}
	for _, rate := range r.WinRates {
		listed[rate.Model] = true
	}
	return slices.Sorted(maps.Keys(listed))
}

// list narrows the result to the models of a roster, and describes them. It comes after everything else, so
// that it moves no rating. It replaces what it changes, since a copy of the result may share it.
func (r *Result) list(listing *roster.Roster, models []string) error {
	if listing == nil {
		return nil
	}
	if err := listing.Check(models); err != nil {
		return err
	}
	r.Method.Fields, r.Method.Only = listing.Fields, message.SortedSet(r.Method.Only, listing.Only)
	r.Warnings = append(r.Warnings, listing.Warnings(models)...)

	r.Boards = slices.Clone(r.Boards)
	dropped := false
	for i := range r.Boards {
		dropped = r.Boards[i].narrow(listing, r.Method.MinVotes) || dropped
	}
	if dropped {
		r.Warnings = append(r.Warnings, newWarning(WarnVerdictsDropped, nil,
			"the head-to-head verdicts are left out, as they allowed for pairs that are not listed; "+
				"ranking the votes with the same conditions gives them"))
	}
	r.WinRates = lists.Filter(r.WinRates, func(w WinRate) bool { return listing.Lists(w.Model) })
	r.Changes = lists.Filter(r.Changes, func(c Change) bool { return listing.Lists(c.Model) })
	r.Unchanged = lists.Filter(r.Unchanged, listing.Lists)
	r.Dimensions = slices.Clone(r.Dimensions)
	for i, d := range r.Dimensions {
		r.Dimensions[i].Standouts = lists.Filter(d.Standouts, func(s Standout) bool { return listing.Lists(s.Model) })
	}
	r.Models = listing.Describe(r.listedModels())
	return nil
}

// narrow ranks the listed models of a board among themselves, and reports whether it had to drop verdicts.
func (b *Board) narrow(listing *roster.Roster, minVotes int64) (dropped bool) {
	b.Entries = lists.Filter(b.Entries, func(e Entry) bool { return listing.Lists(e.Model) })
	for group := range lists.Runs(b.Entries, func(x, y Entry) bool { return x.Group == y.Group }) {
		setRanks(group)
	}

	warnings := []Warning{}
	for _, w := range b.Warnings {
		if w.Code != WarnTooFewVotes {
			warnings = append(warnings, w)
		} else if listed := lists.Filter(w.Models, listing.Lists); len(listed) > 0 {
			// By default only a slice leaves out a model.
			warnings = append(warnings, tooFewVotes(listed, cmp.Or(minVotes, defaultMinVotesInSlice)))
		}
	}
	b.Warnings = warnings

	all := len(b.HeadToHead)
	bothListed := func(h HeadToHead) bool { return listing.Lists(h.A) && listing.Lists(h.B) }
	b.HeadToHead = lists.Filter(b.HeadToHead, bothListed)
	for i, pair := range b.HeadToHead {
		if len(b.HeadToHead) < all && pair.Ahead != "" && pair.GapLower != nil {
			b.HeadToHead[i].Ahead, dropped = "", true
		}
	}
	return dropped
}

// addModels applies the table of models to a finished result.
func (r *ranking) addModels(result *Result) error {
	return result.list(r.roster, r.visible(r.models))
}
