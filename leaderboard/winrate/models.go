package winrate

import (
	"errors"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/roster"
	"github.com/btrank/btrank/leaderboard/types"
)

// WithModels returns a copy of the result with [Options.Models] and [Options.Only] applied, just as [Measure]
// would give it. A nil table means the result's own. The copy shares the parts that do not change.
func (r *Result) WithModels(table *leaderboard.ModelTable, only ...string) (*Result, error) {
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
	if err := result.list(listing); err != nil {
		return nil, err
	}
	return &result, nil
}

// list narrows the result to the models of a roster, and describes them.
func (r *Result) list(listing *roster.Roster) error {
	if listing == nil {
		return nil
	}
	models := r.listedModels()
	if err := listing.Check(models); err != nil {
		return err
	}
	r.Method.Fields, r.Method.Only = listing.Fields, message.SortedSet(r.Method.Only, listing.Only)
	r.Warnings = append(r.Warnings, listing.Warnings(models)...)
	r.Boards = slices.Clone(r.Boards)
	for i := range r.Boards {
		r.Boards[i].narrow(listing)
	}
	r.Models = listing.Describe(r.listedModels())
	return nil
}

func (r *Result) listedModels() []string {
	listed := map[string]bool{}
	for _, board := range r.Boards {
		for _, entry := range board.Entries {
			listed[entry.Model] = true
		}
	}
	return names(listed)
}

// narrow ranks the listed models of a board among themselves. A warning about plain rates goes with the
// models that it names. One about a controlled fit bears on every rate, and stays.
func (b *Board) narrow(listing *roster.Roster) {
	b.Entries = lists.Filter(b.Entries, func(e Entry) bool { return listing.Lists(e.Model) })
	setRanks(b.Entries)
	warnings := []leaderboard.Warning{}
	for _, w := range b.Warnings {
		if words, ok := boardWarnings[w.Code]; !ok || len(b.Coefficients) > 0 {
			warnings = append(warnings, w)
		} else if listed := lists.Filter(w.Models, listing.Lists); len(listed) > 0 {
			warnings = append(warnings, types.NewWarning(w.Code, listed, words))
		}
	}
	b.Warnings = warnings
}
