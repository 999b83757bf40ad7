package report

import (
	"math"

	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// frozenColumn marks the frozen entries. It is empty if there are none.
func frozenColumn(entries []leaderboard.Entry) view.Column {
	return words("Status", entries, func(e leaderboard.Entry) string {
		if e.Frozen {
			return "frozen"
		}
		return ""
	}).Explained("A frozen model keeps the rating that it had")
}

// frozenLegend names the newcomers, which also serves a plot or a wide table, where no column marks the rest.
func (r ranking) frozenLegend() string {
	if r.Method.Frozen == 0 {
		return ""
	}
	var newcomers []string
	for _, e := range r.Boards[0].Entries {
		if !e.Frozen {
			newcomers = append(newcomers, e.Model)
		}
	}
	if len(newcomers) == 0 {
		return "Every model is frozen, and keeps the rating that it had."
	}
	return "Placed here: " + someModels(newcomers) + ". The others are frozen, and keep the ratings that they had."
}

// ifVoted returns a figure of an entry's record, which one that was frozen from a table does not have.
func ifVoted(e leaderboard.Entry, figure float64) float64 {
	if e.Frozen && e.Votes == 0 {
		return math.NaN()
	}
	return figure
}
