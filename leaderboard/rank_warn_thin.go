package leaderboard

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

// Most slices are thin, and a long list under each would drown their tables.
const maxNamedAsThin = 3

// warnOfThinRecords says which models have too few wins or losses to stand alone, and what was done about it.
func (d *draft) warnOfThinRecords() {
	if len(d.found.Thin) == 0 {
		return
	}
	few := lists.Filter(d.found.Thin, func(model int32) bool { return d.sample.Records[model].Thin() })
	cause := d.someOf(d.found.Thin) + " never lost to the other models, or never beat them"
	if len(few) > 0 {
		verb := "have"
		if len(d.names(few)) == 1 {
			verb = "has"
		}
		cause = fmt.Sprintf("%s %s under %d wins or %[3]d losses", d.someOf(few), verb, estimate.FewOutcomes)
	}

	switch models := d.names(d.found.Thin); {
	case d.method.Name == BradleyTerry:
		words := cause + ", so each model gets half a virtual win and loss to temper extreme ratings; " +
			"more votes will settle them"
		d.Warnings = append(d.Warnings, Warning{Code: WarnPriorApplied, Message: words, Models: models})
	case d.method.Intervals != IntervalsNone:
		words := cause + ", and online Elo then gives too narrow an interval, or none"
		d.Warnings = append(d.Warnings, Warning{
			Code: WarnFewClusters, Message: words, Models: models, Advice: "use {Method bt}",
		})
	}
}

// someOf names some models as the subject of a sentence. Of many, it names the two with the fewest votes.
func (d *draft) someOf(models []int32) string {
	models = lists.Filter(models, func(model int32) bool { return !d.hidden[d.name(model)] })
	switch names := d.names(models); {
	case len(names) == 0:
		return "some models"
	case len(names) <= maxNamedAsThin:
		return message.List(names)
	}
	slices.SortStableFunc(models, func(x, y int32) int {
		return cmp.Compare(d.sample.Records[x].Votes(), d.sample.Records[y].Votes())
	})
	return fmt.Sprintf("%s, such as %s,", message.Count(len(models), "model"), message.List(d.names(models[:2])))
}
