package leaderboard

import (
	"context"
	"errors"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/votes"
)

// Change is a step in one model's rating that chance does not explain. A change in the prompts or the voters
// that the model met looks the same as a change in the model.
type Change struct {
	Model string  `json:"model"`
	Since string  `json:"since"` // the model's first period after the step, as a [Board.Value]
	Gap   float64 `json:"gap"`   // after less before, in points
	Z     float64 `json:"z"`     // in standard errors; above 0 for a rise
	P     float64 `json:"p"`     // adjusted for the number of models and periods tested; at most 0.05
}

// addChanges adds the changes of the models that the overall board lists, or else says why it cannot.
func (h *history) addChanges(ctx context.Context, result *Result) error {
	untested := func(reason string) error {
		words := "changes were not looked for: " + reason
		result.Warnings = append(result.Warnings, newWarning(WarnChangesUntested, nil, words))
		return nil
	}
	switch {
	case len(h.method.Controls) > 0:
		return untested("the test does not cover controls")
	case h.method.PositionBias:
		return untested("the test does not cover a position bias")
	case h.settings.TieModel != bt.HalfWins:
		return untested("the test does not cover the tie model " + string(h.method.Ties))
	}

	settings := h.settings
	settings.Independent = h.ids == votes.IDColumns{} // the test needs the clusters even without intervals
	found, err := h.timeline.Changes(ctx, h.places, h.options.Cap, settings)
	h.tested = found.Column
	switch {
	case errors.Is(err, estimate.ErrTooManyModels):
		return untested("the test takes at most " + message.Count(limit.ChangeModels, "model"))
	case errors.Is(err, estimate.ErrTooFewClusters):
		return untested("the test needs three clusters in the average period; longer periods may have them")
	case errors.Is(err, bt.ErrNotConverged):
		return untested("the counts or weights span too wide a range")
	case err != nil:
		return err
	}

	result.Changes, result.Unchanged = []Change{}, []string{}
	changed := map[string]bool{}
	for _, c := range found.Changes {
		if model := h.Models.Values[c.Model]; result.Overall().Entry(model) != nil {
			result.Changes = append(result.Changes, Change{model, h.label(c.Since), c.Gap, c.Z, c.P})
			changed[model] = true
		}
	}
	if found.Cut {
		words := "the search for changes reached its limit, and there are more; longer periods have fewer"
		result.Warnings = append(result.Warnings, newWarning(WarnChangesUntested, nil, words))
		return nil
	}
	for _, id := range found.Tested {
		if model := h.Models.Values[id]; !changed[model] && result.Overall().Entry(model) != nil {
			result.Unchanged = append(result.Unchanged, model)
		}
	}
	slices.Sort(result.Unchanged)
	return nil
}
