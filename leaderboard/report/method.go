package report

import (
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// facts puts a method into words: lines for the page, which read on as a paragraph for a paper.
type facts []view.Fact

// add says something under a name if it applies. Sentences under one name are joined.
func (f *facts) add(applies bool, name, format string, args ...any) {
	if !applies {
		return
	}
	sentence := fmt.Sprintf(format, args...)
	if last := len(*f) - 1; last >= 0 && (*f)[last].Name == name {
		(*f)[last].Text += " " + sentence
	} else {
		*f = append(*f, view.Fact{Name: name, Text: sentence})
	}
}

// list gives items under a name that they complete, if there are any.
func (f *facts) list(name string, items ...string) {
	if text := strings.Join(items, "; "); text != "" {
		*f = append(*f, view.Fact{Name: name, Text: text, Listed: true})
	}
}

func (f *facts) resampling(resamples int, level float64, seed int64, units, cluster string) {
	if resamples == 0 {
		f.add(true, "Intervals", "There are no intervals.")
		return
	}
	f.add(true, "Intervals", "The %s intervals come from %s of the %s, with seed %d.",
		levelText(level), message.Count(resamples, "bootstrap resample"), units, max(seed, 0))
	f.add(cluster != "", "Intervals", "Those that share %s are drawn together.", message.Quote(cluster))
}

func (f *facts) reading(r *leaderboard.Reading, input *leaderboard.Input) {
	if input != nil {
		f.add(true, "Input", "The input had %s.", message.Count(input.Rows, "row"))
		f.add(input.Filtered > 0, "Input", "Filters left out %s.", message.Integer(input.Filtered))
		f.add(input.Skipped > 0, "Input", "Of all rows, %s could not be used.", message.Integer(input.Skipped))
	}
	f.list("Columns", r.Columns...)
	f.list("Outcome labels", r.Labels...)
	f.add(len(r.ScoreRange) > 0, "Score range", "Scores span %g.", r.ScoreRange)
	f.add(r.StrongWeight != 0, "Strong verdicts", "A strong verdict weighs %g times a plain one.", r.StrongWeight)
	f.list("Rows from the list", r.Records)
	f.list("Order of dates", r.Dates)
	f.list("Rows kept where", r.Where...)
	f.list("Sides matched on", r.Match...)
	f.list("Excluded", r.Exclude...)
	f.add(r.Excluded > 0, "Excluded", "The options exclude %s.", message.Count(r.Excluded, "model"))
	f.add(r.Banned > 0, "Banned", "Any votes of %s are left out.", message.Count(r.Banned, "voter"))
	f.list("Renamed", r.Rename.List()...)
	f.add(r.Renamed > 0, "Renamed", "The options rename %s.", message.Count(r.Renamed, "model"))
	f.list("Counted once by", r.Unique)
	f.list("Time from", r.Time)
	f.list("Joined on", r.JoinOn)
}

func (f *facts) only(conditions []string) {
	f.list("Models listed where", conditions...)
	f.add(len(conditions) > 0, "Other models", "The votes of the other models still count.")
}

// withVersion ends a method with the version that made the result, if it records one.
func (f *facts) withVersion(version string) []view.Fact {
	f.add(version != "", "Software", "The numbers were computed with btrank %s.", version)
	return *f
}
