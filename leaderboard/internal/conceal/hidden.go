package conceal

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/reading"
	"github.com/btrank/btrank/leaderboard/types"
)

// Hidden is the models that are fitted but shown nowhere. The zero Hidden has none.
type Hidden struct {
	*Names                  // theirs, and those that they were renamed from
	Models  map[string]bool // the same names
	Voted   int             // how many of the models have a vote
	Unknown int             // and how many have none
}

// Hide checks the names to hide against the models that have a vote. A near miss is an error, since it would publish
// just what was to be kept back.
func Hide(names, models []string, record reading.Record) (Hidden, error) {
	h := Hidden{Models: lists.Set(lists.Map(names, cell.Clean))}
	delete(h.Models, "")
	if len(h.Models) == 0 {
		return Hidden{}, nil
	}
	asked := slices.Sorted(maps.Keys(h.Models))

	listed := map[string]string{} // by each name that it has or had
	for _, model := range h.Visible(models) {
		listed[model] = model
	}
	for old, model := range record.Rename {
		switch {
		case slices.Contains(models, old):
		case h.Models[model]:
			h.Models[old] = true
		case listed[model] != "":
			listed[old] = model
		}
	}

	for _, name := range asked {
		voted := slices.Contains(models, name)
		if voted {
			h.Voted++
		} else {
			h.Unknown++
		}
		if missed := nearMiss(name, voted || slices.Contains(record.Exclude, name), listed); missed != "" {
			return h, option.Errorf("{Hide} %s would leave %s on the board; give each model to {Hide} by itself, "+
				"spelled as it is after {Rename}, and none that has no vote",
				message.Quote(name), message.Quote(missed))
		}
	}
	h.Names = New(slices.Collect(maps.Keys(h.Models)), h.Visible(models))
	return h, nil
}

// nearMiss returns the listed model that a name may have meant, or "". A name that is known to be a model's can
// only be missing another spelling of itself.
func nearMiss(name string, known bool, listed map[string]string) string {
	meant := []string{name}
	if !known {
		meant = append(meant, strings.Split(name, ",")...)
	}
	var near string
	for _, spelling := range slices.Sorted(maps.Keys(listed)) {
		for _, one := range meant {
			if skeleton(one) == skeleton(spelling) {
				return listed[spelling]
			}
			if !known && message.Suggest(skeleton(one), []string{skeleton(spelling)}) != "" {
				near = cmp.Or(near, listed[spelling])
			}
		}
	}
	return near
}

// Visible returns names without the hidden ones. It is never nil.
func (h Hidden) Visible(names []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return h.Models[name] })
}

// Conditions returns conditions without the hidden names, and without any regular expression, which could spell one
// in endless ways.
func (h Hidden) Conditions(conditions []string) []string {
	conditions = h.Texts(conditions)
	for i, condition := range conditions {
		column, _, isPattern := strings.Cut(condition, "~")
		if h.Names != nil && isPattern && !strings.ContainsAny(column, "=<>") {
			conditions[i] = column + "~" + Mask
		}
	}
	return conditions
}

// Reading is [Reading] for a result with hidden models.
func (h Hidden) Reading(record reading.Record, cluster ...string) reading.Record {
	record = h.options(Reading(record, cluster...))
	record.Where = h.Conditions(record.Where)
	return record
}

// quoted matches the parts of a message that are the user's.
var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// Warnings returns warnings that name no hidden model, in their lists or in their words.
func (h Hidden) Warnings(warnings []types.Warning) []types.Warning {
	if h.Names == nil {
		return warnings
	}
	warnings = slices.Clone(warnings)
	for i, w := range warnings {
		warnings[i].Message, warnings[i].Models = quoted.ReplaceAllStringFunc(w.Message, h.Text), h.Visible(w.Models)
	}
	return warnings
}

// UnknownWarnings says how many of the names to hide are in no vote.
func (h Hidden) UnknownWarnings() []types.Warning {
	if h.Unknown == 0 {
		return nil
	}
	words := "found no vote for " + message.Count(h.Unknown, "model") + " to hide; check the spelling"
	return []types.Warning{types.NewWarning(votes.WarnUnknownName, nil, words)}
}
