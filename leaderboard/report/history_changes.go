package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard"
)

// roughly rounds the size of a change, which is never known to the point.
func roughly(gap float64) float64 {
	if math.Abs(gap) < 20 {
		return gap
	}
	return 10 * math.Round(gap/10)
}

func changeSentence(c leaderboard.Change) string {
	verb := "fell"
	if c.Gap > 0 {
		verb = "rose"
	}
	size := whole.Format(math.Abs(roughly(c.Gap)))
	return fmt.Sprintf("%s %s by about %s points from %s.", c.Model, verb, size, c.Since)
}

// changeFinding says that a model changed, that no change was found, or that it was not tested.
func (h *history) changeFinding(model string) string {
	found := ""
	for _, c := range h.Changes {
		if c.Model == model {
			found = sentences(found, changeSentence(c))
		}
	}
	switch {
	case found != "":
		return found
	case h.Changes == nil:
		return model + " was not tested for a change, nor was any other model."
	case h.searchWasCut():
		return model + " was not fully tested: the search for changes stopped early."
	case h.Unchanged == nil:
		return "This saved result lists no change in " + model + ", and does not say whether it was tested."
	case slices.Contains(h.Unchanged, model):
		return "No change was found in " + model + ". A small or a recent one may not show yet."
	}
	return model + " was not tested for a change: it has too few votes before and after any one period."
}

func (h *history) searchWasCut() bool {
	if h.Unchanged == nil {
		return len(h.Changes) == 10 // the limit of the versions that saved no such list
	}
	return slices.ContainsFunc(h.Warnings, func(w leaderboard.Warning) bool {
		return w.Code == leaderboard.WarnChangesUntested
	})
}

func (h *history) changeNote() string {
	note := "A change compares a model's votes before and after, and is more than chance explains. " +
		"A change in prompts or voters looks the same."
	switch {
	case h.Changes == nil:
		return "Changes were not tested."
	case h.searchWasCut():
		return note + " The search stopped early, so there may be more."
	case len(h.Changes) == 0 && h.Unchanged != nil && len(h.Unchanged) == 0:
		return "No model has votes enough, before and after any one period, to be tested for a change."
	case len(h.Changes) == 0:
		note = "No model changed by more than chance explains. A small or a recent change may not show yet."
	}
	return sentences(note, h.untestedSentence())
}

func (h *history) untestedSentence() string {
	tested := lists.Set(h.Unchanged)
	for _, c := range h.Changes {
		tested[c.Model] = true
	}
	var untested []string
	for _, c := range h.careers {
		if !tested[c.model] {
			untested = append(untested, c.model)
		}
	}
	if h.Unchanged == nil || len(untested) == 0 {
		return ""
	}
	return "Too few votes to test: " + message.List(untested) + "."
}
