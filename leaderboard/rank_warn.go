package leaderboard

import (
	"errors"
	"fmt"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/types"
)

// Rescued resamples draw a warning above this share, where they reach the ends of a 95% interval.
const maxRescued = 0.025

var newWarning = types.NewWarning

func (r *ranking) inputWarnings() []Warning {
	warnings := append([]Warning{}, r.report.Warnings(r.hidden)...)
	warnings = append(warnings, votes.ModelWarnings(r.visible(r.models))...)
	if r.options.Cap > 0 {
		warnings = append(warnings, r.report.VoterlessWarnings(r.Voterless())...)
	}
	return r.hiding.Warnings(append(warnings, r.hiding.UnknownWarnings()...))
}

func sliceLeftOut(s selection, cause error) Warning {
	board := message.Printable(s.dimension + "=" + s.value)
	warning := newWarning(WarnSliceLeftOut, nil, fmt.Sprintf("the board %s is left out: %v", board, cause))
	if none, ok := errors.AsType[*NoMaximumError](cause); ok {
		warning.Models = append(warning.Models, message.SortedSet(none.Unbeaten, none.Winless)...)
	}
	return warning
}

func (d *draft) warn(code WarningCode, models []string, message string) {
	d.Warnings = append(d.Warnings, newWarning(code, models, message))
}

func (d *draft) addWarnings() {
	models := lists.Indexes[int32](len(d.sample.Models))
	if d.Groups > 1 {
		apart := models[d.sample.Groups[1].FirstModel:]
		d.warn(WarnDisconnected, d.names(apart), fmt.Sprintf(
			"the models fall into %s that never meet, and ratings compare only within a group; "+
				"some stand apart from the largest", message.Count(d.Groups, "group")))
	}
	d.warnOfThinRecords()
	d.warnOfSideBias()
	if rescued, all := d.found.Rescued, d.method.Resamples; float64(rescued) > maxRescued*float64(all) {
		d.warn(WarnUnstableResamples, nil, fmt.Sprintf(
			"%d of %d resamples had no maximum and were refitted with a prior of %v, "+
				"so the ends of the intervals lean on it", rescued, all, estimate.AutoWeight))
	}
	d.warnOfClusters()

	few := lists.Filter(models, func(model int32) bool { return d.sample.Records[model].Votes() < d.minVotes })
	if names := d.names(few); len(names) > 0 {
		d.Warnings = append(d.Warnings, tooFewVotes(names, d.minVotes))
	}
}

func tooFewVotes(models []string, minVotes int64) Warning {
	words := "fitted but not listed, for having under " + message.Count(minVotes, "vote")
	return newWarning(WarnTooFewVotes, models, words)
}
